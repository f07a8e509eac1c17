"""Joins the surface of open water into sheets, for wherever no wave needs its vertices."""

import numpy as np

from voxelsea.render.terrain.meshing.faces import SHEET_SIDE, FaceTables
from voxelsea.render.terrain.meshing.groups import CLEAR, GROUPS, RIPPLES, SHEETS
from voxelsea.render.terrain.meshing.slopes import STILL
from voxelsea.world.base.arrays import Bool1, I64x1, U8x1, U32x2
from voxelsea.world.base.space import HEIGHT, SECTIONS, UP
from voxelsea.world.grid.light import FULL_SKY
from voxelsea.world.jit.kernels import helper, routine

_SUNNY, _LEVEL = FULL_SKY * 0x1_0001, STILL * 0x1111
_WHOLE = SHEET_SIDE**2
_CORNER = 0xFFFF_FFCC  # of a quad's first word: leaves the corner of its sheet


@helper
def _sheet_of(place: int) -> int:
    return (place >> 8 & 255) << 4 | (place >> 6 & 3) << 2 | place >> 2 & 3


@helper
def _is_open(faces: FaceTables, quads: U32x2, index: int) -> bool:
    face, sunny = quads[index, 3] & 0xFFFF, quads[index, 1] == quads[index, 2] == _SUNNY
    return bool(sunny and faces.side[face] == UP and quads[index, 3] >> 16 == _LEVEL)


@helper
def _join(
    faces: FaceTables, quads: U32x2, groups: I64x1, count: int, cells: U8x1, mixed: Bool1
) -> int:
    for index in range(count):
        if groups[index] % GROUPS == CLEAR:
            mixed[groups[index] // GROUPS] |= not faces.liquid[quads[index, 3] & 0xFFFF]
            cells[_sheet_of(quads[index, 0])] += _is_open(faces, quads, index)
    total = count
    for index in range(count):
        place, group = quads[index, 0], groups[index]
        whole = group % GROUPS == CLEAR and cells[_sheet_of(place)] == _WHOLE
        if whole and not mixed[group // GROUPS] and _is_open(faces, quads, index):
            groups[index] += RIPPLES - CLEAR
            if place == place & _CORNER:
                quads[total, 0], quads[total, 1], quads[total, 2] = place, _SUNNY, _SUNNY
                quads[total, 3], groups[total] = faces.sheet | _LEVEL << 16, group + SHEETS - CLEAR
                total += 1
    return total


@routine
def join_sheets(faces: FaceTables, quads: U32x2, groups: I64x1, count: int) -> int:
    """Adds to the first `count` quads, and returns how many there are then.

    A section with glass or ice is left alone, since its clear quads are sorted as the eye moves.
    """
    cells, mixed = np.zeros(HEIGHT * 16, np.uint8), np.zeros(SECTIONS, np.bool_)
    return _join(faces, quads, groups, count, cells, mixed)
