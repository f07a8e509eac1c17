"""Finds the point that lies nearest to several planes, by minimising their quadric error."""

from voxelsea.world.base.arrays import F64x2, I32x1
from voxelsea.world.base.space import Cell, Point
from voxelsea.world.base.vectors import cross, dot, plus, point_of
from voxelsea.world.jit.kernels import helper
from voxelsea.world.smooth.field import NORMAL, STEPS

Matrix = tuple[Point, Point, Point]

_ROUNDS = 6
_DAMPING = 0.1  # for each plane: what holds a point still in a direction that they barely fix


@helper
def _solve(rows: Matrix, right: Point) -> Point:
    """Solves a symmetric system, by Cramer's rule."""
    x = cross(rows[1], rows[2])
    y = cross(rows[2], rows[0])
    z = cross(rows[0], rows[1])
    scale = 1 / dot(rows[0], x)
    return dot(x, right) * scale, dot(y, right) * scale, dot(z, right) * scale


@helper
def _inside(along: float, size: int) -> float:
    """Keeps off the sides of a box by a step, so that no triangle passes through a sample."""
    return max(1 / STEPS, min(along, size - 1 / STEPS))


@helper
def nearest_to_planes(crossings: F64x2, chosen: I32x1, low: Cell, size: Cell) -> Point:
    """Returns the point in a box, from its low corner, where some crossings' tangent planes meet.

    It starts at the mean of the crossings. Each round minimises the squared distances from the
    planes plus that from the last point, so along a crease or a flat it stays in the middle.
    """
    damping = _DAMPING * len(chosen)
    x, y, z = (damping, 0.0, 0.0), (0.0, damping, 0.0), (0.0, 0.0, damping)
    point = right = 0.0, 0.0, 0.0
    for index in chosen:
        crossing = crossings[index]
        place = crossing[0] - low[0], crossing[1] - low[1], crossing[2] - low[2]
        normal = point_of(crossing[NORMAL:])
        x = plus(x, normal, normal[0])
        y = plus(y, normal, normal[1])
        z = plus(z, normal, normal[2])
        right = plus(right, normal, dot(normal, place))
        point = plus(point, place, 1 / len(chosen))
    for _ in range(_ROUNDS):
        east, up, south = _solve((x, y, z), plus(right, point, damping))
        point = _inside(east, size[0]), _inside(up, size[1]), _inside(south, size[2])
    return point
