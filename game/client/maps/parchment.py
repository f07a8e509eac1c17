"""The picture on a treasure map: coasts and depths, in ink on parchment."""

import math

import numpy as np

from voxelsea.world.base.arrays import U8x3
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.search.survey import Spot, Surveyor

_PAPER = np.array((236, 216, 166))
_SHALLOWS = np.array((176, 200, 178))
_DEEPS = np.array((104, 146, 158))
_INK = np.array((92, 64, 38))
_DEPTH_STEP, _DEPTH_STEPS = 12, 4
_CONTOUR = 24  # the height between two lines on land


def parchment_picture(generator: Generator, centre: Spot, spacing: float, pixels: int) -> U8x3:
    """Draws a square `pixels` across, with `spacing` blocks to a pixel."""
    surveyor = Surveyor(generator.recipe, generator.seed)
    magnified = max(round(1 / spacing), 1)
    points = pixels // magnified + 1
    survey = surveyor.survey(centre, math.ceil(spacing), points, [generator.height])
    heights = survey.fields[generator.height].repeat(magnified, 0).repeat(magnified, 1)
    first = magnified // 2  # so that the middle of the centre's block is that of the picture
    heights = heights[first : first + pixels + 1, first : first + pixels + 1]
    above_sea = heights - (generator.sea_level - 1)
    bands = np.floor(np.where(above_sea < 0, -1, above_sea / _CONTOUR))
    own, east, south = bands[:-1, :-1], bands[:-1, 1:], bands[1:, :-1]
    is_line = (own != east) | (own != south)
    is_coast = is_line & (np.min([own, east, south], axis=0) < 0)

    steps = np.minimum(-above_sea[:-1, :-1] // _DEPTH_STEP, _DEPTH_STEPS)[..., None]
    sea = _SHALLOWS + (_DEEPS - _SHALLOWS) * steps / _DEPTH_STEPS
    colours = np.where(own[..., None] < 0, sea, _PAPER)
    colours[is_line] = 0.75 * _PAPER + 0.25 * _INK
    colours[is_coast] = _INK

    rng = np.random.default_rng(0)
    along = np.minimum(np.arange(pixels), np.arange(pixels)[::-1])
    from_edge = np.minimum(along, along[:, None]) + rng.random((pixels, pixels)) * 1.6
    stain = np.clip(1 - from_edge / 9, 0, 1)[..., None] * 0.55
    grain = 1 - 0.04 * rng.random((pixels, pixels, 1))
    colours = (colours + (_INK - colours) * stain) * grain
    return np.dstack((colours, 255 * (from_edge > 1))).astype(np.uint8)
