"""What is saved of a column."""

from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import I64x2, U16x3
from voxelsea.world.grid.hermite import NO_HERMITE, HermiteData

NO_TICKS: I64x2 = np.zeros((0, 2), np.int64)


class SavedColumn(NamedTuple):
    states: U16x3
    updates: I64x2 = NO_TICKS  # rows of a cell and its due tick
    nearness: U16x3 | None = None  # this and the next are only for a smooth world
    hermite: HermiteData = NO_HERMITE
