"""Questions about single places in the grid."""

from world.blocks import DRY
from world.collision import Bounds
from world.grid import Grid
from world.space import UP, Cell, Point, beside, cell_of


def liquid_at(grid: Grid, point: Point) -> int:
    """The fluid that a point is in. An open surface lies a little below the top of its cell."""
    cell = cell_of(point)
    state = grid.blocks[grid.state(cell)]
    if state.fluid == DRY or point[1] - cell[1] < state.fluid_height:
        return state.fluid
    return state.fluid if grid.blocks[grid.state(beside(cell, UP))].fluid == state.fluid else DRY


def boxes_at(grid: Grid, cell: Cell, state: int) -> list[Bounds]:
    """The boxes that a state would fill in a cell."""
    x, y, z = cell
    return [
        (x + x0 / 16, y + y0 / 16, z + z0 / 16, x + x1 / 16, y + y1 / 16, z + z1 / 16)
        for x0, y0, z0, x1, y1, z1 in grid.blocks[state].boxes
    ]
