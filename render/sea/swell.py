"""Measures the swell: how open the water is at each of its vertices, and how strong its waves."""

import math

import numpy as np

from voxelsea.world.base.arrays import I32x2, U8x2, U8x3
from voxelsea.world.base.space import HEIGHT, SECTIONS, SIDE, ColumnKey
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.content.block_types import AIR, SOURCE, WATER
from voxelsea.world.grid.cells import NOWHERE, Cells, light_of, locate, state_at, state_of
from voxelsea.world.grid.light import FULL_SKY
from voxelsea.world.jit.kernels import helper, kernel, routine

MAP_SIDE = 256  # the map wraps, so that it can follow the eye a column at a time
LEVEL, STRENGTH, SHORE, OPENNESS = range(4)  # its channels
SHELTER = 8  # blocks from the shore, within which waves calm down
# Water is open if enough of a square ring around it is water too: half is, off a straight beach,
# but little beside a creek or a pond. The ring ends within the neighbouring columns.
RING = (11, SIDE)  # blocks from its middle to its inner and its outer edge
SHELTERED, OPEN = 0.3, 0.45  # shares of water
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
    """Returns the depths in a column and its eight neighbours."""
    depths = np.empty((3 * SIDE, 3 * SIDE), np.uint8)
    west, north = (key[0] - 1) * SIDE, (key[1] - 1) * SIDE
    for z in range(len(depths)):
        for x in range(len(depths)):
            depths[z, x] = _open_depth(cells, blocks, west + x, level, north + z)
    return depths


@routine
def _summed_area_table(depths: U8x2) -> I32x2:
    """Returns, for each vertex, the number of cells of uncovered water to its north-west."""
    sums = np.zeros((len(depths) + 1, len(depths) + 1), np.int32)
    for z in range(len(depths)):
        in_row = 0
        for x in range(len(depths)):
            in_row += 0 < depths[z, x] < _COVERED
            sums[z + 1, x + 1] = sums[z, x + 1] + in_row
    return sums


@helper
def _water_within(sums: I32x2, x: int, z: int, reach: int) -> int:
    south = sums[z + reach, x + reach] - sums[z + reach, x - reach]
    north = sums[z - reach, x + reach] - sums[z - reach, x - reach]
    return int(south - north)


@helper
def _openness(sums: I32x2, x: int, z: int) -> float:
    inner, outer = RING
    in_ring = _water_within(sums, x, z, outer) - _water_within(sums, x, z, inner)
    ring_share = in_ring / (4 * (outer * outer - inner * inner))
    # A pool just behind a beach has the sea in its ring, but little water close by.
    inner_share = _water_within(sums, x, z, inner) / (4 * inner * inner)
    share = min(ring_share, inner_share)
    return max(0.0, min((share - SHELTERED) / (OPEN - SHELTERED), 1.0))


@helper
def _measure_vertex(depths: U8x2, sums: I32x2, x: int, z: int) -> tuple[float, float, float]:
    """Returns a vertex's wave strength, distance from the shore, and openness, from 0 to 1."""
    # Both are squared. Ice and lily pads calm the waves as a shore does, but raise no surf.
    to_shore = to_obstacle = SHELTER * SHELTER
    total = 0
    for k in range(-SHELTER, SHELTER):
        for i in range(-SHELTER, SHELTER):
            depth = depths[z + k, x + i]
            squared = max(i, -1 - i) ** 2 + max(k, -1 - k) ** 2
            if depth == 0:
                to_shore = min(to_shore, squared)
            if depth in (0, _COVERED):
                to_obstacle = min(to_obstacle, squared)
            else:
                total += depth
    room = math.sqrt(to_obstacle) / SHELTER
    deepness = total / (DEEP * 4 * SHELTER * SHELTER)
    openness = _openness(sums, x, z)
    strength = room * room * (3 - 2 * room) * deepness * openness
    return strength, math.sqrt(to_shore) / SHELTER, openness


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
            sums = _summed_area_table(depths)
            for spot in range(SIDE * SIDE):
                x, z = spot % SIDE, spot // SIDE
                if levels[z + 1, x + 1] == level:
                    swell[z, x, LEVEL] = level
                    measures = _measure_vertex(depths, sums, SIDE + x, SIDE + z)
                    for channel, value in enumerate(measures):
                        swell[z, x, STRENGTH + channel] = int(255 * value + 0.5)
    return swell
