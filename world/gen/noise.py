"""Fractal noise, seeded by name. Only + - * / and floor are used, so every machine agrees."""

import hashlib
import math
from typing import NamedTuple

import numpy as np
from opensimplex.internals import _init, _noise2

from world.arrays import Bool1, F64x1, F64x2, I64x1, I64x2
from world.gen.recipe import Noise
from world.jit import helper, routine

_MASK = 0xFFFFFFFF


class Octaves(NamedTuple):
    """The octaves of several noises. Those of noise `n` are `first[n]` up to `first[n + 1]`."""

    first: I64x1
    frequency: F64x2  # [octave, axis]
    offset: F64x2  # [octave, axis]: keeps the lattices of different octaves from lining up
    amplitude: F64x1  # a noise's amplitudes sum to 1
    ridged: Bool1
    seed: I64x1
    permutation: I64x2


def seed_for(*names: object) -> int:
    """63 bits that depend only on the names, so adding a noise leaves the others as they were."""
    return int.from_bytes(hashlib.sha256(" ".join(map(str, names)).encode()).digest()[:8]) >> 1


def compile_noises(noises: dict[str, Noise], world_seed: int) -> Octaves:
    frequency, amplitude, ridged, seeds = [], [], [], []
    for name, noise in noises.items():
        scale = (noise.scale[0], noise.scale[1], noise.scale[-1])
        weights = [math.prod([noise.gain] * octave) for octave in range(noise.octaves)]
        for octave, weight in enumerate(weights):
            frequency.append([(1 << octave) / size for size in scale])
            amplitude.append(weight / math.fsum(weights))
            ridged.append(noise.ridged)
            seeds.append(seed_for(world_seed, name, octave))
    offset = [[(seed >> shift & 0xFFFF) / 256 for shift in (0, 16, 32)] for seed in seeds]
    return Octaves(
        first=np.cumsum([0, *(noise.octaves for noise in noises.values())], dtype=np.int64),
        frequency=np.array(frequency, np.float64).reshape(-1, 3),
        offset=np.array(offset, np.float64).reshape(-1, 3),
        amplitude=np.array(amplitude, np.float64),
        ridged=np.array(ridged, np.bool_),
        seed=np.array([seed >> 31 for seed in seeds], np.int64),
        permutation=np.array([_init(seed)[0] for seed in seeds], np.int64).reshape(-1, 256),
    )


@helper
def _weighted(octaves: Octaves, octave: int, value: float) -> float:
    amplitude: float = octaves.amplitude[octave]
    return amplitude * (1 - 2 * abs(value) if octaves.ridged[octave] else value)


@routine
def flat_noise(octaves: Octaves, noise: int, x: float, z: float) -> float:
    """OpenSimplex, from -1 to 1. Its public array functions hold the GIL; this one does not."""
    total = 0.0
    for octave in range(octaves.first[noise], octaves.first[noise + 1]):
        u = x * octaves.frequency[octave, 0] + octaves.offset[octave, 0]
        v = z * octaves.frequency[octave, 2] + octaves.offset[octave, 2]
        total += _weighted(octaves, octave, _noise2(u, v, octaves.permutation[octave]))
    return total


@helper
def lerp(a: float, b: float, share: float) -> float:
    return a + (b - a) * share


@helper
def _fade(t: float) -> float:
    return t * t * t * (t * (t * 6 - 15) + 10)


@helper
def _slope(seed: int, i: int, j: int, k: int, x: float, y: float, z: float) -> float:
    """The hashed gradient of lattice point (i, j, k), followed to (x, y, z)."""
    bits = (seed ^ i * 0x1B873593 ^ j * 0x2C1B3C6D ^ k * 0x297A2D39) & _MASK
    bits = (bits ^ bits >> 15) * 0x735A2D97 & _MASK
    along_x, along_y = (bits >> 26) - 31.5, (bits >> 20 & 63) - 31.5
    return (along_x * (x - i) + along_y * (y - j) + ((bits >> 14 & 63) - 31.5) * (z - k)) / 31.5


@helper
def _perlin_sheet(seed: int, j: int, x: float, y: float, z: float) -> float:
    i, k = math.floor(x), math.floor(z)
    across = _fade(x - i)
    near = lerp(_slope(seed, i, j, k, x, y, z), _slope(seed, i + 1, j, k, x, y, z), across)
    far = lerp(_slope(seed, i, j, k + 1, x, y, z), _slope(seed, i + 1, j, k + 1, x, y, z), across)
    return lerp(near, far, _fade(z - k))


@helper
def perlin(seed: int, x: float, y: float, z: float) -> float:
    j = math.floor(y)
    below, above = _perlin_sheet(seed, j, x, y, z), _perlin_sheet(seed, j + 1, x, y, z)
    return max(-1.0, min(lerp(below, above, _fade(y - j)), 1.0))


@routine
def volume_noise(octaves: Octaves, noise: int, x: float, y: float, z: float) -> float:
    """Perlin noise, from -1 to 1."""
    total = 0.0
    for octave in range(octaves.first[noise], octaves.first[noise + 1]):
        u = x * octaves.frequency[octave, 0] + octaves.offset[octave, 0]
        v = y * octaves.frequency[octave, 1] + octaves.offset[octave, 1]
        w = z * octaves.frequency[octave, 2] + octaves.offset[octave, 2]
        total += _weighted(octaves, octave, perlin(octaves.seed[octave], u, v, w))
    return total
