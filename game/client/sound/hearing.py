"""A cue as it reaches two ears."""

import functools
import math
from typing import NamedTuple

import numpy as np

from voxelsea.game.client.sound.recipes import RECIPES
from voxelsea.game.client.sound.synth import RATE, band
from voxelsea.game.simulation.cues import SoundEvent
from voxelsea.world.base.arrays import F32x2
from voxelsea.world.base.space import Point, look_direction

TAKES = 4  # of each sound, so that no two steps in a row need be alike
_MUFFLED_ABOVE = 450  # hertz
_WIDEST_PAN = 0.8
_EAR_TO_EAR = 0.0006  # seconds
_FAINTEST = 0.004


class Ear(NamedTuple):
    position: Point
    yaw: float
    underwater: bool


@functools.cache
def take_of(sound: str, take: int) -> F32x2:
    """One row as it is in the air, and one as it is under water."""
    wave = RECIPES[sound].make(np.random.default_rng([take, *sound.encode()]))
    wave *= RECIPES[sound].peak / np.abs(wave).max()
    return np.array([wave, band(wave, 1, _MUFFLED_ABOVE)], np.float32)


def heard(cue: SoundEvent, ear: Ear, take: int) -> F32x2 | None:
    """A left and a right sample in each row, or None if it is too faint."""
    gain, pan = cue.loudness, 0.0
    if cue.position:
        distance = math.dist(cue.position, ear.position)
        gain *= max(1 - distance / RECIPES[cue.sound].reach, 0) ** 2
        rightward = np.dot(np.subtract(cue.position, ear.position), look_direction(ear.yaw + 90, 0))
        pan = _WIDEST_PAN * rightward / max(distance, 1)
    if gain < _FAINTEST:
        return None
    wave, lag = take_of(cue.sound, take)[int(ear.underwater)], round(abs(pan) * _EAR_TO_EAR * RATE)
    stereo = np.zeros((len(wave) + lag, 2), np.float32)
    for channel, toward in enumerate((-pan, pan)):
        start = lag * (toward < 0)  # it reaches the further ear later
        stereo[start : start + len(wave), channel] = wave * gain * math.sqrt((1 + toward) / 2)
    return stereo
