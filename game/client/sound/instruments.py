"""Performs a score: a soft piano, a bell and a pad, in a large hall."""

import functools
import math

import numpy as np
from numpy.typing import NDArray

from voxelsea.game.client.sound.score import Instrument, Score
from voxelsea.game.client.sound.synth import RATE, Random, band, times
from voxelsea.world.base.arrays import F32x2, F64x1

PEAK = 0.35
_RELEASE_SECONDS: dict[Instrument, float] = {"piano": 0.7, "bell": 1.6, "pad": 1.8}
_LONGEST_NOTE = 9.0  # seconds, with its release
_HALL_SECONDS = 4.0
_HALL_SHARE = 0.55
_BLOCK = 1 << 18  # samples in each Fourier transform of the reverberation
_HIGHEST_PARTIAL = 5000  # hertz
_LOOSENESS = 0.012  # seconds by which a note may be late
# A bell's partials: their pitch as a ratio, their strength, and how long they ring in seconds.
_BELL = ((1, 1, 1.9), (2, 0.22, 1.1), (3.01, 0.09, 0.6), (4.07, 0.1, 0.3), (6.8, 0.03, 0.1))


def perform(score: Score, random: Random) -> F32x2:
    """Returns a piece as rows of left and right samples. It takes seconds, so not in a frame."""
    end = max(note.beat + note.beats for note in score.notes) * score.beat_seconds
    seconds = end + max(_RELEASE_SECONDS.values()) + _HALL_SECONDS
    channels = np.zeros((2, round(seconds * RATE)), np.float32)
    held = functools.cache(_held)
    for note in score.notes:
        release = _RELEASE_SECONDS[note.instrument]
        held_seconds = note.beats * score.beat_seconds
        wave = _released(held(note.instrument, note.pitch), held_seconds, release)
        wave *= note.loudness * random.uniform(0.85, 1)
        start = round((note.beat * score.beat_seconds + random.uniform(0, _LOOSENESS)) * RATE)
        pan = float(np.clip((note.pitch - 62) / 50, -0.5, 0.5))  # as a keyboard lies
        for channel, toward in zip(channels, (-pan, pan), strict=True):
            channel[start : start + len(wave)] += wave * math.sqrt((1 + toward) / 2)
    for channel in channels:
        channel += _HALL_SHARE * _reverberation(channel.astype(np.float64), random)
    channels *= PEAK / np.abs(channels).max()
    return channels.T


def _held(instrument: Instrument, pitch: int) -> F64x1:
    """Returns a note that is never let go."""
    hertz = 440 * 2 ** ((pitch - 69) / 12)
    make = {"piano": _piano, "bell": _bell, "pad": _pad}[instrument]
    return make(hertz, times(_LONGEST_NOTE))


def _piano(hertz: float, seconds: F64x1) -> F64x1:
    """A felted string: its partials are a little sharp, beat slowly, and die sooner when high."""
    wave = np.zeros(len(seconds))
    for order in range(1, 9):
        partial = hertz * order * math.sqrt(1 + 0.0002 * order**2)
        strength = order**-1.1 * math.exp(-(partial - hertz) / 1100)
        if strength < 0.004:
            break
        ring = 3.2 * (220 / partial) ** 0.45
        decay = 0.6 * _decay(ring / 4, seconds) + 0.4 * _decay(ring, seconds)
        beating = 0.85 + 0.15 * _sine(0.001 * partial, seconds)
        wave += strength * decay * beating * _sine(partial, seconds)
    return wave * _ramp(seconds / 0.008)


def _bell(hertz: float, seconds: F64x1) -> F64x1:
    wave = np.zeros(len(seconds))
    for ratio, strength, ring in _BELL:
        if hertz * ratio < _HIGHEST_PARTIAL:
            wave += strength * _decay(ring, seconds) * _sine(hertz * ratio, seconds)
    return 0.7 * wave * _ramp(seconds / 0.005)


def _pad(hertz: float, seconds: F64x1) -> F64x1:
    """Three mellow voices, slightly out of tune with each other, which swell in."""
    wave = np.zeros(len(seconds))
    for detuning, strength in ((0.9975, 0.25), (1, 0.55), (1.0031, 0.25)):
        own = hertz * detuning
        wave += strength * (_sine(own, seconds) + 0.25 * _sine(2 * own, seconds))
    return wave * _ramp(seconds / 1.6)


def _sine(hertz: float, seconds: F64x1) -> NDArray[np.float32]:
    """Single precision is many times faster, and enough once the whole turns are taken off."""
    turns = hertz * seconds
    turns -= np.floor(turns)
    wave: NDArray[np.float32] = np.sin(math.tau * turns.astype(np.float32))
    return wave


def _decay(ring: float, seconds: F64x1) -> NDArray[np.float32]:
    envelope: NDArray[np.float32] = np.exp(seconds.astype(np.float32) / -ring)
    return envelope


def _released(wave: F64x1, held_seconds: float, release: float) -> F64x1:
    fade = _ramp(times(release) / release)[::-1]
    note = wave[: round(held_seconds * RATE) + len(fade)].copy()
    note[-len(fade) :] *= fade
    return note


def _ramp(share: F64x1) -> F64x1:
    """Rises smoothly from 0 to 1, as `share` does."""
    share = share.clip(0, 1)
    return share * share * (3 - 2 * share)


def _reverberation(wave: F64x1, random: Random) -> F64x1:
    """Convolves a wave with decaying noise, a block at a time."""
    seconds = times(_HALL_SECONDS)
    hall = band(random.standard_normal(len(seconds)), 180, 2600)
    hall *= _ramp(seconds / 0.05) * np.exp(-7 * seconds / _HALL_SECONDS)
    response = np.fft.rfft(hall, _BLOCK)
    response /= np.abs(response[: _BLOCK * 2000 // RATE]).mean()
    total = np.zeros(len(wave) + _BLOCK)
    stride = _BLOCK - len(hall)
    for start in range(0, len(wave), stride):
        spectrum = np.fft.rfft(wave[start : start + stride], _BLOCK)
        total[start : start + _BLOCK] += np.fft.irfft(spectrum * response)
    return total[: len(wave)]
