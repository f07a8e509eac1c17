"""Questions about the smooth ground near a point or a box."""

import itertools
import math

import numpy as np

from voxelsea.world.base.arrays import Bool1, F64x2, F64x3
from voxelsea.world.base.space import Bounds, Cell, Point
from voxelsea.world.base.vectors import (
    Triangle,
    cross,
    dot,
    face_normal,
    minus,
    plus,
    triangle_of,
)
from voxelsea.world.grid.density import SAMPLE, density_at
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.ground import NearbyGround
from voxelsea.world.jit.kernels import helper, quick_kernel, routine
from voxelsea.world.physics.triangles import SUNK, footing
from voxelsea.world.smooth.local_surface import (
    GroundData,
    count_ground,
    cube_of,
    ground_data,
    triangles_near,
)

_STRIDE = 2.0  # of a ray, whose triangles are extracted together
_BULGE = 0.65  # of density: how far beyond its zero the surface is looked for
_ROUNDING = 1e-9
_MARGIN = (1e-5, 1e-5, 1e-5)  # for rounding
_OFF_THE_GRID = (3.1e-4, 5.3e-4, 7.9e-4)  # so that a line meets no edge, and counts nothing twice


def is_in_ground(grid: Grid, point: Point) -> bool:
    return _is_in_ground(ground_data(grid), point)


def are_in_ground(grid: Grid, points: F64x2) -> Bool1:
    """Like `is_in_ground` for many points, of which most are well clear of it."""
    return _are_in_ground(ground_data(grid), points)


def cast_at_ground(
    grid: Grid, origin: Point, direction: Point, reach: float
) -> tuple[float, Point]:
    """How far a ray goes before it enters or leaves the ground, and the surface's normal there.

    The distance is infinite if that is out of reach.
    """
    return _cast(ground_data(grid), origin, direction, reach)


def footing_under(grid: Grid, box: Bounds, within: float) -> Point | None:
    """The normal of the gentlest ground that a box is on, or is so far above."""
    normal = _footing_under(ground_data(grid), box, within)
    return normal if normal[1] else None


def ground_along(grid: Grid, box: Bounds, motion: Point) -> NearbyGround:
    return _ground_along(ground_data(grid), box, motion)


def nearest_cell(grid: Grid, point: Point, *, smooth: bool) -> Cell | None:
    """Of the eight samples around a point, the nearest that is in the ground, or outside it."""
    cells = itertools.product(*((low, low + 1) for low in cube_of(*point)))
    fitting = [
        (x, y, z) for x, y, z in cells if grid.blocks.tables.smooth[grid.state((x, y, z))] == smooth
    ]
    return min(fitting, key=lambda cell: math.dist(np.add(cell, SAMPLE), point), default=None)


@helper
def _meets(triangle: Triangle, origin: Point, way: Point) -> float:
    """How many `way`s from `origin` a line meets a triangle, by Möller and Trumbore's method."""
    first = minus(triangle[1], triangle[0])
    second = minus(triangle[2], triangle[0])
    offset = minus(origin, triangle[0])
    across = cross(way, second)
    scale = 1 / dot(first, across)
    of_first = dot(offset, across) * scale
    of_second = dot(way, cross(offset, first)) * scale
    is_inside = min(of_first, of_second, 1 - of_first - of_second) > -_ROUNDING
    is_along_it = not abs(scale) < 1 / _ROUNDING
    return dot(second, cross(offset, first)) * scale if is_inside and not is_along_it else math.inf


@helper
def _first_hit(triangles: F64x3, origin: Point, way: Point, reach: float) -> tuple[float, Point]:
    nearest = math.inf
    normal = 0.0, 0.0, 0.0
    for index in range(len(triangles)):
        triangle = triangle_of(triangles[index])
        distance = _meets(triangle, origin, way)
        if -_ROUNDING < distance < min(nearest, reach + _ROUNDING):
            nearest = max(distance, 0.0)
            normal = face_normal(triangle[0], triangle[1], triangle[2])
    return nearest, normal


@routine
def _is_under(ground: GroundData, point: Point) -> bool:
    """Whether a point is in the ground.

    It counts how often the way to one of the cube's samples enters the ground, and leaves it.
    """
    x, y, z = cube_of(point[0], point[1], point[2])
    way = plus(minus((x + SAMPLE[0], y + SAMPLE[1], z + SAMPLE[2]), point), _OFF_THE_GRID, 1.0)
    triangles = triangles_near(ground, swept_bounds(point + point, way, _MARGIN))
    depth = count_ground(ground, (x, y, z), (x + 1, y + 1, z + 1))
    for index in range(len(triangles)):
        triangle = triangle_of(triangles[index])
        distance = _meets(triangle, point, way)
        if dot(face_normal(triangle[0], triangle[1], triangle[2]), way) > 0:
            depth += _ROUNDING < distance < 1
        else:
            depth -= -_ROUNDING < distance < 1
    return depth > 0


@helper
def swept_bounds(box: Bounds, motion: Point, margin: Point) -> Bounds:
    return (
        box[0] + min(motion[0], 0.0) - margin[0],
        box[1] + min(motion[1], 0.0) - margin[1],
        box[2] + min(motion[2], 0.0) - margin[2],
        box[3] + max(motion[0], 0.0) + margin[0],
        box[4] + max(motion[1], 0.0) + margin[1],
        box[5] + max(motion[2], 0.0) + margin[2],
    )


@quick_kernel
def _is_in_ground(ground: GroundData, point: Point) -> bool:
    return _is_under(ground, point)


@quick_kernel
def _are_in_ground(ground: GroundData, points: F64x2) -> Bool1:
    inside = np.zeros(len(points), np.bool_)
    for index in range(len(points)):
        point = points[index, 0], points[index, 1], points[index, 2]
        if density_at(ground.cells, ground.blocks, point) > -_BULGE:
            inside[index] = _is_under(ground, point)
    return inside


@quick_kernel
def _cast(ground: GroundData, origin: Point, way: Point, reach: float) -> tuple[float, Point]:
    for stride in range(int(reach / _STRIDE) + 1):
        start = plus(origin, way, stride * _STRIDE)
        length = min(reach - stride * _STRIDE, _STRIDE)
        motion = way[0] * length, way[1] * length, way[2] * length
        triangles = triangles_near(ground, swept_bounds(start + start, motion, _MARGIN))
        distance, normal = _first_hit(triangles, start, way, length)
        if distance < math.inf:
            return stride * _STRIDE + distance, normal
    return math.inf, (0.0, 0.0, 0.0)


@quick_kernel
def _footing_under(ground: GroundData, box: Bounds, within: float) -> Point:
    bounds = swept_bounds(box, (0.0, -within, 0.0), _MARGIN)
    return footing(triangles_near(ground, bounds), box, within)


@helper
def is_buried(ground: GroundData, box: Bounds) -> bool:
    feet = (box[0] + box[3]) / 2, box[1] + SUNK / 2, (box[2] + box[5]) / 2
    return _is_under(ground, feet)


@quick_kernel
def _ground_along(ground: GroundData, box: Bounds, motion: Point) -> NearbyGround:
    triangles = triangles_near(ground, swept_bounds(box, motion, _MARGIN))
    firsts = np.zeros(2, np.int64)
    firsts[1] = len(triangles)
    return NearbyGround(triangles, firsts, np.full(1, motion[1] < 0 and is_buried(ground, box)))
