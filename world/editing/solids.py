"""Masks of the cells of shapes, such as an ellipsoid that fills a box, as arrays of [y, z, x]."""

import numpy as np
from numpy.typing import NDArray

from voxelsea.world.base.arrays import Bool3
from voxelsea.world.base.space import HEIGHT, Cell

Shape = tuple[int, int, int]


def ellipsoid(shape: Shape) -> Bool3:
    y, z, x = np.ix_(*map(_squared_offsets, shape))
    inside: Bool3 = x + z <= 1 - y
    return inside


def cylinder(shape: Shape) -> Bool3:
    """An upright cylinder."""
    z, x = np.ix_(*map(_squared_offsets, shape[1:]))
    return np.broadcast_to(x + z <= 1, shape)


def cone(shape: Shape) -> Bool3:
    """One that stands on its base."""
    radii = 1 - np.arange(shape[0]) / shape[0]
    y, z, x = np.ix_(radii**2, *map(_squared_offsets, shape[1:]))
    inside: Bool3 = x + z <= y
    return inside


def pyramid(height: int) -> Bool3:
    """Each layer is one cell narrower on every side, and the last is a single cell."""
    offsets = np.abs(np.arange(1 - height, height))
    y, z, x = np.ix_(np.arange(height), offsets, offsets)
    inside: Bool3 = np.maximum(x, z) < height - y
    return inside


def line(start: Cell, end: Cell, radius: int) -> Bool3:
    """The cells within a radius of a line, in the box around its ends grown by that radius."""
    low = np.minimum(start, end)
    spans = np.abs(np.subtract(end, start))
    across = 2 * radius + 1
    ball = ellipsoid((across, across, across))
    cells = np.zeros(spans[[1, 2, 0]] + across, np.bool_)
    points = np.linspace(start - low, end - low, spans.max() + 1)
    for x, y, z in np.floor(points + 0.5).astype(int).tolist():
        cells[y : y + across, z : z + across, x : x + across] |= ball
    return cells


def interior(solid: Bool3, axes: tuple[int, ...] = (0, 1, 2)) -> Bool3:
    """The cells of a solid whose neighbours along some axes are all in it too."""
    padded = np.pad(solid, 1)
    inner = solid.copy()
    for axis in axes:
        for shift in (-1, 1):
            inner &= np.roll(padded, shift, axis)[1:-1, 1:-1, 1:-1]
    return inner


def shell(solid: Bool3) -> Bool3:
    """The outermost cells of a solid."""
    return solid & ~interior(solid)


def walls(solid: Bool3) -> Bool3:
    """Like `shell`, with no floor or roof."""
    return solid & ~interior(solid, axes=(1, 2))


def faces(shape: tuple[int, ...]) -> Bool3:
    """The outermost cells of a box."""
    return shell(np.ones(shape, np.bool_))


def depths_in(solid: Bool3) -> NDArray[np.int16]:
    """How far each cell is below the highest of a solid at its x and z. Just above that is -1.

    Where the solid has no cell, all are far above it.
    """
    tops = np.where(solid.any(axis=0), len(solid) - 1 - solid[::-1].argmax(axis=0), -HEIGHT)
    levels = np.arange(len(solid), dtype=np.int16)[:, None, None]
    depths: NDArray[np.int16] = tops.astype(np.int16) - levels
    return depths


def _squared_offsets(length: int) -> np.ndarray:
    """The squared distance of each cell from the middle, where the ends of the box are at 1."""
    return ((2 * np.arange(length) + 1 - length) / length) ** 2
