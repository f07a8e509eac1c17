"""Turns pixel art, written as rows of characters, into RGBA pixels.

A *ramp* is a list of colours from dark to light. In art, `0`-`9` are the shades of a ramp, `a`-`j`
those of a second, accent ramp, and `.` is clear. Everything that looks past an edge wraps round, so
what is painted here tiles.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from .palette import Ramp

Shades = NDArray[np.int64]
Pixels = NDArray[np.uint8]

SIZE = 16
CLEAR = -1
ACCENT = 10  # the first shade of the accent ramp


def art(text: str) -> Shades:
    """Parses rows of art, separated by white space, into shade numbers."""
    return np.array([[CLEAR if c == "." else int(c, 20) for c in row] for row in text.split()])


def colour(shades: Shades, ramp: Ramp, accent: Ramp = ()) -> Pixels:
    """Looks up each shade in its ramp."""
    table = {CLEAR: (0, 0, 0, 0)} | dict(enumerate(ramp)) | dict(enumerate(accent, ACCENT))
    return np.array([[table[shade] for shade in row] for row in shades], np.uint8)


def draw(text: str, ramp: Ramp, accent: Ramp = ()) -> Pixels:
    """Parses art and colours it."""
    return colour(art(text), ramp, accent)


def over(below: Pixels, above: Pixels) -> Pixels:
    """Lays one image on another, which shows wherever the upper one is clear."""
    return np.where(above[..., 3:] > 0, above, below)


def stamp(stamps: Iterable[tuple[str, int, int]], background: int = CLEAR) -> Shades:
    """Prints each (art, x, y) in turn on a tile of the `background` shade."""
    tile = np.full((SIZE, SIZE), background)
    for text, x, y in stamps:
        for (row, column), shade in np.ndenumerate(art(text)):
            if shade != CLEAR:
                tile[(y + row) % SIZE, (x + column) % SIZE] = shade
    return tile


def mirrored_quarter(text: str) -> Shades:
    """Makes a tile from the art of its upper left quarter."""
    half = np.hstack((art(text), art(text)[:, ::-1]))
    return np.vstack((half, half[::-1]))


def bevel(shades: Shades, gap: int = 0) -> Shades:
    """Lights each island of shades from the top left, and fills between them with `gap`."""
    clear = shades == CLEAR
    lit = np.roll(clear, 1, 0) | np.roll(clear, 1, 1)
    shaded = np.roll(clear, -1, 0) | np.roll(clear, -1, 1)
    return np.where(clear, gap, shades + lit - shaded)


def sprite(text: str, ramp: Ramp, accent: Ramp = ()) -> Pixels:
    """Centres some art on the tile, and outlines each part in its ramp's darkest shade."""
    height, width = art(text).shape
    shades = stamp([(text, (SIZE - width) // 2, (SIZE - height) // 2)])
    beside = np.max([np.roll(shades, step, axis) for step in (-1, 1) for axis in (0, 1)], axis=0)
    darkest = np.where(beside >= ACCENT, ACCENT, 0)
    outline = np.where(beside == CLEAR, CLEAR, darkest)
    return colour(np.where(shades == CLEAR, outline, shades), ramp, accent)
