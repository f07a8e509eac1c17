"""Measures and lays out text in the pixel font."""

import functools

import numpy as np

from render.atlas import read_texture
from world.arrays import F32x2

LINE_HEIGHT = 12
_CELL_WIDTH, _COLUMNS, _FIRST, _MISSING = 8, 16, 32, 127
_SPACE_WIDTH = 3


@functools.cache
def _advances() -> list[int]:
    ink = read_texture("font")[..., 3].reshape(-1, LINE_HEIGHT, _COLUMNS, _CELL_WIDTH).any(axis=1)
    widths = (ink * np.arange(1, _CELL_WIDTH + 1)).max(axis=2).ravel()
    return [int(width) + 1 if width else _SPACE_WIDTH + 1 for width in widths]


def _glyph(letter: str) -> int:
    return (ord(letter) if _FIRST <= ord(letter) < _MISSING else _MISSING) - _FIRST


@functools.lru_cache(maxsize=1024)
def text_width(text: str) -> int:
    return sum(_advances()[_glyph(letter)] for letter in text)


@functools.lru_cache(maxsize=64)
def wrapped(text: str, width: float) -> list[str]:
    """Breaks at spaces where it can."""
    lines = [""]
    for letter in text:
        if text_width(lines[-1] + letter) > width:
            head, space, tail = lines[-1].rpartition(" ")
            lines[-1:] = [head, tail] if space else [tail, ""]
        lines[-1] += letter
    return lines


def glyph_boxes(text: str) -> tuple[F32x2, F32x2]:
    """Left, top, right and bottom of each letter: on the screen, and in the font's texture."""
    glyphs = np.array([_glyph(letter) for letter in text], np.int64)
    advances = np.array(_advances())[glyphs]
    cell = np.array([0, 0, _CELL_WIDTH, LINE_HEIGHT])
    screen = np.outer(np.cumsum(advances) - advances, [1, 0, 1, 0]) + cell
    place = np.column_stack((glyphs % _COLUMNS * _CELL_WIDTH, glyphs // _COLUMNS * LINE_HEIGHT))
    size = (_COLUMNS * _CELL_WIDTH, len(_advances()) // _COLUMNS * LINE_HEIGHT)
    texture = (np.tile(place, 2) + cell) / np.tile(size, 2)
    return screen.astype(np.float32), texture.astype(np.float32)
