"""Culls the horizon: picks the triangles that are in view, and over no column that is drawn.

An index is twice a vertex's number. One more stands for a point far below it, to hang a skirt
from. Skirts close the gaps between two rings, and between the horizon and the columns.
"""

from typing import NamedTuple

import numpy as np

from voxelsea.render.horizon.vertices import CELLS, GRID, QUARTERS, TREE_CORNERS
from voxelsea.render.terrain.meshing.occlusion import OPEN_SLOT
from voxelsea.world.base.arrays import F64x2, I32x1, I32x2, I64x2, U32x1
from voxelsea.world.base.space import HEIGHT, ColumnKey, Point
from voxelsea.world.jit.kernels import helper, kernel

_ROW = CELLS + 1
_TREE_RADIUS = 16.0
_EYE_SLACK = 4.0  # the real eye may be this far off
_TRUNK_DISTANCE = 260.0  # further off, a trunk is thinner than two pixels
# The corners of a box's sides, anticlockwise from outside.
_BOX = np.array(
    [(0, 4, 6, 2), (5, 1, 3, 7), (0, 1, 5, 4), (6, 7, 3, 2), (1, 0, 2, 3), (4, 5, 7, 6)]
)


class HorizonView(NamedTuple):
    """What the horizon is culled against: the frustum, and the columns that are drawn."""

    eye: Point
    column: ColumnKey  # the eye's
    planes: F64x2  # the frustum's, with normals of length 1
    slots: I32x2  # of the columns that are drawn, in a square around the eye's
    distance: float
    sea_level: int


@helper
def _in_view(view: HorizonView, x: float, y: float, z: float, radius: float) -> bool:
    x, y, z = x - view.eye[0], y - view.eye[1], z - view.eye[2]
    seen = x * x + z * z < (view.distance + radius) ** 2
    for plane in range(len(view.planes)):
        along = view.planes[plane, 0] * x + view.planes[plane, 1] * y + view.planes[plane, 2] * z
        seen &= along > -radius - _EYE_SLACK
    return seen


@helper
def _has_column(view: HorizonView, x: int, z: int) -> bool:
    middle = len(view.slots) // 2
    i = (x >> 4) - view.column[0] + middle
    k = (z >> 4) - view.column[1] + middle
    return min(i, k) >= 0 and max(i, k) < len(view.slots) and view.slots[k, i] != OPEN_SLOT


@helper
def _add_quad(indices: U32x1, count: int, a: int, b: int, c: int, d: int) -> int:
    indices[count], indices[count + 1], indices[count + 2] = a, b, c
    indices[count + 3], indices[count + 4], indices[count + 5] = c, d, a
    return count + 6


@helper
def _add_skirt(indices: U32x1, count: int, left: int, right: int) -> int:
    return _add_quad(indices, count, 2 * left + 1, 2 * right + 1, 2 * right, 2 * left)


@helper
def _add_cell(
    view: HorizonView,
    land: U32x1,
    count: int,
    first: int,
    x: int,
    z: int,
    step: int,
    i: int,
    k: int,
) -> int:
    """Adds a cell's top, and those of its skirts that face the eye."""
    a, b, c, d = first, first + _ROW, first + _ROW + 1, first + 1
    count = _add_quad(land, count, 2 * a, 2 * b, 2 * c, 2 * d)
    if view.eye[0] < x and (i == 0 or _has_column(view, x - 1, z)):
        count = _add_skirt(land, count, a, b)
    if view.eye[0] > x + step and (i == CELLS - 1 or _has_column(view, x + step, z)):
        count = _add_skirt(land, count, c, d)
    if view.eye[2] < z and (k == 0 or _has_column(view, x, z - 1)):
        count = _add_skirt(land, count, d, a)
    if view.eye[2] > z + step and (k == CELLS - 1 or _has_column(view, x, z + step)):
        count = _add_skirt(land, count, b, c)
    return count


