"""Occlusion culling for the horizon: the highest land that has been seen in each direction."""

import math
from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import F64x1
from voxelsea.world.base.space import Point
from voxelsea.world.jit.kernels import helper, routine

EYE_SLACK = 2.0  # the real eye may be this far off on each axis: see `Camera.rounded`
_SECTORS = 1024
_SECTORS_PER_RADIAN = _SECTORS / math.tau


class Skyline(NamedTuple):
    """An occlusion horizon: for each sector around the eye, the land that looks highest."""

    eye: Point
    slopes: F64x1  # of the line from the eye to that land
    distances: F64x1


@routine
def empty_skyline(eye: Point) -> Skyline:
    return Skyline(eye, np.full(_SECTORS, -np.inf), np.zeros(_SECTORS))


@helper
def _direction(east: float, south: float) -> float:
    """`atan2(south, east)` to within a twentieth of a sector, in a fraction of the time."""
    slope = min(abs(east), abs(south)) / max(abs(east), abs(south), 1e-9)
    squared = slope * slope
    angle = slope * (0.99921 + squared * (-0.32118 + squared * (0.14628 - 0.03899 * squared)))
    angle = math.pi / 2 - angle if abs(south) > abs(east) else angle
    angle = math.pi - angle if east < 0 else angle
    return math.copysign(angle, south)


@helper
def _polar(skyline: Skyline, x: float, z: float) -> tuple[float, float]:
    """The direction of a place in sectors, and its distance."""
    east, south = x - skyline.eye[0], z - skyline.eye[2]
    sector = (_direction(east, south) + math.tau) * _SECTORS_PER_RADIAN
    return sector, math.sqrt(east * east + south * south)


@helper
def add_occluder(skyline: Skyline, x: float, z: float, radius: float, top: float) -> None:
    """Notes that the ground is at least so high throughout a circle."""
    sector, distance = _polar(skyline, x, z)
    if distance < 4 * radius:
        return
    slope = (top - skyline.eye[1] - EYE_SLACK) / distance
    spread = radius / distance * _SECTORS_PER_RADIAN
    for covered in range(math.ceil(sector - spread), math.floor(sector + spread)):
        if slope > skyline.slopes[covered % _SECTORS]:
            skyline.slopes[covered % _SECTORS] = slope
            skyline.distances[covered % _SECTORS] = distance


@helper
def is_hidden(skyline: Skyline, x: float, z: float, radius: float, top: float) -> bool:
    """Whether nearer land hides all that is within a circle and below a height."""
    sector, distance = _polar(skyline, x, z)
    occluder_distance = skyline.distances[int(sector) % _SECTORS]
    if not 0 < occluder_distance < distance - radius or distance < 4 * radius:
        return False
    rise = top - skyline.eye[1]
    slope = max(rise / (distance - radius), rise / (distance + radius))
    parallax = 1.5 * EYE_SLACK / occluder_distance  # how far it shifts as the real eye moves
    spread = (radius / distance + parallax) * _SECTORS_PER_RADIAN
    for touched in range(math.floor(sector - spread), math.ceil(sector + spread)):
        is_behind = skyline.distances[touched % _SECTORS] < distance - radius
        if not is_behind or slope > skyline.slopes[touched % _SECTORS]:
            return False
    return True
