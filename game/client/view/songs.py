"""The songs of creatures, such as the whale's: calls in turn, which carry far."""

import numpy as np

from voxelsea.game.client.view.sound_queue import Cry, SoundQueue
from voxelsea.game.core.clock import TICKS_PER_SECOND
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.creatures.one_creature import OneCreature
from voxelsea.world.base.arrays import I64x1
from voxelsea.world.base.vectors import point_of
from voxelsea.world.content.voices import EARSHOT

_LOOK_TICKS = 20  # between looks for a singer
_BREATH_SECONDS = 0.5  # between two calls
_KEYS = (0.88, 1.12)  # the speeds between which a song is sung


class Songs:
    """Plays the song of the nearest creature that has one, a call at a time as it moves."""

    def __init__(self, sim: WorldSimulation, player: Player, sounds: SoundQueue) -> None:
        self._sim = sim
        self._player = player
        self._sounds = sounds
        self._rng = np.random.default_rng(0)
        singers = (name for name, voice in sim.content.voices.items() if voice.song)
        self._sings = sim.content.entity_kinds.mask(singers)
        self._due = 0  # a tick
        self._sung = 0  # calls of the present song
        self._speed = 1.0

    def tick(self, indices: I64x1) -> None:
        """`indices` are of the entities that may sing."""
        tick = self._sim.clock.tick
        if tick < self._due:
            return
        self._due = tick + _LOOK_TICKS
        entities = self._sim.grid.entities.all
        singers = indices[self._sings[entities.kind[indices]]]
        singers = singers[self._sim.damage.are_alive(entities, singers)]
        if len(singers):
            distances = np.linalg.norm(entities.position[singers] - self._player.eye, axis=1)
            seconds = self._sing(OneCreature(self._sim, singers[distances.argmin()]))
            self._due = tick + round(seconds * TICKS_PER_SECOND)

    def _sing(self, singer: OneCreature) -> float:
        """Sounds its next call, and returns the seconds until the one after."""
        voice = self._sim.content.voices[singer.name]
        call = voice.song[self._sung % len(voice.song)]
        # A call fades out over EARSHOT, so one that carries further is played from nearer.
        eye = np.array(self._player.eye)
        place = eye + (singer.middle - eye) * EARSHOT / voice.reach
        self._sounds.add_cry(Cry(f"{singer.name} song", point_of(place), call, self._speed))
        seconds = call.seconds / self._speed + _BREATH_SECONDS
        self._sung = (self._sung + 1) % len(voice.song)
        if self._sung == 0:
            self._speed = self._rng.uniform(*_KEYS)
            seconds += voice.pause * self._rng.uniform(0.5, 1.5)
        return seconds
