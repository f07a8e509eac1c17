"""A worker's own copy of a smooth column, with the wider rim that its surface needs."""

from typing import NamedTuple

import numpy as np

from voxelsea.render.terrain.meshing.snapshot import TALLEST_STALK, Snapshot
from voxelsea.world.base.arrays import I32x1, U8x3, U16x3
from voxelsea.world.base.space import HEIGHT, SECTIONS, SIDE, ColumnKey, square
from voxelsea.world.content.blocks import SOURCE, WATER, BlockTables
from voxelsea.world.grid.cells import HERE, Cells
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.hermite import NO_HERMITE, HermiteData
from voxelsea.world.grid.light import FULL_SKY
from voxelsea.world.jit.kernels import helper, kernel, routine


class Patch(NamedTuple):
    """Each array is indexed [y + rim, z + rim, x + rim], and holds rubbish outside the levels."""

    states: U16x3
    lights: U16x3
    nearness: U16x3
    rim: int
    levels: tuple[int, int]  # the first y, and one past the last
    sections: int  # a bit for each to mesh


def take_patch(grid: Grid, key: ColumnKey, snapshot: Snapshot, sections: int, rim: int) -> Patch:
    return _take(grid.cells, grid.rows[key], sections, snapshot.top, rim)


def cuts_around(grid: Grid, key: ColumnKey) -> list[HermiteData]:
    """In the order of a column's links."""
    return [grid.hermite.get(near, NO_HERMITE) for near in square(key, 1)]


def cuts_in_patch(around: list[HermiteData], rim: int) -> HermiteData:
    """Numbered by their cells' places in the arrays of a patch, when those are flattened."""
    parts, side = [], SIDE + 2 * rim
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
def _copy(cells: Cells, slots: I32x1, row: int, patch: Patch, plane: U16x3, above: int) -> None:
    """Beneath the world its lowest level repeats, so the ground has no underside."""
    rim = patch.rim
    for y in range(patch.levels[0], patch.levels[1]):
        level = max(0, min(y, HEIGHT - 1))
        for z in range(-rim, SIDE + rim):
            line, start = plane[y + rim, z + rim], (level & 15) << 8 | (z & 15) << 4
            for way in range(-1, 2):
                link = cells.links[row, HERE + 3 * (z >> 4) + way]
                source = cells.pool[slots[link * SECTIONS + (level >> 4)]]
                for x in range(SIDE - rim if way < 0 else 0, rim if way > 0 else SIDE):
                    line[way * SIDE + x + rim] = source[start + x] if y < HEIGHT else above


@kernel
def _take(cells: Cells, row: int, wanted: int, top: int, rim: int) -> Patch:
    sections, bottom = wanted & (2 << top // SIDE) - 1, 0
    while bottom < top and not sections >> bottom // SIDE & 1:
        bottom += SIDE
    shape = (HEIGHT + 2 * rim, SIDE + 2 * rim, SIDE + 2 * rim)
    levels = max(bottom - TALLEST_STALK - 1, -rim), min(top + SIDE, HEIGHT) + rim
    states, lights = np.empty(shape, np.uint16), np.empty(shape, np.uint16)
    patch = Patch(states, lights, np.empty(shape, np.uint16), rim, levels, sections)
    _copy(cells, cells.state_slots, row, patch, states, 0)
    _copy(cells, cells.light_slots, row, patch, lights, FULL_SKY)
    _copy(cells, cells.nearness_slots, row, patch, patch.nearness, 0)
    return patch


@routine
def water_depths(patch: Patch, blocks: BlockTables) -> U8x3:
    """As the mesher of cubes counts them."""
    depths = np.empty(patch.states.shape, np.uint8)
    above = np.zeros(patch.states[0].size, np.uint8)
    for y in range(patch.levels[1] - 1, patch.levels[0] - 1, -1):
        states, sheet = patch.states[y + patch.rim].ravel(), depths[y + patch.rim].ravel()
        for spot in range(len(above)):
            wet = blocks.fluid[states[spot]] == WATER
            still = wet & (blocks.level[states[spot]] == SOURCE)
            above[spot] = min(above[spot] + still, 255)
            sheet[spot] = above[spot] if still else wet
    return depths
