"""Synthesises the sounds of small life: birdsong, crickets and a bat."""

import numpy as np

from voxelsea.game.client.sound.synth import RATE, Random, swelling, times
from voxelsea.world.base.arrays import F64x1


def birdsong(random: Random) -> F64x1:
    """A phrase: a motif of a few slurred notes, sung twice, and then a trill."""
    key = random.uniform(2300, 3300)
    motif = [
        _whistle(random.uniform(0.07, 0.17), *key * random.uniform(0.8, 1.35, 3), rest=0.05)
        for _ in range(random.integers(2, 4))
    ]
    last = key * random.uniform(1.1, 1.4)
    trill = [
        0.85**note * _whistle(0.04, 1.2 * last, last, 0.8 * last, rest=0.025)
        for note in range(random.integers(3, 9))
    ]
    return np.concatenate([*motif, np.zeros(len(times(0.1))), *motif, *trill])


def crickets(random: Random) -> F64x1:
    """Some chirps, each of three or four quick pulses."""
    pitch = random.uniform(3900, 4700)
    pulse = _whistle(0.016, pitch, 0.97 * pitch, rest=0.012)
    chirp = np.pad(np.tile(pulse, random.integers(3, 5)), (0, len(times(random.uniform(0.2, 0.3)))))
    return swelling(np.tile(chirp, 6))


def squeak(random: Random) -> F64x1:
    pitches = random.uniform(6000, 8000, random.integers(2, 5))
    return np.concatenate([_whistle(0.03, pitch, 0.7 * pitch, rest=0.06) for pitch in pitches])


def _whistle(seconds: float, *pitches: float, rest: float) -> F64x1:
    """A pure note that glides through some pitches, and a silence after it."""
    shares = times(seconds) / seconds
    glide = np.interp(shares, np.linspace(0, 1, len(pitches)), pitches)
    return np.pad(swelling(np.sin(2 * np.pi * np.cumsum(glide) / RATE)), (0, len(times(rest))))
