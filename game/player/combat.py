"""Blows between players, which the rule `pvp` allows."""

from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.world.base.space import Point, look_direction
from voxelsea.world.physics.raycast import enter_box

_FIST = 1
_KNOCKBACK = 0.4  # in blocks a tick, away and upward


def player_in_sight(
    sim: WorldSimulation, attacker: Player, eye: Point, look: Point, reach: float
) -> Player | None:
    """The nearest other player along a ray."""
    nearest = None
    for player in sim.players.values():
        distance, _ = enter_box(player.box, eye, look)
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
