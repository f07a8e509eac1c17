"""Damage to players and creatures: armour, difficulty and knockback."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from voxelsea.game.core.hazards import FIRE_BURN_TICKS, hazard_table, wound
from voxelsea.game.core.player import Player
from voxelsea.world.base.arrays import I64x1
from voxelsea.world.base.space import Point
from voxelsea.world.grid.creature_state import NOBODY
from voxelsea.world.grid.entities import Entities
from voxelsea.world.physics.mover import entities_within

if TYPE_CHECKING:
    from voxelsea.game.core.world_simulation import WorldSimulation

KNOCKBACK = 0.4  # in blocks a tick, away and upward
_GRIP = 0.65  # the share of that which is left of a push once the feet have left the ground
_TIRING = 0.1  # the exhaustion of being hit
_LIGHTNING, _LIGHTNING_REACH = 5, 3.0


def through_armour(amount: float, armour: int) -> float:
    """What is left of some damage."""
    return amount * (1 - min(max(armour - amount / 2, armour / 5), 20) / 25)


def at_difficulty(amount: float, difficulty: str) -> float:
    """What a creature's damage on normal is to a player at a difficulty."""
    easy = min(amount / 2 + 1, amount)
    return {"peaceful": 0.0, "easy": easy, "normal": amount, "hard": 1.5 * amount}[difficulty]


class Damage:
    """The ways in which players and creatures are hurt from outside."""

    def __init__(self, sim: "WorldSimulation") -> None:
        self._sim = sim
        self._table = sim.grid.entities
        self.hazards = hazard_table(sim.grid.blocks)
        self.enemies: dict[int, int] = {}  # by a player's number, the creature last fought

    def hit_player(self, player: Player, amount: float, cause: str, way: Point | None) -> bool:
        """A blow, which goes a certain way. False if it did nothing."""
        if player.hurt_ticks or not self.hurt_through_armour(player, amount, cause):
            return False
        if way:
            player.velocity = _knocked(player.velocity, way, player.on_ground(self._sim.grid))
        return True

    def hurt_through_armour(self, player: Player, amount: float, cause: str) -> bool:
        """Damage that armour lessens, and is worn by. False if it did nothing."""
        if player.creative or amount <= 0 or player.health <= 0:
            return False
        player.hurt(through_armour(amount, player.inventory.armour), cause)
        player.exhaustion += _TIRING
        if player.inventory.wear_armour(max(int(amount) // 4, 1)):
            self._sim.play_sound("snap", player.eye)
        return True

    def hit_creature(self, index: int, amount: int, attacker: int, way: Point) -> bool:
        """A blow, by a player's number or a creature's id. False if it did nothing."""
        entities = self._table.all
        state = entities.creature[index]
        is_anothers_pet = attacker < 0 and state["owner"] not in (NOBODY, attacker)
        if is_anothers_pet and not self._sim.rules.pvp:
            return False
        if state["hurt_ticks"] or state["health"] <= 0:
            return False
        wound(state, amount, attacker)
        x, y, z = entities.velocity[index].tolist()
        entities.velocity[index] = _knocked((x, y, z), way, bool(entities.on_ground[index]))
        entities.on_ground[index] = False
        self._table.mark_changed(np.array([index]))
        if attacker < 0:
            self.enemies[attacker] = int(entities.id[index])
        return True

    def creatures_within(self, centre: Point, reach: float) -> I64x1:
        """The living creatures whose middles are so near along each axis."""
        entities = self._table.all
        near = entities_within(entities, np.subtract(centre, reach), np.add(centre, reach))
        living: I64x1 = near[self.are_alive(entities, near)]
        return living

    def are_alive(self, entities: Entities, which: int | I64x1) -> Any:
        """Whether each is a creature that has not begun to die."""
        is_creature = self._sim.content.entity_kinds.tables.is_creature[entities.kind[which]]
        return is_creature & (entities.creature["dying_ticks"][which] == 0)

    def electrocute(self, point: Point) -> None:
        """Hurts, and sets alight, all who are near a bolt of lightning. Peaceful spares them."""
        if self._sim.rules.difficulty == "peaceful":
            return
        for player in self._sim.players.values():
            is_near = math.dist(player.position, point) < _LIGHTNING_REACH
            if is_near and self.hit_player(player, _LIGHTNING, "lightning", None):
                player.burn_ticks = FIRE_BURN_TICKS
        states = self._table.all.creature
        for index in self.creatures_within(point, _LIGHTNING_REACH).tolist():
            wound(states[index], _LIGHTNING, NOBODY)
            states[index]["burn_ticks"] = FIRE_BURN_TICKS


def _knocked(velocity: Point, way: Point, on_ground: bool) -> Point:
    """A velocity after a blow. One who is in the air is not lifted further."""
    push = KNOCKBACK / (math.hypot(way[0], way[2]) or math.inf)
    up = velocity[1]
    if on_ground:
        push *= _GRIP
        up = KNOCKBACK
    return velocity[0] / 2 + way[0] * push, up, velocity[2] / 2 + way[2] * push
