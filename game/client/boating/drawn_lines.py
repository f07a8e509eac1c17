"""What a client remembers of each fishing line, and the signs of a fish that comes to it."""

import math
from dataclasses import dataclass

import numpy as np

from voxelsea.game.client.view.effects import Effects
from voxelsea.game.client.view.particles import Burst, ParticleKind
from voxelsea.game.core.player import Bobber
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.player.fishing import APPROACH_TICKS
from voxelsea.world.base.arrays import F64x1

_DIP, _EASING = 0.24, 0.6
_APPROACH_BLOCKS = 4.0
_BUBBLES = Burst(ParticleKind.BUBBLE, 2, size=0.14, spread=0.1, lift=-0.45)
_RIPPLES = Burst(ParticleKind.DROP, 3, size=0.08, spread=0.1, speed=0.03, rise=0.14, lift=0.12)


@dataclass
class DrawnLine:
    """Where one bobber is shown, before the waves move it."""

    now: F64x1
    before: F64x1  # a tick ago
    bobber: Bobber
    heave: float = 0.0  # by the waves, in the last picture


class DrawnLines:
    """The line of each player who is fishing, by name."""

    def __init__(self, sim: WorldSimulation, effects: Effects) -> None:
        self._sim = sim
        self._effects = effects
        self.by_name: dict[str, DrawnLine] = {}

    def tick(self) -> None:
        known = self.by_name
        self.by_name = {}
        for name, player in self._sim.players.items():
            if bobber := player.bobber:
                dip = _DIP * bobber.has_bite * (1 + 0.3 * math.sin(self._sim.clock.tick))
                wanted = np.subtract(bobber.position, (0, dip, 0))
                line = self.by_name[name] = known.get(name) or DrawnLine(wanted, wanted, bobber)
                line.before = line.now
                line.now = line.now + (wanted - line.now) * _EASING
                line.bobber = bobber
                self._show_fish(line)

    def _show_fish(self, line: DrawnLine) -> None:
        """It comes in along a curve, from a side that depends on where the bobber lies."""
        ticks = line.bobber.bite_in
        if ticks is None or ticks <= 0:
            return
        x, y, z = line.bobber.position
        share = ticks / APPROACH_TICKS
        angle = 37 * (x + z) + 0.5 * math.sin(7 * share)
        distance = _APPROACH_BLOCKS * share
        fish = x + distance * math.cos(angle), y + line.heave, z + distance * math.sin(angle)
        for burst in (_BUBBLES, _RIPPLES):
            self._effects.particles.emit(burst, np.array([fish]))
