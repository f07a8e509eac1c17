"""Finds each section's regions and portals, for occlusion culling.

A region is a connected set of cells that are not opaque. Its portal on a side of the section is the
bounding rectangle of its cells there.
"""

import numpy as np

from voxelsea.render.terrain.meshing.snapshot import Snapshot, padded
from voxelsea.world.base.arrays import I64x1, U8x2, U8x4
from voxelsea.world.base.space import DOWN, EAST, NORTH, SECTIONS, SIDE, SOUTH, UP, WEST
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.jit.kernels import helper, kernel

REGIONS = 4  # in a section; any more are merged into the last
# [region, side]: a portal, as (u, v, last u + 1, last v + 1). u and v are the two axes that follow
# the side's own, going round x, y and z. All zeros is a wall.
PORTALS_SHAPE = (REGIONS, 6, 4)
OPEN_AIR = np.zeros(PORTALS_SHAPE, np.uint8)
OPEN_AIR[0, :, 2:] = SIDE
_LAST = SIDE - 1


@helper
def _widen_portal(portals: U8x2, side: int, u: int, v: int, last_u: int, last_v: int) -> None:
    if portals[side, 2]:
        u, v = min(u, portals[side, 0]), min(v, portals[side, 1])
    portals[side, 0], portals[side, 1] = u, v
    portals[side, 2] = max(portals[side, 2], last_u + 1)
    portals[side, 3] = max(portals[side, 3], last_v + 1)


@helper
def _add_run(portals: U8x2, west: int, east: int, y: int, z: int) -> bool:
    """Widens the portals to take in a run of open cells. Returns whether it touches any side."""
    if west == 0:
        _widen_portal(portals, WEST, y, z, y, z)
    if east == _LAST:
        _widen_portal(portals, EAST, y, z, y, z)
    if y in (0, _LAST):
        _widen_portal(portals, UP if y else DOWN, z, west, z, east)
    if z in (0, _LAST):
        _widen_portal(portals, SOUTH if z else NORTH, west, y, east, y)
    return min(west, y, z) == 0 or max(east, y, z) == _LAST


@helper
def _take_runs(rows: I64x1, row: int, touching: int, runs: I64x1, count: int) -> int:
    """Moves to `runs` each run of open cells in a row that has one of these bits."""
    while rows[row] & touching:
        starts = rows[row] & touching
        run = starts & -starts
        before = 0
        while run != before:
            before = run
            run = (run | run << 1 | run >> 1) & rows[row]
        rows[row] &= ~run
        runs[count] = row << SIDE | run
        count += 1
    return count


@helper
def _flood(rows: I64x1, first: int, runs: I64x1, portals: U8x2) -> bool:
    """Flood-fills one region, clearing its cells from `rows`. Returns whether it has a portal."""
    count = _take_runs(rows, first, rows[first] & -rows[first], runs, 0)
    has_portal = False
    while count:
        count -= 1
        row = runs[count] >> SIDE
        run = runs[count] & 0xFFFF
        west = 0
        east = _LAST
        while not run >> west & 1:
            west += 1
        while not run >> east:
            east -= 1
        y, z = row >> 4, row & 15
        has_portal |= _add_run(portals, west, east, y, z)
        for step, within in ((-1, z > 0), (1, z < _LAST), (-SIDE, y > 0), (SIDE, y < _LAST)):
            if within:
                count = _take_runs(rows, row + step, run, runs, count)
    return has_portal


@kernel
def find_portals(snapshot: Snapshot, blocks: BlockTables) -> U8x4:
    """Returns the portals of each section.

    A row of cells along x is one word, with a bit for each that is open.
    """
    portals = np.zeros((SECTIONS, REGIONS, 6, 4), np.uint8)
    rows = np.empty(SIDE * SIDE, np.int64)
    runs = np.empty(SIDE**3 // 2, np.int64)
    for section in range(SECTIONS):
        if snapshot.empty >> section & 1:
            for side in range(6):
                _widen_portal(portals[section, 0], side, 0, 0, _LAST, _LAST)
        elif snapshot.sections >> section & 1:
            for row in range(len(rows)):
                start = padded(0, section * SIDE + (row >> 4), row & 15)
                bits = 0
                for x, state in enumerate(snapshot.states[start : start + SIDE]):
                    bits |= (not blocks.opaque[state]) << x
                rows[row] = bits
            region = 0
            for row in range(len(rows)):
                while rows[row]:
                    has_portal = _flood(rows, row, runs, portals[section, region])
                    region = min(region + has_portal, REGIONS - 1)
    return portals
