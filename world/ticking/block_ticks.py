"""Which columns are simulated, and the scheduled and random ticks that their blocks get."""

from collections.abc import Sequence

import numpy as np

from voxelsea.world.base.arrays import Bool1, I64x1, I64x2
from voxelsea.world.base.rng import scramble
from voxelsea.world.base.space import SECTION_CELLS, SECTIONS, SIDE, ColumnKey
from voxelsea.world.editing.edit import replace_blocks, schedule_physics
from voxelsea.world.grid.cells import NOWHERE, Cells, find_bucket, state_of, step
from voxelsea.world.grid.changes import Edit
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.ground import EditPlan
from voxelsea.world.grid.scheduled_ticks import DueTicks
from voxelsea.world.jit.kernels import kernel, quick_kernel
from voxelsea.world.physics.reactions import find_reactions

MOST_SCHEDULED_TICKS = 2048  # in one tick; the rest wait


def simulated_rows(grid: Grid, centres: Sequence[ColumnKey], distance: int) -> Bool1:
    """For each row of the grid, whether its column is near a centre and has all its neighbours."""
    return _simulated_rows(grid.cells, np.array(centres, np.int64).reshape(-1, 2), distance)


def run_scheduled_ticks(grid: Grid, simulated: Bool1) -> tuple[DueTicks, list[Edit]]:
    """Lets the cells that are due flow, fall or ignite. Returns them, and an edit for each cause.

    They all see the world as it was before any of them changed.
    """
    due = grid.scheduled_ticks.take_due(grid.cells, simulated, MOST_SCHEDULED_TICKS)
    if not len(due.addresses):
        return due, []
    grid.unsaved.update(grid.columns_at(due.addresses).values())
    addresses, firsts = np.unique(due.addresses, return_index=True)
    causes = due.causes[firsts]
    groups = {cause: addresses[causes == cause] for cause in np.unique(causes).tolist()}
    reactions = [find_reactions(grid.cells, grid.physics, group) for group in groups.values()]
    edits = []
    for (cause, group), (changing, states, _) in zip(groups.items(), reactions, strict=True):
        edits.append(replace_blocks(grid, EditPlan(changing, states), cause))
        # Generated liquid is due without having to change: it may have a border to cross.
        schedule_physics(grid, np.setdiff1d(group, changing, assume_unique=True), cause)
    return due, edits


def pick_random_ticks(grid: Grid, simulated: Bool1, wanted: Bool1, speed: int, seed: int) -> I64x1:
    """Picks `speed` cells in each simulated section, and returns those whose states are wanted."""
    return _pick_random_ticks(grid.cells, np.flatnonzero(simulated), wanted, speed, seed)


def neighbours_of(grid: Grid, addresses: I64x1, wanted: Bool1) -> I64x1:
    """The cells beside some others, whose states are wanted."""
    return np.unique(_neighbours_of(grid.cells, addresses, wanted))


@quick_kernel
def _simulated_rows(cells: Cells, centres: I64x2, distance: int) -> Bool1:
    simulated = np.zeros(len(cells.keys), np.bool_)
    reach = distance // SIDE + 1
    for centre in range(len(centres)):
        for dz in range(-reach, reach + 1):
            for dx in range(-reach, reach + 1):
                east, south = max(abs(dx) - 1, 0) * SIDE, max(abs(dz) - 1, 0) * SIDE
                row = cells.table[
                    find_bucket(cells, centres[centre, 0] + dx, centres[centre, 1] + dz)
                ]
                if row != NOWHERE and east * east + south * south < distance * distance:
                    simulated[row] = True
                    for link in range(9):
                        simulated[row] &= cells.links[row, link] != NOWHERE
    return simulated


@kernel
def _pick_random_ticks(cells: Cells, rows: I64x1, wanted: Bool1, speed: int, seed: int) -> I64x1:
    found = np.empty(len(rows) * SECTIONS * speed, np.int64)
    count = 0
    for row in rows:
        for pick in range(SECTIONS * speed):
            cell = scramble(seed, cells.keys[row, 0], pick, cells.keys[row, 1]) % SECTION_CELLS
            found[count] = row << 16 | (pick % SECTIONS) << 12 | cell
            count += wanted[state_of(cells, found[count])]
    return found[:count]


@kernel
def _neighbours_of(cells: Cells, addresses: I64x1, wanted: Bool1) -> I64x1:
    found = np.empty(6 * len(addresses), np.int64)
    count = 0
    for address in addresses:
        for side in range(6):
            near = step(cells, address, side)
            if near != NOWHERE and wanted[state_of(cells, near)]:
                found[count] = near
                count += 1
    return found[:count]
