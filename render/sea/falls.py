"""Finds the faces of waterfalls, from which spray flies and mist rises."""

import numpy as np

from voxelsea.world.base.arrays import I64x2
from voxelsea.world.base.space import (
    DOWN,
    SECTION_CELLS,
    SECTIONS,
    SIDE,
    SIDEWAYS,
    UP,
    ColumnKey,
)
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.content.block_types import DRY, FALLING, WATER
from voxelsea.world.grid.cells import NOWHERE, Cells, locate, state_beside, state_of, step
from voxelsea.world.jit.kernels import helper, kernel

FACING, DROP, LANDS = 3, 4, 5  # a face's fields, after its cell's x, y and z
FIELDS = 6
LEAST_DROP = 2  # a stream that only steps down a block raises no spray
FULL_DROP = 12  # and water that falls further than this raises no more
_MOST_FACES = 2048  # in a column


@helper
def _is_falling(blocks: BlockTables, state: int) -> bool:
    return bool(blocks.level[state] == FALLING and blocks.fluid[state] == WATER)


@helper
def _is_open(blocks: BlockTables, state: int) -> bool:
    return bool(blocks.fluid[state] == DRY and not blocks.collides[state])


@helper
def _drop_to(cells: Cells, blocks: BlockTables, address: int) -> int:
    """Returns how many cells of falling water end with this one, up to FULL_DROP."""
    drop = 0
    while drop < FULL_DROP and address != NOWHERE and _is_falling(blocks, state_of(cells, address)):
        drop += 1
        address = step(cells, address, UP)
    return drop


@helper
def _add_faces(
    cells: Cells, blocks: BlockTables, x: int, y: int, z: int, faces: I64x2, count: int
) -> int:
    """Adds a cell's faces after the first `count`, and returns how many there are then."""
    address = locate(cells, x, y, z)
    drop = _drop_to(cells, blocks, address)
    for side in SIDEWAYS:
        exposed = _is_open(blocks, state_beside(cells, address, side))
        if exposed and drop >= LEAST_DROP and count < len(faces):
            lands = not _is_open(blocks, state_beside(cells, step(cells, address, side), DOWN))
            for field, value in enumerate((x, y, z, side, drop, int(lands))):
                faces[count, field] = value
            count += 1
    return count


@helper
def _list_faces(cells: Cells, blocks: BlockTables, key: ColumnKey, faces: I64x2) -> int:
    west, north = key[0] * SIDE, key[1] * SIDE
    first_section = locate(cells, west, 0, north) >> 12
    count = 0
    for section in range(SECTIONS):
        slot = cells.state_slots[first_section + section]
        if cells.shared[slot] and not _is_falling(blocks, cells.pool[slot, 0]):
            continue
        for cell in range(SECTION_CELLS):
            if _is_falling(blocks, cells.pool[slot, cell]):
                x, y, z = west + (cell & 15), section * SIDE + (cell >> 8), north + (cell >> 4 & 15)
                count = _add_faces(cells, blocks, x, y, z, faces, count)
    return count


@kernel
def find_fall_faces(cells: Cells, blocks: BlockTables, key: ColumnKey) -> I64x2:
    """Returns a row for each side of falling water that is open to the air, from the lowest up.

    A row is its cell, the side, how far the water has dropped, and whether it lands at that side.
    The column must have its eight neighbours.
    """
    faces = np.empty((_MOST_FACES, FIELDS), np.int64)
    return faces[: _list_faces(cells, blocks, key, faces)].copy()
