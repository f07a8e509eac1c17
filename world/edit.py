"""The one way to change blocks: a batch that is relit once, redrawn and marked for saving."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from world.arrays import I64x1, U16x1
from world.blocks import WATER, BlockTables
from world.cells import Cells, state_of, touch, write
from world.errors import GameError
from world.grid import Grid
from world.jit import kernel
from world.light import relight
from world.region import Region
from world.space import Cell, ColumnKey, column_of, in_world, with_neighbours


@dataclass(frozen=True)
class Edit:
    """What an edit changed: enough to undo it."""

    cause: str
    addresses: I64x1
    old_states: U16x1
    columns: dict[int, ColumnKey]  # what the rows in those addresses stood for at the time

    def __len__(self) -> int:
        return len(self.addresses)


def can_edit(grid: Grid, cell: Cell) -> bool:
    return in_world(cell) and grid.surrounded(column_of(cell))


def set_blocks(grid: Grid, states: Mapping[Cell, int], cause: str) -> Edit:
    addresses = np.concatenate([Region(cell, cell).addresses(grid) for cell in states])
    return apply_edit(grid, addresses, np.array(list(states.values()), np.uint16), cause)


def apply_edit(grid: Grid, addresses: I64x1, states: U16x1, cause: str) -> Edit:
    """Gives distinct cells new states, wholly or not at all."""
    old_states = grid.states_at(addresses)
    differs = old_states != states
    addresses, states, old_states = addresses[differs], states[differs], old_states[differs]
    rows = np.flatnonzero(np.bincount(addresses >> 16))
    keys = [(x, z) for x, z in grid.cells.keys[rows].tolist()]
    if not all(map(grid.surrounded, keys)):
        raise GameError("that part of the world has not loaded yet")

    tables = grid.blocks.tables
    grid.reserve(len(with_neighbours(keys)))
    grid.unsaved.update(keys)
    _write_states(grid.cells, addresses, states)
    relight(grid.cells, tables, addresses)
    holds_water = tables.fluid == WATER
    flooded_or_drained = addresses[holds_water[states] != holds_water[old_states]]
    if len(flooded_or_drained):
        _touch_water_below(grid.cells, tables, flooded_or_drained)
    return Edit(cause, addresses, old_states, dict(zip(rows.tolist(), keys, strict=True)))


@kernel
def _write_states(cells: Cells, addresses: I64x1, states: U16x1) -> None:
    for index in range(len(addresses)):
        write(cells, cells.state_slots, addresses[index], states[index])


@kernel
def _touch_water_below(cells: Cells, blocks: BlockTables, addresses: I64x1) -> None:
    """Faces know how much water stands above them, so those further down must be redrawn."""
    done_below = np.zeros((len(cells.keys), 256), np.uint8)
    for address in addresses:
        row, y, spot = address >> 16, address >> 8 & 255, address & 255
        for lower in range(done_below[row, spot], y):
            below = row << 16 | lower << 8 | spot
            if blocks.fluid[state_of(cells, below)] == WATER:
                touch(cells, below)
        done_below[row, spot] = max(done_below[row, spot], y)