@helper
def _add_box(
    view: HorizonView, land: U32x1, count: int, vertices: I32x2, first: int, sides: int
) -> int:
    for side in range(6):
        axis = side >> 1
        corners = _BOX[side]
        # A canopy tapers, so its narrow top decides which of its sides show.
        innermost = first + (2 + 5 * (side & 1) if axis != 1 else 2 * (side & 1))
        if (
            sides >> side & 1
            and (view.eye[axis] * QUARTERS > vertices[innermost, axis]) == side & 1
        ):
            a, b = first + corners[0], first + corners[1]
            c, d = first + corners[2], first + corners[3]
            count = _add_quad(land, count, 2 * a, 2 * b, 2 * c, 2 * d)
    return count


@helper
def _add_tree(view: HorizonView, land: U32x1, count: int, vertices: I32x2, first: int) -> int:
    root: I32x1 = vertices[first + 8]
    x = root[0] // QUARTERS
    y = vertices[first, 1] / QUARTERS
    z = root[2] // QUARTERS
    if _has_column(view, x, z) or not _in_view(view, x, y, z, _TREE_RADIUS):
        return count
    count = _add_box(view, land, count, vertices, first, 0b111111)
    near = (x - view.eye[0]) ** 2 + (z - view.eye[2]) ** 2 < _TRUNK_DISTANCE**2
    return _add_box(view, land, count, vertices, first + 8, 0b110011 * near)


@helper
def _add_tiles(
    view: HorizonView, tiles: I64x2, vertices: I32x2, land: U32x1, sea: U32x1
) -> tuple[int, int]:
    count = sea_count = 0
    for tile in tiles:
        west = tile[0]
        north = tile[1]
        step = tile[2]
        first = tile[3]
        size = tile[4]
        half = step * CELLS / 2
        if not _in_view(view, west + half, HEIGHT / 2, north + half, 1.42 * half + HEIGHT / 2):
            continue
        for tree in range(first + GRID, first + size, TREE_CORNERS):
            count = _add_tree(view, land, count, vertices, tree)
        for cell in range(CELLS * CELLS):
            # From the eye outward, so that what is hidden is not shaded.
            i = cell % CELLS if view.eye[0] < west + half else CELLS - 1 - cell % CELLS
            k = cell // CELLS if view.eye[2] < north + half else CELLS - 1 - cell // CELLS
            x = west + i * step
            z = north + k * step
            a = first + k * _ROW + i
            if _has_column(view, x + step // 2, z + step // 2):
                continue
            ys = (
                vertices[a, 1],
                vertices[a + 1, 1],
                vertices[a + _ROW, 1],
                vertices[a + _ROW + 1, 1],
            )
            low = min(ys) / QUARTERS
            high = max(ys) / QUARTERS
            # From a cave one sees only the skirts, far below their cells.
            nearer_x = x + (-1 if view.eye[0] < x else step)
            nearer_z = z + (-1 if view.eye[2] < z else step)
            beside_column = _has_column(view, nearer_x, z) or _has_column(view, x, nearer_z)
            if beside_column or _in_view(
                view, x + step / 2, low, z + step / 2, 2 * step + high - low
            ):
                count = _add_cell(view, land, count, a, x, z, step, i, k)
            if low < view.sea_level and _in_view(
                view, x + step / 2, view.sea_level, z + step / 2, step
            ):
                sea_count = _add_quad(
                    sea, sea_count, 2 * a, 2 * (a + _ROW), 2 * (a + _ROW + 1), 2 * (a + 1)
                )
    return count, sea_count


@kernel
def choose_triangles(view: HorizonView, tiles: I64x2, vertices: I32x2) -> tuple[U32x1, U32x1]:
    """Returns the indices of the land and of the sea. `tiles` is `shown`, the nearest first."""
    # A cell has a top and two skirts at most, and a tree fewer than four indices to a corner.
    land = np.empty(18 * CELLS * CELLS * len(tiles) + 4 * tiles[:, 4].sum(), np.uint32)
    sea = np.empty(6 * CELLS * CELLS * len(tiles), np.uint32)
    count, sea_count = _add_tiles(view, tiles, vertices, land, sea)
    return land[:count], sea[:sea_count]
