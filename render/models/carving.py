"""Carves a rounded shape out of the texels of a box."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voxelsea.world.base.arrays import Bool3, F64x1, F64x4, I64x1
from voxelsea.world.content.model_textures import Size
from voxelsea.world.content.models import Carving

_SQUARENESS = 2.5  # of a cross-section, which is a superellipse: 2 would be an ellipse
_SMOOTHING = 2  # how far around a cell its slope is judged


def carved(size: Size, carving: Carving) -> Bool3:
    """Which texels are left, by x, y and z."""
    along = "xyz".index(carving.along)
    middles = np.indices(size) + 0.5
    shares = middles[along] / size[along]
    distances = np.zeros(size)
    for axis in {0, 1, 2} - {along}:
        low_cuts, high_cuts = carving.cuts[axis]
        low, high = _depths(low_cuts, shares), size[axis] - _depths(high_cuts, shares)
        radii = np.maximum((high - low) / 2, 1e-6)
        distances += np.abs((middles[axis] - (low + high) / 2) / radii) ** _SQUARENESS
    return distances <= 1


def _depths(cuts: Sequence[float], shares: F64x1) -> F64x1:
    cuts = cuts or (0.0,)
    depths: F64x1 = np.interp(shares, np.linspace(0, 1, len(cuts)), cuts)
    return depths


def bare_cells(cells: Bool3, way: I64x1) -> Bool3:
    """Those that have no neighbour in the direction of an axis."""
    x, y, z = (1 + way).tolist()
    width, height, depth = cells.shape
    padded = np.zeros((width + 2, height + 2, depth + 2), bool)
    padded[1:-1, 1:-1, 1:-1] = cells
    return cells & ~padded[x : x + width, y : y + height, z : z + depth]


def slopes(cells: Bool3) -> F64x4:
    """For each cell, the way out of the smooth shape that they suggest: a unit vector, or zero."""
    windows = sliding_window_view(np.pad(cells, _SMOOTHING), (2 * _SMOOTHING + 1,) * 3)
    offsets = np.indices(windows.shape[3:]) - _SMOOTHING
    inward = np.einsum("xyzijk,aijk->xyza", windows, offsets)
    outward: F64x4 = -inward / np.maximum(np.linalg.norm(inward, axis=3, keepdims=True), 1)
    return outward
