"""Scatters sea plants over a column.

A plant's record is four 32-bit words, which shaders/water/plant_record.glsl unpacks:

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
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.content.block_types import SOURCE, WATER
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.content.sea_life import SeaPlant, habitats
from voxelsea.world.grid.cells import Cells, light_of, locate, state_of
from voxelsea.world.grid.density import SAMPLE, crossing_between, density_at
from voxelsea.world.grid.light import FULL_SKY
from voxelsea.world.jit.kernels import helper, kernel

MAX_PLANTS = 4096  # in a column
_SHALLOWEST, _DEEPEST, _CLUSTER, _COVER, _DENSITY = range(5)
_MAX_ROOT_DROP = 1.4  # how far a root can be below the top of its cell
_PATCH_EDGE = 0.12  # of the noise's range, over which a patch thins out


class ScatterRules(NamedTuple):
    """Where each kind of sea plant may grow. Each array is indexed by kind first."""

    biomes: Bool2  # by biome
    grounds: Bool2  # by state
    parameters: F64x2  # its depths, cluster size, cover and density
    seed: int


def scatter_rules(
    kinds: Sequence[SeaPlant], blocks: BlockRegistry, biomes: Sequence[str], seed: int
) -> ScatterRules:
    grounds = np.zeros((len(kinds), len(blocks.tables.fluid)), np.bool_)
    for ground, kind in zip(grounds, kinds, strict=True):
        ground[[state for name in kind.ground for state in blocks.matching(name)]] = True
    parameters = np.array([(*kind.depth, kind.cluster, kind.cover, kind.density) for kind in kinds])
    return ScatterRules(habitats(kinds, biomes), grounds, parameters, seed)


@helper
def _patch_noise(seed: int, x: float, z: float) -> float:
    """Returns smooth value noise, from 0 to 1."""
    total = 0.0
    for corner in range(4):
        i = math.floor(x) + (corner & 1)
        k = math.floor(z) + (corner >> 1)
        across = 1 - abs(x - i)
        along = 1 - abs(z - k)
        weight = across * across * (3 - 2 * across) * along * along * (3 - 2 * along)
        total += weight * roll(seed, i, 0, k)
    return total


@helper
def _plants_in_cell(rules: ScatterRules, kind: int, depth: int, x: int, y: int, z: int) -> int:
    """Returns how many of a kind grow in a cell whose biome and ground suit it."""
    row = rules.parameters[kind]
    seed = rules.seed + 977 * kind
    if not row[_SHALLOWEST] <= depth <= row[_DEEPEST]:
        return 0
    noise = _patch_noise(
        seed, (0.8 * x + 0.6 * z) / row[_CLUSTER], (0.8 * z - 0.6 * x) / row[_CLUSTER]
    )
    inside = max(0.0, min((0.2 + 0.6 * row[_COVER] - noise) / _PATCH_EDGE + 0.5, 1.0))
    return int(inside * row[_DENSITY] + roll(seed + 1, x, y, z))


@helper
def _ground_height(cells: Cells, blocks: BlockTables, x: float, y: int, z: float) -> float:
    """Returns the height of smooth ground, if it is within two samples below that of level `y`."""
    height = y - 2 + SAMPLE[1]
    low = density_at(cells, blocks, (x, height, z))
    middle = density_at(cells, blocks, (x, height + 1, z))
    high = density_at(cells, blocks, (x, height + 2, z))
    return height + crossing_between(low, middle) + crossing_between(middle, high)


@helper
def _lift(cells: Cells, blocks: BlockTables, ground: int, x: int, y: int, z: int) -> int:
    """Returns the 4-bit height that roots a plant at the lowest of the smooth ground in its cell.

    On a block, it is 0.
    """
    drop = 0.0
    for corner in range(4 if blocks.smooth[ground] else 0):
        east, south = x + 0.2 + 0.6 * (corner & 1), z + 0.2 + 0.6 * (corner >> 1)
        drop = min(drop, _ground_height(cells, blocks, east, y, south) - y - 1)
    drop = max(drop, -_MAX_ROOT_DROP)
    return 1 + int((drop + _MAX_ROOT_DROP) / _MAX_ROOT_DROP * 14) if blocks.smooth[ground] else 0


@kernel
def scatter_plants(
    cells: Cells, blocks: BlockTables, rules: ScatterRules, key: ColumnKey, biomes: U8x2
) -> I32x2:
    """Returns a record for each plant in a column."""
    records = np.empty((MAX_PLANTS, 4), np.int32)
    total = 0
    for spot in range(SIDE * SIDE):
        x = key[0] * SIDE + spot % SIDE
        z = key[1] * SIDE + spot // SIDE
        bottom = locate(cells, x, 0, z)
        depth = 0
        headroom = 0
        for y in range(highest_water(cells, blocks, x, z), 0, -1):
            state = state_of(cells, bottom | y << 8)
            ground = state_of(cells, bottom | y - 1 << 8)
            still = blocks.fluid[state] == WATER and blocks.level[state] == SOURCE
            depth += still
            headroom = headroom + 1 if still and not blocks.collides[state] else 0
            light = light_of(cells, bottom | y << 8) if headroom and blocks.opaque[ground] else 0
            for kind in range(len(rules.parameters) if light & FULL_SKY else 0):
                if rules.biomes[kind, biomes[z & 15, x & 15]] and rules.grounds[kind, ground]:
                    place = y | kind << 8 | _lift(cells, blocks, ground, x, y, z) << 12
                    count = _plants_in_cell(rules, kind, depth, x, y, z)
                    for nth in range(min(count, MAX_PLANTS - total)):
                        record = records[total]
                        random_bits = scramble(rules.seed + 64 * kind + nth, x, y, z)
                        record[0], record[1] = x, z
                        record[2] = place | headroom << 16 | depth << 24
                        record[3] = light | random_bits & 0xFFFF0000
                        total += 1
    return records[:total].copy()
