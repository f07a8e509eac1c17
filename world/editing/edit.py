"""The one way to change blocks: a batch that is relit once, redrawn, woken and saved."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from voxelsea.world.base.arrays import Bool1, I64x1, I64x2, U16x1
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import DOWN, UP, Cell, column_of, in_world, with_neighbours
from voxelsea.world.content.block_physics import BlockPhysics
from voxelsea.world.content.blocks import SOURCE, WATER, BlockTables
from voxelsea.world.editing.connections import connections_of, find_joins
from voxelsea.world.grid.cells import NOWHERE, Cells, state_of, step, touch, write
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.journal import CellValues
from voxelsea.world.grid.light import relight
from voxelsea.world.grid.region import Region
from voxelsea.world.grid.scheduled_ticks import Area
from voxelsea.world.jit.kernels import kernel
from voxelsea.world.physics.reactions import disturbed_by, find_reactions, held_by
from voxelsea.world.smooth.shaping import NO_DENSITY_CHANGE, DensityChange, reshape

MOST_UPDATES = 2048  # in one tick; the rest wait
_WOKEN_AT_ONCE = 1 << 18  # bounds the memory that a huge edit needs


@dataclass(frozen=True)
class Edit:
    """What an edit changed."""

    cause: int
    addresses: I64x1
    states: U16x1
    old_states: U16x1

    def __len__(self) -> int:
        return len(self.addresses)

    def removed(self, grid: Grid, wanted: Bool1) -> tuple[I64x2, U16x1]:
        """The cells that lost a block of some states, and those states, in order of position."""
        chosen = wanted[self.old_states] & (grid.blocks.tables.box_count[self.states] == 0)
        cells = grid.cells_at(self.addresses[chosen])
        order = np.lexsort(cells.T)
        return cells[order], self.old_states[chosen][order]


def can_edit(grid: Grid, cell: Cell) -> bool:
    return in_world(cell) and grid.surrounded(column_of(cell))


def address_of(grid: Grid, cell: Cell) -> I64x1:
    return Region(cell, cell).addresses(grid)


def set_blocks(grid: Grid, states: Mapping[Cell, int], cause: int) -> Edit:
    addresses = np.concatenate([address_of(grid, cell) for cell in states])
    return apply_edit(grid, addresses, np.array(list(states.values()), np.uint16), cause)


def remove_blocks(grid: Grid, addresses: I64x1, cause: int) -> Edit:
    """Water that stood in them stays."""
    return replace_blocks(grid, addresses, grid.physics.emptied[grid.states_at(addresses)], cause)


def replace_blocks(
    grid: Grid, addresses: I64x1, states: U16x1, cause: int, shaping: DensityChange | None = None
) -> Edit:
    """An edit in which plants and torches go with the blocks that held them."""
    if len(held := held_by(grid.cells, grid.physics, addresses, states)):
        held = held[_editable(grid, held)]
    states = np.concatenate((states, grid.physics.emptied[grid.states_at(held)]))
    return apply_edit(grid, np.concatenate((addresses, held)), states, cause, shaping)


def apply_edit(
    grid: Grid,
    addresses: I64x1,
    states: U16x1,
    cause: int,
    shaping: DensityChange | None = None,
    *,
    joining: bool = True,
) -> Edit:
    """Gives distinct cells new states, wholly or not at all. `cause` is from the journal."""
    old_states = grid.states_at(addresses)
    differs = old_states != states
    addresses, states, old_states = addresses[differs], states[differs], old_states[differs]
    columns = grid.columns_at(np.append(addresses, shaping.addresses) if shaping else addresses)
    if not all(map(grid.surrounded, columns.values())):
        raise GameError("that part of the world has not loaded yet")

    tables = grid.blocks.tables
    grid.reserve(len(with_neighbours(columns.values())))
    grid.unsaved.update(columns.values())
    _write_states(grid.cells, grid.physics, addresses, states)
    old_shaping = (
        reshape(grid, addresses, old_states, states, shaping) if grid.smooth else NO_DENSITY_CHANGE
    )
    if (len(addresses) or len(old_shaping.addresses)) and grid.journal.keeps(cause):
        old_nearness = CellValues.at(old_shaping.addresses, old_shaping.nearness, columns)
        grid.journal.note(
            cause,
            CellValues.at(addresses, old_states, columns),
            old_nearness,
            dict(old_shaping.whole),
        )
    relight(grid.cells, tables, addresses[tables.optics[states] != tables.optics[old_states]])
    still = (tables.fluid == WATER) & (tables.level == SOURCE)
    flooded_or_drained = addresses[still[states] != still[old_states]]
    if len(flooded_or_drained):
        _touch_water_below(grid.cells, tables, flooded_or_drained)
    wake(grid, addresses, cause)
    for watcher in grid.watchers:
        watcher(addresses, old_states, states, cause)
    if joining:
        _join(grid, addresses[tables.collides[states] | tables.collides[old_states]], cause)
    return Edit(cause, addresses, states, old_states)


def _join(grid: Grid, changed: I64x1, cause: int) -> None:
    addresses, states = find_joins(grid.cells, connections_of(grid.blocks), changed)
    if len(addresses):
        addresses, firsts = np.unique(addresses, return_index=True)
        editable = _editable(grid, addresses)
        apply_edit(grid, addresses[editable], states[firsts][editable], cause, joining=False)


def _editable(grid: Grid, addresses: I64x1) -> Bool1:
    rows = [row for row, key in grid.columns_at(addresses).items() if grid.surrounded(key)]
    return np.isin(addresses >> 16, rows)


def wake(grid: Grid, addresses: I64x1, cause: int) -> None:
    """Schedules those of some cells, and of their neighbours, that cannot stay as they are."""
    for start in range(0, len(addresses), _WOKEN_AT_ONCE):
        disturbed = disturbed_by(
            grid.cells, grid.physics, addresses[start : start + _WOKEN_AT_ONCE]
        )
        restless, _, delays = find_reactions(grid.cells, grid.physics, disturbed)
        grid.scheduled_ticks.add(
            restless, grid.scheduled_ticks.now + delays.astype(np.int64), cause
        )
        grid.unsaved.update(grid.columns_at(restless).values())


def run_updates(
    grid: Grid, area: Area, tend: Callable[[I64x1, int], None] = lambda *_: None
) -> list[Edit]:
    """One tick of the cells that are due, as an edit for each cause.

    They all see the world as it was before any changed. `tend` is given them afterwards.
    """
    due, causes = grid.scheduled_ticks.take_due(grid.cells, area, MOST_UPDATES)
    if not len(due):
        return []
    grid.unsaved.update(grid.columns_at(due).values())
    groups = {cause: due[causes == cause] for cause in np.unique(causes).tolist()}
    reactions = [find_reactions(grid.cells, grid.physics, group) for group in groups.values()]
    edits = []
    for (cause, group), (addresses, states, _) in zip(groups.items(), reactions, strict=True):
        edits.append(replace_blocks(grid, addresses, states, cause))
        # Generated liquid is due without having to change: it may have a border to cross.
        wake(grid, np.setdiff1d(group, addresses, assume_unique=True), cause)
    for cause, group in groups.items():
        tend(group, cause)
    return edits


@kernel
def _write_states(cells: Cells, physics: BlockPhysics, addresses: I64x1, states: U16x1) -> None:
    for index in range(len(addresses)):
        write(cells, cells.state_slots, addresses[index], states[index])
        # A stalk sways by its height above its root, so what stands here must be redrawn.
        above = step(cells, addresses[index], UP)
        while above != NOWHERE and physics.attached_side[state_of(cells, above)] == DOWN:
            touch(cells, above, 1)
            above = step(cells, above, UP)


@kernel
def _touch_water_below(cells: Cells, blocks: BlockTables, addresses: I64x1) -> None:
    """Faces know how much water stands above them, so those further down must be redrawn."""
    done_below = np.zeros((len(cells.keys), 256), np.uint8)
    for address in addresses:
        row, y, spot = address >> 16, address >> 8 & 255, address & 255
        for lower in range(done_below[row, spot], y):
            below = row << 16 | lower << 8 | spot
            if blocks.fluid[state_of(cells, below)] == WATER:
                touch(cells, below, 1)
        done_below[row, spot] = max(done_below[row, spot], y)
