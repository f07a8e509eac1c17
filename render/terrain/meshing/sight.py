"""Finds the sections that the eye can see into, by following its view through their rooms.

Each room keeps the part of the screen in which it can show. That narrows at every door, so a cave
is lost from sight after a bend or two. A line of sight only ever leads away from the eye's
section, so one sweep outward settles them all.
"""

import math
from typing import NamedTuple

import numpy as np

from voxelsea.render.terrain.meshing.portals import ROOMS
from voxelsea.world.base.arrays import F32x3, F64x2, I32x2, U8x1, U8x3, U8x5
from voxelsea.world.base.space import SECTIONS, SIDE, Point
from voxelsea.world.jit.kernels import helper, kernel

ENTERED = 0x3F  # in `Sight.sides`; otherwise, a bit for each side whose outer faces may show
OPEN_SLOT = 0  # stands for every column that is not drawn, and is all open air
_Window = tuple[float, float, float, float]  # left, bottom, right and top, from -1 to 1
_SCREEN, _NOTHING = (-1.0, -1.0, 1.0, 1.0), (1.0, 1.0, -1.0, -1.0)
_WHOLE_SIDE = (0.0, 0.0, float(SIDE), float(SIDE))
_TOO_NEAR, _ROUNDING = 1e-3, 1e-3


class Sight(NamedTuple):
    slots: I32x2  # [z, x], with the eye's column in the middle
    sides: U8x3  # [z, x, section]


@helper
def _common(a: _Window, b: _Window) -> _Window:
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


@helper
def _either(a: _Window, b: _Window) -> _Window:
    return min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])


@helper
def _is_open(window: _Window) -> bool:
    return window[0] < window[2] and window[1] < window[3]


@helper
def _bounds(door: U8x1) -> _Window:
    return float(door[0]), float(door[1]), float(door[2]), float(door[3])


@helper
def _on_screen(matrix: F64x2, corner: Point, axis: int, door: _Window) -> _Window:
    """`corner` is that of the door's side, relative to the eye."""
    window, behind, first, second = _NOTHING, 0, (axis + 1) % 3, (axis + 2) % 3
    for u in (corner[first] + door[0], corner[first] + door[2]):
        for v in (corner[second] + door[1], corner[second] + door[3]):
            x = matrix[0, axis] * corner[axis] + matrix[0, first] * u + matrix[0, second] * v
            y = matrix[1, axis] * corner[axis] + matrix[1, first] * u + matrix[1, second] * v
            w = matrix[3, axis] * corner[axis] + matrix[3, first] * u + matrix[3, second] * v
            behind += w < _TOO_NEAR
            x, y = x / w, y / w
            window = _either(window, (x - _ROUNDING, y - _ROUNDING, x + _ROUNDING, y + _ROUNDING))
    return _SCREEN if behind else window


@helper
def in_frustum(planes: F64x2, corner: Point, margin: float) -> bool:
    """Of a section, by its lowest corner."""
    x, y, z = corner[0] + SIDE / 2, corner[1] + SIDE / 2, corner[2] + SIDE / 2
    for plane in range(len(planes)):
        a, b, c, d = planes[plane, 0], planes[plane, 1], planes[plane, 2], planes[plane, 3]
        if a * x + b * y + c * z + d < -(SIDE / 2 + margin) * (abs(a) + abs(b) + abs(c)):
            return False
    return True


@helper
def _column_in_frustum(planes: F64x2, west: float, foot: float, north: float) -> bool:
    inside = True
    for plane in range(len(planes)):
        a, b, c = planes[plane, 0], planes[plane, 1], planes[plane, 2]
        x, y, z = west + SIDE * (a > 0), foot + SECTIONS * SIDE * (b > 0), north + SIDE * (c > 0)
        inside &= a * x + b * y + c * z >= 0
    return inside


@helper
def _window(windows: F32x3, place: int, room: int) -> _Window:
    own = windows[place, room]
    return float(own[0]), float(own[1]), float(own[2]), float(own[3])


