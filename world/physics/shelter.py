"""Finds what stops rain: the highest block or liquid over each spot."""

import numpy as np

from voxelsea.world.base.arrays import F64x2
from voxelsea.world.base.space import HEIGHT, SECTIONS, SIDE, ColumnKey
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.content.block_types import DRY
from voxelsea.world.grid.cells import NOWHERE, Cells, locate, state_of
from voxelsea.world.grid.density import SAMPLE, crossing_between, density_of
from voxelsea.world.grid.grid import Grid
from voxelsea.world.jit.kernels import helper, kernel, quick_kernel


def roof_at(grid: Grid, x: int, z: int) -> int:
    """The y of the highest cell that stops rain: -1 if none does, and HEIGHT where not loaded."""
    return _roof_at(grid.cells, grid.blocks.tables, x, z)


def landing_heights(grid: Grid, key: ColumnKey) -> F64x2:
    """The exact height at which rain lands on a loaded column, as [z, x]."""
    return _landing_heights(grid.cells, grid.blocks.tables, key)


@helper
def _roof(cells: Cells, blocks: BlockTables, x: int, z: int) -> int:
    foot = locate(cells, x, 0, z)
    if foot == NOWHERE:
        return HEIGHT
    for section in range(SECTIONS - 1, -1, -1):
        slot = cells.state_slots[(foot >> 12) + section]
        lowest = SIDE - 1 if cells.shared[slot] else 0  # one cell tells all of a uniform section
        for y in range(SIDE - 1, lowest - 1, -1):
            state = cells.pool[slot, y << 8 | foot & 255]
            if blocks.collides[state] or blocks.smooth[state] or blocks.fluid[state] != DRY:
                return section * SIDE + y
    return -1


@helper
def _top_within(cells: Cells, blocks: BlockTables, address: int) -> float:
    """How far above the floor of its cell a block, a liquid or smooth ground ends."""
    state = state_of(cells, address)
    if blocks.smooth[state] and address >> 8 & 255 < HEIGHT - 1:
        above = density_of(cells, blocks, address + 256)
        return SAMPLE[1] + crossing_between(density_of(cells, blocks, address), above)
    sixteenths = 14 if blocks.fluid[state] != DRY else 0
    for box in range(blocks.box_count[state]):
        sixteenths = max(sixteenths, blocks.boxes[state, box, 4])
    return sixteenths / 16


@quick_kernel
def _roof_at(cells: Cells, blocks: BlockTables, x: int, z: int) -> int:
    return _roof(cells, blocks, x, z)


@kernel
def _landing_heights(cells: Cells, blocks: BlockTables, key: ColumnKey) -> F64x2:
    heights = np.zeros((SIDE, SIDE))
    for k in range(SIDE):
        for i in range(SIDE):
            x, z = key[0] * SIDE + i, key[1] * SIDE + k
            y = _roof(cells, blocks, x, z)
            if 0 <= y < HEIGHT:
                heights[k, i] = y + _top_within(cells, blocks, locate(cells, x, y, z))
    return heights
