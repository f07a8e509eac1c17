"""Hermite data: where a brush's surface crosses the edges between samples, and its normal there.

An edge runs from a cell's sample to the next one east, up or south. Its number is `address << 2 |
axis`; within a column, the address leaves out the row.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

HERMITE_EDGE = np.dtype([("edge", "<i8"), ("share", "<f4"), ("normal", "<f4", 3)])
# Sorted by edge. `share` is the fraction of the way along it; `normal` points out of the ground.
HermiteData = Annotated[NDArray[np.void], HERMITE_EDGE, 1]
NO_HERMITE: HermiteData = np.zeros(0, HERMITE_EDGE)
ROW_SHIFT = 18  # the bit of an edge's number at which its column's row starts
