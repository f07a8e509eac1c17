"""Text as a picture, for drawing it somewhere other than on the canvas."""

import numpy as np

from voxelsea.render.terrain.atlas import font_texture
from voxelsea.render.ui.font import LINE_HEIGHT, glyph_boxes, runs, text_width
from voxelsea.render.ui.system_fonts import MAGNIFIED, rendered
from voxelsea.world.base.arrays import U8x2


def text_coverage(text: str) -> U8x2:
    """Returns how much ink each pixel of a line has, with `MAGNIFIED` to one of the font."""
    parts = [np.zeros((LINE_HEIGHT * MAGNIFIED, 0), np.uint8)]
    for run, in_pixel_font in runs(text):
        ink = _pixel_font_coverage(run) if in_pixel_font else rendered(run)[..., 3]
        parts.append(ink[:, : text_width(run) * MAGNIFIED])
    return np.hstack(parts)


def _pixel_font_coverage(run: str) -> U8x2:
    font = font_texture()[..., 3]
    on_screen, in_texture = glyph_boxes(run)
    cells = np.rint(in_texture * np.tile(font.shape[::-1], 2)).astype(int)
    ink = np.zeros((LINE_HEIGHT, int(on_screen[-1, 2]) + 1), np.uint8)
    for x, (left, top, right, bottom) in zip(on_screen[:, 0].astype(int), cells, strict=True):
        ink[:, x : x + right - left] |= font[top:bottom, left:right]
    return ink.repeat(MAGNIFIED, axis=0).repeat(MAGNIFIED, axis=1)
