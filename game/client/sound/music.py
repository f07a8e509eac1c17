"""Plays a new piece of music now and then."""

import queue
import threading
from collections.abc import Callable
from typing import Any

import numpy as np

from voxelsea.game.client.sound.instruments import perform
from voxelsea.game.client.sound.score import Mood, compose
from voxelsea.game.client.sound.synth import FRAME_BYTES, RATE, Random, encoded

FIRST_SILENCE = (30, 60)  # seconds, at least and at most
SILENCE = (150, 360)  # between two pieces
_NIGHT = range(12_500, 23_000)


def mood_at(time_of_day: int, *, underwater: bool) -> Mood:
    if underwater:
        return "water"
    return "night" if time_of_day in _NIGHT else "day"


class Music:
    """Has each piece made on a thread of its own when it is due, and plays it once it is ready."""

    def __init__(
        self, start_voice: Callable[[bytes, float], Any], now: float, random: Random
    ) -> None:
        self._start_voice = start_voice
        self._random = random
        self._due = now + random.uniform(*FIRST_SILENCE)
        self._is_composing = False
        self._ready = queue.SimpleQueue[bytes]()
        self._voice: Any = None
        self._ends = now

    def update(self, now: float, mood: Mood, volume: float) -> None:
        """It is called in every frame, with a time in seconds. At no volume, nothing is made."""
        if self._voice and now > self._ends:
            self.stop()
        if self._voice and self._voice.volume != volume:
            self._voice.volume = volume
        if not self._ready.empty():
            self._start(self._ready.get(), now, volume)
        elif now >= self._due and volume > 0 and not self._is_composing:
            self._is_composing = True
            seed = int(self._random.integers(1 << 62))
            threading.Thread(
                target=self._make, args=(mood, seed), name="music", daemon=True
            ).start()

    def stop(self) -> None:
        if self._voice:
            self._voice.delete()
            self._voice = None

    def _make(self, mood: Mood, seed: int) -> None:
        random = np.random.default_rng(seed)
        self._ready.put(encoded(perform(compose(mood, random), random)))

    def _start(self, samples: bytes, now: float, volume: float) -> None:
        self._is_composing = False
        self._voice = self._start_voice(samples, volume)
        self._ends = now + len(samples) / (FRAME_BYTES * RATE)
        self._due = self._ends + self._random.uniform(*SILENCE)
