"""Taking a source with a bucket, and pouring one."""

import numpy as np

from voxelsea.game.player.building import check_editable
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import Cell, beside
from voxelsea.world.content.block_types import AIR, DRY, SOURCE, WATER
from voxelsea.world.editing.edit import can_edit, replace_blocks
from voxelsea.world.grid.changes import Edit
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.ground import EditPlan, Hit


def scoop(grid: Grid, cell: Cell, author: str) -> Edit:
    number = grid.state(cell)
    state = grid.blocks[number]
    if state.fluid == DRY or state.level != SOURCE:
        raise GameError("a bucket fills only from still water or lava")
    check_editable(grid, cell)
    survives = state.boxes and not state.has_tag("aquatic")
    left = grid.blocks.variant(number, waterlogged="false") if survives else AIR
    return _put(grid, cell, left, author)


def pour(grid: Grid, hit: Hit, fluid: int, author: str) -> Edit:
    cell = cell_to_pour_into(grid, hit, fluid)
    state = grid.state(cell)
    if _takes_in(grid, state, fluid):
        return _put(grid, cell, grid.physics.waterlogged[state], author)
    return _put(grid, cell, grid.physics.liquids[fluid, SOURCE], author)


def cell_to_pour_into(grid: Grid, hit: Hit, fluid: int) -> Cell:
    """The block that was hit, or else the cell in front of it."""
    physics = grid.physics
    in_front = beside(hit.cell, hit.side)
    for cell, gives_way in ((hit.cell, physics.replaceable), (in_front, physics.floods)):
        state = grid.state(cell)
        if can_edit(grid, cell) and (gives_way[state] or _takes_in(grid, state, fluid)):
            return cell
    raise GameError("there is no room to pour it there")


def _takes_in(grid: Grid, state: int, fluid: int) -> bool:
    """Whether a block becomes waterlogged."""
    physics = grid.physics
    can_be_wet = not physics.floods[state] and physics.waterlogged[state] != state
    return fluid == WATER and bool(can_be_wet)


def _put(grid: Grid, cell: Cell, state: int, author: str) -> Edit:
    plan = EditPlan(grid.address_of(cell), np.array([state], np.uint16))
    return replace_blocks(grid, plan, grid.journal.new_cause(author))
