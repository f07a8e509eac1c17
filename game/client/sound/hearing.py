"""Positional audio: turns a sound event into stereo, with falloff, panning and muffling."""

import functools
import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from voxelsea.game.client.sound.calls import at_speed, call_wave
from voxelsea.game.client.sound.recipes import RECIPES
from voxelsea.game.client.sound.synth import RATE, KeptWave, band
from voxelsea.game.client.view.sound_queue import Cry
from voxelsea.game.protocol.events import SoundEvent
from voxelsea.world.base.arrays import F32x2, F64x1
from voxelsea.world.base.space import Point, look_direction

TAKES = 4  # variants of each sound, so that no two steps in a row need be alike
_UNDERWATER_CUTOFF = 450  # hertz
_MUFFLED_STEP = 4
_WIDEST_PAN = 0.8
_EAR_TO_EAR_SECONDS = 0.0006
_LEAST_GAIN = 0.004
_CRY_REACH = 24


class Listener(NamedTuple):
    """The place that sounds are heard from, and the way that it faces."""

    position: Point
    yaw: float
    underwater: bool


class Take(NamedTuple):
    """One variant of a sound. All are kept, so they are kept small."""

    in_air: KeptWave
    under_water: KeptWave  # it has no high pitches, and needs only one sample in `_MUFFLED_STEP`

    def wave(self, *, underwater: bool) -> F64x1:
        if underwater:
            return at_speed(self.under_water, 1 / _MUFFLED_STEP)
        return self.in_air.astype(float)


@functools.cache
def take_of(sound: str, take: int) -> Take:
    """Synthesises one variant of a sound."""
    recipe = RECIPES[sound]
    wave = recipe.make(np.random.default_rng([take, *sound.encode()]))
    wave *= recipe.peak / np.abs(wave).max()
    muffled = band(np.pad(wave, (0, -len(wave) % _MUFFLED_STEP)), 1, _UNDERWATER_CUTOFF)
    # Cutting the spectrum, unlike skipping samples, folds no high pitch down to a low one.
    resampled = np.fft.irfft(np.fft.rfft(muffled), len(muffled) // _MUFFLED_STEP) / _MUFFLED_STEP
    return Take(wave.astype(np.float16), resampled.astype(np.float16))


def heard(event: SoundEvent, ear: Listener, take: int) -> F32x2 | None:
    """Returns a sound as rows of left and right samples, or None if it is too faint to play."""

    def make_wave() -> F64x1:
        return take_of(event.sound, take).wave(underwater=ear.underwater)

    return _in_stereo(event, ear, RECIPES[event.sound].reach, make_wave)


def heard_cry(cry: Cry, loudness: float, ear: Listener) -> F32x2 | None:
    """The same as `heard`, for a creature's call."""

    def make_wave() -> F64x1:
        wave = at_speed(call_wave(cry.call), cry.speed)
        return band(wave, 1, _UNDERWATER_CUTOFF) if ear.underwater else wave

    return _in_stereo(SoundEvent(cry.sound, cry.position, loudness), ear, _CRY_REACH, make_wave)


def _in_stereo(
    event: SoundEvent, ear: Listener, reach: float, make_wave: Callable[[], F64x1]
) -> F32x2 | None:
    gain = event.loudness
    pan = 0.0  # from -1 for the left to 1 for the right
    if event.position:
        distance = math.dist(event.position, ear.position)
        gain *= max(1 - distance / reach, 0) ** 2
        offset = np.subtract(event.position, ear.position)
        rightward = np.dot(offset, look_direction(ear.yaw + 90, 0))
        pan = _WIDEST_PAN * rightward / max(distance, 1)
    if gain < _LEAST_GAIN:
        return None
    wave = make_wave()
    lag = round(abs(pan) * _EAR_TO_EAR_SECONDS * RATE)
    stereo = np.zeros((len(wave) + lag, 2), np.float32)
    for channel, toward in enumerate((-pan, pan)):
        start = lag if toward < 0 else 0  # it reaches the further ear later
        stereo[start : start + len(wave), channel] = wave * gain * math.sqrt((1 + toward) / 2)
    return stereo
