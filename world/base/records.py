"""Fast joining and deleting for record arrays, which numpy would copy field by field."""

import numpy as np
from numpy.typing import NDArray

Records = NDArray[np.void]


def joined(first: Records, second: Records) -> Records:
    """Concatenates two arrays of the same kind of record."""
    return np.concatenate((_raw(first), _raw(second))).view(first.dtype)


def without(records: Records, which: NDArray[np.intp] | NDArray[np.bool_]) -> Records:
    """Returns a copy that lacks the records at some indices, or under a mask."""
    return np.delete(_raw(records), which).view(records.dtype)


def _raw(records: Records) -> Records:
    """A view of each record as plain bytes."""
    return records.view(f"V{records.itemsize}")
