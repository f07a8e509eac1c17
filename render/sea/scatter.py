"""Where sea plants grow. A seed is four 32-bit words, which shaders/water/seeds.glsl unpacks:

0, 1  the x and z of its cell
2     its y (8 bits), its kind (4), its lift onto smooth ground (4), the cells of water that it has
      room in (8), and its depth (8)
3     the light of its cell (16), and random bits (16)
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from voxelsea.render.sea.swell import highest_water
from voxelsea.world.base.arrays import Bool2, F64x2, I32x2, U8x2
from voxelsea.world.base.rng import roll, scramble
from voxelsea.world.base.space import SIDE, ColumnKey
from voxelsea.world.content.blocks import SOURCE, WATER, BlockRegistry, BlockTables
from voxelsea.world.content.sea_life import SeaPlant, habitats
from voxelsea.world.grid.cells import Cells, light_of, locate, state_of
from voxelsea.world.grid.density import travel
from voxelsea.world.grid.light import FULL_SKY
from voxelsea.world.jit.kernels import helper, kernel

MOST_SEEDS = 4096  # in a column
_SHALLOWEST, _DEEPEST, _CLUSTER, _COVER, _DENSITY = range(5)
_LOWEST = 1.4  # that a root can be, below the top of its cell
_FRINGE = 0.12  # of the mask's range, over which a patch thins out


class Flora(NamedTuple):
    """Each array is indexed by kind first."""

    biomes: Bool2
    grounds: Bool2  # by state
    rules: F64x2
    seed: int


def flora_of(
    kinds: Sequence[SeaPlant], blocks: BlockRegistry, biomes: Sequence[str], seed: int
) -> Flora:
    grounds = np.zeros((len(kinds), len(blocks.tables.fluid)), np.bool_)
    for ground, kind in zip(grounds, kinds, strict=True):
        ground[[state for name in kind.ground for state in blocks.matching(name)]] = True
    rules = np.array([(*kind.depth, kind.cluster, kind.cover, kind.density) for kind in kinds])
    return Flora(habitats(kinds, biomes), grounds, rules, seed)


@helper
def _mask(seed: int, x: float, z: float) -> float:
    """Smooth noise from 0 to 1."""
    total = 0.0
    for corner in range(4):
        i, k = math.floor(x) + (corner & 1), math.floor(z) + (corner >> 1)
        across, along = 1 - abs(x - i), 1 - abs(z - k)
        weight = across * across * (3 - 2 * across) * along * along * (3 - 2 * along)
        total += weight * roll(seed, i, 0, k)
    return total


@helper
def _count(flora: Flora, kind: int, depth: int, x: int, y: int, z: int) -> int:
    """How many of a kind grow in a cell whose biome and ground suit it."""
    rule, seed = flora.rules[kind], flora.seed + 977 * kind
    if not rule[_SHALLOWEST] <= depth <= rule[_DEEPEST]:
        return 0
    mask = _mask(seed, (0.8 * x + 0.6 * z) / rule[_CLUSTER], (0.8 * z - 0.6 * x) / rule[_CLUSTER])
    inside = max(0.0, min((0.2 + 0.6 * rule[_COVER] - mask) / _FRINGE + 0.5, 1.0))
    return int(inside * rule[_DENSITY] + roll(seed + 1, x, y, z))


@helper
def _lift(cells: Cells, blocks: BlockTables, ground: int, x: int, y: int, z: int) -> int:
    """To the lowest of the surface in its cell, so that no root hangs free. 0 is for none."""
    drop = 0.0
    for corner in range(4 if blocks.smooth[ground] else 0):
        point = x + 0.2 + 0.6 * (corner & 1), y + 1.0, z + 0.2 + 0.6 * (corner >> 1)
        drop = min(drop, travel(cells, blocks, point, 1, -_LOWEST))
    return 1 + int((drop + _LOWEST) / _LOWEST * 14) if blocks.smooth[ground] else 0


@kernel
def sow(cells: Cells, blocks: BlockTables, flora: Flora, key: ColumnKey, biomes: U8x2) -> I32x2:
    seeds, total = np.empty((MOST_SEEDS, 4), np.int32), 0
    for spot in range(SIDE * SIDE):
        x, z = key[0] * SIDE + spot % SIDE, key[1] * SIDE + spot // SIDE
        foot, depth, room = locate(cells, x, 0, z), 0, 0
        for y in range(highest_water(cells, blocks, x, z), 0, -1):
            state, ground = state_of(cells, foot | y << 8), state_of(cells, foot | y - 1 << 8)
            still = blocks.fluid[state] == WATER and blocks.level[state] == SOURCE
            depth, room = depth + still, room + 1 if still and not blocks.collides[state] else 0
            light = light_of(cells, foot | y << 8) if room and blocks.opaque[ground] else 0
            for kind in range(len(flora.rules) if light & FULL_SKY else 0):
                if flora.biomes[kind, biomes[z & 15, x & 15]] and flora.grounds[kind, ground]:
                    place = y | kind << 8 | _lift(cells, blocks, ground, x, y, z) << 12
                    for nth in range(min(_count(flora, kind, depth, x, y, z), MOST_SEEDS - total)):
                        seed, dice = seeds[total], scramble(flora.seed + 64 * kind + nth, x, y, z)
                        seed[0], seed[1], seed[3] = x, z, light | dice & 0xFFFF0000
                        seed[2], total = place | room << 16 | depth << 24, total + 1
    return seeds[:total].copy()
