"""Fills the sea, and covers bare rock with each biome's soil."""

import numpy as np

from world.arrays import F64x2, U8x2, U16x1, U16x2, U16x3
from world.blocks import AIR, Blocks
from world.gen.fields import at_block
from world.gen.recipe import Biome
from world.jit import helper, kernel
from world.space import HEIGHT, SIDE

_TOP, _FILLER, _BED, _CLIFF = range(4)


def compile_soils(biomes: dict[str, Biome], blocks: Blocks) -> U16x2:
    names = [(biome.top, biome.filler, biome.bed, biome.cliff) for biome in biomes.values()]
    return np.array([[blocks.parse(name) for name in soil] for soil in names], np.uint16)


@kernel
def flood(states: U16x3, level: int, liquid: int) -> None:
    """Fills the air below a level."""
    cells = states[:level].ravel()
    for cell in range(len(cells)):
        cells[cell] = liquid if cells[cell] == AIR else cells[cell]


@helper
def _is_steep(height: F64x2, x: int, z: int, steep: float) -> bool:
    east = (at_block(height, x + 2, z) - at_block(height, x - 2, z)) / 4
    south = (at_block(height, x, z + 2) - at_block(height, x, z - 2)) / 4
    return east * east + south * south > steep * steep


@helper
def _cover(states: U16x3, x: int, z: int, rock: int, soil: U16x1, cliff: bool, depth: int) -> None:
    """Covers each stretch of rock from above, so the ground beneath an overhang has soil too."""
    above, buried = AIR, 0
    for y in range(HEIGHT - 1, -1, -1):
        if states[y, z, x] != rock:
            above, buried = states[y, z, x], 0
        elif buried < depth:
            dry = _FILLER if buried else _TOP
            states[y, z, x] = soil[_CLIFF if cliff else dry if above == AIR else _BED]
            buried += 1


@kernel
def cover_rock(
    states: U16x3, biomes: U8x2, height: F64x2, soils: U16x2, rock: int, steep: float, depth: int
) -> None:
    for z in range(SIDE):
        for x in range(SIDE):
            _cover(states, x, z, rock, soils[biomes[z, x]], _is_steep(height, x, z, steep), depth)
