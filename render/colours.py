"""Colours are written as they show. Light adds up in their squares."""

import numpy as np

from world.arrays import F64x1


def shown(text: str) -> F64x1:
    """From `#rrggbb`."""
    return np.array(list(bytes.fromhex(text[1:]))) / 255
