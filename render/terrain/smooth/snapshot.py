"""Copies a smooth column out of the grid, so that a worker thread can mesh it."""

from typing import NamedTuple

import numpy as np

from voxelsea.render.terrain.meshing.snapshot import TALLEST_STALK, Snapshot
from voxelsea.world.base.arrays import I32x1, U8x3, U16x3
from voxelsea.world.base.space import HEIGHT, SECTIONS, SIDE, ColumnKey, square
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.content.block_types import SOURCE, WATER
from voxelsea.world.grid.cells import HERE, Cells
from voxelsea.world.grid.density import signed
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.hermite import NO_HERMITE, HermiteData
from voxelsea.world.grid.light import FULL_SKY
from voxelsea.world.jit.kernels import helper, kernel, routine


class SmoothSnapshot(NamedTuple):
    """A copy of a smooth column, with the wider rim that its surface needs.

    Each array is indexed [y + rim, z + rim, x + rim], and is uninitialised outside `levels`.
    """

    states: U16x3
    lights: U16x3
    nearness: U16x3
    rim: int
    levels: tuple[int, int]  # the first y, and one past the last
    sections: int  # a bit for each to mesh


def take_smooth_snapshot(
    grid: Grid, key: ColumnKey, snapshot: Snapshot, sections: int, rim: int
) -> SmoothSnapshot:
    return _take(grid.cells, grid.rows[key], sections, snapshot.top, rim)


@helper
def state_in(ground: SmoothSnapshot, x: int, y: int, z: int) -> int:
    state: int = ground.states[y + ground.rim, z + ground.rim, x + ground.rim]
    return state


@helper
def density_in(ground: SmoothSnapshot, blocks: BlockTables, x: int, y: int, z: int) -> float:
    nearness = ground.nearness[y + ground.rim, z + ground.rim, x + ground.rim]
    return signed(nearness, blocks.smooth[state_in(ground, x, y, z)])


def hermite_around(grid: Grid, key: ColumnKey) -> list[HermiteData]:
    """Returns the Hermite data of a column and its neighbours, in the order of its links."""
    return [grid.hermite.get(near, NO_HERMITE) for near in square(key, 1)]


def hermite_in_snapshot(around: list[HermiteData], rim: int) -> HermiteData:
    """Joins the Hermite data of nine columns, renumbered for a snapshot's flattened arrays."""
    parts = []
    side = SIDE + 2 * rim
    for link, hermite in enumerate(around):
        if len(hermite):
            cells = hermite["edge"] >> 2
            x = (cells & 15) + (link % 3 - 1) * SIDE + rim
            z = (cells >> 4 & 15) + (link // 3 - 1) * SIDE + rim
            moved = hermite.copy()
            moved["edge"] = (((cells >> 8) + rim) * side + z) * side + x << 2 | hermite["edge"] & 3
            parts.append(moved[(np.minimum(x, z) >= 0) & (np.maximum(x, z) < side)])
    return np.concatenate(parts) if parts else NO_HERMITE


@helper
def _copy(
    cells: Cells, slots: I32x1, row: int, ground: SmoothSnapshot, plane: U16x3, above: int
) -> None:
    """Copies one plane of the grid. The lowest level repeats, so the ground has no underside."""
    rim = ground.rim
    for y in range(ground.levels[0], ground.levels[1]):
        level = max(0, min(y, HEIGHT - 1))
        for z in range(-rim, SIDE + rim):
            line = plane[y + rim, z + rim]
            start = (level & 15) << 8 | (z & 15) << 4
            for column_step in range(-1, 2):
                link = cells.links[row, HERE + 3 * (z >> 4) + column_step]
                source = cells.pool[slots[link * SECTIONS + (level >> 4)]]
                first = SIDE - rim if column_step < 0 else 0
                end = rim if column_step > 0 else SIDE
                for x in range(first, end):
                    line[column_step * SIDE + x + rim] = source[start + x] if y < HEIGHT else above


@kernel
def _take(cells: Cells, row: int, wanted: int, top: int, rim: int) -> SmoothSnapshot:
    sections = wanted & (2 << top // SIDE) - 1
    bottom = 0
    while bottom < top and not sections >> bottom // SIDE & 1:
        bottom += SIDE
    shape = (HEIGHT + 2 * rim, SIDE + 2 * rim, SIDE + 2 * rim)
    levels = max(bottom - TALLEST_STALK - 1, -rim), min(top + SIDE, HEIGHT) + rim
    states = np.empty(shape, np.uint16)
    lights = np.empty(shape, np.uint16)
    ground = SmoothSnapshot(states, lights, np.empty(shape, np.uint16), rim, levels, sections)
    _copy(cells, cells.state_slots, row, ground, states, 0)
    _copy(cells, cells.light_slots, row, ground, lights, FULL_SKY)
    _copy(cells, cells.nearness_slots, row, ground, ground.nearness, 0)
    return ground


@routine
def water_depths(ground: SmoothSnapshot, blocks: BlockTables) -> U8x3:
    """Returns the depth of still water at each cell, as the block mesher counts it."""
    depths = np.empty(ground.states.shape, np.uint8)
    above = np.zeros(ground.states[0].size, np.uint8)
    for y in range(ground.levels[1] - 1, ground.levels[0] - 1, -1):
        states = ground.states[y + ground.rim].ravel()
        plane = depths[y + ground.rim].ravel()
        for spot in range(len(above)):
            still = (blocks.fluid[states[spot]] == WATER) & (blocks.level[states[spot]] == SOURCE)
            above[spot] = min(above[spot] + still, 255)
            plane[spot] = above[spot] * still
    return depths
