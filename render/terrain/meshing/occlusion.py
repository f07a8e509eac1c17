"""Occlusion culling: finds the sections that the eye can see, through their regions' portals.

Each region keeps the rectangle of the screen in which it can show. That narrows at every portal, so
a cave is culled after a bend or two. A line of sight only ever leads away from the eye's section,
so one sweep outward settles them all.
"""

import math
from typing import NamedTuple

import numpy as np

from voxelsea.render.terrain.meshing.portals import REGIONS
from voxelsea.world.base.arrays import F32x3, F64x2, I32x2, U8x1, U8x3, U8x5
from voxelsea.world.base.space import SECTIONS, SIDE, Point
from voxelsea.world.jit.kernels import helper, kernel

ENTERED = 0x3F  # the view passes into a section, so all of its faces may show
OPEN_SLOT = 0  # stands for every column that is not drawn, and is all open air
_Rect = tuple[float, float, float, float]  # left, bottom, right and top, from -1 to 1
_SCREEN = (-1.0, -1.0, 1.0, 1.0)
_EMPTY = (1.0, 1.0, -1.0, -1.0)
_WHOLE_SIDE = (0.0, 0.0, float(SIDE), float(SIDE))
_TOO_NEAR = 1e-3
_ROUNDING = 1e-3


class VisibleSections(NamedTuple):
    """The sections that survive occlusion culling."""

    slots: I32x2  # [z, x], with the eye's column in the middle
    sides: U8x3  # [z, x, section]: ENTERED, or a bit for each side whose outer faces may show


@helper
def _intersection(a: _Rect, b: _Rect) -> _Rect:
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


@helper
def _union(a: _Rect, b: _Rect) -> _Rect:
    return min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])


@helper
def _has_area(rect: _Rect) -> bool:
    return rect[0] < rect[2] and rect[1] < rect[3]


@helper
def _portal_rect(portal: U8x1) -> _Rect:
    return float(portal[0]), float(portal[1]), float(portal[2]), float(portal[3])


@helper
def _project(matrix: F64x2, corner: Point, axis: int, portal: _Rect) -> _Rect:
    """Returns a portal's bounds on the screen. `corner` is its side's, relative to the eye."""
    rect = _EMPTY
    behind = 0
    first = (axis + 1) % 3
    second = (axis + 2) % 3
    for u in (corner[first] + portal[0], corner[first] + portal[2]):
        for v in (corner[second] + portal[1], corner[second] + portal[3]):
            x = matrix[0, axis] * corner[axis] + matrix[0, first] * u + matrix[0, second] * v
            y = matrix[1, axis] * corner[axis] + matrix[1, first] * u + matrix[1, second] * v
            w = matrix[3, axis] * corner[axis] + matrix[3, first] * u + matrix[3, second] * v
            behind += w < _TOO_NEAR
            x, y = x / w, y / w
            rect = _union(rect, (x - _ROUNDING, y - _ROUNDING, x + _ROUNDING, y + _ROUNDING))
    return _SCREEN if behind else rect


@helper
def in_frustum(planes: F64x2, corner: Point, margin: float) -> bool:
    """Returns whether a section, given by its lowest corner, is within `margin` of the frustum."""
    x = corner[0] + SIDE / 2
    y = corner[1] + SIDE / 2
    z = corner[2] + SIDE / 2
    for plane in range(len(planes)):
        a = planes[plane, 0]
        b = planes[plane, 1]
        c = planes[plane, 2]
        d = planes[plane, 3]
        if a * x + b * y + c * z + d < -(SIDE / 2 + margin) * (abs(a) + abs(b) + abs(c)):
            return False
    return True


@helper
def _column_in_frustum(planes: F64x2, west: float, bottom: float, north: float) -> bool:
    inside = True
    for plane in range(len(planes)):
        a, b, c = planes[plane, 0], planes[plane, 1], planes[plane, 2]
        x = west + SIDE * (a > 0)
        y = bottom + SECTIONS * SIDE * (b > 0)
        z = north + SIDE * (c > 0)
        inside &= a * x + b * y + c * z >= 0
    return inside


@helper
def _get_rect(rects: F32x3, index: int, region: int) -> _Rect:
    edges = rects[index, region]
    return float(edges[0]), float(edges[1]), float(edges[2]), float(edges[3])


