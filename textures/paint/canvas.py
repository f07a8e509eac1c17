"""Turns pixel art into pixels.

In art, `0`-`9` are the shades of a ramp, `a`-`j` those of an accent ramp, and `.` is clear.
Everything that looks past an edge wraps round, so what is painted here tiles.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from .palette import Ramp

Shades = NDArray[np.int64]
Pixels = NDArray[np.uint8]

SIZE = 16
CLEAR = -1
ACCENT = 10


def art(text: str) -> Shades:
    return np.array([[CLEAR if c == "." else int(c, 20) for c in row] for row in text.split()])


def colour(shades: Shades, ramp: Ramp, accent: Ramp = ()) -> Pixels:
    table = {CLEAR: (0, 0, 0, 0)} | dict(enumerate(ramp)) | dict(enumerate(accent, ACCENT))
    return np.array([[table[shade] for shade in row] for row in shades], np.uint8)


def draw(text: str, ramp: Ramp, accent: Ramp = ()) -> Pixels:
    return colour(art(text), ramp, accent)


def over(below: Pixels, above: Pixels) -> Pixels:
    return np.where(above[..., 3:] > 0, above, below)


def stamp(stamps: Iterable[tuple[str, int, int]], ground: int = CLEAR) -> Shades:
    """Print each (art, x, y) in turn on a plain tile."""
    tile = np.full((SIZE, SIZE), ground)
    for text, x, y in stamps:
        for (row, column), shade in np.ndenumerate(art(text)):
            if shade != CLEAR:
                tile[(y + row) % SIZE, (x + column) % SIZE] = shade
    return tile


def bevel(shades: Shades, gap: int = 0) -> Shades:
    """Light each island of shades from the top left, and fill between them with `gap`."""
    clear = shades == CLEAR
    lit = np.roll(clear, 1, 0) | np.roll(clear, 1, 1)
    shaded = np.roll(clear, -1, 0) | np.roll(clear, -1, 1)
    return np.where(clear, gap, shades + lit - shaded)


def sprite(text: str, ramp: Ramp, accent: Ramp = ()) -> Pixels:
    """Centre some art on the tile, and outline each part in its darkest shade."""
    height, width = art(text).shape
    shades = stamp([(text, (SIZE - width) // 2, (SIZE - height) // 2)])
    beside = np.max([np.roll(shades, step, axis) for step in (-1, 1) for axis in (0, 1)], axis=0)
    outline = np.where(beside == CLEAR, CLEAR, ACCENT * (beside >= ACCENT))
    return colour(np.where(shades == CLEAR, outline, shades), ramp, accent)
