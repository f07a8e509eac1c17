"""Finds the first thing along a ray, exactly: it passes over a slab and beside a torch."""

import math

from voxelsea.world.base.space import NO_SIDE, Bounds, Cell, Point
from voxelsea.world.base.vectors import plus
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.content.block_types import UNKNOWN
from voxelsea.world.grid.cells import Cells, state_at
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.ground import Hit
from voxelsea.world.jit.kernels import helper, quick_kernel
from voxelsea.world.physics.collision import block_box


def cast_ray(
    grid: Grid,
    origin: Point,
    direction: Point,
    reach: float,
    *,
    sources: bool = False,
    solids: bool = False,
) -> Hit | None:
    """What a ray of length 1 meets first.

    It passes liquids, unless their `sources` are wanted. If only `solids` are, it passes plants.
    """
    on_ground = grid.ground.cast_ray(origin, direction, reach)
    if on_ground:
        reach = math.dist(origin, on_ground.point)
    tables = grid.blocks.targets_and_sources if sources else grid.blocks.targets
    if solids:
        tables = grid.blocks.solids
    cell, side, distance = _cast(grid.cells, tables, origin, direction, reach)
    if side == NO_SIDE:
        return on_ground
    if grid.state(cell) == UNKNOWN:
        return None
    return Hit(cell, side, plus(origin, direction, distance))


@helper
def enter_box(box: Bounds, origin: Point, direction: Point) -> tuple[float, int]:
    """The distance at which a ray is first inside a box, and the side that it came through."""
    entry, leaving, side = -math.inf, math.inf, NO_SIDE
    for axis in range(3):
        low, high = box[axis] - origin[axis], box[axis + 3] - origin[axis]
        if direction[axis] != 0:
            a, b = low / direction[axis], high / direction[axis]
            if min(a, b) > entry:
                entry, side = min(a, b), 2 * axis + (direction[axis] < 0)
            leaving = min(leaving, max(a, b))
        elif not low <= 0 < high:
            return math.inf, NO_SIDE
    return (max(entry, 0.0), side) if entry <= leaving and leaving > 0 else (math.inf, NO_SIDE)


@helper
def _leave(cell: int, origin: float, direction: float) -> float:
    """The distance at which a ray leaves a cell along one axis."""
    return (cell + (direction > 0) - origin) / direction if direction != 0 else math.inf


@helper
def trace(
    cells: Cells, blocks: BlockTables, origin: Point, direction: Point, reach: float
) -> tuple[Cell, int, float]:
    """The cell that is hit, its side (NO_SIDE for a miss), and how many `direction`s away."""
    x, y, z = math.floor(origin[0]), math.floor(origin[1]), math.floor(origin[2])
    while True:
        state = state_at(cells, x, y, z)
        nearest, side = reach, NO_SIDE
        for index in range(blocks.box_count[state]):
            distance, entered = enter_box(
                block_box(blocks, state, index, x, y, z), origin, direction
            )
            if distance <= nearest:
                nearest, side = distance, entered
        to_x = _leave(x, origin[0], direction[0])
        to_y = _leave(y, origin[1], direction[1])
        to_z = _leave(z, origin[2], direction[2])
        if side != NO_SIDE or min(to_x, to_y, to_z) > reach:
            return (x, y, z), side, nearest
        if to_x <= min(to_y, to_z):
            x += 1 if direction[0] > 0 else -1
        elif to_y <= to_z:
            y += 1 if direction[1] > 0 else -1
        else:
            z += 1 if direction[2] > 0 else -1


@quick_kernel
def _cast(
    cells: Cells, blocks: BlockTables, origin: Point, direction: Point, reach: float
) -> tuple[Cell, int, float]:
    return trace(cells, blocks, origin, direction, reach)
