"""Chooses biomes from the fields, and blends their tints across borders."""

import numpy as np

from world.arrays import F64x3, U8x2, U8x3, U8x4
from world.blocks import TINTS
from world.gen.fields import MARGIN, PATCH, STEP, Fields, at_block
from world.gen.recipe import Biome
from world.grid import Climate
from world.jit import helper, kernel
from world.space import SIDE

_TINT_COUNT = len(TINTS)


class Biomes:
    """A place has the first biome whose ranges all hold there, or else the last."""

    def __init__(self, biomes: dict[str, Biome], fields: Fields) -> None:
        self.names = list(biomes)
        self._ranges = np.tile([-np.inf, np.inf], (len(biomes), len(fields.names), 1))
        for index, biome in enumerate(biomes.values()):
            for field, limits in biome.when.items():
                self._ranges[index, fields.index(field)] = sorted(limits)
        colours = [[getattr(biome, tint)[1:] for tint in TINTS] for biome in biomes.values()]
        self._colours = np.array([[list(bytes.fromhex(c)) for c in t] for t in colours], np.uint8)

    def climate(self, patch: F64x3) -> Climate:
        return Climate(*_climate(patch, self._ranges, self._colours))


@helper
def _biome_at(patch: F64x3, ranges: F64x3, x: int, z: int) -> int:
    for biome in range(len(ranges) - 1):
        for field in range(len(patch)):
            low, high = ranges[biome, field, 0], ranges[biome, field, 1]
            if low > -np.inf and not low <= at_block(patch[field], x, z) < high:
                break
        else:
            return biome
    return len(ranges) - 1


@helper
def _tent(point: int, block: int) -> int:
    """The weight of a lattice point at a block. It reaches no further than the margin."""
    return max(0, MARGIN * STEP - abs((point - MARGIN) * STEP - block))


@helper
def _blend(coarse: U8x2, colours: U8x3, tints: U8x4, x: int, z: int) -> None:
    for tint in range(_TINT_COUNT):
        red = green = blue = total = 0
        for k in range(z // STEP + 1, z // STEP + 2 * MARGIN + 1):
            for i in range(x // STEP + 1, x // STEP + 2 * MARGIN + 1):
                weight, biome = _tent(i, x) * _tent(k, z), coarse[k, i]
                red += weight * colours[biome, tint, 0]
                green += weight * colours[biome, tint, 1]
                blue += weight * colours[biome, tint, 2]
                total += weight
        texel = tints[tint, z, x]
        texel[0], texel[1], texel[2], texel[3] = red // total, green // total, blue // total, 255


@kernel
def _climate(patch: F64x3, ranges: F64x3, colours: U8x3) -> tuple[U8x2, U8x4]:
    coarse = np.empty((PATCH - 1, PATCH - 1), np.uint8)
    for k in range(PATCH - 1):
        for i in range(PATCH - 1):
            coarse[k, i] = _biome_at(patch, ranges, (i - MARGIN) * STEP, (k - MARGIN) * STEP)
    biomes = np.empty((SIDE, SIDE), np.uint8)
    tints = np.empty((_TINT_COUNT, SIDE, SIDE, 4), np.uint8)
    for z in range(SIDE):
        for x in range(SIDE):
            biomes[z, x] = _biome_at(patch, ranges, x, z)
            _blend(coarse, colours, tints, x, z)
    return biomes, tints
