"""Swept collision of upright boxes with the triangles of smooth ground.

On a slope a box would hover by its uphill corner. So its foot is taken to be higher by as much as
that triangle rises across half its width, up to the knee, and its spine reaches down to the ground.
A floor, a wall or a ceiling meets the whole box, as a block does.
"""

import math

from voxelsea.world.base.arrays import F64x3
from voxelsea.world.base.space import Bounds, Point
from voxelsea.world.base.vectors import Triangle, face_normal, minus, plus, triangle_of
from voxelsea.world.jit.kernels import helper

SUNK = 0.02  # a triangle that is no further inside a box still stops it
KNEE_HEIGHT = 0.7
_SPINE_WIDTH = 1e-4
_SKIN = 1e-6  # a box slides along what it touches by less
_WALL = 0.1  # the greatest y of its normal


@helper
def _seen_from(box: Bounds, axis: int, sign: float, point: Point) -> Point:
    """A point's place across a moving box, from its low corner, and its distance ahead of it."""
    u, v = (axis + 1) % 3, (axis + 2) % 3
    front = box[axis + 3] if sign > 0 else box[axis]
    return point[u] - box[u] - _SKIN, point[v] - box[v] - _SKIN, sign * (point[axis] - front)


@helper
def _nearest_on_edge(a: Point, b: Point, width: float, height: float) -> float:
    """The least distance ahead, on the part of an edge that lies across a rectangle."""
    along = minus(b, a)
    start, end = 0.0, 1.0
    for axis, size in enumerate((width, height)):
        if along[axis] != 0:
            first, second = -a[axis] / along[axis], (size - a[axis]) / along[axis]
            start = max(start, min(first, second))
            end = min(end, max(first, second))
        elif not 0 <= a[axis] <= size:
            return math.inf
    if start > end:
        return math.inf
    return min(a[2] + along[2] * start, a[2] + along[2] * end)


@helper
def _distance_over(a: Point, b: Point, c: Point, u: float, v: float) -> float:
    """How far ahead a triangle is at one spot, or infinity if it does not cover that."""
    ab, ac = minus(b, a), minus(c, a)
    area = ab[0] * ac[1] - ab[1] * ac[0]
    of_b = ((u - a[0]) * ac[1] - (v - a[1]) * ac[0]) / area
    of_c = (ab[0] * (v - a[1]) - ab[1] * (u - a[0])) / area
    is_covered = of_b >= 0 and of_c >= 0 and of_b + of_c <= 1
    return plus(plus(a, ab, of_b), ac, of_c)[2] if is_covered else math.inf


@helper
def _gap(box: Bounds, triangle: Triangle, axis: int, sign: float) -> float:
    """How far a box can go before it meets a triangle. One that it is inside does not stop it."""
    a = _seen_from(box, axis, sign, triangle[0])
    b = _seen_from(box, axis, sign, triangle[1])
    c = _seen_from(box, axis, sign, triangle[2])
    u, v = (axis + 1) % 3, (axis + 2) % 3
    width = box[u + 3] - box[u] - 2 * _SKIN
    height = box[v + 3] - box[v] - 2 * _SKIN
    nearest = math.inf
    for start, end in ((a, b), (b, c), (c, a)):
        nearest = min(nearest, _nearest_on_edge(start, end, width, height))
    for corner in range(4):
        across, up = width * (corner & 1), height * (corner >> 1)
        nearest = min(nearest, _distance_over(a, b, c, across, up))
    return max(nearest, 0.0) if nearest > -SUNK else math.inf


@helper
def _contact(box: Bounds, triangle: Triangle, axis: int, sign: float) -> tuple[float, Point]:
    """How far a box can go before it meets the front of a triangle, and that triangle's normal."""
    normal = face_normal(triangle[0], triangle[1], triangle[2])
    if normal[axis] * sign >= 0:
        return math.inf, normal
    x, z = (box[0] + box[3]) / 2, (box[2] + box[5]) / 2
    spine = x - _SPINE_WIDTH, box[1], z - _SPINE_WIDTH, x + _SPINE_WIDTH, box[4], z + _SPINE_WIDTH
    rise = abs(normal[0]) * (x - box[0]) + abs(normal[2]) * (z - box[2])
    foot = min(rise / normal[1], KNEE_HEIGHT) if normal[1] > _WALL else 0.0
    gap = _gap(spine, triangle, axis, sign)
    # With its foot in steeper ground, a box is still stopped at the knee.
    for height in (foot, KNEE_HEIGHT):
        if box[1] + height < box[4]:
            body = box[0], box[1] + height, box[2], box[3], box[4], box[5]
            gap = min(gap, _gap(body, triangle, axis, sign))
    return gap, normal


@helper
def swept_past(triangles: F64x3, box: Bounds, axis: int, distance: float) -> float:
    """How far a box can move along one axis before it meets one of some triangles."""
    sign = math.copysign(1, distance)
    free = abs(distance)
    for index in range(len(triangles)):
        free = min(free, _contact(box, triangle_of(triangles[index]), axis, sign)[0])
    return sign * free


@helper
def footing(triangles: F64x3, box: Bounds, within: float) -> Point:
    """The most upward normal of the triangles that would stop a short fall. Zeros for none."""
    best = 0.0, 0.0, 0.0
    for index in range(len(triangles)):
        gap, normal = _contact(box, triangle_of(triangles[index]), 1, -1.0)
        if gap <= within and normal[1] > best[1]:
            best = normal
    return best
