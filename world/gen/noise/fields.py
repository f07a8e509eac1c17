"""Fields, which have a value at each x and z: a recipe's 2D noises and the splines over them."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from voxelsea.world.base.arrays import F64x1, F64x2, F64x3
from voxelsea.world.base.errors import GameError, quoted, unknown
from voxelsea.world.gen.noise.fractal import NO_NOISE, Octaves, compile_noise, sample_noise
from voxelsea.world.gen.noise.gradients import lerp
from voxelsea.world.gen.recipe import Recipe
from voxelsea.world.gen.recipe_types import MAX_POINTS, MAX_VALUE, Curve, FieldRef, at
from voxelsea.world.jit.kernels import helper, kernel

_NONE = -1
_INSTRUCTION = np.dtype(
    [
        ("octaves", np.int64, 2),  # for a noise: the start and end of its octaves in the program
        ("input", np.int64),  # for a spline: the field that it maps
        ("last", np.int64),  # the index of its last knot
        ("knots", np.float64, MAX_POINTS),
        # The terms: a value for each knot, then `times` and `plus`. Each is a field or a number.
        ("fields", np.int64, MAX_POINTS + 2),
        ("numbers", np.float64, MAX_POINTS + 2),
    ]
)
_Instruction = Annotated[np.void, _INSTRUCTION]
_TIMES, _PLUS = MAX_POINTS, MAX_POINTS + 1


class FieldProgram(NamedTuple):
    """Compiled fields: a list of instructions that `sample_fields` runs in order."""

    instructions: Annotated[NDArray[np.void], _INSTRUCTION, 1]  # one per field, after its inputs
    octaves: Octaves


class FieldCompiler:
    """Builds a FieldProgram, adding each field when it is first asked for.

    Only the fields in use are then ever sampled.
    """

    def __init__(self, recipe: Recipe, seed: int) -> None:
        self._recipe = recipe
        self._seed = seed
        self.names = [n for n, noise in recipe.noise.items() if len(noise.scale) == 2]
        self.names += recipe.splines
        self.program = FieldProgram(np.zeros(0, _INSTRUCTION), NO_NOISE)
        self._indices: dict[FieldRef, int] = {}

    def index(self, field: FieldRef) -> int:
        """The index of a field in what `sample_fields` returns. Compiles the field if it is new."""
        if field not in self._indices:
            if isinstance(field, str) and field not in self.names:
                if field in self._recipe.noise:
                    raise GameError(f"{quoted(field)} is a 3D noise; a field's scale is [x, z]")
                raise unknown("2D noise or spline", field, self.names)
            self._indices[field] = _NONE  # until it is compiled, so that a cycle is noticed
            instruction = self._compile(field)
            self._indices[field] = len(self.program.instructions)
            instructions = np.append(self.program.instructions, instruction)
            self.program = self.program._replace(instructions=instructions)
        if self._indices[field] == _NONE:
            raise GameError(f"{quoted(str(field))} depends on itself")
        return self._indices[field]

    def _compile(self, field: FieldRef) -> NDArray[np.void]:
        instruction = np.zeros((), _INSTRUCTION)
        instruction["input"] = _NONE
        if not isinstance(field, str):
            self._set_terms(instruction, {0: field})
        elif spline := self._recipe.splines.get(field):
            knots, values = zip(*spline.points, strict=True)
            with at(f"splines.{field}"):
                if field in self._recipe.noise:
                    raise GameError("a noise has that name too")
                instruction["input"] = self.index(spline.input)
                instruction["last"] = len(knots) - 1
                instruction["knots"][: len(knots)] = knots
                self._set_terms(instruction, dict(enumerate(values)))
                self._set_terms(instruction, {_TIMES: spline.times, _PLUS: spline.plus})
        else:
            before = self.program.octaves
            after = np.append(before, compile_noise(self._recipe.noise[field], field, self._seed))
            instruction["octaves"] = len(before), len(after)
            self.program = self.program._replace(octaves=after)
        return instruction

    def _set_terms(self, instruction: NDArray[np.void], terms: dict[int, FieldRef]) -> None:
        """Stores fields or constants in some of an instruction's slots."""
        for slot, term in terms.items():
            if isinstance(term, str):
                instruction["fields"][slot] = self.index(term)
            else:
                instruction["fields"][slot] = _NONE
                instruction["numbers"][slot] = term


def tabulate(curve: Curve[float], inputs: Sequence[int]) -> F64x1:
    """A piecewise linear curve's value at each input.

    `np.interp` would do, but it may fuse a multiply and an add on some machines.
    """
    knots, values = np.array(curve, np.float64).T
    segments = [_segment(knots, x) for x in inputs]
    return np.array([lerp(values[low], values[high], t) for low, high, t in segments])


