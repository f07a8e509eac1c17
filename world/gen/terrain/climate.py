"""Chooses biomes from the fields, and blends their tints across borders."""

from collections.abc import Iterable
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from voxelsea.world.base.arrays import F64x2, F64x3, I64x1, I64x2, U8x1, U8x2, U8x4
from voxelsea.world.base.errors import GameError, quoted, unknown
from voxelsea.world.base.space import SIDE
from voxelsea.world.content.blocks import TINTS
from voxelsea.world.gen.noise.fields import FieldCompiler
from voxelsea.world.gen.recipe import Biome, at
from voxelsea.world.gen.terrain.proto_column import AREA, MARGIN, PATCH, STEP, block_of, by_block
from voxelsea.world.jit.kernels import helper, kernel, routine

_RANGE = np.dtype([("biome", "i8"), ("field", "i8"), ("low", "f8"), ("high", "f8")])
_Ranges = Annotated[NDArray[np.void], _RANGE, 1]
_LANE = 21  # bits for each of red, green and blue, so that one addition sums all three


class Biomes:
    """A place has the first biome whose ranges all hold there, or else the last."""

    def __init__(self, biomes: dict[str, Biome], fields: FieldCompiler) -> None:
        self.names = list(biomes)
        ranges = []
        for number, (name, biome) in enumerate(biomes.items()):
            with at(f"biomes.{name}.when"):
                if not biome.when and number < len(biomes) - 1:
                    raise GameError(f"with no ranges, {quoted(name)} hides every biome after it")
                ranges += [(number, fields.index(f), *limits) for f, limits in biome.when.items()]
        self._ranges = np.array(ranges, _RANGE)
        self._read, self._ranges["field"] = np.unique(self._ranges["field"], return_inverse=True)
        colours = [[getattr(biome, tint)[1:] for tint in TINTS] for biome in biomes.values()]
        self.tints = np.array([[list(bytes.fromhex(c)) for c in t] for t in colours], np.int64)
        self._packed = (self.tints << np.arange(3) * _LANE).sum(axis=2)

    def numbers(self, names: Iterable[str]) -> list[int]:
        """No names stand for every biome."""
        for name in names:
            if name not in self.names:
                raise unknown("biome", name, self.names)
        return [self.names.index(name) for name in names or self.names]

    def classify(self, fields: F64x3) -> U8x2:
        side = fields.shape[1]
        values = fields[self._read].reshape(len(self._read), side * side)
        return _classify(values, self._ranges, len(self.names)).reshape(side, side)

    def of_draft(self, fields: F64x3) -> tuple[U8x2, U8x4]:
        """The biomes of a column and its rim, and the tints of the column."""
        return _climate(fields, self._read, self._ranges, self._packed)


@kernel
def _classify(values: F64x2, ranges: _Ranges, count: int) -> U8x1:
    biomes, fits = np.empty(values.shape[1], np.uint8), np.empty(values.shape[1], np.bool_)
    for biome in range(count - 1, -1, -1):
        fits[:] = True
        for limit in ranges:
            if limit["biome"] == biome < count - 1:
                field, low, high = values[limit["field"]], limit["low"], limit["high"]
                for point in range(len(fits)):
                    fits[point] &= (low <= field[point]) & (field[point] < high)
        for point in range(len(fits)):
            biomes[point] = biome if fits[point] else biomes[point]
    return biomes


@helper
def _tent(point: int, block: int) -> int:
    """The weight of a lattice point at a block. It reaches no further than the margin."""
    return max(0, MARGIN * STEP - abs(block_of(point) - block))


@routine
def _blend(coarse: U8x1, colours: I64x2) -> U8x4:
    tints = np.full((colours.shape[1], SIDE, SIDE, 4), 255, np.uint8)
    for tint in range(colours.shape[1]):
        rows, sums = np.zeros((PATCH, SIDE), np.int64), np.zeros((SIDE, SIDE), np.int64)
        for point, biome in enumerate(coarse):
            for x in range(SIDE):
                rows[point // PATCH, x] += _tent(point % PATCH, x) * colours[biome, tint]
        for z in range(SIDE):
            for k in range(PATCH):
                for x in range(SIDE):
                    sums[z, x] += _tent(k, z) * rows[k, x]
            for x in range(SIDE):
                for channel in range(3):
                    total = sums[z, x] >> channel * _LANE & (1 << _LANE) - 1
                    tints[tint, z, x, channel] = total // (MARGIN * MARGIN * STEP) ** 2
    return tints


@kernel
def _climate(fields: F64x3, read: I64x1, ranges: _Ranges, colours: I64x2) -> tuple[U8x2, U8x4]:
    values = np.empty((len(read), AREA * AREA + PATCH * PATCH))  # by block, then by lattice point
    for row, field in enumerate(read):
        sheet, fine, own = fields[field].ravel(), by_block(fields[field]).ravel(), values[row]
        for block in range(AREA * AREA):
            own[block] = fine[block]
        for point in range(PATCH * PATCH):
            own[AREA * AREA + point] = sheet[point]
    biomes = _classify(values, ranges, len(colours))
    return biomes[: AREA * AREA].reshape(AREA, AREA), _blend(biomes[AREA * AREA :], colours)
