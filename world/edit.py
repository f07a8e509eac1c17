"""The one way to change blocks: a batch that is relit once, redrawn, woken and saved."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from world.arrays import Bool1, I64x1, I64x2, U16x1
from world.blocks import SOURCE, WATER, BlockTables
from world.cells import NOWHERE, Cells, state_of, step, touch, write
from world.errors import GameError
from world.grid import Grid
from world.jit import kernel
from world.light import relight
from world.matter import Matter
from world.reactions import disturbed_by, find_reactions, held_by
from world.region import Region
from world.smooth.shaping import Shaping, reshape
from world.space import DOWN, UP, Cell, ColumnKey, column_of, in_world, with_neighbours
from world.updates import Area

MOST_UPDATES = 2048  # in one tick; the rest wait
_WOKEN_AT_ONCE = 1 << 18  # bounds the memory that a huge edit needs


@dataclass(frozen=True)
class Edit:
    """What an edit changed: enough to undo it."""

    cause: str
    addresses: I64x1
    states: U16x1
    old_states: U16x1
    columns: dict[int, ColumnKey]  # what the rows in those addresses stood for at the time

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


def set_blocks(grid: Grid, states: Mapping[Cell, int], cause: str) -> Edit:
    addresses = np.concatenate([address_of(grid, cell) for cell in states])
    return apply_edit(grid, addresses, np.array(list(states.values()), np.uint16), cause)


def remove_blocks(grid: Grid, addresses: I64x1, cause: str) -> Edit:
    """Water that stood in them stays."""
    return replace_blocks(grid, addresses, grid.matter.emptied[grid.states_at(addresses)], cause)


def replace_blocks(
    grid: Grid, addresses: I64x1, states: U16x1, cause: str, shaping: Shaping | None = None
) -> Edit:
    """An edit in which plants and torches go with the blocks that held them."""
    if len(held := held_by(grid.cells, grid.matter, addresses, states)):
        editable = [row for row, key in grid.columns_at(held).items() if grid.surrounded(key)]
        held = held[np.isin(held >> 16, editable)]
    states = np.concatenate((states, grid.matter.emptied[grid.states_at(held)]))
    return apply_edit(grid, np.concatenate((addresses, held)), states, cause, shaping)


def apply_edit(
    grid: Grid, addresses: I64x1, states: U16x1, cause: str, shaping: Shaping | None = None
) -> Edit:
    """Gives distinct cells new states, wholly or not at all."""
    old_states = grid.states_at(addresses)
    differs = old_states != states
    addresses, states, old_states = addresses[differs], states[differs], old_states[differs]
    columns = grid.columns_at(np.append(addresses, shaping.addresses) if shaping else addresses)
    if not all(map(grid.surrounded, columns.values())):
        raise GameError("that part of the world has not loaded yet")

    tables = grid.blocks.tables
    grid.reserve(len(with_neighbours(columns.values())))
    grid.unsaved.update(columns.values())
    _write_states(grid.cells, grid.matter, addresses, states)
    if grid.smooth:
        reshape(grid, addresses, old_states, states, shaping)
    relight(grid.cells, tables, addresses[tables.optics[states] != tables.optics[old_states]])
    still = (tables.fluid == WATER) & (tables.level == SOURCE)
    flooded_or_drained = addresses[still[states] != still[old_states]]
    if len(flooded_or_drained):
        _touch_water_below(grid.cells, tables, flooded_or_drained)
    wake(grid, addresses)
    return Edit(cause, addresses, states, old_states, columns)


def wake(grid: Grid, addresses: I64x1) -> None:
    """Schedules those of some cells, and of their neighbours, that cannot stay as they are."""
    for start in range(0, len(addresses), _WOKEN_AT_ONCE):
        disturbed = disturbed_by(grid.cells, grid.matter, addresses[start : start + _WOKEN_AT_ONCE])
        restless, _, delays = find_reactions(grid.cells, grid.matter, disturbed)
        grid.updates.add(restless, grid.updates.now + delays.astype(np.int64))
        grid.unsaved.update(grid.columns_at(restless).values())


def run_updates(grid: Grid, area: Area) -> Edit | None:
    """One tick of the cells that are due. They all see the world as it was before any changed."""
    due = grid.updates.take_due(grid.cells, area, MOST_UPDATES)
    if not len(due):
        return None
    grid.unsaved.update(grid.columns_at(due).values())
    addresses, states, _ = find_reactions(grid.cells, grid.matter, due)
    edit = replace_blocks(grid, addresses, states, "update")
    # Generated liquid is due without having to change: it may have a border to cross.
    wake(grid, np.setdiff1d(due, addresses, assume_unique=True))
    return edit


@kernel
def _write_states(cells: Cells, matter: Matter, addresses: I64x1, states: U16x1) -> None:
    for index in range(len(addresses)):
        write(cells, cells.state_slots, addresses[index], states[index])
        # A stalk sways by its height above its root, so what stands here must be redrawn.
        above = step(cells, addresses[index], UP)
        while above != NOWHERE and matter.leans[state_of(cells, above)] == DOWN:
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
