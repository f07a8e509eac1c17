"""What sounds are made from. A wave is an array of samples, and every length is in seconds."""

import numpy as np

from voxelsea.world.base.arrays import F64x1

RATE = 32_000
Random = np.random.Generator


def times(seconds: float) -> F64x1:
    return np.arange(round(seconds * RATE)) / RATE


def band(wave: F64x1, low: float, high: float) -> F64x1:
    """Keeps what is between two pitches, in hertz. It falls by 12 dB an octave beyond them."""
    pitches = np.fft.rfftfreq(len(wave), 1 / RATE) + 1e-9
    gains = ((1 + (low / pitches) ** 4) * (1 + (pitches / high) ** 4)) ** -0.5
    return np.fft.irfft(np.fft.rfft(wave) * gains, len(wave))


def noise(random: Random, seconds: float, low: float, high: float) -> F64x1:
    wave = band(random.standard_normal(round(seconds * RATE)), low, high)
    return wave / (3 * float(wave.std()))


def struck(wave: F64x1, attack: float = 0.002) -> F64x1:
    """It rises quickly, and has died away by its end."""
    share = np.linspace(0, 1, len(wave))
    rise = np.minimum(np.arange(len(wave)) / (attack * RATE), 1)
    shaped: F64x1 = wave * rise * np.exp(-4.5 * share) * (1 - share**4)
    return shaped


def swelling(wave: F64x1) -> F64x1:
    """Noises shaped so, each starting halfway through the last, add up to a steady one."""
    shaped: F64x1 = wave * np.sin(np.linspace(0, np.pi, len(wave)))
    return shaped


def tone(seconds: float, pitch: float, last_pitch: float = 0) -> F64x1:
    pitches = np.geomspace(pitch, last_pitch or pitch, round(seconds * RATE))
    return struck(np.sin(2 * np.pi * np.cumsum(pitches) / RATE))


def bubble(random: Random, low: float, high: float) -> F64x1:
    """A bubble's pitch rises as it nears the surface, and a small one is over sooner."""
    pitch = low * (high / low) ** random.random()
    return tone(0.02 + 30 / pitch, pitch, 1.7 * pitch)


def mixed(*waves: F64x1) -> F64x1:
    total = np.zeros(max(map(len, waves)))
    for wave in waves:
        total[: len(wave)] += wave
    return total


def strewn(random: Random, seconds: float, waves: list[F64x1]) -> F64x1:
    """Each at a random moment and strength."""
    total = np.zeros(round(seconds * RATE))
    for wave in waves:
        start = random.integers(len(total) - len(wave))
        total[start : start + len(wave)] += wave * random.uniform(0.25, 1)
    return total


def crackle(random: Random, seconds: float, rate: float, low: float, high: float) -> F64x1:
    """`rate` clicks a second."""
    count = round(seconds * RATE)
    clicks = random.standard_normal(count) * (random.random(count) < rate / RATE)
    wave = band(clicks, low, high)
    return wave / (float(np.abs(wave).max()) + 1e-9)
