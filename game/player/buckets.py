"""Taking a source with a bucket, and pouring one."""

import numpy as np

from voxelsea.world.base.space import Cell, beside
from voxelsea.world.content.blocks import AIR, DRY, SOURCE, WATER
from voxelsea.world.editing.edit import Edit, address_of, can_edit, replace_blocks
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.raycast import Hit


def scoop(grid: Grid, cell: Cell) -> Edit | None:
    number = grid.state(cell)
    state = grid.blocks[number]
    if state.fluid == DRY or state.level != SOURCE or not can_edit(grid, cell):
        return None
    stands = state.boxes and state.block.shape != "sea_cross"  # without its water
    return _put(grid, cell, grid.blocks.variant(number, waterlogged="false") if stands else AIR)


def pour(grid: Grid, hit: Hit, fluid: int) -> Edit | None:
    """Into the block that was hit, or else in front of it. None if neither can take it."""
    physics, front = grid.physics, beside(hit.cell, hit.side)
    for cell, gives_way in ((hit.cell, physics.replaceable), (front, physics.floods)):
        state = grid.state(cell)
        soaks = fluid == WATER and not physics.floods[state] and physics.waterlogged[state] != state
        if can_edit(grid, cell) and (gives_way[state] or soaks):
            return _put(
                grid, cell, physics.waterlogged[state] if soaks else physics.liquids[fluid, SOURCE]
            )
    return None


def _put(grid: Grid, cell: Cell, state: int) -> Edit:
    states = np.array([state], np.uint16)
    return replace_blocks(grid, address_of(grid, cell), states, grid.journal.new_cause())
