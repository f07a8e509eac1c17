"""Measures and lays out text in the pixel font. What that lacks comes from the system's fonts."""

import bisect
import functools
import itertools
import re

import numpy as np

from voxelsea.render.terrain.atlas import font_texture
from voxelsea.render.ui.system_fonts import font_for, system_text_width
from voxelsea.world.base.arrays import F32x2

LINE_HEIGHT = 12
_CELL_WIDTH = 8
_COLUMNS = 16
_FIRST = 32  # the code point of the first glyph
_MISSING = 127  # and of the one that stands for any missing letter
_SPACE_WIDTH = 3


@functools.cache
def _advances() -> list[int]:
    """Returns the width of each glyph with its spacing, or 0 for a cell with no letter."""
    ink = font_texture()[..., 3].reshape(-1, LINE_HEIGHT, _COLUMNS, _CELL_WIDTH).any(axis=1)
    widths = (ink * np.arange(1, _CELL_WIDTH + 1)).max(axis=2).ravel().tolist()
    return [_SPACE_WIDTH + 1, *(width + 1 if width else 0 for width in widths[1:])]


def _in_pixel_font(letter: str) -> bool:
    return 0 <= ord(letter) - _FIRST < len(_advances()) and _advances()[ord(letter) - _FIRST] > 0


def _glyph(letter: str) -> int:
    return (ord(letter) if _in_pixel_font(letter) else _MISSING) - _FIRST


@functools.lru_cache(maxsize=1024)
def runs(text: str) -> list[tuple[str, bool]]:
    """Splits text into stretches of one font, and says of each whether that is the pixel font."""
    fonts = [None if _in_pixel_font(letter) else font_for(letter) for letter in text]
    # Words of one script stay together, so that those read from the right keep their order.
    for gap in re.finditer(r"(?<=\S) (?=\S)", text):
        if fonts[gap.start() - 1] is fonts[gap.end()]:
            fonts[gap.start()] = fonts[gap.end()]
    groups = itertools.groupby(zip(text, fonts, strict=True), lambda pair: pair[1])
    return [("".join(letter for letter, _ in pairs), font is None) for font, pairs in groups]


@functools.lru_cache(maxsize=4096)
def text_width(text: str) -> int:
    width = 0
    for run, in_pixel_font in runs(text):
        if in_pixel_font:
            width += sum(_advances()[_glyph(letter)] for letter in run)
        else:
            width += system_text_width(run)
    return width


@functools.lru_cache(maxsize=256)
def shortened(text: str, width: float, ending: str = "...") -> str:
    """Returns the text, cut short with `ending` if it does not fit."""
    if text_width(text) <= width:
        return text
    fitting = bisect.bisect(range(len(text)), width, key=lambda n: text_width(text[:n] + ending))
    return text[: max(fitting - 1, 0)].rstrip() + ending


@functools.lru_cache(maxsize=64)
def wrapped(text: str, width: float) -> list[str]:
    """Splits text into lines that fit, breaking at spaces where it can."""
    lines = [""]
    for letter in text:
        if letter == "\n":
            lines.append("")
            continue
        if text_width(lines[-1] + letter) > width:
            head, space, tail = lines[-1].rpartition(" ")
            lines[-1:] = [head, tail] if space else [tail, ""]
        lines[-1] += letter
    return lines


def glyph_boxes(text: str) -> tuple[F32x2, F32x2]:
    """Returns each letter's left, top, right and bottom: on the screen, and in the texture."""
    glyphs = np.array([_glyph(letter) for letter in text], np.int64)
    advances = np.array(_advances())[glyphs]
    cell = np.array([0, 0, _CELL_WIDTH, LINE_HEIGHT])
    screen = np.outer(np.cumsum(advances) - advances, [1, 0, 1, 0]) + cell
    place = np.column_stack((glyphs % _COLUMNS * _CELL_WIDTH, glyphs // _COLUMNS * LINE_HEIGHT))
    size = (_COLUMNS * _CELL_WIDTH, len(_advances()) // _COLUMNS * LINE_HEIGHT)
    texture = (np.tile(place, 2) + cell) / np.tile(size, 2)
    return screen.astype(np.float32), texture.astype(np.float32)
