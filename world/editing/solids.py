"""The cells of shapes that fit a box, as arrays of [y, z, x]."""

import numpy as np

from voxelsea.world.base.arrays import Bool3

Shape = tuple[int, int, int]


def ellipsoid(shape: Shape) -> Bool3:
    y, z, x = np.ix_(*map(_squares, shape))
    inside: Bool3 = x + z <= 1 - y
    return inside


def cylinder(shape: Shape) -> Bool3:
    """Upright."""
    z, x = np.ix_(*map(_squares, shape[1:]))
    return np.broadcast_to(x + z <= 1, shape)


def interior(solid: Bool3) -> Bool3:
    """The cells that have more of it on all six sides."""
    around, inner = np.pad(solid, 1), solid.copy()
    for axis in range(3):
        for shift in (-1, 1):
            inner &= np.roll(around, shift, axis)[1:-1, 1:-1, 1:-1]
    return inner


def _squares(length: int) -> np.ndarray:
    """Of each cell's distance from the middle, where the ends of the box are at 1."""
    return ((2 * np.arange(length) + 1 - length) / length) ** 2
