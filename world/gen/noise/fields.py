"""A recipe's flat fields, which are its 2D noises and the splines over them."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from voxelsea.world.base.arrays import F64x1, F64x2, F64x3
from voxelsea.world.base.errors import GameError, quoted, unknown
from voxelsea.world.gen.noise.fractal import SILENCE, Octaves, compile_noise, sample_noise
from voxelsea.world.gen.noise.gradients import lerp
from voxelsea.world.gen.recipe import LARGEST, MOST_POINTS, Curve, FieldRef, Recipe, at
from voxelsea.world.jit.kernels import helper, kernel

_NONE = -1
_STEP = np.dtype(
    [
        ("octaves", np.int64, 2),  # a noise's first, and one past its last
        ("input", np.int64),
        ("last", np.int64),  # of a spline's points
        ("places", np.float64, MOST_POINTS),
        # A spline's values, then its `times` and its `plus`. Each is a field or else a number.
        ("fields", np.int64, MOST_POINTS + 2),
        ("numbers", np.float64, MOST_POINTS + 2),
    ]
)
_Step = Annotated[np.void, _STEP]
_TIMES, _PLUS = MOST_POINTS, MOST_POINTS + 1


class Program(NamedTuple):
    steps: Annotated[NDArray[np.void], _STEP, 1]  # one for each field, after those that it reads
    octaves: Octaves


class FieldCompiler:
    """Numbers each field as it is first asked for, so that only those in use are ever sampled."""

    def __init__(self, recipe: Recipe, seed: int) -> None:
        self._recipe, self._seed = recipe, seed
        self.names = [n for n, noise in recipe.noise.items() if len(noise.scale) == 2]
        self.names += recipe.splines
        self.program = Program(np.zeros(0, _STEP), SILENCE)
        self._numbers: dict[FieldRef, int] = {}

    def index(self, field: FieldRef) -> int:
        if field not in self._numbers:
            if isinstance(field, str) and field not in self.names:
                if field in self._recipe.noise:
                    raise GameError(f"{quoted(field)} is a 3D noise; a field's scale is [x, z]")
                raise unknown("2D noise or spline", field, self.names)
            self._numbers[field] = _NONE
            step = self._step(field)
            self._numbers[field] = len(self.program.steps)
            self.program = self.program._replace(steps=np.append(self.program.steps, step))
        if self._numbers[field] == _NONE:
            raise GameError(f"{quoted(str(field))} depends on itself")
        return self._numbers[field]

    def _step(self, field: FieldRef) -> NDArray[np.void]:
        step = np.zeros((), _STEP)
        step["input"], terms = _NONE, dict[int, FieldRef]()
        if not isinstance(field, str):
            terms = {0: field}
        elif spline := self._recipe.splines.get(field):
            places, values = zip(*spline.points, strict=True)
            with at(f"splines.{field}"):
                if field in self._recipe.noise:
                    raise GameError("a noise has that name too")
                step["input"], step["last"] = self.index(spline.input), len(places) - 1
                step["places"][: len(places)] = places
                self._set_terms(step, dict(enumerate(values)))
                self._set_terms(step, {_TIMES: spline.times, _PLUS: spline.plus})
        else:
            before = self.program.octaves
            after = np.append(before, compile_noise(self._recipe.noise[field], field, self._seed))
            step["octaves"] = len(before), len(after)
            self.program = self.program._replace(octaves=after)
        self._set_terms(step, terms)
        return step

    def _set_terms(self, step: NDArray[np.void], terms: dict[int, FieldRef]) -> None:
        for slot, term in terms.items():
            named = isinstance(term, str)
            step["fields"][slot] = self.index(term) if named else _NONE
            step["numbers"][slot] = 0 if named else term


def tabulate(curve: Curve[float], inputs: Sequence[int]) -> F64x1:
    """A curve's values. `np.interp` would do, but may fuse a multiply and add on some machines."""
    places, values = np.array(curve, np.float64).T
    found = [_segment(places, len(places) - 1, place) for place in inputs]
    return np.array([lerp(values[low], values[high], share) for low, high, share in found])


def _segment(places: F64x1, last: int, place: float) -> tuple[int, int, float]:
    """The points either side of a place, and how far between them it is. The ends are level."""
    low = 0
    while low < last and places[low + 1] <= place:
        low += 1
    if low == last or place <= places[low]:
        return low, low, 0.0
    return low, low + 1, (place - places[low]) / (places[low + 1] - places[low])


@helper
def _fill_term(step: _Step, slot: int, values: F64x2, term: F64x1) -> None:
    field, number = step["fields"][slot], step["numbers"][slot]
    if field == _NONE:
        for point in range(len(term)):
            term[point] = number
    else:
        for point in range(len(term)):
            term[point] = values[field, point]


@helper
def _spline(step: _Step, values: F64x2, field: int, low: F64x1, high: F64x1) -> None:
    """A segment at a time over all the points, which vectorises. `low` and `high` are scratch."""
    result, places = values[field], step["places"]
    _fill_term(step, 0, values, result)
    if step["input"] == _NONE:
        return
    inputs = values[step["input"]]
    for segment in range(step["last"]):
        start, end = places[segment], places[segment + 1]
        _fill_term(step, segment, values, low)
        _fill_term(step, segment + 1, values, high)
        for p in range(len(result)):
            within = lerp(low[p], high[p], (inputs[p] - start) / (end - start))
            result[p] = high[p] if inputs[p] >= end else within if inputs[p] > start else result[p]
    _fill_term(step, _TIMES, values, low)
    _fill_term(step, _PLUS, values, high)
    for p in range(len(result)):
        # Machines differ in how they round an overflow.
        result[p] = max(-LARGEST, min(result[p] * low[p] + high[p], LARGEST))


@kernel
def sample_fields(program: Program, west: int, north: int, spacing: int, count: int) -> F64x3:
    """[field, z, x], on a square of points."""
    points, values = np.zeros((3, count * count)), np.empty((len(program.steps), count * count))
    low, high = np.empty(count * count), np.empty(count * count)
    for k in range(count):
        for i in range(count):
            points[0, k * count + i] = west + i * spacing
            points[2, k * count + i] = north + k * spacing
    for field, step in enumerate(program.steps):
        first, end = step["octaves"][0], step["octaves"][1]
        if end:
            for point, value in enumerate(sample_noise(program.octaves[first:end], points)):
                values[field, point] = value
        else:
            _spline(step, values, field, low, high)
    return values.reshape(len(values), count, count)
