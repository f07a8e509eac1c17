"""Chooses biomes from the fields, and blends their tints across borders."""

from collections.abc import Iterable
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from voxelsea.world.base.arrays import F64x2, F64x3, I64x1, I64x2, U8x1, U8x2, U8x4
from voxelsea.world.base.errors import GameError, quoted, unknown
from voxelsea.world.base.space import SIDE
from voxelsea.world.content.block_types import TINTS
from voxelsea.world.gen.noise.fields import FieldCompiler
from voxelsea.world.gen.recipe import Biome
from voxelsea.world.gen.recipe_types import at
from voxelsea.world.gen.terrain.proto_column import (
    LATTICE_SIDE,
    LEVEL_POINTS,
    MARGIN,
    PADDED_SIDE,
    STEP,
    lattice_to_block,
    upsample,
)
from voxelsea.world.jit.kernels import helper, kernel, routine

_RANGE = np.dtype([("biome", "i8"), ("field", "i8"), ("low", "f8"), ("high", "f8")])
_Ranges = Annotated[NDArray[np.void], _RANGE, 1]
_PADDED_BLOCKS = PADDED_SIDE * PADDED_SIDE
_CHANNEL_BITS = 21  # bits for each of red, green and blue, so that one addition sums all three


class Biomes:
    """A recipe's biomes, compiled to choose one for each place and to give their tints.

    A place has the first biome whose ranges all hold there, or else the last.
    """

    def __init__(self, biomes: dict[str, Biome], fields: FieldCompiler) -> None:
        self.names = list(biomes)
        ranges = []
        for number, (name, biome) in enumerate(biomes.items()):
            with at(f"biomes.{name}.when"):
                if not biome.when and number < len(biomes) - 1:
                    raise GameError(f"with no ranges, {quoted(name)} hides every biome after it")
                for field, (low, high) in biome.when.items():
                    ranges.append((number, fields.index(field), low, high))
        self._ranges = np.array(ranges, _RANGE)
        # The ranges then index a short list of the fields that any biome reads.
        self._used_fields, renumbered = np.unique(self._ranges["field"], return_inverse=True)
        self._ranges["field"] = renumbered
        self.tints = np.array([_tints_of(biome) for biome in biomes.values()], np.int64)
        self._packed_tints = (self.tints << np.arange(3) * _CHANNEL_BITS).sum(axis=2)

    def numbers(self, names: Iterable[str]) -> list[int]:
        """The indices of the named biomes, or of every biome if there are no names."""
        for name in names:
            if name not in self.names:
                raise unknown("biome", name, self.names)
        return [self.names.index(name) for name in names or self.names]

    def classify(self, fields: F64x3) -> U8x2:
        """The biome at each point of a square of sampled fields."""
        side = fields.shape[1]
        values = fields[self._used_fields].reshape(len(self._used_fields), side * side)
        return _classify(values, self._ranges, len(self.names)).reshape(side, side)

    def of_column(self, fields: F64x3) -> tuple[U8x2, U8x4]:
        """The biomes of a column and its rim, and the tints of the column."""
        return _biomes_and_tints(fields, self._used_fields, self._ranges, self._packed_tints)


def _tints_of(biome: Biome) -> list[list[int]]:
    """The red, green and blue of each of a biome's tints."""
    return [list(bytes.fromhex(getattr(biome, tint).removeprefix("#"))) for tint in TINTS]


@kernel
def _classify(values: F64x2, ranges: _Ranges, count: int) -> U8x1:
    """The biome for each point of `values`, which is [field, point].

    Biomes are tried from last to first, so that an earlier one overwrites a later one.
    """
    biomes = np.empty(values.shape[1], np.uint8)
    fits = np.empty(values.shape[1], np.bool_)
    for biome in range(count - 1, -1, -1):
        fits[:] = True
        for limit in ranges:
            if limit["biome"] == biome < count - 1:
                field = values[limit["field"]]
                low, high = limit["low"], limit["high"]
                for point in range(len(fits)):
                    fits[point] &= (low <= field[point]) & (field[point] < high)
        for point in range(len(fits)):
            biomes[point] = biome if fits[point] else biomes[point]
    return biomes


@helper
def _tent_weight(point: int, block: int) -> int:
    """The weight of a lattice point at a block, falling linearly to 0 at the margin's width."""
    return max(0, MARGIN * STEP - abs(lattice_to_block(point) - block))


@routine
def _blend_tints(lattice_biomes: U8x1, colours: I64x2) -> U8x4:
    """Blurs the tints at the lattice points, along x and then z, into [tint, z, x, RGBA]."""
    tints = np.full((colours.shape[1], SIDE, SIDE, 4), 255, np.uint8)
    for tint in range(colours.shape[1]):
        rows = np.zeros((LATTICE_SIDE, SIDE), np.int64)
        sums = np.zeros((SIDE, SIDE), np.int64)
        for point, biome in enumerate(lattice_biomes):
            k, i = point // LATTICE_SIDE, point % LATTICE_SIDE
            for x in range(SIDE):
                rows[k, x] += _tent_weight(i, x) * colours[biome, tint]
        for z in range(SIDE):
            for k in range(LATTICE_SIDE):
                for x in range(SIDE):
                    sums[z, x] += _tent_weight(k, z) * rows[k, x]
            for x in range(SIDE):
                for channel in range(3):
                    total = sums[z, x] >> channel * _CHANNEL_BITS & (1 << _CHANNEL_BITS) - 1
                    tints[tint, z, x, channel] = total // (MARGIN * MARGIN * STEP) ** 2
    return tints


@kernel
def _biomes_and_tints(
    fields: F64x3, used_fields: I64x1, ranges: _Ranges, colours: I64x2
) -> tuple[U8x2, U8x4]:
    """Classifies every block and, for the tints, every lattice point, in one pass."""
    values = np.empty((len(used_fields), _PADDED_BLOCKS + LEVEL_POINTS))
    for index, field in enumerate(used_fields):
        by_point = fields[field].ravel()
        by_block = upsample(fields[field]).ravel()
        row = values[index]
        for block in range(_PADDED_BLOCKS):
            row[block] = by_block[block]
        for point in range(LEVEL_POINTS):
            row[_PADDED_BLOCKS + point] = by_point[point]
    biomes = _classify(values, ranges, len(colours))
    tints = _blend_tints(biomes[_PADDED_BLOCKS:], colours)
    return biomes[:_PADDED_BLOCKS].reshape(PADDED_SIDE, PADDED_SIDE), tints
