"""Chooses the sections to draw, and the order of sections and of translucent quads."""

import numpy as np

from world.arrays import F32x2, F64x2, I32x2, I32x3, U32x2
from world.jit import helper, kernel
from world.space import SECTIONS, SIDE, Point

_HALF = SIDE / 2


def visible_sections(spans: I32x3, keys: I32x2, planes: F64x2, eye: Point, reach: float) -> I32x2:
    """The spans of the sections that the camera can see, the nearest first.

    `spans[slot, section]` is its first quad and then its count in each layer. `planes` are the
    frustum's, facing inward, with the eye as their origin.
    """
    found = _cull(spans, keys, planes, eye, reach)
    # On a grid, a cell can only hide those that are more steps from the eye.
    return found[found[:, 0].argsort(kind="stable"), 1:]


def far_to_near(quads: U32x2, face_centres: F32x2, eye: Point) -> U32x2:
    """Sorts one section's quads for an eye given relative to their column."""
    place = quads[:, 0]
    cells = np.column_stack((place & 15, place >> 8 & 255, place >> 4 & 15))
    steps = np.abs(cells - np.floor(eye)).sum(axis=1)
    within = np.abs(cells + face_centres[quads[:, 3] & 0xFFFF] - eye).sum(axis=1)
    return quads[np.lexsort((-within, -steps))]


@helper
def _in_frustum(planes: F64x2, x: float, y: float, z: float) -> bool:
    for plane in planes:
        extent = _HALF * (abs(plane[0]) + abs(plane[1]) + abs(plane[2]))
        if plane[0] * x + plane[1] * y + plane[2] * z + plane[3] < -extent:
            return False
    return True


@kernel
def _cull(spans: I32x3, keys: I32x2, planes: F64x2, eye: Point, reach: float) -> I32x2:
    found, count = np.empty((len(spans) * SECTIONS, 5), np.int32), 0
    for slot in range(len(spans)):
        x, z = keys[slot, 0] * SIDE + _HALF - eye[0], keys[slot, 1] * SIDE + _HALF - eye[2]
        if max(abs(x) - _HALF, 0) ** 2 + max(abs(z) - _HALF, 0) ** 2 > reach * reach:
            continue
        for section in range(SECTIONS):
            span, y = spans[slot, section], section * SIDE + _HALF - eye[1]
            if span[1] + span[2] + span[3] and _in_frustum(planes, x, y, z):
                found[count, 0] = abs(x) + abs(y) + abs(z)
                for item in range(4):
                    found[count, item + 1] = span[item]
                count += 1
    return found[:count]
