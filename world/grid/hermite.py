"""Hermite data: where a brush's surface crosses the edges between samples, and its normal there.

An edge runs from a cell's sample to the next one east, up or south. Its number is `address << 2 |
axis`; within a column, the address leaves out the row.
"""

import bisect
import operator
from collections.abc import Mapping
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

HERMITE_EDGE = np.dtype([("edge", "<i8"), ("share", "<f4"), ("normal", "<f4", 3)])
# Sorted by edge. `share` is the fraction of the way along it; `normal` points out of the ground.
HermiteData = Annotated[NDArray[np.void], HERMITE_EDGE, 1]
NO_HERMITE: HermiteData = np.zeros(0, HERMITE_EDGE)
ROW_SHIFT = 18  # the bit of an edge's number at which its column's row starts


def span_of_row(hermite: HermiteData, row: int) -> slice:
    """Where one column's edges are, among some that are numbered by address."""
    edge = operator.itemgetter("edge")  # numpy's own search would first copy that field
    first = bisect.bisect_left(hermite, row << ROW_SHIFT, key=edge)
    return slice(first, bisect.bisect_left(hermite, row + 1 << ROW_SHIFT, first, key=edge))


def with_rows(hermite: HermiteData, columns: Mapping[int, HermiteData]) -> HermiteData:
    """Edges that are numbered by address, with some columns' own in place of their rows' edges."""
    parts = []
    kept_from = 0
    for row in sorted(columns):
        span = span_of_row(hermite, row)
        added = columns[row].copy()
        added["edge"] |= row << ROW_SHIFT
        parts += [hermite[kept_from : span.start], added]
        kept_from = span.stop
    parts.append(hermite[kept_from:])
    # As bytes, since numpy joins records one field at a time.
    return np.concatenate([part.view(np.uint8) for part in parts]).view(HERMITE_EDGE)
