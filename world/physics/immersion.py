"""The liquid that a point or a body is in, and how its current pushes."""

import itertools
import math
from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import F64x2
from voxelsea.world.base.space import Bounds, Point
from voxelsea.world.content.block_physics import BlockPhysics
from voxelsea.world.content.block_types import DRY
from voxelsea.world.grid.cells import Cells, state_at
from voxelsea.world.grid.grid import Grid
from voxelsea.world.jit.kernels import helper, quick_kernel
from voxelsea.world.physics.liquids import current, surface_height


class Immersion(NamedTuple):
    """The fluid that a box is in, which is lava if it touches both, and the push of its current."""

    fluid: int = DRY
    east: float = 0.0
    south: float = 0.0


def liquid_at(grid: Grid, point: Point) -> int:
    """The fluid that a point is in. An open surface lies a little below the top of its cell."""
    x, y, z = grid.ground.open_point(point)
    return _liquid_at(grid.cells, grid.physics, float(x), float(y), float(z))


def immersion_of(grid: Grid, box: Bounds) -> Immersion:
    """It samples the lowest point in each cell that the box touches."""
    if not _is_near_liquid(grid.cells, grid.physics, box):
        return Immersion()
    xs, zs = (range(math.floor(box[axis]), math.ceil(box[axis + 3])) for axis in (0, 2))
    ys = (box[1], *range(math.floor(box[1]) + 1, math.ceil(box[4])))
    points = list(itertools.product(xs, ys, zs))
    opened = np.array(list(map(grid.ground.open_point, points)), np.float64)
    return Immersion(*_immersion(grid.cells, grid.physics, np.array(points, np.float64), opened))


@helper
def _fluid_of_point(cells: Cells, physics: BlockPhysics, x: float, y: float, z: float) -> int:
    i, j, k = math.floor(x), math.floor(y), math.floor(z)
    state = state_at(cells, i, j, k)
    fluid = int(physics.fluid[state])
    is_under_the_surface = y - j < surface_height(physics.level[state])
    has_more_above = physics.fluid[state_at(cells, i, j + 1, k)] == fluid
    return fluid if is_under_the_surface or has_more_above else DRY


@quick_kernel
def _liquid_at(cells: Cells, physics: BlockPhysics, x: float, y: float, z: float) -> int:
    return _fluid_of_point(cells, physics, x, y, z)


@quick_kernel
def _is_near_liquid(cells: Cells, physics: BlockPhysics, box: Bounds) -> bool:
    """Within a cell, since a point in smooth ground has the liquid of the cell beside it."""
    for y in range(math.floor(box[1]) - 1, math.ceil(box[4]) + 1):
        for z in range(math.floor(box[2]) - 1, math.ceil(box[5]) + 1):
            for x in range(math.floor(box[0]) - 1, math.ceil(box[3]) + 1):
                if physics.fluid[state_at(cells, x, y, z)] != DRY:
                    return True
    return False


@quick_kernel
def _immersion(
    cells: Cells, physics: BlockPhysics, points: F64x2, opened: F64x2
) -> tuple[int, float, float]:
    worst, wet = DRY, 0
    east, south = 0.0, 0.0
    for index in range(len(points)):
        fluid = _fluid_of_point(
            cells, physics, opened[index, 0], opened[index, 1], opened[index, 2]
        )
        if fluid != DRY:
            x, y, z = points[index, 0], points[index, 1], points[index, 2]
            push = current(cells, physics, math.floor(x), math.floor(y), math.floor(z))
            worst = max(worst, fluid)
            wet += 1
            east += push[0]
            south += push[1]
    return worst, east / max(wet, 1), south / max(wet, 1)
