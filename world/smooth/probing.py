"""Questions about the smooth ground near a point."""

import itertools
import math

import numpy as np

from voxelsea.world.base.arrays import F64x1, F64x2
from voxelsea.world.base.space import NORMALS, Cell, Point
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.grid.cells import Cells
from voxelsea.world.grid.density import SAMPLE, density_at
from voxelsea.world.grid.grid import Grid
from voxelsea.world.jit.kernels import helper, kernel

_STRIDE, _HALVINGS = 0.125, 12
_SPAN = 0.25  # over which a slope is measured


def densities_at(grid: Grid, points: F64x2) -> F64x1:
    return _densities_at(grid.cells, grid.blocks.tables, points)


def normal_at(grid: Grid, point: Point) -> Point:
    """The direction out of the ground. Far from its surface, that is up."""
    before, after = densities_at(grid, point + _SPAN * NORMALS).reshape(3, 2).T
    length = math.hypot(*(before - after))
    east, up, south = ((before - after) / length).tolist() if length else (0.0, 1.0, 0.0)
    return east, up, south


def distance_to_ground(grid: Grid, origin: Point, direction: Point, reach: float) -> float:
    """How far a ray goes before it meets the ground, or infinity if that is out of reach."""
    return _march(grid.cells, grid.blocks.tables, origin, direction, reach)


def nearest_cell(grid: Grid, point: Point, *, smooth: bool) -> Cell | None:
    """Of the eight samples around a point, the nearest that is in the ground, or outside it."""
    lows = (math.floor(along - offset) for along, offset in zip(point, SAMPLE, strict=True))
    cells = itertools.product(*((low, low + 1) for low in lows))
    fitting = [
        (x, y, z) for x, y, z in cells if grid.blocks.tables.smooth[grid.state((x, y, z))] == smooth
    ]
    return min(fitting, key=lambda cell: math.dist(np.add(cell, SAMPLE), point), default=None)


@kernel
def _densities_at(cells: Cells, blocks: BlockTables, points: F64x2) -> F64x1:
    densities = np.empty(len(points))
    for index, point in enumerate(points):
        densities[index] = density_at(cells, blocks, (point[0], point[1], point[2]))
    return densities


@helper
def _inside(cells: Cells, blocks: BlockTables, origin: Point, way: Point, far: float) -> bool:
    point = origin[0] + way[0] * far, origin[1] + way[1] * far, origin[2] + way[2] * far
    return density_at(cells, blocks, point) > 0


@kernel
def _march(cells: Cells, blocks: BlockTables, origin: Point, way: Point, reach: float) -> float:
    near = far = 0.0
    while not _inside(cells, blocks, origin, way, far):
        if far >= reach:
            return math.inf
        near, far = far, min(far + _STRIDE, reach)
    for _ in range(_HALVINGS):
        middle = (near + far) / 2
        if _inside(cells, blocks, origin, way, middle):
            far = middle
        else:
            near = middle
    return near
