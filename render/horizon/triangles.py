"""Culls the horizon: picks the triangles that are in view, and over no column that is drawn.

An index is four times a vertex's number, plus the corner of a tree's quad, or the kind of a point
far below the vertex, from which a skirt hangs. Skirts close the gaps between two rings. Those
between the horizon and the columns are walls, which also close the caves.
"""

from typing import NamedTuple

import numpy as np

from voxelsea.render.horizon.skyline import (
    EYE_SLACK,
    Skyline,
    add_occluder,
    empty_skyline,
    is_hidden,
)
from voxelsea.render.horizon.tile_contents import CELLS
from voxelsea.render.horizon.vertices import BOX_CORNERS, FLOODED, GRID, QUARTERS
from voxelsea.render.terrain.meshing.occlusion import OPEN_SLOT
from voxelsea.world.base.arrays import F64x2, I32x2, I64x1, I64x2, U32x1
from voxelsea.world.base.space import HEIGHT, SIDE, ColumnKey, Point
from voxelsea.world.gen.features.tree_shapes import REACH
from voxelsea.world.jit.kernels import helper, kernel

_ROW = CELLS + 1
_DEEP = 3  # blocks of water
_DIAGONAL = 1.42  # of a unit square
_NO_SKIRT, _SKIRT, _WALL = range(3)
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


class Triangles(NamedTuple):
    """The indices of the triangles to draw, for each shader."""

    trees: U32x1
    boxes: U32x1
    land: U32x1
    sea_bed: U32x1  # too deep for its blocks to show
    sea: U32x1


@helper
def _in_view(view: HorizonView, x: float, y: float, z: float, radius: float) -> bool:
    x, y, z = x - view.eye[0], y - view.eye[1], z - view.eye[2]
    seen = x * x + z * z < (view.distance + radius) ** 2
    for plane in range(len(view.planes)):
        along = view.planes[plane, 0] * x + view.planes[plane, 1] * y + view.planes[plane, 2] * z
        seen &= along > -radius - 2 * EYE_SLACK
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
def _add_face(indices: U32x1, count: int, a: int, b: int, c: int, d: int) -> int:
    return _add_quad(indices, count, 4 * a, 4 * b, 4 * c, 4 * d)


@helper
def _add_skirt(indices: U32x1, count: int, left: int, right: int, kind: int) -> int:
    if kind == _NO_SKIRT:
        return count
    return _add_quad(indices, count, 4 * left + kind, 4 * right + kind, 4 * right, 4 * left)


@helper
def _skirt_toward(view: HorizonView, x: int, z: int, at_gap: bool) -> int:
    """The kind of skirt that a cell needs on the side where this place is."""
    if _has_column(view, x, z):
        return _WALL
    return _SKIRT if at_gap else _NO_SKIRT


@helper
def _faces_away(view: HorizonView, vertices: I32x2, corner: int, east: int, south: int) -> bool:
    """Whether the eye is behind a triangle, given by a corner and the two in line with it."""
    x, y, z = vertices[corner, 0], vertices[corner, 1], vertices[corner, 2]
    along_x = (vertices[east, 1] - y) / (vertices[east, 0] - x)
    along_z = (vertices[south, 1] - y) / (vertices[south, 2] - z)
    rise = along_x * (view.eye[0] - x / QUARTERS) + along_z * (view.eye[2] - z / QUARTERS)
    slack = EYE_SLACK * (1 + abs(along_x) + abs(along_z))
    return bool(view.eye[1] + slack < y / QUARTERS + rise)


@helper
def _add_cell(
    view: HorizonView,
    land: U32x1,
    count: int,
    vertices: I32x2,
    first: int,
    x: int,
    z: int,
    step: int,
    at_gap: tuple[bool, bool],
) -> int:
    """Adds a cell's top and skirts, where they face the eye. `at_gap` is for x and for z."""
    a, b, c, d = first, first + _ROW, first + _ROW + 1, first + 1
    if not (_faces_away(view, vertices, b, c, a) and _faces_away(view, vertices, d, a, c)):
        count = _add_face(land, count, a, b, c, d)
    if view.eye[0] < x:
        count = _add_skirt(land, count, a, b, _skirt_toward(view, x - 1, z, at_gap[0]))
    if view.eye[0] > x + step:
        count = _add_skirt(land, count, c, d, _skirt_toward(view, x + step, z, at_gap[0]))
    if view.eye[2] < z:
        count = _add_skirt(land, count, d, a, _skirt_toward(view, x, z - 1, at_gap[1]))
    if view.eye[2] > z + step:
        count = _add_skirt(land, count, b, c, _skirt_toward(view, x, z + step, at_gap[1]))
    return count