@helper
def _set_window(windows: F32x3, place: int, room: int, window: _Window) -> None:
    for edge in range(4):
        windows[place, room, edge] = window[edge]


@helper
def _look_in(
    windows: F32x3,
    places: tuple[int, int],
    doors: tuple[U8x3, U8x3],
    side: int,
    corner: Point,
    matrix: F64x2,
) -> int:
    """From the first of two sections into the second, whose `side` is toward it."""
    sides = 0
    for room in range(ROOMS):
        view, way_out = _window(windows, places[0], room), _bounds(doors[0][room, side ^ 1])
        if not (_is_open(view) and _is_open(way_out)):
            continue
        if view != _SCREEN or way_out != _WHOLE_SIDE:  # in the open it is not worth narrowing
            view = _common(view, _on_screen(matrix, corner, side >> 1, way_out))
        for other in range(ROOMS if _is_open(view) else 0):
            sides |= 1 << side
            door, narrowed = _common(way_out, _bounds(doors[1][other, side])), view
            if _is_open(door) and door != way_out:
                narrowed = _common(view, _on_screen(matrix, corner, side >> 1, door))
            if _is_open(door) and _is_open(narrowed):
                sides = ENTERED
                before = _window(windows, places[1], other)
                _set_window(windows, places[1], other, _either(before, narrowed))
    return sides


@helper
def _is_one_room(doors: U8x3) -> bool:
    others = 0
    for side in range(6):
        others |= doors[1, side, 2]
    return others == 0


@helper
def _outward(step: int, middle: int) -> int:
    """The middle, then all below it, then all above."""
    return middle - step if step <= middle else step


@helper
def _sweep(
    slots: I32x2, doors: U8x5, matrix: F64x2, planes: F64x2, eye: Point, sides: U8x3, windows: F32x3
) -> None:
    across, middle = len(slots), len(slots) // 2
    level = max(0, min(math.floor(eye[1] / SIDE), SECTIONS - 1))
    outside = not 0 <= eye[1] < SECTIONS * SIDE
    for column in range(across * across):
        z, x = _outward(column // across, middle), _outward(column % across, middle)
        west, north = (x - middle) * SIDE - eye[0], (z - middle) * SIDE - eye[2]
        for step in range(SECTIONS if _column_in_frustum(planes, west, -eye[1], north) else 0):
            y = _outward(step, level)
            corner, place = (west, y * SIDE - eye[1], north), (z * across + x) * SECTIONS + y
            first = y == level and (outside or x == z == middle)
            if not in_frustum(planes, corner, 0.0):
                continue
            for room in range(ROOMS):
                _set_window(windows, place, room, _SCREEN if first else _NOTHING)
            sides[z, x, y] = ENTERED * first
            for axis, offset in enumerate((x - middle, y - level, z - middle)):
                back = (offset < 0) - (offset > 0)
                i, j, k = x + back * (axis == 0), y + back * (axis == 1), z + back * (axis == 2)
                if back and sides[k, i, j] == ENTERED:
                    far = SIDE * (back > 0)
                    wall = west + far * (i - x), corner[1] + far * (j - y), north + far * (k - z)
                    places = (k * across + i) * SECTIONS + j, place
                    both = doors[slots[k, i], j], doors[slots[z, x], y]
                    side = 2 * axis + (back > 0)
                    sides[z, x, y] |= _look_in(windows, places, both, side, wall, matrix)
                    if _window(windows, place, 0) == _SCREEN and _is_one_room(both[1]):
                        break


@kernel
def look(slots: I32x2, doors: U8x5, matrix: F64x2, planes: F64x2, eye: Point) -> Sight:
    """`eye` is relative to the corner of the middle column, and `planes` are the frustum's."""
    sides = np.zeros((len(slots), len(slots), SECTIONS), np.uint8)
    windows = np.empty((sides.size, ROOMS, 4), np.float32)
    _sweep(slots, doors, matrix, planes, eye, sides, windows)
    return Sight(slots, sides)
