"""Plays sounds, as the player would hear them."""

import math
import threading
import time
from typing import Any

import numpy as np

from voxelsea.game.client.session import Session
from voxelsea.game.client.sound.ambience import ambience, weather_ambience
from voxelsea.game.client.sound.calls import call_wave
from voxelsea.game.client.sound.device import start_voice
from voxelsea.game.client.sound.hearing import TAKES, Listener, heard, heard_cry, take_of
from voxelsea.game.client.sound.music import Music, mood_at
from voxelsea.game.client.sound.recipes import RECIPES
from voxelsea.game.client.sound.score import Mood
from voxelsea.game.client.sound.synth import RATE, SWELL_SECONDS, encoded
from voxelsea.game.client.view.sound_queue import Cry
from voxelsea.game.protocol.events import SoundEvent
from voxelsea.game.settings.settings import Settings
from voxelsea.world.base.arrays import F32x2
from voxelsea.world.content.block_types import WATER
from voxelsea.world.content.voices import Voice
from voxelsea.world.physics.immersion import liquid_at

_MOST_VOICES = 24
_LEAST_GAP = 0.15  # seconds between two of one sound, or a heap of TNT would be one long clipping
_GRACE = 0.5  # for the driver's own delay
_NOWHERE = Listener((0, 0, 0), 0, underwater=False)


def _make_all() -> None:
    """Synthesises every sound while the game loads, so that no frame has to."""
    for take in range(TAKES):
        for sound in RECIPES:
            take_of(sound, take)


def _make_calls(voices: dict[str, Voice]) -> None:
    for voice in voices.values():
        for call in voice.calls:
            call_wave(call)


class Speakers:
    """Plays events, ambience and music through the sound card, from where the player stands."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._rng = np.random.default_rng()
        self._voices: dict[Any, float] = {}  # and when each is over
        self._last_played: dict[str, float] = {}
        self._next_swell = 0.0
        self._creature_voices: dict[str, Voice] = {}  # of the world that was last listened to
        self._music = Music(start_voice, time.monotonic(), self._rng)
        self._mood: Mood = "day"
        threading.Thread(target=_make_all, name="sounds", daemon=True).start()

    def listen(self, session: Session) -> None:
        """Plays what has happened since the last frame, and keeps the ambience going."""
        player = session.player
        ear = Listener(player.eye, player.yaw, liquid_at(session.grid, player.eye) == WATER)
        self._mood = mood_at(session.clock.time, underwater=ear.underwater)
        events = session.effects.sounds.take()
        if time.monotonic() >= self._next_swell:
            self._next_swell = time.monotonic() + SWELL_SECONDS / 2
            events += ambience(session.grid, ear, self._rng)
            events += weather_ambience(session.grid, session.sim.weather, ear, self._rng)
        for event in events:
            self.play(event, ear)
        if session.content.voices is not self._creature_voices:
            voices = self._creature_voices = session.content.voices
            threading.Thread(target=_make_calls, args=[voices], name="calls", daemon=True).start()
        for cry in session.effects.sounds.take_cries():
            self._play_cry(cry, ear)

    def keep_music_going(self) -> None:
        """It is called in every frame, since music goes on behind the menus."""
        volume = self._settings.volume * self._settings.music_volume
        self._music.update(time.monotonic(), self._mood, volume)

    def play(self, event: SoundEvent, ear: Listener = _NOWHERE) -> None:
        settings = self._settings
        if not self._has_room(event.sound):
            return
        share = settings.ambient_volume if RECIPES[event.sound].ambient else settings.action_volume
        event = SoundEvent(event.sound, event.position, event.loudness * settings.volume * share)
        self._start(event.sound, heard(event, ear, int(self._rng.integers(TAKES))))

    def close(self) -> None:
        self._end_voices(before=math.inf)
        self._music.stop()

    def _play_cry(self, cry: Cry, ear: Listener) -> None:
        if self._has_room(cry.sound):
            loudness = self._settings.volume * self._settings.action_volume
            self._start(cry.sound, heard_cry(cry, loudness, ear))

    def _has_room(self, sound: str) -> bool:
        now = time.monotonic()
        self._end_voices(before=now)
        too_soon = now - self._last_played.get(sound, -math.inf) < _LEAST_GAP
        return not too_soon and len(self._voices) < _MOST_VOICES

    def _start(self, sound: str, stereo: F32x2 | None) -> None:
        if stereo is not None:
            now = time.monotonic()
            self._voices[start_voice(encoded(stereo))] = now + len(stereo) / RATE + _GRACE
            self._last_played[sound] = now

    def _end_voices(self, before: float) -> None:
        for voice in [voice for voice, end in self._voices.items() if end < before]:
            del self._voices[voice]
            voice.delete()
