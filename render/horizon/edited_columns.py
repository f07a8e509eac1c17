"""Tracks the columns that may differ from the generated ones, for the horizon and the map."""

import threading
from collections.abc import Callable

from voxelsea.render.horizon.edit_summary import EditSummariser, EditSummary
from voxelsea.world.base.arrays import U16x3
from voxelsea.world.base.space import ColumnKey
from voxelsea.world.grid.changes import Edit
from voxelsea.world.world import World


class EditedColumn:
    """One version of an edited column. Its summary is worked out when it is first asked for."""

    def __init__(self, world: World, summariser: EditSummariser, key: ColumnKey) -> None:
        self._world = world
        self._summariser = summariser
        self._key = key
        self._lock = threading.Lock()
        self._is_summarised = False
        self._summary: EditSummary | None = None
        self._unsaved_states: U16x3 | None = None
        if key in world.grid.unsaved:  # no other thread may read the grid
            self._unsaved_states = world.grid.column_states(key)

    def summary(self) -> EditSummary | None:
        """For any thread but the main one: the first call generates the column."""
        with self._lock:
            if not self._is_summarised:
                self._summary = self._summarise()
                self._is_summarised = True
                self._unsaved_states = None
        return self._summary

    def _summarise(self) -> EditSummary | None:
        states = self._unsaved_states
        if states is None:
            saved = self._world.file.load(self._key)
            if saved is None:  # it was damaged, and is generated again
                return None
            states = saved.states
        return self._summariser.summarise(states, self._world.generator.column(self._key).states)


class EditedColumns:
    """The latest version of every column that has been saved or edited, loaded or not."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._summariser = EditSummariser(world.blocks)
        keys = world.file.saved_columns | world.grid.unsaved
        self._versions: dict[ColumnKey, EditedColumn | None] = dict.fromkeys(keys)
        self.listeners: list[Callable[[ColumnKey], None]] = []  # are told of each edited column
        world.grid.listeners.append(self._note_edit)
        world.column_listeners.append(self._note_column)

    @property
    def keys(self) -> list[ColumnKey]:
        return list(self._versions)

    def latest(self, key: ColumnKey) -> EditedColumn:
        version = self._versions[key] or EditedColumn(self._world, self._summariser, key)
        self._versions[key] = version
        return version

    def _note_edit(self, edit: Edit) -> None:
        for key in self._world.grid.columns_at(edit.addresses).values():
            self._note_column(key)

    def _note_column(self, key: ColumnKey) -> None:
        self._versions[key] = None
        for listener in self.listeners:
            listener(key)
