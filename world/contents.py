"""What is saved of a column."""

from typing import NamedTuple

import numpy as np

from world.arrays import I64x2, U16x3
from world.smooth.cuts import NO_CUTS, Cuts

NO_UPDATES: I64x2 = np.zeros((0, 2), np.int64)


class Contents(NamedTuple):
    states: U16x3
    updates: I64x2 = NO_UPDATES  # rows of a cell and its due tick
    nearness: U16x3 | None = None  # this and the next are only for a smooth world
    cuts: Cuts = NO_CUTS
