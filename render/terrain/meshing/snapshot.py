"""Copies a column out of the grid, so that a worker thread can mesh it."""

from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import U16x1
from voxelsea.world.base.space import HEIGHT, SECTIONS, SIDE, ColumnKey
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.content.block_types import AIR, UNKNOWN
from voxelsea.world.grid.cells import HERE, Cells
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.light import FULL_SKY
from voxelsea.world.jit.kernels import helper, kernel

# The strides of z and of y in a snapshot's arrays.
ROW = SIDE + 2
PLANE = ROW * ROW
ALL_SECTIONS = (1 << SECTIONS) - 1
TALLEST_STALK = 31  # so many cells below a section are copied too, to find the roots of its plants


class Snapshot(NamedTuple):
    """A copy of a column's states and light, with a rim of one cell from its neighbours."""

    states: U16x1  # indexed by `padded`
    lights: U16x1
    sections: int  # a bit for each section to mesh; only they are sure to have been copied
    empty: int  # a bit for each that is all air
    top: int  # the column and its rim are air from this y up


def take_snapshot(grid: Grid, key: ColumnKey, sections: int) -> Snapshot:
    """Copies a column with eight loaded neighbours, less the sections where nothing can show."""
    return _take(grid.cells, grid.blocks.tables, grid.rows[key], sections)


@helper
def padded(x: int, y: int, z: int) -> int:
    """Returns a cell's index in a snapshot's arrays."""
    return (y + 1) * PLANE + (z + 1) * ROW + x + 1


@helper
def _uniform_state(cells: Cells, row: int, section: int) -> int:
    """Returns the one state that fills a section, or -1."""
    if not 0 <= section < SECTIONS:
        return UNKNOWN if section < 0 else AIR
    slot = cells.state_slots[row * SECTIONS + section]
    return int(cells.pool[slot, 0]) if cells.shared[slot] else -1


@helper
def _may_show(cells: Cells, blocks: BlockTables, row: int, section: int) -> bool:
    if _uniform_state(cells, row, section) == AIR:
        return False
    for link, rise in ((HERE, 0), (HERE, -1), (HERE, 1), (1, 0), (3, 0), (5, 0), (7, 0)):
        state = _uniform_state(cells, cells.links[row, link], section + rise)
        if state < 0 or not blocks.opaque[state]:
            return True
    return False


@helper
def _copy_section(cells: Cells, light: bool, row: int, section: int, copy: U16x1) -> None:
    slots = cells.light_slots if light else cells.state_slots
    for z in range(-1, SIDE + 1):
        link = HERE + 3 * (z >> 4)
        west = cells.pool[slots[cells.links[row, link - 1] * SECTIONS + section]]
        middle = cells.pool[slots[cells.links[row, link] * SECTIONS + section]]
        east = cells.pool[slots[cells.links[row, link + 1] * SECTIONS + section]]
        for y in range(SIDE):
            start = y << 8 | (z & 15) << 4
            target = padded(0, section * SIDE + y, z)
            source = middle[start : start + SIDE]
            line = copy[target : target + SIDE]
            for x in range(SIDE):
                line[x] = source[x]
            copy[target - 1] = west[start + SIDE - 1]
            copy[target + SIDE] = east[start]


@kernel
def _take(cells: Cells, blocks: BlockTables, row: int, wanted: int) -> Snapshot:
    sections = 0
    empty = 0
    bottom = HEIGHT
    top = 0
    for section in range(SECTIONS):
        empty |= (_uniform_state(cells, row, section) == AIR) << section
        if wanted >> section & 1 and _may_show(cells, blocks, row, section):
            sections |= 1 << section
            bottom = min(bottom, section * SIDE)
        for link in range(9):
            if _uniform_state(cells, cells.links[row, link], section) != AIR:
                top = (section + 1) * SIDE
    states = np.empty((HEIGHT + 2) * PLANE, np.uint16)
    lights = np.empty((HEIGHT + 2) * PLANE, np.uint16)
    for section in range(max(bottom - TALLEST_STALK, 0) // SIDE, top // SIDE):
        _copy_section(cells, False, row, section, states)
        if sections << 1 >> section & 7:  # it, or the one above or below, is to be meshed
            _copy_section(cells, True, row, section, lights)
    for cell in range(PLANE):
        states[cell] = UNKNOWN
        lights[cell] = 0
        states[padded(-1, top, -1) + cell] = AIR
        lights[padded(-1, top, -1) + cell] = FULL_SKY
    if top < HEIGHT:  # lamps shine up into the air
        _copy_section(cells, True, row, top // SIDE, lights)
    return Snapshot(states, lights, sections, empty, top)
