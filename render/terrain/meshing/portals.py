"""The rooms of a section: its open cells, as they hang together. Sight passes by their doors."""

import numpy as np

from voxelsea.render.terrain.meshing.snapshot import Snapshot, padded
from voxelsea.world.base.arrays import I64x1, U8x2, U8x4
from voxelsea.world.base.space import DOWN, EAST, NORTH, SECTIONS, SIDE, SOUTH, UP, WEST
from voxelsea.world.content.blocks import BlockTables
from voxelsea.world.jit.kernels import helper, kernel

ROOMS = 4  # in a section; any more are counted in with the last
# [room, side]: the bounds of its open cells on that side. Going round x, y and z from the side's
# own axis, the other two have their least, and then their greatest plus one. Zeros are a wall.
DOORS_SHAPE = (ROOMS, 6, 4)
OPEN_AIR = np.zeros(DOORS_SHAPE, np.uint8)
OPEN_AIR[0, :, 2:] = SIDE
_LAST = SIDE - 1


@helper
def _widen(doors: U8x2, side: int, u: int, v: int, last_u: int, last_v: int) -> None:
    if doors[side, 2]:
        u, v = min(u, doors[side, 0]), min(v, doors[side, 1])
    doors[side, 0], doors[side, 1] = u, v
    doors[side, 2], doors[side, 3] = (
        max(doors[side, 2], last_u + 1),
        max(doors[side, 3], last_v + 1),
    )


@helper
def _note(doors: U8x2, west: int, east: int, y: int, z: int) -> bool:
    """Takes in a run of open cells. Returns whether it touches any side."""
    if west == 0:
        _widen(doors, WEST, y, z, y, z)
    if east == _LAST:
        _widen(doors, EAST, y, z, y, z)
    if y in (0, _LAST):
        _widen(doors, UP if y else DOWN, z, west, z, east)
    if z in (0, _LAST):
        _widen(doors, SOUTH if z else NORTH, west, y, east, y)
    return min(west, y, z) == 0 or max(east, y, z) == _LAST


@helper
def _claim(rows: I64x1, row: int, touching: int, runs: I64x1, count: int) -> int:
    """Moves to `runs` each run of open cells in a row that has one of these bits."""
    while rows[row] & touching:
        seeds = rows[row] & touching
        run, before = seeds & -seeds, 0
        while run != before:
            run, before = (run | run << 1 | run >> 1) & rows[row], run
        rows[row] &= ~run
        runs[count] = row << SIDE | run
        count += 1
    return count


@helper
def _flood(rows: I64x1, first: int, runs: I64x1, doors: U8x2) -> bool:
    count, has_door = _claim(rows, first, rows[first] & -rows[first], runs, 0), False
    while count:
        count -= 1
        row, run, west, east = runs[count] >> SIDE, runs[count] & 0xFFFF, 0, _LAST
        while not run >> west & 1:
            west += 1
        while not run >> east:
            east -= 1
        y, z = row >> 4, row & 15
        has_door |= _note(doors, west, east, y, z)
        for step, within in ((-1, z > 0), (1, z < _LAST), (-SIDE, y > 0), (SIDE, y < _LAST)):
            if within:
                count = _claim(rows, row + step, run, runs, count)
    return has_door


@kernel
def find_doors(snapshot: Snapshot, blocks: BlockTables) -> U8x4:
    """For each section. A row of cells along x is one word, with a bit for each that is open."""
    doors = np.zeros((SECTIONS, ROOMS, 6, 4), np.uint8)
    rows, runs = np.empty(SIDE * SIDE, np.int64), np.empty(SIDE**3 // 2, np.int64)
    for section in range(SECTIONS):
        if snapshot.empty >> section & 1:
            for side in range(6):
                _widen(doors[section, 0], side, 0, 0, _LAST, _LAST)
        elif snapshot.sections >> section & 1:
            for row in range(len(rows)):
                start, bits = padded(0, section * SIDE + (row >> 4), row & 15), 0
                for x, state in enumerate(snapshot.states[start : start + SIDE]):
                    bits |= (not blocks.opaque[state]) << x
                rows[row] = bits
            room = 0
            for row in range(len(rows)):
                while rows[row]:
                    room = min(room + _flood(rows, row, runs, doors[section, room]), ROOMS - 1)
    return doors
