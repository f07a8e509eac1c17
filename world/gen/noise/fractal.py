"""Fractal, ridged and warped noise, seeded by name.

Only + - * /, floor and sqrt are used. They are exactly rounded, so every machine agrees.
"""

import math
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from opensimplex.internals import _init, _noise2

from voxelsea.world.base.arrays import F64x1, F64x2
from voxelsea.world.base.errors import unknown
from voxelsea.world.base.rng import seed_for
from voxelsea.world.gen.noise.gradients import perlin2, perlin3, simplex3
from voxelsea.world.gen.recipe import Noise, Recipe
from voxelsea.world.jit.kernels import helper, routine

_PERLIN2, _PERLIN3, _SIMPLEX2, _SIMPLEX3 = range(4)
_SPREADS = (0.176, 0.19, 0.365, 0.286)  # the standard deviation of each basis
SPREAD = 0.35  # the standard deviation of a whole noise, whatever its kind and octaves
_VALUE = 3  # `adds_to` for an octave of the noise itself; a warp's octaves add to axis 0, 1 or 2

_OCTAVE = np.dtype(
    [
        ("basis", np.int64),
        ("adds_to", np.int64),
        ("seed", np.int64),
        ("frequency", np.float64, 3),
        ("offset", np.float64, 3),  # keeps the lattices of different octaves from lining up
        ("weight", np.float64),
        ("fold", np.float64),  # not 0 for a ridged octave
        ("permutation", np.uint8, 256),
    ]
)
Octave = Annotated[np.void, _OCTAVE]
Octaves = Annotated[NDArray[np.void], _OCTAVE, 1]  # a compiled noise: its warp's, then its own
NO_NOISE: Octaves = np.zeros(0, _OCTAVE)


def compile_noise(noise: Noise, name: str, seed: int) -> Octaves:
    """Turns a noise's settings into the records that `sample_noise` reads."""
    axes = (0, 1, 2) if len(noise.scale) == 3 else (0, 2)
    rows = []
    if warp := noise.warp:
        warp_noise = Noise((warp.scale,) * len(axes), octaves=warp.octaves)
        for axis in axes:
            rows += _octave_rows(warp_noise, seed_for(seed, name, "warp", axis), axis, warp.by)
    rows += _octave_rows(noise, seed_for(seed, name), _VALUE, 1)
    return np.array(rows, _OCTAVE)


def noise_3d(name: str, recipe: Recipe, seed: int) -> Octaves:
    """Compiles one of a recipe's 3D noises. The empty name gives 0 everywhere."""
    if not name:
        return NO_NOISE
    noises = {key: noise for key, noise in recipe.noise.items() if len(noise.scale) == 3}
    if name not in noises:
        raise unknown("3D noise", name, noises)
    return compile_noise(noises[name], name, seed)


def steepness(noise: Octaves) -> float:
    """About how much a noise changes over one block, near its zeros."""
    own = noise[noise["adds_to"] == _VALUE]
    slopes = 0.7 * own["weight"] * own["frequency"].max(axis=1, initial=0)
    return math.sqrt(math.fsum(slopes * slopes))


def _octave_rows(
    noise: Noise, seed: int, adds_to: int, strength: float
) -> list[tuple[object, ...]]:
    """Returns a row of _OCTAVE for each octave, weighted so that their sum has the usual spread."""
    if noise.kind == "simplex":
        basis = _SIMPLEX2 if len(noise.scale) == 2 else _SIMPLEX3
    else:
        basis = _PERLIN2 if len(noise.scale) == 2 else _PERLIN3
    gains = [math.prod([noise.gain] * octave) for octave in range(noise.octaves)]
    to_spread = SPREAD / _SPREADS[basis]
    if noise.ridged:
        total = math.fsum(gains)
        amplitude = 1.0
        fold = 2 * to_spread
    else:
        total = math.sqrt(math.fsum(gain * gain for gain in gains))
        amplitude = to_spread
        fold = 0.0
    rows: list[tuple[object, ...]] = []
    for octave, gain in enumerate(gains):
        bits = seed_for(seed, octave)
        frequency = [(1 << octave) / noise.scale[axis] for axis in (0, 1, -1)]
        offset = [(bits >> shift & 0xFFFF) / 256 for shift in (0, 16, 32)]
        weight = amplitude * (strength * gain / total)
        permutation = _init(bits)[0] if basis == _SIMPLEX2 else 0
        rows.append((basis, adds_to, bits >> 31, frequency, offset, weight, fold, permutation))
    return rows


@helper
def _coordinate(octave: Octave, points: F64x2, axis: int, point: int) -> float:
    """One coordinate of a point, in the octave's own lattice."""
    coordinate: float = points[axis, point] * octave["frequency"][axis] + octave["offset"][axis]
    return coordinate


@helper
def _sample_basis(octave: Octave, points: F64x2, values: F64x1) -> None:
    """Fills `values` with one octave's unweighted noise.

    Each basis has its own loop, because only a loop without branches is vectorised.
    """
    basis = octave["basis"]
    seed = octave["seed"]
    if basis == _PERLIN2:
        for p in range(len(values)):
            x, z = _coordinate(octave, points, 0, p), _coordinate(octave, points, 2, p)
            values[p] = perlin2(seed, x, z)
    elif basis == _PERLIN3:
        for p in range(len(values)):
            x, z = _coordinate(octave, points, 0, p), _coordinate(octave, points, 2, p)
            values[p] = perlin3(seed, x, _coordinate(octave, points, 1, p), z)
    elif basis == _SIMPLEX3:
        for p in range(len(values)):
            x, z = _coordinate(octave, points, 0, p), _coordinate(octave, points, 2, p)
            values[p] = simplex3(seed, x, _coordinate(octave, points, 1, p), z)
    else:
        # OpenSimplex's public array functions hold the GIL; this private one does not.
        for p in range(len(values)):
            x, z = _coordinate(octave, points, 0, p), _coordinate(octave, points, 2, p)
            values[p] = _noise2(x, z, octave["permutation"])


@routine
def sample_noise(noise: Octaves, points: F64x2) -> F64x1:
    """A noise's values, from -1 to 1, at points given as [axis, point]."""
    count = points.shape[1]
    warped = points.copy()
    raw = np.empty(count)
    values = np.zeros(count)
    for octave in noise:
        is_warp = octave["adds_to"] != _VALUE
        weight = octave["weight"]
        fold = octave["fold"]
        _sample_basis(octave, points if is_warp else warped, raw)
        total = warped[octave["adds_to"]] if is_warp else values
        for p in range(count):
            total[p] += weight * (1 - fold * abs(raw[p]) if fold else raw[p])
    for p in range(count):
        values[p] = max(-1.0, min(values[p], 1.0))
    return values