@helper
def _add_box(
    view: HorizonView, skyline: Skyline, boxes: U32x1, count: int, vertices: I32x2, first: int
) -> int:
    low, high = vertices[first], vertices[first + BOX_CORNERS - 1]
    x, y, z = low[0] // QUARTERS, low[1] // QUARTERS, low[2] // QUARTERS
    size = (high[0] - low[0] + high[1] - low[1] + high[2] - low[2]) / QUARTERS
    if _has_column(view, x, z) or not _in_view(view, x, y, z, size):
        return count
    if is_hidden(skyline, x, z, _DIAGONAL * SIDE, high[1] / QUARTERS):  # it is within one column
        return count
    for side in range(6):
        axis = side >> 1
        eye = view.eye[axis]
        outside = eye - high[axis] / QUARTERS if side & 1 else low[axis] / QUARTERS - eye
        if outside > -EYE_SLACK:
            a, b, c, d = _BOX[side]
            count = _add_face(boxes, count, first + a, first + b, first + c, first + d)
    return count


@helper
def _add_tree(
    view: HorizonView, skyline: Skyline, trees: U32x1, count: int, vertices: I32x2, tree: int
) -> int:
    root = vertices[tree]
    x, y, z = root[0] // QUARTERS, root[1] // QUARTERS, root[2] // QUARTERS
    half_height = (root[7] >> 16) / QUARTERS / 2  # see render/horizon/vertices.py
    if _has_column(view, x, z) or not _in_view(view, x, y + half_height, z, half_height + REACH):
        return count
    if is_hidden(skyline, x, z, REACH, y + 2 * half_height + REACH / 2):
        return count
    return _add_quad(trees, count, 4 * tree, 4 * tree + 1, 4 * tree + 3, 4 * tree + 2)


@helper
def _is_flooded(vertices: I32x2, first: int, cells: int) -> bool:
    """Whether the sea covers any vertex of a square, which is so many cells wide."""
    flags = 0
    for k in range(cells + 1):
        for i in range(cells + 1):
            flags |= vertices[first + k * _ROW + i, 3]
    return flags & FLOODED != 0


@helper
def _has_gap(view: HorizonView, tiles: I64x2, tile: I64x1, vertices: I32x2, axis: int) -> bool:
    """Whether a tile's nearer edge across x (0) or z (1) fails to meet another tile's exactly."""
    side = tile[2] * CELLS
    across, along = (1, _ROW) if axis == 0 else (_ROW, 1)
    eye_is_before = view.eye[2 * axis] < tile[axis] + side / 2
    corner = tile[axis] - side if eye_is_before else tile[axis] + side
    own_edge, other_edge = (0, CELLS * across) if eye_is_before else (CELLS * across, 0)
    for other in tiles:
        if other[axis] == corner and other[1 - axis] == tile[1 - axis] and other[2] == tile[2]:
            differs = False
            for point in range(0, _ROW * along, along):
                own_height = vertices[tile[3] + own_edge + point, 1]
                differs |= own_height != vertices[other[3] + other_edge + point, 1]
            return differs
    return True