@helper
def _set_rect(rects: F32x3, index: int, region: int, rect: _Rect) -> None:
    for edge in range(4):
        rects[index, region, edge] = rect[edge]


@helper
def _propagate(
    rects: F32x3,
    indices: tuple[int, int],
    portals: tuple[U8x3, U8x3],
    side: int,
    corner: Point,
    matrix: F64x2,
) -> int:
    """Carries the view from one section into the next, whose `side` is toward it.

    Returns the sides of the second that may show.
    """
    sides = 0
    for region in range(REGIONS):
        view = _get_rect(rects, indices[0], region)
        exit_portal = _portal_rect(portals[0][region, side ^ 1])
        if not (_has_area(view) and _has_area(exit_portal)):
            continue
        if view != _SCREEN or exit_portal != _WHOLE_SIDE:  # in the open it is not worth narrowing
            view = _intersection(view, _project(matrix, corner, side >> 1, exit_portal))
        for other in range(REGIONS if _has_area(view) else 0):
            sides |= 1 << side
            portal = _intersection(exit_portal, _portal_rect(portals[1][other, side]))
            narrowed = view
            if _has_area(portal) and portal != exit_portal:
                narrowed = _intersection(view, _project(matrix, corner, side >> 1, portal))
            if _has_area(portal) and _has_area(narrowed):
                sides = ENTERED
                before = _get_rect(rects, indices[1], other)
                _set_rect(rects, indices[1], other, _union(before, narrowed))
    return sides


@helper
def _has_one_region(portals: U8x3) -> bool:
    others = 0
    for side in range(6):
        others |= portals[1, side, 2]
    return others == 0


@helper
def _outward(step: int, middle: int) -> int:
    """Returns the index at this step of a walk: the middle, then all below it, then all above."""
    return middle - step if step <= middle else step


@helper
def _sweep(
    slots: I32x2, portals: U8x5, matrix: F64x2, planes: F64x2, eye: Point, sides: U8x3, rects: F32x3
) -> None:
    across = len(slots)
    middle = len(slots) // 2
    level = max(0, min(math.floor(eye[1] / SIDE), SECTIONS - 1))
    outside = not 0 <= eye[1] < SECTIONS * SIDE
    for column in range(across * across):
        z = _outward(column // across, middle)
        x = _outward(column % across, middle)
        west = (x - middle) * SIDE - eye[0]
        north = (z - middle) * SIDE - eye[2]
        for step in range(SECTIONS if _column_in_frustum(planes, west, -eye[1], north) else 0):
            y = _outward(step, level)
            corner = (west, y * SIDE - eye[1], north)
            index = (z * across + x) * SECTIONS + y
            first = y == level and (outside or x == z == middle)
            if not in_frustum(planes, corner, 0.0):
                continue
            for region in range(REGIONS):
                _set_rect(rects, index, region, _SCREEN if first else _EMPTY)
            sides[z, x, y] = ENTERED * first
            for axis, offset in enumerate((x - middle, y - level, z - middle)):
                back = (offset < 0) - (offset > 0)
                i = x + back * (axis == 0)
                j = y + back * (axis == 1)
                k = z + back * (axis == 2)
                if back and sides[k, i, j] == ENTERED:
                    far = SIDE * (back > 0)
                    wall = west + far * (i - x), corner[1] + far * (j - y), north + far * (k - z)
                    indices = (k * across + i) * SECTIONS + j, index
                    both = portals[slots[k, i], j], portals[slots[z, x], y]
                    side = 2 * axis + (back > 0)
                    sides[z, x, y] |= _propagate(rects, indices, both, side, wall, matrix)
                    if _get_rect(rects, index, 0) == _SCREEN and _has_one_region(both[1]):
                        break


@kernel
def find_visible_sections(
    slots: I32x2, portals: U8x5, matrix: F64x2, planes: F64x2, eye: Point
) -> VisibleSections:
    """Sweeps outward from the eye, which is given relative to the corner of the middle column."""
    sides = np.zeros((len(slots), len(slots), SECTIONS), np.uint8)
    rects = np.empty((sides.size, REGIONS, 4), np.float32)
    _sweep(slots, portals, matrix, planes, eye, sides, rects)
    return VisibleSections(slots, sides)
