"""The parts that sounds are synthesised from: noise, tones, filters and envelopes.

A wave is an array of samples. Lengths are in seconds, and pitches in hertz.
"""

import numpy as np
from numpy.typing import NDArray

from voxelsea.world.base.arrays import F32x2, F64x1

RATE = 32_000  # samples a second
FRAME_BYTES = 4  # of an encoded sample for each ear
SWELL_SECONDS = 2.0  # the length of each piece of a continuous sound
Random = np.random.Generator
KeptWave = NDArray[np.float16]  # its rounding is 66 dB below the sound


def times(seconds: float) -> F64x1:
    """Returns the time of each sample in a wave of this length."""
    return np.arange(round(seconds * RATE)) / RATE


def band(wave: F64x1, low: float, high: float) -> F64x1:
    """Applies a band-pass filter, which falls by 12 dB an octave below `low` and above `high`."""
    pitches = np.fft.rfftfreq(len(wave), 1 / RATE) + 1e-9
    gains = ((1 + (low / pitches) ** 4) * (1 + (pitches / high) ** 4)) ** -0.5
    return np.fft.irfft(np.fft.rfft(wave) * gains, len(wave))


def noise(random: Random, seconds: float, low: float, high: float) -> F64x1:
    """Returns band-passed white noise that mostly stays between -1 and 1."""
    wave = band(random.standard_normal(round(seconds * RATE)), low, high)
    return wave / (3 * float(wave.std()))


def struck(wave: F64x1, attack: float = 0.002) -> F64x1:
    """Applies a percussive envelope: a quick attack, then a decay to silence at the end."""
    share = np.linspace(0, 1, len(wave))
    rise = np.minimum(np.arange(len(wave)) / (attack * RATE), 1)
    shaped: F64x1 = wave * rise * np.exp(-4.5 * share) * (1 - share**4)
    return shaped


def swelling(wave: F64x1) -> F64x1:
    """Fades a wave in and out. Such noises add up to a steady one if they overlap by half."""
    shaped: F64x1 = wave * np.sin(np.linspace(0, np.pi, len(wave)))
    return shaped


def tone(seconds: float, pitch: float, last_pitch: float = 0) -> F64x1:
    """Returns a decaying sine wave, which glides to `last_pitch` if there is one."""
    pitches = np.geomspace(pitch, last_pitch or pitch, round(seconds * RATE))
    return struck(np.sin(2 * np.pi * np.cumsum(pitches) / RATE))


def bubble(random: Random, low: float, high: float) -> F64x1:
    """Returns one bubble: a short, rising tone. A small one is higher, and over sooner."""
    pitch = low * (high / low) ** random.random()
    return tone(0.02 + 30 / pitch, pitch, 1.7 * pitch)


def mixed(*waves: F64x1) -> F64x1:
    """Adds up waves of any lengths, all starting together."""
    total = np.zeros(max(map(len, waves)))
    for wave in waves:
        total[: len(wave)] += wave
    return total


def strewn(random: Random, seconds: float, waves: list[F64x1]) -> F64x1:
    """Mixes waves into one of this length, each at a random time and volume."""
    total = np.zeros(round(seconds * RATE))
    for wave in waves:
        start = random.integers(len(total) - len(wave))
        total[start : start + len(wave)] += wave * random.uniform(0.25, 1)
    return total


def crackle(random: Random, seconds: float, rate: float, low: float, high: float) -> F64x1:
    """Returns band-passed random clicks, `rate` of them a second."""
    count = round(seconds * RATE)
    clicks = random.standard_normal(count) * (random.random(count) < rate / RATE)
    wave = band(clicks, low, high)
    return wave / (float(np.abs(wave).max()) + 1e-9)


def encoded(stereo: F32x2) -> bytes:
    """Returns rows of left and right samples as the device takes them."""
    samples: bytes = (stereo.clip(-1, 1) * 32767).astype("<i2", order="C").tobytes()
    return samples
