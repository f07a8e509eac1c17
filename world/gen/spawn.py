"""Finds where a new player starts."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from world.blocks import AIR
from world.gen.generator import Generator
from world.space import HEIGHT, SIDE, ColumnKey, Point

_RINGS = 40


def find_spawn(generator: Generator) -> Point:
    """Dry, level ground under the open sky, near the origin. Failing that, the origin's top."""
    fallback = None
    for key in _outward():
        states = generator.column(key).states
        tops = HEIGHT - 1 - (states[::-1] != AIR).argmax(axis=0)
        ground = np.take_along_axis(states, tops[None], axis=0)[0]
        good = generator.blocks.tables.opaque[ground] & (tops < HEIGHT - 2)
        around = sliding_window_view(np.pad(tops, 2, mode="edge"), (5, 5))
        good &= np.ptp(around, axis=(2, 3)) <= 1
        z, x = divmod(int(good.argmax()), SIDE)
        feet = (key[0] * SIDE + x + 0.5, tops[z, x].item() + 1.0, key[1] * SIDE + z + 0.5)
        if good.any():
            return feet
        fallback = fallback or feet
    assert fallback
    return fallback


def _outward() -> Iterator[ColumnKey]:
    """Sixteen columns on each of a series of ever wider squares."""
    yield 0, 0
    for ring in range(1, _RINGS):
        half_radius = ring + math.isqrt(ring**3) // 2
        for z in range(-2, 3):
            for x in range(-2, 3):
                if max(abs(x), abs(z)) == 2:
                    yield x * half_radius, z * half_radius
