"""Reads models that a recipe draws as rows of letters."""

from collections.abc import Sequence

import numpy as np

from voxelsea.world.base.arrays import U16x3
from voxelsea.world.base.errors import GameError, quoted

MAX_SIDE = 256
BLANK = "."  # the letter that leaves a cell as it is


def read_drawing(model: Sequence[str], letters: Sequence[str]) -> U16x3:
    """The index into `letters` of each cell of a model, as [y, z, x].

    Each level is rows from north to south, with white space between. BLANK, which must be among
    the letters, fills up a short row or level.
    """
    levels = [level.split() for level in model]
    length = max(len(rows) for rows in levels)
    width = max((len(row) for rows in levels for row in rows), default=0)
    if max(length, width) > MAX_SIDE:
        raise GameError(f"the model is more than {MAX_SIDE} blocks across")
    padded = ("".join(row.ljust(width, BLANK) for row in rows) for rows in levels)
    text = "".join(level.ljust(length * width, BLANK) for level in padded)
    if unknown_letters := sorted(set(text).difference(letters)):
        raise GameError(f"the model's letter {quoted(unknown_letters[0])} is not in the legend")
    codes = np.frombuffer(text.encode("utf-32-le"), "<u4")
    known = np.array([ord(letter) for letter in letters])
    order = np.argsort(known)
    indices: U16x3 = order[np.searchsorted(known, codes, sorter=order)].astype(np.uint16)
    return indices.reshape(len(levels), length, width)
