"""Blows between players, which the rule `pvp` allows."""

import math

from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.world.base.space import Bounds, Point, look_direction

_FIST = 1
_KNOCKBACK = 0.4  # in blocks a tick, away and upward


def player_in_sight(
    sim: WorldSimulation, attacker: Player, eye: Point, look: Point, reach: float
) -> Player | None:
    """The nearest other player along a ray."""
    nearest = None
    for player in sim.players.values():
        distance = _distance_to(player.box, eye, look)
        if player is not attacker and distance < reach:
            nearest = player
            reach = distance
    return nearest


def punch(sim: WorldSimulation, attacker: Player, victim: Player) -> None:
    if victim.creative or victim.hurt_ticks:
        return
    victim.hurt(_FIST, "player")
    east, _, south = look_direction(attacker.yaw, 0)
    victim.velocity = east * _KNOCKBACK, _KNOCKBACK, south * _KNOCKBACK
    sim.play_sound("hurt", victim.eye)


def _distance_to(box: Bounds, origin: Point, direction: Point) -> float:
    """How far along a ray a box begins, by the slab method. Infinite if the ray misses it."""
    enter, leave = 0.0, math.inf
    for start, step, low, high in zip(origin, direction, box[:3], box[3:], strict=True):
        if step:
            near, far = sorted(((low - start) / step, (high - start) / step))
            enter = max(enter, near)
            leave = min(leave, far)
        elif not low <= start <= high:
            return math.inf
    return enter if enter <= leave else math.inf
