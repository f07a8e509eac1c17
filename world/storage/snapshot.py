"""Columns as they were at one moment, for a save to read while the game goes on changing them."""

import copy
from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from voxelsea.world.base.arrays import I32x1
from voxelsea.world.base.space import COLUMN_SHAPE, SECTIONS, ColumnKey
from voxelsea.world.grid.cells import Cells, release_slot
from voxelsea.world.grid.column import SavedColumn
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.hermite import NO_HERMITE
from voxelsea.world.jit.kernels import kernel


class SaveSnapshot(Mapping[ColumnKey, SavedColumn]):
    """It copies no cells: the grid does that, for a section that is written while it is lent."""

    def __init__(self, grid: Grid, keys: Iterable[ColumnKey]) -> None:
        self._grid, self._pool, self._updates = (
            grid,
            grid.cells.pool,
            copy.copy(grid.scheduled_ticks),
        )
        self._rows = {key: grid.rows[key] for key in keys}
        planes = (grid.cells.state_slots, grid.cells.nearness_slots)[: 1 + grid.smooth]
        self._slots, self._cuts = (
            np.stack([plane.reshape(-1, SECTIONS) for plane in planes]),
            dict(grid.hermite),
        )
        slots = self._slots[:, list(self._rows.values())]
        self._lent = slots[~grid.cells.shared[slots]]
        grid.cells.extra_holders[self._lent] += 1

    def __getitem__(self, key: ColumnKey) -> SavedColumn:
        """Any thread may ask."""
        row = self._rows[key]
        states, *nearness = self._pool[self._slots[:, row]].reshape(-1, *COLUMN_SHAPE)
        updates, hermite = self._updates.of_row(row), self._cuts.get(key, NO_HERMITE)
        return SavedColumn(states, updates, nearness[0] if nearness else None, hermite)

    def __iter__(self) -> Iterator[ColumnKey]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def give_back(self) -> None:
        _give_up_all(self._grid.cells, self._lent)


@kernel
def _give_up_all(cells: Cells, slots: I32x1) -> None:
    for slot in slots:
        release_slot(cells, slot)
