"""Colours are written as they show. Light adds up in their squares."""

import numpy as np

from voxelsea.world.base.arrays import F64x1

# For a block that stands in no biome.
ICON_TINTS = {
    "": (1, 1, 1),
    "grass": (0.55, 0.8, 0.33),
    "foliage": (0.42, 0.7, 0.25),
    "water": (0.25, 0.6, 0.95),
}


def shown(text: str) -> F64x1:
    """From `#rrggbb`."""
    return np.array([byte / 255 for byte in bytes.fromhex(text[1:])])
