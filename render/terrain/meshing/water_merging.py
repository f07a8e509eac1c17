"""Merges the surface of open water into quads of 4 x 4 cells, for where no waves are drawn."""

import numpy as np

from voxelsea.render.terrain.meshing.faces import MERGED_SIDE, FaceTables
from voxelsea.render.terrain.meshing.groups import (
    GROUPS,
    MERGED_WATER,
    TRANSLUCENT_FACES,
    WATER_CELLS,
)
from voxelsea.render.terrain.meshing.liquid_heights import STILL
from voxelsea.world.base.arrays import Bool1, I64x1, U8x1, U32x2
from voxelsea.world.base.space import HEIGHT, SECTIONS, UP
from voxelsea.world.grid.light import FULL_SKY
from voxelsea.world.jit.kernels import helper, routine

_FULL_SKYLIGHT = FULL_SKY * 0x1_0001
_FLAT = STILL * 0x1111
_SQUARE_CELLS = MERGED_SIDE**2
_CORNER = 0xFFFF_FFCC  # of a quad's first word: a mask that leaves the corner of its square


@helper
def _square_of(position: int) -> int:
    return (position >> 8 & 255) << 4 | (position >> 6 & 3) << 2 | position >> 2 & 3


@helper
def _is_open_water(faces: FaceTables, quads: U32x2, index: int) -> bool:
    face = quads[index, 3] & 0xFFFF
    sunny = quads[index, 1] == quads[index, 2] == _FULL_SKYLIGHT
    return bool(sunny and faces.side[face] == UP and quads[index, 3] >> 16 == _FLAT)


@helper
def _merge(
    faces: FaceTables, quads: U32x2, groups: I64x1, count: int, cells: U8x1, has_glass: Bool1
) -> int:
    for index in range(count):
        if groups[index] % GROUPS == TRANSLUCENT_FACES:
            has_glass[groups[index] // GROUPS] |= not faces.liquid[quads[index, 3] & 0xFFFF]
            cells[_square_of(quads[index, 0])] += _is_open_water(faces, quads, index)
    total = count
    for index in range(count):
        position = quads[index, 0]
        group = groups[index]
        whole = group % GROUPS == TRANSLUCENT_FACES and cells[_square_of(position)] == _SQUARE_CELLS
        if whole and not has_glass[group // GROUPS] and _is_open_water(faces, quads, index):
            groups[index] += WATER_CELLS - TRANSLUCENT_FACES
            if position == position & _CORNER:
                quads[total, 0] = position
                quads[total, 1] = _FULL_SKYLIGHT
                quads[total, 2] = _FULL_SKYLIGHT
                quads[total, 3] = faces.merged_water | _FLAT << 16
                groups[total] = group + MERGED_WATER - TRANSLUCENT_FACES
                total += 1
    return total


@routine
def merge_water(faces: FaceTables, quads: U32x2, groups: I64x1, count: int) -> int:
    """Adds merged quads after the first `count`, and returns how many quads there are then.

    A section with glass or ice is left alone, since its translucent quads are sorted as the eye
    moves.
    """
    cells = np.zeros(HEIGHT * 16, np.uint8)
    has_glass = np.zeros(SECTIONS, np.bool_)
    return _merge(faces, quads, groups, count, cells, has_glass)
