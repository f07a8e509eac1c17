"""Colours are written as they show. Light adds up in their squares."""

import numpy as np

from world.arrays import F64x1


def shown(text: str) -> F64x1:
    """From `#rrggbb`."""
    return np.array([byte / 255 for byte in bytes.fromhex(text[1:])])
