"""Measures how far points and edges are above a triangle, along some direction."""

from typing import NamedTuple

from voxelsea.world.base.space import Point
from voxelsea.world.base.vectors import Triangle, cross, dot, minus
from voxelsea.world.jit.kernels import helper

_ROUNDING = 1e-9


class Prism(NamedTuple):
    """The space over and under a triangle: its first corner, and what gives three coordinates.

    Those are the weights of its second and third corners, and the height above it.
    """

    origin: Point
    second: Point
    third: Point
    height: Point
    scale: float  # of all three


@helper
def prism_of(triangle: Triangle, up: Point) -> Prism:
    first, second = minus(triangle[1], triangle[0]), minus(triangle[2], triangle[0])
    normal = cross(first, second)
    return Prism(triangle[0], cross(second, up), cross(up, first), normal, 1 / dot(normal, up))


@helper
def project(prism: Prism, point: Point) -> Point:
    """Returns a point's coordinates in a prism."""
    offset = minus(point, prism.origin)
    second = dot(offset, prism.second) * prism.scale
    third = dot(offset, prism.third) * prism.scale
    return second, third, dot(offset, prism.height) * prism.scale


@helper
def is_over(place: Point) -> bool:
    """Returns whether a projected point is in its prism."""
    return min(place[0], place[1], 1 - place[0] - place[1]) > -_ROUNDING


@helper
def strays(start: Point, end: Point, error: float) -> bool:
    """Returns whether the part of a projected edge that is in its prism is ever too high or low."""
    if max(abs(start[2]), abs(end[2])) <= error:
        return False
    enters, leaves = 0.0, 1.0
    befores = start[0], start[1], 1 - start[0] - start[1]
    afters = end[0], end[1], 1 - end[0] - end[1]
    for side in range(3):
        before, after = befores[side] + _ROUNDING, afters[side] + _ROUNDING
        if before < 0 and after < 0:
            return False
        if before < 0:
            enters = max(enters, before / (before - after))
        elif after < 0:
            leaves = min(leaves, before / (before - after))
    rise = end[2] - start[2]
    furthest = max(abs(start[2] + rise * enters), abs(start[2] + rise * leaves))
    return enters <= leaves and furthest > error
