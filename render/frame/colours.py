"""Colours, as they appear on the screen. Squaring one gives linear light."""

import numpy as np

from voxelsea.world.base.arrays import F64x1

# For a block that stands in no biome.
ICON_TINTS = {
    "": (1, 1, 1),
    "grass": (0.55, 0.8, 0.33),
    "foliage": (0.42, 0.7, 0.25),
    "water": (0.25, 0.6, 0.95),
}


def parse_colour(text: str) -> F64x1:
    """Returns red, green and blue from 0 to 1, given `#rrggbb`."""
    return np.array([byte / 255 for byte in bytes.fromhex(text[1:])])
