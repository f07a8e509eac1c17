"""How kernels read and write the loaded voxels.

A loaded column has a *row*. A cell's *address* is `row << 16 | y << 8 | z << 4 | x`, so
`address >> 12` numbers its section. A section's states, and its light, each fill one *slot* of a
pool. Sections of one uniform value share a slot, which is copied when one of them is written. So is
a slot that is *lent* to a save, which reads it on another thread.
"""

from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import Bool1, I32x1, I32x2, U8x1, U16x2
from voxelsea.world.base.space import DOWN, EAST, HEIGHT, NORTH, SECTION_CELLS, SECTIONS, UP, WEST
from voxelsea.world.content.blocks import AIR, UNKNOWN
from voxelsea.world.jit.kernels import helper

NOWHERE = -1  # no row, slot or address
HERE = 4  # a column's own place among its nine links


class Cells(NamedTuple):
    pool: U16x2  # [slot, cell]
    shared: Bool1  # [slot]
    extra_holders: U8x1  # [slot]: its holders beyond the first; the grid and each loan count as one
    free: I32x1  # a stack of unused slots; item 0 is its height
    state_slots: I32x1  # [section]
    light_slots: I32x1  # [section]
    nearness_slots: I32x1  # [section], and empty in a world of blocks: see `smooth.density`
    touched: I32x1  # [section]: 27 bits for it and its neighbours, set where a change shows
    keys: I32x2  # [row]: the column's x and z
    links: I32x2  # [row, (dz + 1) * 3 + dx + 1]: the rows around it
    table: I32x1  # rows, open-addressed by column key


def lone_column(states_and_light: U16x2) -> Cells:
    """Wraps a column's 16 sections of states and 16 of light as a world of its own, in row 0."""
    return _LONE._replace(pool=states_and_light, touched=np.zeros(SECTIONS, np.int32))


_LONE = Cells(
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
    row: int = cells.table[find_bucket(cells, x >> 4, z >> 4)]
    if row == NOWHERE or not 0 <= y < HEIGHT:
        return NOWHERE
    return row << 16 | y << 8 | (z & 15) << 4 | x & 15


@helper
def step(cells: Cells, address: int, side: int) -> int:
    """The address of the next cell toward a side."""
    if side == DOWN:
        return address - 256 if address & 0xFF00 else NOWHERE
    if side == UP:
        return address + 256 if ~address & 0xFF00 else NOWHERE
    stride, link = (1, 1) if side <= EAST else (16, 3)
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
    near = step(cells, address, side)
    return UNKNOWN if near == NOWHERE else state_of(cells, near)


@helper
def light_of(cells: Cells, address: int) -> int:
    light: int = cells.pool[cells.light_slots[address >> 12], address & 0xFFF]
    return light


@helper
def state_at(cells: Cells, x: int, y: int, z: int) -> int:
    """Above the world is air. Below it, and wherever nothing is loaded, is UNKNOWN."""
    address = locate(cells, x, min(y, HEIGHT - 1), z)
    if address == NOWHERE:
        return UNKNOWN
    return state_of(cells, address) if y < HEIGHT else AIR


@helper
def take_slot(cells: Cells) -> int:
    slot: int = cells.free[cells.free[0]]
    cells.free[0] -= 1
    return slot


@helper
def release_slot(cells: Cells, slot: int) -> None:
    """It is free once its last holder has done so."""
    if cells.extra_holders[slot]:
        cells.extra_holders[slot] -= 1
    elif not cells.shared[slot]:
        cells.free[0] += 1
        cells.free[cells.free[0]] = slot


@helper
def touch(cells: Cells, address: int, rim: int) -> None:
    """Notes that a cell looks different, in its section and in those whose rim it lies in."""
    x, z, y = address & 15, address >> 4 & 15, address >> 8 & 15
    along_x = (x < rim) | 2 | (x > 15 - rim) << 2
    along_z = (z < rim) | 1 << 3 | (z > 15 - rim) << 6
    along_y = (y < rim) | 1 << 9 | (y > 15 - rim) << 18
    cells.touched[address >> 12] |= along_x * along_z * along_y


@helper
def write(cells: Cells, slots: I32x1, address: int, value: int) -> None:
    """Sets a cell in the plane that `slots` chooses. The caller has reserved free slots."""
    slot = slots[address >> 12]
    if cells.shared[slot] or cells.extra_holders[slot]:
        old = slot
        slot = slots[address >> 12] = take_slot(cells)
        for cell in range(SECTION_CELLS):
            cells.pool[slot, cell] = cells.pool[old, cell]
        release_slot(cells, old)
    cells.pool[slot, address & 0xFFF] = value
    touch(cells, address, 2 if len(cells.nearness_slots) else 1)
