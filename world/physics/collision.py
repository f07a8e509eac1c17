"""Swept collision of upright boxes with the blocks and the smooth ground.

Coordinates are multiples of GRAIN, so their sums are exact anywhere in the world. A box then rests
exactly on a floor, no tolerance is needed, and movement is the same at 0 and at 10,000,000.
"""

import math

from voxelsea.world.base.space import Bounds, Point
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.grid.cells import Cells, state_at
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.ground import NearbyGround
from voxelsea.world.jit.kernels import helper, quick_kernel
from voxelsea.world.physics.triangles import swept_past

GRAIN = 2.0**-24


@helper
def snap(value: float) -> float:
    """Rounds to a multiple of GRAIN."""
    return round(value / GRAIN) * GRAIN


def standing_box(feet: Point, width: float, height: float) -> Bounds:
    """The box of something that stands with the middle of its underside at `feet`."""
    x, y, z = feet
    half = snap(width / 2)
    return x - half, y, z - half, x + half, y + snap(height), z + half


def shifted(box: Bounds, dx: float, dy: float, dz: float) -> Bounds:
    return box[0] + dx, box[1] + dy, box[2] + dz, box[3] + dx, box[4] + dy, box[5] + dz


def overlap(a: Bounds, b: Bounds) -> bool:
    return all(a[axis] < b[axis + 3] and b[axis] < a[axis + 3] for axis in range(3))


def sweep(grid: Grid, box: Bounds, axis: int, distance: float) -> float:
    """How far a box can move along one axis. Blocks that it is already inside do not stop it."""
    distance = snap(distance)
    ground = grid.ground.along(box, axis, distance)
    return _sweep(grid.cells, grid.blocks.tables, ground, box, axis, distance)


def slide(grid: Grid, box: Bounds, motion: Point) -> Point:
    """How far a box can move, sliding along what it meets: in y first, then its longer way."""
    moved = [0.0, 0.0, 0.0]
    order = (1, 0, 2) if abs(motion[0]) >= abs(motion[2]) else (1, 2, 0)
    for axis in order:
        if motion[axis]:
            moved[axis] = sweep(grid, shifted(box, *moved), axis, motion[axis])
    return moved[0], moved[1], moved[2]


@helper
def block_box(blocks: BlockTables, state: int, index: int, x: int, y: int, z: int) -> Bounds:
    """One of a block's collision boxes, in world coordinates."""
    box = blocks.boxes[state, index]
    low = (x + box[0] / 16, y + box[1] / 16, z + box[2] / 16)
    return low[0], low[1], low[2], x + box[3] / 16, y + box[4] / 16, z + box[5] / 16


@helper
def _clipped(box: Bounds, obstacle: Bounds, axis: int, distance: float) -> float:
    """Shortens a move along one axis so that the box stops at an obstacle."""
    for other in range(3):
        apart = box[other] >= obstacle[other + 3] or obstacle[other] >= box[other + 3]
        if other != axis and apart:
            return distance
    if distance > 0 and obstacle[axis] >= box[axis + 3]:
        return min(distance, obstacle[axis] - box[axis + 3])
    if distance < 0 and obstacle[axis + 3] <= box[axis]:
        return max(distance, obstacle[axis + 3] - box[axis])
    return distance


@helper
def _swept_cells(box: Bounds, along: int, axis: int, distance: float) -> tuple[int, int]:
    """The range of cells on the axis `along` that a box covers as it moves on `axis`."""
    reach = distance if along == axis else 0.0
    return math.floor(box[along] + min(reach, 0.0)), math.ceil(box[along + 3] + max(reach, 0.0))


@helper
def swept_over(ground: NearbyGround, index: int, box: Bounds, axis: int, distance: float) -> float:
    """How far one of some boxes can move before it meets the smooth ground near it."""
    if not (len(ground.buried) and distance):
        return distance
    if ground.buried[index] and axis == 1 and distance < 0:  # it may escape any way but down
        return 0.0
    triangles = ground.triangles[ground.firsts[index] : ground.firsts[index + 1]]
    return math.trunc(swept_past(triangles, box, axis, distance) / GRAIN) * GRAIN


@helper
def swept(
    cells: Cells, blocks: BlockTables, box: Bounds, axis: int, distance: float, walks: bool
) -> float:
    """How far a box can move before it meets a block that is not smooth ground.

    Only for one that walks is a fence one and a half blocks high.
    """
    x0, x1 = _swept_cells(box, 0, axis, distance)
    y0, y1 = _swept_cells(box, 1, axis, distance)
    z0, z1 = _swept_cells(box, 2, axis, distance)
    for y in range(y0 - walks, y1):
        for z in range(z0, z1):
            for x in range(x0, x1):
                state = state_at(cells, x, y, z)
                solid = blocks.collides[state] and not blocks.smooth[state]
                for index in range(blocks.box_count[state] if solid else 0):
                    obstacle = block_box(blocks, state, index, x, y, z)
                    if walks and blocks.tall[state]:
                        west, foot, north, east, _, south = obstacle
                        obstacle = west, foot, north, east, y + 1.5, south
                    distance = _clipped(box, obstacle, axis, distance)
    return distance


@quick_kernel
def _sweep(
    cells: Cells, blocks: BlockTables, ground: NearbyGround, box: Bounds, axis: int, distance: float
) -> float:
    is_upright = box[4] - box[1] > 1
    return swept_over(ground, 0, box, axis, swept(cells, blocks, box, axis, distance, is_upright))
