"""Arrays that say yes or no of each cell."""

import numpy as np
from numpy.typing import NDArray


def dilated(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """A mask, and the cells that share a face with it."""
    result = mask.copy()
    for axis in range(mask.ndim):
        before, after = mask.swapaxes(0, axis), result.swapaxes(0, axis)
        after[1:] |= before[:-1]
        after[:-1] |= before[1:]
    return result
