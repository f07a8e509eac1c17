"""Masks of the cells in an ellipsoid or a cylinder that fills a box, as arrays of [y, z, x]."""

import numpy as np

from voxelsea.world.base.arrays import Bool3

Shape = tuple[int, int, int]


def ellipsoid(shape: Shape) -> Bool3:
    y, z, x = np.ix_(*map(_squared_offsets, shape))
    inside: Bool3 = x + z <= 1 - y
    return inside


def cylinder(shape: Shape) -> Bool3:
    """An upright cylinder."""
    z, x = np.ix_(*map(_squared_offsets, shape[1:]))
    return np.broadcast_to(x + z <= 1, shape)


def interior(solid: Bool3) -> Bool3:
    """The cells of a solid whose six neighbours are all in it too."""
    padded = np.pad(solid, 1)
    inner = solid.copy()
    for axis in range(3):
        for shift in (-1, 1):
            inner &= np.roll(padded, shift, axis)[1:-1, 1:-1, 1:-1]
    return inner


def _squared_offsets(length: int) -> np.ndarray:
    """The squared distance of each cell from the middle, where the ends of the box are at 1."""
    return ((2 * np.arange(length) + 1 - length) / length) ** 2
