"""The loaded voxels as plain arrays, and the functions with which kernels read and write them.

A loaded column has a *row*. A cell's *address* is `row << 16 | y << 8 | z << 4 | x`, so `address >>
12` numbers its section. A section's states, and its light, each fill one *slot* of a pool. Slots
are copy-on-write: sections of one uniform value share a slot, and a save snapshot holds the slots
that it reads on another thread.
"""

from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import Bool1, I32x1, I32x2, U8x1, U16x2
from voxelsea.world.base.space import DOWN, EAST, HEIGHT, NORTH, SECTION_CELLS, SECTIONS, UP, WEST
from voxelsea.world.content.block_types import AIR, UNKNOWN
from voxelsea.world.jit.kernels import helper

NOWHERE = -1  # no row, slot or address
HERE = 4  # the index of a column itself among its nine links


class Cells(NamedTuple):
    """The arrays that hold every loaded voxel, in a form that kernels can take as one argument."""

    pool: U16x2  # [slot, cell]
    shared: Bool1  # [slot]: whether uniform sections share it
    extra_holders: U8x1  # [slot]: references beyond the first; the grid and each snapshot hold one
    free: I32x1  # a stack of unused slots; item 0 is its height
    state_slots: I32x1  # [section]
    light_slots: I32x1  # [section]
    nearness_slots: I32x1  # [section], and empty in a blocky world: see `grid.density`
    touched: I32x1  # [section]: 27 bits for it and its neighbours, set where a change shows
    keys: I32x2  # [row]: the column's x and z
    links: I32x2  # [row, (dz + 1) * 3 + dx + 1]: the rows around it
    table: I32x1  # a hash table from column key to row, with linear probing


def lone_column(states_and_light: U16x2) -> Cells:
    """Wraps a column's 16 sections of states and 16 of light as a world of its own, in row 0."""
    return _LONE_TEMPLATE._replace(pool=states_and_light, touched=np.zeros(SECTIONS, np.int32))


_LONE_TEMPLATE = Cells(
    pool=np.empty((0, SECTION_CELLS), np.uint16),
    shared=np.zeros(2 * SECTIONS, np.bool_),
    extra_holders=np.zeros(2 * SECTIONS, np.uint8),
    free=np.zeros(1, np.int32),
    state_slots=np.arange(SECTIONS, dtype=np.int32),
    light_slots=np.arange(SECTIONS, 2 * SECTIONS, dtype=np.int32),
    nearness_slots=np.zeros(0, np.int32),
    touched=np.zeros(0, np.int32),
    keys=np.zeros((1, 2), np.int32),
    links=np.full((1, 9), NOWHERE, np.int32),
    table=np.array([0, NOWHERE], np.int32),
)


@helper
def home_bucket(cells: Cells, column_x: int, column_z: int) -> int:
    """The bucket of the hash table at which the search for a column starts."""
    return (column_x * 0x9E3779B1 + column_z * 0x85EBCA77) >> 15 & len(cells.table) - 1


@helper
def find_bucket(cells: Cells, column_x: int, column_z: int) -> int:
    """The bucket that holds a column, or the empty one where it belongs."""
    bucket = home_bucket(cells, column_x, column_z)
    while True:
        row = cells.table[bucket]
        if row == NOWHERE or (cells.keys[row, 0] == column_x and cells.keys[row, 1] == column_z):
            return bucket
        bucket = bucket + 1 & len(cells.table) - 1


@helper
def locate(cells: Cells, x: int, y: int, z: int) -> int:
    """The address of a cell, or NOWHERE if it is not loaded or is outside the world."""
    row: int = cells.table[find_bucket(cells, x >> 4, z >> 4)]
    if row == NOWHERE or not 0 <= y < HEIGHT:
        return NOWHERE
    return row << 16 | y << 8 | (z & 15) << 4 | x & 15


@helper
def step(cells: Cells, address: int, side: int) -> int:
    """The address of the neighbouring cell on one side, or NOWHERE."""
    if side == DOWN:
        return address - 256 if address & 0xFF00 else NOWHERE
    if side == UP:
        return address + 256 if ~address & 0xFF00 else NOWHERE
    stride = 1 if side <= EAST else 16  # between addresses along this axis
    link = 1 if side <= EAST else 3  # between links along this axis
    sign = -1 if side in (WEST, NORTH) else 1
    edge = 0 if sign < 0 else 15 * stride
    if address & 15 * stride != edge:
        return address + sign * stride
    row: int = cells.links[address >> 16, HERE + sign * link]
    return NOWHERE if row == NOWHERE else row << 16 | (address & 0xFFFF) ^ 15 * stride


@helper
def state_of(cells: Cells, address: int) -> int:
    state: int = cells.pool[cells.state_slots[address >> 12], address & 0xFFF]
    return state


@helper
def state_beside(cells: Cells, address: int, side: int) -> int:
    """The state of the neighbouring cell on one side, or UNKNOWN if there is none."""
    neighbour = step(cells, address, side)
    return UNKNOWN if neighbour == NOWHERE else state_of(cells, neighbour)


@helper
def light_of(cells: Cells, address: int) -> int:
    light: int = cells.pool[cells.light_slots[address >> 12], address & 0xFFF]
    return light


@helper
def state_at(cells: Cells, x: int, y: int, z: int) -> int:
    """The state at a position: air above the world, and UNKNOWN below it or where not loaded."""
    address = locate(cells, x, min(y, HEIGHT - 1), z)
    if address == NOWHERE:
        return UNKNOWN
    return state_of(cells, address) if y < HEIGHT else AIR


@helper
def take_slot(cells: Cells) -> int:
    """Pops an unused slot from the free stack."""
    slot: int = cells.free[cells.free[0]]
    cells.free[0] -= 1
    return slot


@helper
def release_slot(cells: Cells, slot: int) -> None:
    """Drops one reference to a slot, and frees it if that was the last."""
    if cells.extra_holders[slot]:
        cells.extra_holders[slot] -= 1
    elif not cells.shared[slot]:
        cells.free[0] += 1
        cells.free[cells.free[0]] = slot


@helper
def touch(cells: Cells, address: int, rim: int) -> None:
    """Marks a cell's section for remeshing, and each neighbouring section within `rim` cells."""
    x, z, y = address & 15, address >> 4 & 15, address >> 8 & 15
    # Three bits for each axis, spaced so that their product has a bit for each of 27 sections.
    along_x = (x < rim) | 2 | (x > 15 - rim) << 2
    along_z = (z < rim) | 1 << 3 | (z > 15 - rim) << 6
    along_y = (y < rim) | 1 << 9 | (y > 15 - rim) << 18
    cells.touched[address >> 12] |= along_x * along_z * along_y


@helper
def shading_rim(cells: Cells) -> int:
    """How many cells beyond a section its mesh reads light, soil and water."""
    return 3 if len(cells.nearness_slots) else 1


@helper
def write(cells: Cells, slots: I32x1, address: int, value: int) -> None:
    """Sets a cell's state, light or nearness, as `slots` chooses, copying a shared slot first.

    The caller must have reserved enough free slots.
    """
    slot = slots[address >> 12]
    if cells.shared[slot] or cells.extra_holders[slot]:
        old = slot
        slot = take_slot(cells)
        slots[address >> 12] = slot
        for cell in range(SECTION_CELLS):
            cells.pool[slot, cell] = cells.pool[old, cell]
        release_slot(cells, old)
    cells.pool[slot, address & 0xFFF] = value
    touch(cells, address, shading_rim(cells))
