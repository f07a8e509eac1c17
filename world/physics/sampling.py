"""Questions about places in the grid: their water, their light, and whether a box fits."""

import itertools
import math
from collections.abc import Iterator

import numpy as np

from voxelsea.world.base.arrays import F64x1, F64x2
from voxelsea.world.base.space import UP, Bounds, Cell, cell_of
from voxelsea.world.content.block_physics import BlockPhysics
from voxelsea.world.content.block_types import AIR, FALLING, SOURCE, WATER
from voxelsea.world.grid.cells import NOWHERE, Cells, light_of, locate, state_of, step
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.light import FULL_SKY
from voxelsea.world.jit.kernels import helper, kernel
from voxelsea.world.physics.collision import overlap
from voxelsea.world.physics.liquids import surface_height

_FALL = 1.5  # the height given to falling water, so that all of its cell counts as well under


def waterlogged_in(grid: Grid, cell: Cell) -> str:
    """The `waterlogged` property of a block that is placed in a cell."""
    state = grid.blocks[grid.state(cell)]
    return "true" if state.fluid == WATER and state.level == SOURCE else "false"


def surroundings(grid: Grid, points: F64x2) -> F64x2:
    """At each point: red, green, blue and skylight from 0 to 1, and the depth of still water."""
    return _surroundings(grid.cells, grid.physics, points)


@helper
def _light_near(cells: Cells, address: int) -> int:
    """A dark cell borrows from its neighbours, so that smoke that starts in a wall is not black."""
    light = light_of(cells, address)
    for side in range(0 if light else 6):
        near = step(cells, address, side)
        if near != NOWHERE:
            light = max(light, light_of(cells, near))
    return light


@helper
def _water_surface(cells: Cells, physics: BlockPhysics, address: int) -> float:
    """The height of the water that a cell is in, or 0. Water over an overhang counts too."""
    surface = 0.0
    while address != NOWHERE:
        state = state_of(cells, address)
        if physics.fluid[state] == WATER:
            level = physics.level[state]
            surface = (address >> 8 & 255) + (_FALL if level == FALLING else surface_height(level))
            if level != SOURCE:
                break
        elif state == AIR or not surface:
            break
        address = step(cells, address, UP)
    return surface


def water_levels(grid: Grid, points: F64x2) -> F64x1:
    """The height at rest of the water that each point is in, or in the cell above. Otherwise 0."""
    return _water_levels(grid.cells, grid.physics, points)


@kernel
def _water_levels(cells: Cells, physics: BlockPhysics, points: F64x2) -> F64x1:
    levels = np.zeros(len(points))
    for index, point in enumerate(points):
        x, y, z = math.floor(point[0]), math.floor(point[1]), math.floor(point[2])
        level = _water_surface(cells, physics, locate(cells, x, y, z))
        below = _water_surface(cells, physics, locate(cells, x, y - 1, z))
        levels[index] = level if level else below * (below < y)
    return levels


@kernel
def _surroundings(cells: Cells, physics: BlockPhysics, points: F64x2) -> F64x2:
    found = np.empty((len(points), 5))
    for index in range(len(points)):
        x, y, z = points[index, 0], points[index, 1], points[index, 2]
        address = locate(cells, math.floor(x), math.floor(y), math.floor(z))
        light = FULL_SKY if address == NOWHERE else _light_near(cells, address)
        for channel, shift in enumerate((8, 4, 0, 12)):
            found[index, channel] = (light >> shift & 15) / 15
        found[index, 4] = max(_water_surface(cells, physics, address) - y, 0.0)
    return found


def boxes_at(grid: Grid, cell: Cell, state: int) -> list[Bounds]:
    """The boxes that a state would fill in a cell."""
    x, y, z = cell
    return [
        (x + x0 / 16, y + y0 / 16, z + z0 / 16, x + x1 / 16, y + y1 / 16, z + z1 / 16)
        for x0, y0, z0, x1, y1, z1 in grid.blocks[state].boxes
    ]


def is_blocked(grid: Grid, box: Bounds) -> bool:
    """Whether any solid block, or the smooth ground, reaches into a box."""
    if grid.ground.reaches_into(box):
        return True
    tables = grid.blocks.tables
    for cell in cells_touching(box):
        state = grid.state(cell)
        is_solid = tables.collides[state] and not tables.smooth[state]
        if is_solid and any(overlap(box, own) for own in boxes_at(grid, cell, state)):
            return True
    return False


def cells_touching(box: Bounds) -> Iterator[Cell]:
    x0, y0, z0 = cell_of(box[:3])
    x1, y1, z1 = cell_of(box[3:])
    return itertools.product(range(x0, x1 + 1), range(y0, y1 + 1), range(z0, z1 + 1))
