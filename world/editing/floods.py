"""The flood fill by which commands find a pool, a hole or the outside of a shape."""

import numpy as np

from voxelsea.world.base.arrays import Bool3
from voxelsea.world.base.space import NORMALS
from voxelsea.world.jit.kernels import kernel


def flood(is_open: Bool3, starts: Bool3) -> Bool3:
    """The open cells that can be reached, face to face, from the open ones among `starts`."""
    return _flood(np.array(is_open, order="C"), np.array(starts, order="C"))


@kernel
def _flood(is_open: Bool3, starts: Bool3) -> Bool3:
    height, length, width = is_open.shape
    reached = is_open & starts
    pending = np.empty(is_open.size, np.int32)  # no cell is added twice
    firsts = np.flatnonzero(reached)
    count = len(firsts)
    for index in range(count):
        pending[index] = firsts[index]
    while count:
        count -= 1
        row, x = divmod(pending[count], width)
        y, z = divmod(row, length)
        for side in range(len(NORMALS)):
            i, j, k = x + NORMALS[side, 0], y + NORMALS[side, 1], z + NORMALS[side, 2]
            is_inside = 0 <= i < width and 0 <= j < height and 0 <= k < length
            if is_inside and is_open[j, k, i] and not reached[j, k, i]:
                reached[j, k, i] = True
                pending[count] = (j * length + k) * width + i
                count += 1
    return reached