@helper
def _add_ground(
    view: HorizonView,
    skyline: Skyline,
    tile: I64x1,
    gaps: tuple[bool, bool],
    vertices: I32x2,
    found: Triangles,
    land: int,
    bed: int,
) -> tuple[int, int]:
    """Adds a tile's land and sea bed after so many indices of each, and returns the new counts."""
    west, north, step, first, _, _ = tile
    half = step * CELLS / 2
    for cell in range(CELLS * CELLS):
        # From the eye outward, so that what is hidden is not shaded.
        i = cell % CELLS if view.eye[0] < west + half else CELLS - 1 - cell % CELLS
        k = cell // CELLS if view.eye[2] < north + half else CELLS - 1 - cell // CELLS
        x = west + i * step
        z = north + k * step
        if _has_column(view, x + step // 2, z + step // 2):
            continue
        a = first + k * _ROW + i
        b, c, d = a + _ROW, a + _ROW + 1, a + 1
        ys = vertices[a, 1], vertices[b, 1], vertices[c, 1], vertices[d, 1]
        low = min(ys) / QUARTERS
        high = max(ys) / QUARTERS
        # From a cave one sees only the walls, far below their cells.
        nearer_x = x + (-1 if view.eye[0] < x else step)
        nearer_z = z + (-1 if view.eye[2] < z else step)
        beside_column = _has_column(view, nearer_x, z) or _has_column(view, x, nearer_z)
        if not beside_column:
            middle_x, middle_z = x + step / 2, z + step / 2
            if not _in_view(view, middle_x, low, middle_z, 2 * step + high - low):
                continue
            if is_hidden(skyline, middle_x, middle_z, _DIAGONAL * step / 2, high):
                continue
            add_occluder(skyline, middle_x, middle_z, step / 2, low)
        at_gap = gaps[0] and cell % CELLS == 0, gaps[1] and cell < CELLS
        if high < view.sea_level - _DEEP and _is_flooded(vertices, a, 1):
            bed = _add_cell(view, found.sea_bed, bed, vertices, a, x, z, step, at_gap)
        else:
            land = _add_cell(view, found.land, land, vertices, a, x, z, step, at_gap)
    return land, bed


@helper
def _add_sea(
    view: HorizonView, skyline: Skyline, tile: I64x1, vertices: I32x2, sea: U32x1, count: int
) -> int:
    """Adds a tile's sea. It is flat, so away from the columns one quad covers four cells."""
    west, north, step, first, _, _ = tile
    half = step * CELLS / 2
    apart = max(abs(west + half - view.eye[0]), abs(north + half - view.eye[2])) - half
    cells = 2 if apart > (len(view.slots) // 2 + 1) * SIDE else 1
    side = cells * step
    for k in range(0, CELLS, cells):
        for i in range(0, CELLS, cells):
            a = first + k * _ROW + i
            x = west + i * step + side // 2
            z = north + k * step + side // 2
            if _has_column(view, x, z) or not _is_flooded(vertices, a, cells):
                continue
            in_view = _in_view(view, x, view.sea_level, z, side)
            if in_view and not is_hidden(skyline, x, z, _DIAGONAL * side / 2, view.sea_level):
                b = a + cells * _ROW
                count = _add_face(sea, count, a, b, b + cells, a + cells)
    return count


@helper
def _add_tiles(
    view: HorizonView, skyline: Skyline, tiles: I64x2, vertices: I32x2, found: Triangles
) -> tuple[int, int, int, int, int]:
    trees = boxes = land = bed = sea = 0
    for number in range(len(tiles)):
        tile = tiles[number]
        west, north, step, first, first_tree, end = tile
        half = step * CELLS / 2
        if not _in_view(view, west + half, HEIGHT / 2, north + half, _DIAGONAL * half + HEIGHT / 2):
            continue
        gaps = _has_gap(view, tiles, tile, vertices, 0), _has_gap(view, tiles, tile, vertices, 1)
        land, bed = _add_ground(view, skyline, tile, gaps, vertices, found, land, bed)
        sea = _add_sea(view, skyline, tile, vertices, found.sea, sea)
        for tree in range(first_tree, end):  # they are in rows from north to south
            nearest_first = tree if view.eye[2] < north + half else first_tree + end - 1 - tree
            trees = _add_tree(view, skyline, found.trees, trees, vertices, nearest_first)
        for box in range(first + GRID, first_tree, BOX_CORNERS):
            boxes = _add_box(view, skyline, found.boxes, boxes, vertices, box)
    return trees, boxes, land, bed, sea


@kernel
def choose_triangles(view: HorizonView, tiles: I64x2, vertices: I32x2) -> Triangles:
    """Culls some tiles, each given as a `TileMesh`, the nearest first."""
    cells = CELLS * CELLS * len(tiles)
    found = Triangles(
        np.empty(6 * (tiles[:, 5] - tiles[:, 4]).sum(), np.uint32),
        np.empty(36 * (tiles[:, 4] - tiles[:, 3] - GRID).sum() // BOX_CORNERS, np.uint32),
        np.empty(18 * cells, np.uint32),  # a top and two skirts at most
        np.empty(18 * cells, np.uint32),
        np.empty(6 * cells, np.uint32),
    )
    trees, boxes, land, bed, sea = _add_tiles(view, empty_skyline(view.eye), tiles, vertices, found)
    return Triangles(
        found.trees[:trees],
        found.boxes[:boxes],
        found.land[:land],
        found.sea_bed[:bed],
        found.sea[:sea],
    )
