"""Arithmetic on points and directions, for kernels."""

import math

from voxelsea.world.base.arrays import F64x1, F64x2
from voxelsea.world.base.space import Point
from voxelsea.world.jit.kernels import helper

Triangle = tuple[Point, Point, Point]  # anticlockwise from its front


@helper
def point_of(row: F64x1) -> Point:
    """The first three numbers of an array. In Python they are plain floats, which can be saved."""
    return float(row[0]), float(row[1]), float(row[2])


@helper
def triangle_of(corners: F64x2) -> Triangle:
    return point_of(corners[0]), point_of(corners[1]), point_of(corners[2])


@helper
def minus(a: Point, b: Point) -> Point:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@helper
def plus(a: Point, b: Point, times: float) -> Point:
    """`a + b * times`."""
    return a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times


@helper
def dot(a: Point, b: Point) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@helper
def cross(a: Point, b: Point) -> Point:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@helper
def face_normal(a: Point, b: Point, c: Point) -> Point:
    """The unit normal of a triangle, or zeros if it has no area."""
    x, y, z = cross(minus(b, a), minus(c, a))
    scale = 1 / max(math.sqrt(x * x + y * y + z * z), 1e-12)
    return x * scale, y * scale, z * scale
