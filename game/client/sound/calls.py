"""Synthesises the calls of creatures: pulses from a throat, and breath, shaped by a mouth."""

import functools
from collections.abc import Sequence

import numpy as np

from voxelsea.game.client.sound.synth import RATE, KeptWave, Random, band, times
from voxelsea.world.base.arrays import F64x1
from voxelsea.world.content.voices import Call

_MOUTH_SHAPES = 5  # a moving mouth is a cross-fade between this many still ones
_FORMANTS = ((1.0, 1.0), (2.3, 0.55), (3.7, 0.2))  # of each: a multiple of the first, and a gain
_FORMANT_SHARPNESS = 5
_SYLLABLE_SHARE = 0.75  # of its time, for which one of several sounds
_DRIVE = 1.6
_LONG_SAMPLES, _ROUND_SAMPLES = 2 * RATE, 1 << 14
_ECHO_SECONDS, _REFLECTIONS = 2.0, 40
_ATTACK_SECONDS, _RELEASE_SHARE = 0.03, 0.35


@functools.lru_cache(maxsize=128)
def call_wave(call: Call) -> KeptWave:
    random = np.random.default_rng(0)
    seconds = times(call.seconds)
    syllable = seconds / call.seconds * call.syllables
    within = syllable % 1 / (_SYLLABLE_SHARE if call.syllables > 1 else 1)  # from 0 to 1, and on
    tremble = np.sin(2 * np.pi * call.tremble * seconds)
    pitches = _contour(call.pitch, within) * (1 + 0.04 * tremble)
    pitches *= random.uniform(0.95, 1.05, call.syllables)[syllable.astype(int)]
    source = (1 - call.breath) * _throat(pitches, call.rasp, random)
    source += call.breath * random.standard_normal(len(seconds))
    wave = _through_mouth(source, _contour(call.mouth, within))
    wave *= 1 + 0.5 * tremble
    attack = np.minimum(within * call.seconds / call.syllables / _ATTACK_SECONDS, 1)
    wave *= attack * np.clip((1 - within) / _RELEASE_SHARE, 0, 1)
    wave = np.tanh(_DRIVE * wave / np.abs(wave).max())  # clipped softly, which gives a rattle body
    if call.echo:
        wave = _with_echo(wave, call.echo, random)
    scaled: F64x1 = wave * call.loudness / np.abs(wave).max()
    return scaled.astype(np.float16)


def at_speed(wave: KeptWave, speed: float) -> F64x1:
    """Plays a wave faster and higher, or slower and lower."""
    played: F64x1 = np.interp(np.arange(0, len(wave) - 1, speed), np.arange(len(wave)), wave)
    if len(played) > _LONG_SAMPLES:  # at an odd length, muffling it would take a few frames
        return np.pad(played, (0, -len(played) % _ROUND_SAMPLES))
    return played


def _with_echo(wave: F64x1, share: float, random: Random) -> F64x1:
    """Adds copies at random delays, the later the fainter."""
    mixed = np.pad((1 - share) * wave, (0, round(_ECHO_SECONDS * RATE)))
    for lateness in random.random(_REFLECTIONS):
        start = int(lateness * _ECHO_SECONDS * RATE)
        mixed[start : start + len(wave)] += wave * share * 0.5 * np.exp(-3.5 * lateness)
    return mixed


def _contour(hertz: Sequence[float], shares: F64x1) -> F64x1:
    """Glides through some pitches, which are evenly spaced from share 0 to share 1."""
    return np.exp(np.interp(shares, np.linspace(0, 1, len(hertz)), np.log(hertz)))


def _throat(pitches: F64x1, rasp: float, random: Random) -> F64x1:
    """A pulse for each cycle. Rasp makes them uneven, in time and in strength."""
    jitter = band(random.standard_normal(len(pitches)), 10, 90)
    cycles = np.cumsum(pitches * (1 + 0.12 * rasp * jitter / jitter.std())) / RATE
    # Each pulse is shared between two samples, or a high voice would be rough.
    starts = np.flatnonzero(np.diff(np.floor(cycles)) > 0)
    lateness = (np.ceil(cycles[starts]) - cycles[starts]) / np.diff(cycles)[starts]
    strengths = np.sqrt(RATE / pitches[starts]) * (1 - 0.8 * rasp * random.random(len(starts)))
    pulses = np.zeros(len(pitches))
    pulses[starts] += strengths * (1 - lateness)
    pulses[starts + 1] += strengths * lateness
    pulses[len(pulses) // 8] += not len(starts)  # one so short and low has a single click
    return pulses


def _through_mouth(source: F64x1, formants: F64x1) -> F64x1:
    spectrum = np.fft.rfft(source)
    hertz = np.fft.rfftfreq(len(source), 1 / RATE) + 1e-9
    shapes = np.geomspace(formants.min(), formants.max() + 1, _MOUTH_SHAPES)
    wave = np.zeros(len(source))
    for shape, own in zip(shapes, np.eye(_MOUTH_SHAPES), strict=True):
        response = sum(
            gain / (1 + 1j * _FORMANT_SHARPNESS * (hertz / (n * shape) - n * shape / hertz))
            for n, gain in _FORMANTS
        )
        softening = 1 / (1 + (hertz / (4 * shape)) ** 2)
        voiced = np.fft.irfft(spectrum * response * softening, len(source))
        wave += voiced * np.interp(formants, shapes, own)
    return wave
