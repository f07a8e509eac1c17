"""Measures the swell: how strong the waves and the surf are at each vertex of the water."""

import math

import numpy as np

from voxelsea.world.base.arrays import U8x2, U8x3
from voxelsea.world.base.space import HEIGHT, SECTIONS, SIDE, ColumnKey
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.content.block_types import AIR, SOURCE, WATER
from voxelsea.world.grid.cells import NOWHERE, Cells, light_of, locate, state_at, state_of
from voxelsea.world.grid.light import FULL_SKY
from voxelsea.world.jit.kernels import helper, kernel, routine

MAP_SIDE = 256  # the map wraps, so that it can follow the eye a column at a time
LEVEL, STRENGTH, SHORE, SURF = range(4)  # its channels
SHELTER = 8  # blocks from the shore, within which waves calm down
DEEP = 4  # water of this depth bears whole waves
_COVERED = 255  # in place of a depth, under ice or a lily pad


@helper
def _is_still(blocks: BlockTables, state: int) -> bool:
    still = blocks.fluid[state] == WATER and blocks.level[state] == SOURCE
    return bool(still and not blocks.collides[state])


@helper
def highest_water(cells: Cells, blocks: BlockTables, x: int, z: int) -> int:
    """Returns the y of the highest cell of still water, or 0."""
    foot = locate(cells, x, 0, z)
    for section in range(SECTIONS - 1 if foot != NOWHERE else -1, -1, -1):
        slot = cells.state_slots[(foot >> 12) + section]
        for y in range(SIDE - 1, SIDE - 2 if cells.shared[slot] else -1, -1):
            if _is_still(blocks, cells.pool[slot, y << 8 | foot & 255]):
                return section * SIDE + y
    return 0


@helper
def _open_depth(cells: Cells, blocks: BlockTables, x: int, level: int, z: int) -> int:
    """Returns the depth, up to DEEP, of water whose surface is in this cell and under the sky."""
    address = locate(cells, x, level, z)
    if address == NOWHERE:
        return 0
    if state_at(cells, x, level + 1, z) != AIR:
        return _COVERED * _is_still(blocks, state_of(cells, address))
    most = min(DEEP, level + 1) if light_of(cells, address) & FULL_SKY else 0
    depth = 0
    while depth < most and _is_still(blocks, state_of(cells, address - 256 * depth)):
        depth += 1
    return depth


@routine
def _depths_around(cells: Cells, blocks: BlockTables, key: ColumnKey, level: int) -> U8x2:
    depths = np.empty((SIDE + 2 * SHELTER, SIDE + 2 * SHELTER), np.uint8)
    west, north = key[0] * SIDE - SHELTER, key[1] * SIDE - SHELTER
    for z in range(len(depths)):
        for x in range(len(depths)):
            depths[z, x] = _open_depth(cells, blocks, west + x, level, north + z)
    return depths


@helper
def _measure_vertex(depths: U8x2, x: int, z: int) -> tuple[float, float, float]:
    """Returns a vertex's wave strength, distance from the shore, and surf, each from 0 to 1."""
    nearest = SHELTER * SHELTER
    total = 0
    wet = 0
    covered = 0
    for k in range(2 * SHELTER):
        for i in range(2 * SHELTER):
            covered += depths[z + k, x + i] == _COVERED
            depth = depths[z + k, x + i] % _COVERED
            dx = max(i - SHELTER, SHELTER - 1 - i)
            dz = max(k - SHELTER, SHELTER - 1 - k)
            nearest = min(nearest, nearest if depth else dx * dx + dz * dz)
            total += depth
            wet += depth > 0
    shore = math.sqrt(nearest) / SHELTER
    area = 4 * SHELTER * SHELTER
    strength = shore * shore * (3 - 2 * shore) * total / (DEEP * area)
    return strength, shore, max(0.0, min(5 * wet / area - 1.3, 1 - covered / 3))


@kernel
def measure_swell(cells: Cells, blocks: BlockTables, key: ColumnKey) -> U8x3:
    """Returns the swell as [z, x, channel], at the north-west corner of each cell of a column."""
    levels = np.zeros((SIDE + 2, SIDE + 2), np.uint8)
    swell = np.zeros((SIDE, SIDE, 4), np.uint8)
    for z in range(SIDE + 1):
        for x in range(SIDE + 1):
            top = highest_water(cells, blocks, key[0] * SIDE + x - 1, key[1] * SIDE + z - 1)
            for corner in range(4):
                k, i = z + (corner >> 1), x + (corner & 1)
                levels[k, i] = max(levels[k, i], top)
    measured = np.zeros(HEIGHT, np.bool_)
    for level in levels.ravel().astype(np.int64):
        if level and not measured[level]:
            measured[level] = True
            depths = _depths_around(cells, blocks, key, int(level))
            for spot in range(SIDE * SIDE):
                x, z = spot % SIDE, spot // SIDE
                if levels[z + 1, x + 1] == level:
                    swell[z, x, LEVEL] = level
                    for channel, value in enumerate(_measure_vertex(depths, x, z)):
                        swell[z, x, STRENGTH + channel] = int(255 * value + 0.5)
    return swell
