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
    """Pours into the block that was hit, or else in front of it."""
    physics = grid.physics
    in_front = beside(hit.cell, hit.side)
    for cell, gives_way in ((hit.cell, physics.replaceable), (in_front, physics.floods)):
        if not can_edit(grid, cell):
            continue
        state = grid.state(cell)
        if fluid == WATER and not physics.floods[state] and physics.waterlogged[state] != state:
            return _put(grid, cell, physics.waterlogged[state], author)
        if gives_way[state]:
            return _put(grid, cell, physics.liquids[fluid, SOURCE], author)
    raise GameError("there is no room to pour it there")


def _put(grid: Grid, cell: Cell, state: int, author: str) -> Edit:
    plan = EditPlan(grid.address_of(cell), np.array([state], np.uint16))
    return replace_blocks(grid, plan, grid.journal.new_cause(author))
