"""Shoots arrows, and remembers who shot those that are in flight."""

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from voxelsea.world.base.arrays import F64x1
from voxelsea.world.base.space import Point
from voxelsea.world.grid.creature_state import NOBODY

if TYPE_CHECKING:
    from voxelsea.game.core.world_simulation import WorldSimulation

ARROW = "arrow"  # their kind of entity, and their item
GRAVITY, KEEP = 0.05, 0.99


class Shot(NamedTuple):
    """What an arrow in flight will do. It is not saved, so one that was has the defaults."""

    damage: int = 3
    shooter: int = NOBODY  # a player's number or a creature's id
    cause: str = ARROW  # of the damage: the kind of creature that shot it, or "player"


def rotation_of(velocity: Point) -> tuple[float, float]:
    """The yaw and the pitch of an arrow that flies so, in radians."""
    east, up, south = velocity
    return math.atan2(-east, south), math.atan2(-up, math.hypot(east, south))


class Arrows:
    """The shots of a world. game/entities/arrow.py flies them."""

    def __init__(self, sim: "WorldSimulation") -> None:
        self._sim = sim
        self.shots: dict[int, Shot] = {}  # by the arrow's id

    def shoot(self, start: Point, velocity: Point, shot: Shot, *, is_item: bool = False) -> None:
        """One that is an item can be picked up again."""
        sim = self._sim
        self.shots[sim.grid.entities.next_id] = shot
        sim.spawn(
            ARROW,
            start,
            velocity=velocity,
            rotation=rotation_of(velocity),
            item=sim.content.items.number_of(ARROW),
            amount=is_item,
        )
        sim.play_sound("bow", start)


def velocity_to_hit(start: Point, end: Point, speed: float) -> F64x1:
    """It aims above the mark by as much as the arrow will drop."""
    way = np.subtract(end, start)
    ticks = max(math.dist(start, end) / speed, 1)
    velocity: F64x1 = way / ticks + (0, GRAVITY * ticks / 2, 0)
    return velocity
