"""Arrays of records, joined and thinned as plain bytes: numpy would copy them field by field."""

import numpy as np
from numpy.typing import NDArray

Records = NDArray[np.void]


def joined(first: Records, second: Records) -> Records:
    return np.concatenate((_raw(first), _raw(second))).view(first.dtype)


def without(records: Records, which: NDArray[np.intp] | NDArray[np.bool_]) -> Records:
    return np.delete(_raw(records), which).view(records.dtype)


def _raw(records: Records) -> Records:
    return records.view(f"V{records.itemsize}")
