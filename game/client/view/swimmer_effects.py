"""The particles of creatures that swim: splashes, spouts, ink and bubbles."""

import numpy as np

from voxelsea.game.client.view.effects import Effects
from voxelsea.game.client.view.figure_motion import News
from voxelsea.game.client.view.particles import Burst, ParticleKind
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.creatures.angles import heading
from voxelsea.game.creatures.one_creature import OneCreature
from voxelsea.game.protocol.events import Splashed
from voxelsea.world.base.arrays import I64x1
from voxelsea.world.base.vectors import plus
from voxelsea.world.content.block_types import WATER
from voxelsea.world.grid.creature_state import Activity

_SPLASH_SPEED = 0.8
_BLOWHOLE = 0.26  # the share of its length by which that is ahead of its middle
_BLOW_TICKS, _BLOW_LOUDNESS = 22, 2.5

_SPOUT = (
    Burst(ParticleKind.STEAM, 3, size=1.1, spread=0.15, speed=0.1, rise=0.7),
    Burst(ParticleKind.DROP, 14, size=0.16, spread=0.15, speed=0.11, rise=0.75),
)
_INK = Burst(ParticleKind.INK, 26, size=1.3, spread=0.6, speed=0.2)
_WAKE = Burst(ParticleKind.BUBBLE, 3, size=0.14, spread=0.4, speed=0.04)


class SwimmerEffects:
    """Turns what swimmers are doing into particles and sounds."""

    def __init__(self, sim: WorldSimulation, effects: Effects) -> None:
        self._sim = sim
        self._effects = effects
        self._blows_end: dict[int, int] = {}  # a tick, by id

    def tick(self, indices: I64x1, news: I64x1) -> None:
        activities = self._sim.grid.entities.all.creature["activity"][indices]
        is_busy = (news != 0) | (activities >= Activity.LUNGING)
        for index, own_news in zip(indices[is_busy].tolist(), news[is_busy].tolist(), strict=True):
            self._show(OneCreature(self._sim, index), own_news)

    def _show(self, creature: OneCreature, news: int) -> None:
        effects = self._effects
        middle = np.array([creature.middle])
        is_wet = self._sim.grid.entities.all.fluid[creature.index] == WATER
        if news & News.SPLASHED:
            x, y, z = creature.feet
            effects.show(Splashed([(x, y - 0.5, z)], WATER, _SPLASH_SPEED))
        if news & (News.HURT | News.DIED) and is_wet and "inks" in creature.kind.traits:
            effects.particles.emit(_INK, middle)
        if news & News.BLEW:
            self._start_blow(creature)
        if self._sim.clock.tick < self._blows_end.get(creature.id, 0):
            self._spout(creature)
        if creature.state["activity"] == Activity.LUNGING:
            effects.particles.emit(_WAKE, middle)

    def _start_blow(self, creature: OneCreature) -> None:
        tick = self._sim.clock.tick
        self._blows_end = {own: end for own, end in self._blows_end.items() if end > tick}
        self._blows_end[creature.id] = tick + _BLOW_TICKS
        self._effects.sounds.add("brush", creature.middle, _BLOW_LOUDNESS)
        self._effects.sounds.add("splash", creature.middle)

    def _spout(self, creature: OneCreature) -> None:
        assert creature.kind.swims
        yaw = float(self._sim.grid.entities.all.rotation[creature.index, 0])
        x, y, z = plus(creature.feet, heading(yaw, 0.0), _BLOWHOLE * creature.kind.swims.length)
        for burst in _SPOUT:
            self._effects.particles.emit(burst, np.array([(x, y + creature.height + 0.4, z)]))
