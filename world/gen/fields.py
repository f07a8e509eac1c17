"""A recipe's flat fields, which are its 2D noises and then its splines, sampled on a lattice."""

from typing import NamedTuple

import numpy as np

from world.arrays import F64x1, F64x2, F64x3, I64x1
from world.errors import GameError, unknown
from world.gen.noise import Octaves, compile_noises, flat_noise, lerp
from world.gen.recipe import Recipe
from world.jit import helper, kernel
from world.space import SIDE, ColumnKey

STEP = 4  # blocks between lattice points
MARGIN = 2  # lattice points beyond a column's edge, for what blurs or reaches across it
PATCH = SIDE // STEP + 1 + 2 * MARGIN
_NONE = -1


class _Splines(NamedTuple):
    input: I64x1
    plus: I64x1
    first: I64x1  # the points of spline `s` are `first[s]` up to `first[s + 1]`
    place: F64x1
    number: F64x1
    field: I64x1  # where a point's value is a field, not a number


class Fields:
    def __init__(self, recipe: Recipe, seed: int) -> None:
        flat = {name: noise for name, noise in recipe.noise.items() if len(noise.scale) == 2}
        self._octaves = compile_noises(flat, seed)
        self.names = list(flat)
        inputs, pluses, places, numbers, fields = [], [], [], [], []
        for name, spline in recipe.splines.items():
            if name in recipe.noise:
                raise GameError(f"'{name}' is the name of both a noise and a spline")
            inputs.append(self.index(spline.input))
            pluses.append(self.index(spline.plus) if spline.plus else _NONE)
            for place, value in spline.points:
                places.append(place)
                numbers.append(0 if isinstance(value, str) else value)
                fields.append(self.index(value) if isinstance(value, str) else _NONE)
            self.names.append(name)
        self._splines = _Splines(
            np.array(inputs, np.int64),
            np.array(pluses, np.int64),
            np.cumsum([0, *(len(s.points) for s in recipe.splines.values())], dtype=np.int64),
            np.array(places, np.float64),
            np.array(numbers, np.float64),
            np.array(fields, np.int64),
        )

    def index(self, name: str) -> int:
        if name not in self.names:
            raise unknown("2D noise or earlier spline", name, self.names)
        return self.names.index(name)

    def patch(self, key: ColumnKey) -> F64x3:
        """[field, z, x]: every field on the lattice of a column and its margin."""
        west, north = (along * SIDE - MARGIN * STEP for along in key)
        return _sample(self._octaves, self._splines, west, north, STEP, PATCH)


@helper
def at_block(patch: F64x2, x: int, z: int) -> float:
    """A field's value at a place within its column, or up to the margin outside it."""
    i, k = x // STEP + MARGIN, z // STEP + MARGIN
    near = lerp(patch[k, i], patch[k, i + 1], x % STEP / STEP)
    far = lerp(patch[k + 1, i], patch[k + 1, i + 1], x % STEP / STEP)
    return lerp(near, far, z % STEP / STEP)


@helper
def _point_value(splines: _Splines, point: int, values: F64x1) -> float:
    field = splines.field[point]
    value: float = splines.number[point] if field == _NONE else values[field]
    return value


@helper
def _spline_value(splines: _Splines, spline: int, values: F64x1) -> float:
    """Straight between its points, and level beyond them."""
    place, point = values[splines.input[spline]], splines.first[spline]
    last = splines.first[spline + 1] - 1
    while point < last and splines.place[point + 1] <= place:
        point += 1
    value = _point_value(splines, point, values)
    if point < last and place > splines.place[point]:
        share = (place - splines.place[point]) / (splines.place[point + 1] - splines.place[point])
        value = lerp(value, _point_value(splines, point + 1, values), share)
    return value if splines.plus[spline] == _NONE else value + values[splines.plus[spline]]


@kernel
def _sample(
    octaves: Octaves, splines: _Splines, west: int, north: int, step: int, count: int
) -> F64x3:
    noises = len(octaves.first) - 1
    values = np.empty(noises + len(splines.input), np.float64)
    sampled = np.empty((len(values), count, count), np.float64)
    for k in range(count):
        for i in range(count):
            for field in range(len(values)):
                if field < noises:
                    values[field] = flat_noise(octaves, field, west + i * step, north + k * step)
                else:
                    values[field] = _spline_value(splines, field - noises, values)
                sampled[field, k, i] = values[field]
    return sampled
