"""Hunger: what tires a player, what food does, and the healing and starving that follow."""

import math

from voxelsea.game.core.player import FULL_FOOD, FULL_HEALTH, Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.stacks import Stack
from voxelsea.game.protocol.actions import Difficulty
from voxelsea.world.base.space import Point
from voxelsea.world.content.items import ItemType

WELL_FED = 18  # from which one heals
HEALING_TICKS = 80  # for each point of health, and for each that starving takes
_EXHAUSTION = 4.0  # for each point of saturation, and then of food
_SPRINTING, _SWIMMING = 0.1, 0.01  # for each block
_JUMP, _HEALING = 0.05, 6.0
_STARVES_TO = {"easy": 10, "normal": 1, "hard": 0}
_EATING_TICKS, _BITE_TICKS = 32, 6


def tire(player: Player, before: Point, *, has_jumped: bool, is_swimming: bool) -> None:
    """Adds the exhaustion of one tick's movement."""
    if is_swimming:
        player.exhaustion += _SWIMMING * math.dist(before, player.position)
    elif player.sprinting:
        player.exhaustion += _SPRINTING * math.dist(before[::2], player.position[::2])
    if has_jumped:
        player.exhaustion += _JUMP


def digest(player: Player, difficulty: Difficulty) -> None:
    """One tick of hunger. Damage starts the wait for healing again."""
    if player.creative or difficulty == "peaceful":
        player.exhaustion = 0.0
        player.food = FULL_FOOD
    elif player.exhaustion >= _EXHAUSTION:
        player.exhaustion -= _EXHAUSTION
        if player.saturation > 0:
            player.saturation = max(player.saturation - 1, 0.0)
        else:
            player.food = max(player.food - 1, 0)

    heals = player.food >= WELL_FED and 0 < player.health < FULL_HEALTH and not player.hurt_ticks
    starves = player.food == 0 and player.health > _STARVES_TO[difficulty]
    player.food_ticks = player.food_ticks + 1 if heals or starves else 0
    if player.food_ticks < HEALING_TICKS:
        return
    player.food_ticks = 0
    if starves:
        player.hurt(1, "hunger")
    else:
        player.health += 1
        player.exhaustion += _HEALING


class Eating:
    """One player's progress through a mouthful of what they hold."""

    def __init__(self, sim: WorldSimulation, player: Player) -> None:
        self._sim = sim
        self._player = player
        self.ticks = 0

    @property
    def refusal(self) -> str:
        """Why the held food would do no good, or nothing if it would."""
        player = self._player
        item = player.inventory.held_type
        if item.food and player.food < FULL_FOOD:
            return ""
        if self._healing_of(item):
            return "" if player.health < FULL_HEALTH else "you are not hurt, so you need no food"
        return "you are not hungry"

    def tick(self, *, held_down: bool) -> None:
        if not held_down or self.refusal:
            self.ticks = 0
            return
        self.ticks += 1
        if self.ticks % _BITE_TICKS == _BITE_TICKS - 1:
            self._sim.play_sound("bite", self._player.eye)
        if self.ticks == _EATING_TICKS:
            self.ticks = 0
            self._swallow()

    def _healing_of(self, item: ItemType) -> int:
        """Where there is no hunger, food heals."""
        return max(item.heals, item.food if self._sim.rules.difficulty == "peaceful" else 0)

    def _swallow(self) -> None:
        player = self._player
        item = player.inventory.held_type
        if not self._sim.is_replica:
            player.health = min(player.health + self._healing_of(item), FULL_HEALTH)
            player.food = min(player.food + item.food, FULL_FOOD)
            player.saturation = min(player.saturation + item.saturation, player.food)
        if player.creative:
            return
        hand = player.inventory.hand
        hand.take(1)
        if item.leaves and hand.stack:
            self._sim.drops.give(Stack(item.leaves, 1), player)
        elif item.leaves:
            hand.stack = Stack(item.leaves, 1)
