"""How lightning looks and sounds: its bolts, their flash, and the thunder that follows."""

import math
import random
from typing import NamedTuple

import numpy as np

from voxelsea.game.client.view.sound_queue import SoundQueue
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.render.frame.weather import Bolt, SceneWeather
from voxelsea.world.base.space import HEIGHT, Point, cell_of
from voxelsea.world.grid.light import channels

SOUND_SPEED = 6  # in blocks a tick: slower than in life, as the world is smaller
# A bolt's brightness by its age in ticks: one stroke, a second, and an afterglow.
_FLICKER = ((0, 1.5, 3, 4, 6, 10), (1, 0.9, 0.35, 0.8, 0.3, 0))
_FLASHES = ((30, 150, 500), (1, 0.5, 0.15))  # by distance
_CRACK_DISTANCE = 70  # beyond it, thunder only rumbles
_FAR_CHANCE = 1 / 220  # in each tick of a thunderstorm
_FAR_DISTANCES = (180, 450)


class _Strike(NamedTuple):
    """Where and when a bolt struck, and the seed of its shape."""

    point: Point
    tick: int
    seed: int


class Lightning:
    """The bolts that one player sees and hears. It adds far ones, which touch nothing."""

    def __init__(self, sim: WorldSimulation, player: Player, sounds: SoundQueue) -> None:
        self._sim = sim
        self._player = player
        self._sounds = sounds
        self._ticks = 0  # counted here, since a guest's clock may jump
        self._visible: list[_Strike] = []
        self._unheard: list[_Strike] = []

    def add(self, point: Point) -> None:
        strike = _Strike(point, self._ticks, self._sim.seed_for("bolt", point))
        self._visible.append(strike)
        self._unheard.append(strike)

    def tick(self) -> None:
        self._ticks += 1
        if self._sim.weather.state.thunder == 1:
            self._maybe_add_far()
        self._visible = [each for each in self._visible if self._age(each) <= _FLICKER[0][-1]]
        for strike in list(self._unheard):
            distance = math.dist(strike.point, self._player.eye)
            if self._age(strike) * SOUND_SPEED >= distance:
                self._unheard.remove(strike)
                self._thunder(strike.point, distance)

    def scene_weather(self, blend: float) -> SceneWeather:
        state = self._sim.weather.state
        bolts = [
            Bolt(each.point, each.seed, float(np.interp(self._age(each) + blend - 1, *_FLICKER)))
            for each in self._visible
        ]
        flash = max(map(self._flash_of, bolts), default=0.0)
        return SceneWeather(state.rain, state.thunder, state.wetness, flash, bolts)

    def _age(self, strike: _Strike) -> int:
        return self._ticks - strike.tick

    def _flash_of(self, bolt: Bolt) -> float:
        if not self._sim.settings.lightning_flashes:
            return 0.0
        distance = math.dist(bolt.point, self._player.eye)
        return bolt.brightness * float(np.interp(distance, *_FLASHES))

    def _maybe_add_far(self) -> None:
        rng = random.Random(self._sim.seed_for("far lightning"))
        x, _, z = self._player.position
        if rng.random() < _FAR_CHANCE and self._sim.weather.rains_on(cell_of((x, HEIGHT, z))):
            angle = rng.uniform(0, math.tau)
            distance = rng.uniform(*_FAR_DISTANCES)
            level = self._sim.world.generator.sea_level or self._sim.state.spawn[1]
            self.add((x + distance * math.cos(angle), level, z + distance * math.sin(angle)))

    def _thunder(self, point: Point, distance: float) -> None:
        skylight = channels(self._sim.grid.light(cell_of(self._player.eye)))[0] / 15
        is_sharp = distance < _CRACK_DISTANCE and skylight > 0
        self._sounds.add("thunderclap" if is_sharp else "thunder", point, 0.3 + 0.7 * skylight)
