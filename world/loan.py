"""Columns as they were at one moment, for a save to read while the game goes on changing them."""

import copy
from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from world.arrays import I32x1
from world.cells import Cells, give_up
from world.contents import Contents
from world.grid import Grid
from world.jit import kernel
from world.smooth.cuts import NO_CUTS
from world.space import COLUMN_SHAPE, SECTIONS, ColumnKey


class Loan(Mapping[ColumnKey, Contents]):
    """It copies no cells: the grid does that, for a section that is written while it is lent."""

    def __init__(self, grid: Grid, keys: Iterable[ColumnKey]) -> None:
        self._grid, self._pool, self._updates = grid, grid.cells.pool, copy.copy(grid.updates)
        self._rows = {key: grid.rows[key] for key in keys}
        planes = (grid.cells.state_slots, grid.cells.nearness_slots)[: 1 + grid.smooth]
        self._slots, self._cuts = (
            np.stack([plane.reshape(-1, SECTIONS) for plane in planes]),
            dict(grid.cuts),
        )
        slots = self._slots[:, list(self._rows.values())]
        self._lent = slots[~grid.cells.shared[slots]]
        grid.cells.lent[self._lent] += 1

    def __getitem__(self, key: ColumnKey) -> Contents:
        """Any thread may ask."""
        row = self._rows[key]
        states, *nearness = self._pool[self._slots[:, row]].reshape(-1, *COLUMN_SHAPE)
        updates, cuts = self._updates.of_row(row), self._cuts.get(key, NO_CUTS)
        return Contents(states, updates, nearness[0] if nearness else None, cuts)

    def __iter__(self) -> Iterator[ColumnKey]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def give_back(self) -> None:
        _give_up_all(self._grid.cells, self._lent)


@kernel
def _give_up_all(cells: Cells, slots: I32x1) -> None:
    for slot in slots:
        give_up(cells, slot)
