"""The data that a block keeps beside its state, such as what is in a chest."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from voxelsea.world.base.space import Cell, ColumnKey, column_of

PLAIN_DATA = ""  # the kind that a block with no behaviour has: whatever a script or a mod keeps


@dataclass(slots=True)
class BlockEntity:
    """The data of one block, such as a chest's contents, and the behaviour that it belongs to."""

    kind: str
    data: Any  # of the behaviour's own type, which msgspec can save
    # The tick up to which it has run, so that it can catch up on the time that its column slept.
    ticked_at: int | None = field(default=None, compare=False)


class BlockEntities:
    """The block entities of the loaded columns. They load, unload and are saved with them."""

    def __init__(self) -> None:
        self.unsaved: set[ColumnKey] = set()
        self._columns: dict[ColumnKey, dict[Cell, BlockEntity]] = {}
        # The same again, so that a tick can visit the furnaces without passing the chests.
        self._by_kind = defaultdict[str, dict[ColumnKey, dict[Cell, BlockEntity]]](dict)

    def __iter__(self) -> Iterator[tuple[Cell, BlockEntity]]:
        for column in self._columns.values():
            yield from column.items()

    def get(self, cell: Cell) -> BlockEntity | None:
        """Whoever changes its data must call `mark_changed`."""
        return self.in_column(column_of(cell)).get(cell)

    def in_column(self, key: ColumnKey) -> Mapping[Cell, BlockEntity]:
        return self._columns.get(key, {})

    def of_kind(self, kind: str) -> Mapping[ColumnKey, Mapping[Cell, BlockEntity]]:
        """All that are of one kind, by column."""
        return self._by_kind[kind]

    def mark_changed(self, cell: Cell) -> None:
        self.unsaved.add(column_of(cell))

    def put(self, cell: Cell, entity: BlockEntity | None) -> BlockEntity | None:
        """Sets or clears a cell's block entity, with no undo. Returns the one that it had."""
        old = self.get(cell)
        if old:
            self._remove(cell, old)
        if entity:
            self._add(cell, entity)
        if old or entity:
            self.mark_changed(cell)
        return old

    def load(self, entities: Mapping[Cell, BlockEntity]) -> None:
        for cell, entity in entities.items():
            self._add(cell, entity)

    def unload(self, key: ColumnKey) -> None:
        if self._columns.pop(key, None):
            for columns in self._by_kind.values():
                columns.pop(key, None)

    def _add(self, cell: Cell, entity: BlockEntity) -> None:
        key = column_of(cell)
        self._columns.setdefault(key, {})[cell] = entity
        self._by_kind[entity.kind].setdefault(key, {})[cell] = entity

    def _remove(self, cell: Cell, entity: BlockEntity) -> None:
        key = column_of(cell)
        del self._columns[key][cell]
        del self._by_kind[entity.kind][key][cell]
