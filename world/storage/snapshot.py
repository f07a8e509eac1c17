"""Columns as they were at one moment, for a save to read while the game goes on changing them."""

import copy
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, Self

import numpy as np

from voxelsea.world.base.arrays import I32x1
from voxelsea.world.base.space import COLUMN_SHAPE, SECTIONS, ColumnKey
from voxelsea.world.grid.cells import Cells, release_slot
from voxelsea.world.grid.column import SavedColumn
from voxelsea.world.grid.entities import Entities, new_entities
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.hermite import NO_HERMITE
from voxelsea.world.jit.kernels import kernel


class SaveSnapshot(Mapping[ColumnKey, SavedColumn]):
    """A copy-on-write view of some columns, which the storage thread reads while play goes on.

    It copies no cells: the grid copies a section that is written before the snapshot is released.
    """

    def __init__(self, grid: Grid, keys: Iterable[ColumnKey]) -> None:
        self._grid = grid
        self._pool = grid.cells.pool
        self._ticks = copy.copy(grid.scheduled_ticks)
        self._rows = {key: grid.rows[key] for key in keys}
        self._hermite = {key: grid.hermite[key] for key in self._rows if key in grid.hermite}
        planes = [grid.cells.state_slots]
        if grid.ground.is_smooth:
            planes.append(grid.cells.nearness_slots)
        # [row, plane, section]
        self._slots = np.stack([plane.reshape(-1, SECTIONS) for plane in planes], axis=1)
        slots = self._slots[np.fromiter(self._rows.values(), np.int64, len(self._rows))]
        self._held = slots[~grid.cells.shared[slots]]
        grid.cells.extra_holders[self._held] += 1

    def __getitem__(self, key: ColumnKey) -> SavedColumn:
        """Any thread may ask."""
        row = self._rows[key]
        states, *nearness = self._pool[self._slots[row]].reshape(-1, *COLUMN_SHAPE)
        return SavedColumn(
            states=states,
            ticks=self._ticks.of_row(row),
            nearness=nearness[0] if nearness else None,
            hermite=self._hermite.get(key, NO_HERMITE),
            tick_kinds=self._ticks.kinds_of_row(row),
        )

    def __iter__(self) -> Iterator[ColumnKey]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def release(self) -> None:
        """For the main thread, once the save is done."""
        _release_slots(self._grid.cells, self._held)


class EntitySnapshot(NamedTuple):
    """A copy of the entities in the columns where any have changed since the last save."""

    keys: Mapping[int, ColumnKey]  # of those columns, by row
    entities: Entities

    @classmethod
    def of(cls, grid: Grid) -> Self:
        table = grid.entities
        rows = np.flatnonzero(table.unsaved_rows)
        keys = dict(zip(rows.tolist(), map(tuple, grid.cells.keys[rows].tolist()), strict=True))
        return cls(keys, table.all.only(table.unsaved_rows[table.all.column_row]))


NO_ENTITIES = EntitySnapshot({}, new_entities(0))


@kernel
def _release_slots(cells: Cells, slots: I32x1) -> None:
    for slot in slots:
        release_slot(cells, slot)
