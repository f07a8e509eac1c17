"""The bow, which is drawn while the use button is down, and shoots when that is let go."""

import math

from voxelsea.game.core.arrows import ARROW, Shot
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.names import BOW
from voxelsea.world.base.space import Point
from voxelsea.world.base.vectors import plus

FULL_DRAW_TICKS = 20
_FASTEST, _WEAKEST = 3.0, 0.1  # in blocks a tick; as a share of that
_DAMAGE = 2  # for each block a tick
_FULL_DRAW_BONUS = 2


class Bow:
    """How far one player has drawn their bow."""

    def __init__(self, sim: WorldSimulation, player: Player) -> None:
        self._sim = sim
        self._player = player
        self.drawn_ticks = 0

    @property
    def has_arrow(self) -> bool:
        return self._player.creative or ARROW in self._player.inventory.counts()

    def tick(self, *, held_down: bool) -> None:
        if self._player.inventory.held != BOW or not self.has_arrow:
            self.drawn_ticks = 0
        elif held_down:
            self.drawn_ticks += 1
        elif self.drawn_ticks:
            share = min(self.drawn_ticks / FULL_DRAW_TICKS, 1)
            self.drawn_ticks = 0
            self._shoot((share * share + 2 * share) / 3)

    def _shoot(self, strength: float) -> None:
        sim = self._sim
        player = self._player
        if strength < _WEAKEST or sim.is_replica:
            return
        speed = _FASTEST * strength
        damage = math.ceil(_DAMAGE * speed) + (_FULL_DRAW_BONUS if strength == 1 else 0)
        x, y, z = player.eye
        velocity: Point = plus((0, 0, 0), player.look, speed)
        shot = Shot(damage, player.number, "player")
        sim.arrows.shoot((x, y - 0.1, z), velocity, shot, is_item=not player.creative)
        if not player.creative:
            player.inventory.remove_one(ARROW)
            if player.inventory.wear_out():
                sim.play_sound("snap", player.eye)
