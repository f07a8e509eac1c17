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
_SPREADS = (0.176, 0.19, 0.365, 0.286)  # each one's standard deviation
SPREAD = 0.35  # that of a whole noise, whatever its kind and octaves
_VALUE = 3  # what an octave adds to, if not to x, y or z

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
Octaves = Annotated[NDArray[np.void], _OCTAVE, 1]  # one noise: those that warp it, then its own
SILENCE: Octaves = np.zeros(0, _OCTAVE)


def compile_noise(noise: Noise, name: str, seed: int) -> Octaves:
    axes, octaves = (0, 1, 2) if len(noise.scale) == 3 else (0, 2), []
    if warp := noise.warp:
        push = Noise((warp.scale,) * len(axes), octaves=warp.octaves)
        for axis in axes:
            octaves += _stack(push, seed_for(seed, name, "warp", axis), axis, warp.by)
    return np.array(octaves + _stack(noise, seed_for(seed, name), _VALUE, 1), _OCTAVE)


def volume_named(name: str, recipe: Recipe, seed: int) -> Octaves:
    """One of a recipe's 3D noises. No name gives 0 everywhere."""
    volumes = {key: noise for key, noise in recipe.noise.items() if len(noise.scale) == 3}
    if name and name not in volumes:
        raise unknown("3D noise", name, volumes)
    return compile_noise(volumes[name], name, seed) if name else SILENCE


def steepness(noise: Octaves) -> float:
    """About how much it changes in a block, near its zeros."""
    own = noise[noise["adds_to"] == _VALUE]
    slopes = 0.7 * own["weight"] * own["frequency"].max(axis=1, initial=0)
    return math.sqrt(math.fsum(slopes * slopes))


def _stack(noise: Noise, seed: int, adds_to: int, strength: float) -> list[tuple[object, ...]]:
    basis = (_SIMPLEX2 if noise.kind == "simplex" else _PERLIN2) + len(noise.scale) - 2
    gains = [math.prod([noise.gain] * octave) for octave in range(noise.octaves)]
    widening = SPREAD / _SPREADS[basis]
    total = math.fsum(gains) if noise.ridged else math.sqrt(math.fsum(g * g for g in gains))
    stack: list[tuple[object, ...]] = []
    for octave, gain in enumerate(gains):
        own = seed_for(seed, octave)
        frequency = [(1 << octave) / noise.scale[axis] for axis in (0, 1, -1)]
        offset = [(own >> shift & 0xFFFF) / 256 for shift in (0, 16, 32)]
        weight, fold = (1, 2 * widening) if noise.ridged else (widening, 0)
        permutation = _init(own)[0] if basis == _SIMPLEX2 else 0
        weight *= strength * gain / total
        stack.append((basis, adds_to, own >> 31, frequency, offset, weight, fold, permutation))
    return stack


@helper
def _place(octave: Octave, points: F64x2, axis: int, point: int) -> float:
    place: float = points[axis, point] * octave["frequency"][axis] + octave["offset"][axis]
    return place


@helper
def _sample_basis(octave: Octave, points: F64x2, values: F64x1) -> None:
    """A loop for each basis, because only a loop without branches is vectorised."""
    basis, seed = octave["basis"], octave["seed"]
    if basis == _PERLIN2:
        for p in range(len(values)):
            values[p] = perlin2(seed, _place(octave, points, 0, p), _place(octave, points, 2, p))
    elif basis == _PERLIN3:
        for p in range(len(values)):
            x, z = _place(octave, points, 0, p), _place(octave, points, 2, p)
            values[p] = perlin3(seed, x, _place(octave, points, 1, p), z)
    elif basis == _SIMPLEX3:
        for p in range(len(values)):
            x, z = _place(octave, points, 0, p), _place(octave, points, 2, p)
            values[p] = simplex3(seed, x, _place(octave, points, 1, p), z)
    else:
        # OpenSimplex's public array functions hold the GIL; this private one does not.
        for p in range(len(values)):
            x, z = _place(octave, points, 0, p), _place(octave, points, 2, p)
            values[p] = _noise2(x, z, octave["permutation"])


@routine
def sample_noise(noise: Octaves, points: F64x2) -> F64x1:
    """From -1 to 1, at points given as [axis, point]."""
    count = points.shape[1]
    warped, raw, values = points.copy(), np.empty(count), np.zeros(count)
    for octave in noise:
        own, weight, fold = octave["adds_to"] == _VALUE, octave["weight"], octave["fold"]
        _sample_basis(octave, warped if own else points, raw)
        total = values if own else warped[octave["adds_to"]]
        for p in range(count):
            total[p] += weight * (1 - fold * abs(raw[p]) if fold else raw[p])
    for p in range(count):
        values[p] = max(-1.0, min(values[p], 1.0))
    return values
