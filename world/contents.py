"""What is saved of a column."""

from typing import NamedTuple

import numpy as np

from world.arrays import I64x2, U16x3

NO_UPDATES: I64x2 = np.zeros((0, 2), np.int64)


class Contents(NamedTuple):
    states: U16x3
    updates: I64x2 = NO_UPDATES  # rows of a cell and its due tick
