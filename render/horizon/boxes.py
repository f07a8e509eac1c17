"""Approximates the blocks that were built in a column with a few boxes."""

import numpy as np

from voxelsea.world.base.arrays import I64x2, U16x3
from voxelsea.world.base.space import SIDE
from voxelsea.world.content.block_types import AIR
from voxelsea.world.jit.kernels import helper, kernel

MOST_BOXES = 48  # for one column
NO_BOXES: I64x2 = np.zeros((0, 7), np.int64)


def boxes_around(built: U16x3) -> I64x2:
    """Returns rows of the lowest x, y and z, one past the highest, and the state.

    They are exact if `MOST_BOXES` are enough. Otherwise, cells are joined in cubes until they are.
    """
    counts = np.bincount(built.ravel())
    counts[AIR] = 0
    states = np.argsort(counts, kind="stable")  # air first, and the commonest last
    exact = ranks = np.argsort(states).astype(np.uint16)[built]
    while len(boxes := merged_boxes(ranks)) > MOST_BOXES:
        ranks = _halved(ranks)
    scale = SIDE // ranks.shape[1]
    boxes[:, :6] *= scale
    boxes[:, 6] = states[boxes[:, 6]]
    if scale > 1:
        for box in boxes:  # each shrinks to the cells in it, so that a thin wall stays thin
            west, bottom, north, east, top, south, _ = box
            y, z, x = np.nonzero(exact[bottom:top, north:south, west:east])
            box[:3] = west + x.min(), bottom + y.min(), north + z.min()
            box[3:6] = west + x.max() + 1, bottom + y.max() + 1, north + z.max() + 1
    return boxes


def _halved(values: U16x3) -> U16x3:
    """Keeps the greatest of each 2 x 2 x 2."""
    values = np.maximum(values[::2], values[1::2])
    values = np.maximum(values[:, ::2], values[:, 1::2])
    halved: U16x3 = np.maximum(values[:, :, ::2], values[:, :, 1::2])
    return halved


def merged_boxes(values: U16x3) -> I64x2:
    """Covers all that is not 0 with boxes of one value each. It stops at one over `MOST_BOXES`."""
    return _merged_boxes(values.copy())


@helper
def _is_all(values: U16x3, value: int, x: int, y: int, z: int, east: int, south: int) -> bool:
    """Whether a rectangle at one height holds only this value."""
    same = True
    for k in range(z, south):
        for i in range(x, east):
            same &= values[y, k, i] == value
    return same


@kernel
def _merged_boxes(left: U16x3) -> I64x2:
    """Greedy meshing in 3D: each box grows along x, then z, then y, and is erased."""
    boxes = np.empty((MOST_BOXES + 1, 7), np.int64)
    count = 0
    height, depth, width = left.shape
    for y, z, x in np.ndindex(left.shape):
        value = int(left[y, z, x])
        if value == 0 or count == len(boxes):
            continue
        east, top, south = x + 1, y + 1, z + 1
        while east < width and left[y, z, east] == value:
            east += 1
        while south < depth and _is_all(left, value, x, y, south, east, south + 1):
            south += 1
        while top < height and _is_all(left, value, x, top, z, east, south):
            top += 1
        left[y:top, z:south, x:east] = 0
        for column, number in enumerate((x, y, z, east, top, south, np.int64(value))):
            boxes[count, column] = number
        count += 1
    return boxes[:count]
