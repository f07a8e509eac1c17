"""Angles and directions, in radians. A yaw of 0 is south, and a positive pitch is downward."""

import math

from voxelsea.world.base.space import Point
from voxelsea.world.jit.kernels import helper


@helper
def wrapped(angle: float) -> float:
    return (angle + math.pi) % math.tau - math.pi


@helper
def within(value: float, limit: float) -> float:
    return max(-limit, min(value, limit))


@helper
def level_distance(a: Point, b: Point) -> float:
    return math.hypot(a[0] - b[0], a[2] - b[2])


@helper
def yaw_toward(start: Point, end: Point) -> float:
    return math.atan2(start[0] - end[0], end[2] - start[2])


@helper
def pitch_toward(start: Point, end: Point) -> float:
    return math.atan2(start[1] - end[1], level_distance(start, end))


@helper
def heading(yaw: float, pitch: float) -> Point:
    """A unit vector."""
    level = math.cos(pitch)
    return -math.sin(yaw) * level, -math.sin(pitch), math.cos(yaw) * level
