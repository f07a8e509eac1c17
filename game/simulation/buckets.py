"""Taking a source with a bucket, and pouring one."""

import numpy as np

from world.blocks import AIR, DRY, SOURCE, WATER
from world.edit import Edit, address_of, can_edit, replace_blocks
from world.grid import Grid
from world.raycast import Hit
from world.space import Cell, beside


def scoop(grid: Grid, cell: Cell) -> Edit | None:
    number = grid.state(cell)
    state = grid.blocks[number]
    if state.fluid == DRY or state.level != SOURCE or not can_edit(grid, cell):
        return None
    stands = state.boxes and state.block.shape != "sea_cross"  # without its water
    return _put(grid, cell, grid.blocks.variant(number, waterlogged="false") if stands else AIR)


def pour(grid: Grid, hit: Hit, fluid: int) -> Edit | None:
    """Into the block that was hit, or else in front of it. None if neither can take it."""
    matter, front = grid.matter, beside(hit.cell, hit.side)
    for cell, gives_way in ((hit.cell, matter.replaceable), (front, matter.floods)):
        state = grid.state(cell)
        soaks = fluid == WATER and not matter.floods[state] and matter.soaked[state] != state
        if can_edit(grid, cell) and (gives_way[state] or soaks):
            return _put(
                grid, cell, matter.soaked[state] if soaks else matter.liquids[fluid, SOURCE]
            )
    return None


def _put(grid: Grid, cell: Cell, state: int) -> Edit:
    states = np.array([state], np.uint16)
    return replace_blocks(grid, address_of(grid, cell), states, grid.journal.new_cause())
