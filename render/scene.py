"""What the game hands over for one frame, beside the camera and the grid."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from world.arrays import F64x1, F64x2, U16x1
from world.collision import Bounds
from world.space import Point


class Outline(IntEnum):
    """Of a particle."""

    CHIP = 0
    SQUARE = 1
    PUFF = 2
    RING = 3


@dataclass(frozen=True)
class Things:
    """A row for each. shaders/body.vert and particle.vert say what the last two mean."""

    positions: F64x2
    sizes: F64x1
    states: U16x1
    colours: F64x2
    own: F64x2


@dataclass(frozen=True)
class Scene:
    time: float  # of the day, in ticks
    seconds: float  # drives animation
    target: Sequence[Bounds]
    bodies: Things
    particles: Things
    flash: tuple[Point, float]  # where it is, and how far it shines
