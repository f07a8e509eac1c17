"""Where exactly a brush's surface crossed the edges between samples, and which way it faced.

An edge runs from a cell's sample to the next one east, up or south. Its number is
`address << 2 | axis`, and within a column the address is only that of the cell.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

HERMITE_EDGE = np.dtype([("edge", "<i8"), ("share", "<f4"), ("normal", "<f4", 3)])
# In order of edge. `share` is of the way along it, and `normal` points out of the ground.
HermiteData = Annotated[NDArray[np.void], HERMITE_EDGE, 1]
NO_HERMITE: HermiteData = np.zeros(0, HERMITE_EDGE)
ROW_SHIFT = 18  # of an edge's number