def _segment(knots: F64x1, x: float) -> tuple[int, int, float]:
    """The knots either side of x, and the fraction of the way between them, clamped at the ends."""
    last = len(knots) - 1
    low = 0
    while low < last and knots[low + 1] <= x:
        low += 1
    if low == last or x <= knots[low]:
        return low, low, 0.0
    return low, low + 1, (x - knots[low]) / (knots[low + 1] - knots[low])


@helper
def _fill_term(instruction: _Instruction, slot: int, values: F64x2, term: F64x1) -> None:
    """Copies one of an instruction's terms, a field or a constant, to every point of `term`."""
    field = instruction["fields"][slot]
    number = instruction["numbers"][slot]
    if field == _NONE:
        for point in range(len(term)):
            term[point] = number
    else:
        for point in range(len(term)):
            term[point] = values[field, point]


@helper
def value_range(values: F64x1) -> tuple[float, float]:
    """The least and the greatest. Two of each are kept, since a comparison waits for the last."""
    least = other_least = greatest = other_greatest = values[-1]
    for index in range(0, len(values) - 1, 2):
        value, other = values[index], values[index + 1]
        least = value if value < least else least
        greatest = value if value > greatest else greatest
        other_least = other if other < other_least else other_least
        other_greatest = other if other > other_greatest else other_greatest
    return min(least, other_least), max(greatest, other_greatest)


@helper
def _evaluate_spline(
    instruction: _Instruction, values: F64x2, field: int, low: F64x1, high: F64x1
) -> None:
    """Computes a spline or a constant into `values[field]`. `low` and `high` are scratch.

    It does one segment at a time for all the points, which vectorises.
    """
    result = values[field]
    knots = instruction["knots"]
    _fill_term(instruction, 0, values, result)
    if instruction["input"] == _NONE:
        return
    inputs = values[instruction["input"]]
    least, greatest = value_range(inputs)
    for segment in range(instruction["last"]):
        start, end = knots[segment], knots[segment + 1]
        if greatest < start or (least > end and segment < instruction["last"] - 1):
            continue  # no point is in it, and a later segment sets those that are past it
        _fill_term(instruction, segment, values, low)
        _fill_term(instruction, segment + 1, values, high)
        for p in range(len(result)):
            within = lerp(low[p], high[p], (inputs[p] - start) / (end - start))
            before_end = within if inputs[p] > start else result[p]
            result[p] = high[p] if inputs[p] >= end else before_end
    _fill_term(instruction, _TIMES, values, low)
    _fill_term(instruction, _PLUS, values, high)
    for p in range(len(result)):
        # Clamped, because machines differ in how they round an overflow.
        result[p] = max(-MAX_VALUE, min(result[p] * low[p] + high[p], MAX_VALUE))


def sample_fields(program: FieldProgram, west: int, north: int, spacing: int, count: int) -> F64x3:
    """Samples every field on a square of `count` by `count` points, as [field, z, x]."""
    return fields_from(program, sample_noises(program, west, north, spacing, count))


@kernel
def sample_noises(program: FieldProgram, west: int, north: int, spacing: int, count: int) -> F64x3:
    """Samples only the fields that are noises, in their order, as [noise, z, x]."""
    points = np.zeros((3, count * count))
    for k in range(count):
        for i in range(count):
            points[0, k * count + i] = west + i * spacing
            points[2, k * count + i] = north + k * spacing
    values = np.empty((len(program.instructions), count * count))
    noises = 0
    for instruction in program.instructions:
        first, end = instruction["octaves"][0], instruction["octaves"][1]
        if end:
            for point, value in enumerate(sample_noise(program.octaves[first:end], points)):
                values[noises, point] = value
            noises += 1
    return values[:noises].copy().reshape(noises, count, count)


@kernel
def fields_from(program: FieldProgram, noises: F64x3) -> F64x3:
    """Every field, as [field, z, x], on the points at which the noises were sampled."""
    _, rows, columns = noises.shape
    count = rows * columns
    samples = noises.reshape(len(noises), count)
    values = np.empty((len(program.instructions), count))
    low = np.empty(count)
    high = np.empty(count)
    noise = 0
    for field, instruction in enumerate(program.instructions):
        if instruction["octaves"][1]:
            for point in range(count):
                values[field, point] = samples[noise, point]
            noise += 1
        else:
            _evaluate_spline(instruction, values, field, low, high)
    return values.reshape(len(values), rows, columns)
