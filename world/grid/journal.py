"""The undo journal: what each transaction has overwritten.

A transaction is one action of a player, such as a click or a command, with all that follows from
it. Its number, the *cause*, is passed on to the ticks that it schedules and the entities it makes.
"""

import itertools
import time
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from voxelsea.world.base.arrays import Bool1, I32x1, I64x1, U16x1
from voxelsea.world.base.space import Cell, ColumnKey, column_of
from voxelsea.world.grid.block_entities import BlockEntity
from voxelsea.world.grid.hermite import HermiteData

NO_CAUSE = 0  # of what no player set off. Each transaction's cause is greater than the last's
UNDO = "(undo)"  # the author of an undo's own edits
MOST_BYTES = 256 << 20
CELL_BYTES = 6  # for each plane
_RECORD_BYTES = 1024  # beside its arrays
_BLOCK_ENTITY_BYTES = 1024  # roughly


@dataclass(frozen=True)
class CellValues:
    """The states or densities that an undo puts back. They outlast their columns' unloading."""

    columns: tuple[ColumnKey, ...]
    places: I32x1  # like addresses, with an index into `columns` for the row
    values: U16x1

    @classmethod
    def at(cls, addresses: I64x1, values: U16x1, columns: dict[int, ColumnKey]) -> Self:
        indices = np.searchsorted(list(columns), addresses >> 16)
        places = (indices << 16 | addresses & 0xFFFF).astype(np.int32)
        return cls(tuple(columns.values()), places, values)

    def addresses(self, rows: dict[ColumnKey, int]) -> I64x1:
        """Their present addresses, which are negative where the column is not loaded."""
        own = np.array([rows.get(key, -1) for key in self.columns], np.int64)
        addresses: I64x1 = own[self.places >> 16] << 16 | self.places & 0xFFFF
        return addresses

    @property
    def changed_columns(self) -> list[ColumnKey]:
        """Those of its columns in which it has cells."""
        counts = np.bincount(self.places >> 16, minlength=len(self.columns))
        return list(itertools.compress(self.columns, counts))

    def only(self, which: Bool1) -> Self:
        return replace(self, places=self.places[which], values=self.values[which])


_NO_CELLS = CellValues((), np.zeros(0, np.int32), np.zeros(0, np.uint16))


@dataclass
class UndoRecord:
    """What one edit overwrote: block states, block entities, and the shape of smooth ground."""

    states: CellValues = _NO_CELLS
    nearness: CellValues = _NO_CELLS
    hermite: dict[ColumnKey, HermiteData] = field(default_factory=dict)
    block_entities: dict[Cell, BlockEntity | None] = field(default_factory=dict)
    sequence: int = 0  # its place among the records of all transactions

    @property
    def columns(self) -> set[ColumnKey]:
        return {*self.states.columns, *self.hermite, *map(column_of, self.block_entities)}

    @property
    def size(self) -> int:
        cells = len(self.states.places) + len(self.nearness.places)
        hermite = sum(edges.nbytes for edges in self.hermite.values())
        block_entities = _BLOCK_ENTITY_BYTES * len(self.block_entities)
        return _RECORD_BYTES + CELL_BYTES * cells + hermite + block_entities


@dataclass
class Transaction:
    """One action of a player and all that it set off, as the records that undo it."""

    author: str = ""
    records: list[UndoRecord] = field(default_factory=list)  # the earliest first
    size: int = 0
    began_at: float = field(default_factory=time.monotonic)
    # The items that it brought into being: loot, and the contents of containers that it copied.
    made_items: Counter[Any] = field(default_factory=Counter)
    removed_entities: list[Any] = field(default_factory=list)  # batches, such as of what it killed
    used_item: str = ""  # that it cost its author, such as the block placed
    left_item: str = ""  # that they had in its place, such as an empty bucket
    exchange: Any = None  # the stacks that its entity was made of, or was turned into

    @classmethod
    def joined(cls, transactions: list["Transaction"]) -> Self:
        """Some of one author's, as one that takes them all back."""
        whole = cls(transactions[0].author)
        for transaction in transactions:
            whole.records += transaction.records
            whole.removed_entities += transaction.removed_entities
            whole.made_items.update(transaction.made_items)
        whole.records.sort(key=lambda record: record.sequence)
        return whole

    @property
    def columns(self) -> set[ColumnKey]:
        return {key for record in self.records for key in record.columns}


class Journal:
    """The transactions that can still be undone, within a budget of memory."""

    def __init__(self) -> None:
        self.transactions: dict[int, Transaction] = {}  # by cause, the oldest first
        self.size = 0
        self._latest = NO_CAUSE  # the last cause that changed anything
        self._latest_by_author: dict[str, int] = {}
        self._begun: dict[int, str] = {}  # the authors of causes that have changed nothing yet
        self._causes = itertools.count(NO_CAUSE + 1)
        self._sequence = itertools.count()

    def new_cause(self, author: str = "") -> int:
        """Begins a transaction. It is kept from its first change on."""
        cause = next(self._causes)
        self._begun[cause] = author
        return cause

    def keeps(self, cause: int) -> bool:
        """Whether the edits of a cause are recorded. Those of a forgotten transaction are not."""
        return cause > self._latest or cause in self.transactions

    def author_of(self, cause: int) -> str | None:
        transaction = self.transactions.get(cause)
        return transaction.author if transaction else self._begun.get(cause)

    def newest_of(self, author: str) -> int:
        """The cause of an author's last transaction that can be undone, or NO_CAUSE."""
        own = (cause for cause, each in self.transactions.items() if each.author == author)
        return max(own, default=NO_CAUSE)

    def recent_of(self, author: str, seconds: float) -> list[int]:
        """The causes of the transactions that an author began in the last so many seconds."""
        start = time.monotonic() - seconds
        return [
            cause
            for cause, each in self.transactions.items()
            if each.author == author and each.began_at >= start
        ]

    def newer_than(self, cause: int) -> list[int]:
        """The causes of the transactions that anyone has begun since one."""
        return [later for later in self.transactions if later > cause]

    def last_change_by(self, author: str) -> int:
        """The cause of an author's last transaction, even if that has been undone."""
        return self._latest_by_author.get(author, NO_CAUSE)

    def record(self, cause: int, record: UndoRecord) -> None:
        """Adds to a transaction. Past the budget, the oldest are forgotten, each wholly."""
        if cause not in self.transactions:
            author = self._begun.get(cause, "")
            self._begun = {later: own for later, own in self._begun.items() if later > cause}
            self.transactions[cause] = Transaction(author)
            self._latest = self._latest_by_author[author] = cause
        record.sequence = next(self._sequence)
        transaction = self.transactions[cause]
        transaction.records.append(record)
        transaction.size += record.size
        self.size += record.size
        while self.size > MOST_BYTES:
            self.take(next(iter(self.transactions)))

    def keep(self, cause: int) -> None:
        """Keeps a transaction that has changed no block yet, even if a later one does first."""
        if cause != NO_CAUSE and self.keeps(cause):
            self.record(cause, UndoRecord())

    def note_made(self, cause: int, items: Counter[Any]) -> None:
        """Adds to the items that a transaction has made, if it can still be undone."""
        if transaction := self.transactions.get(cause):
            transaction.made_items.update(items)

    def note_removed(self, cause: int, entities: Any) -> None:
        """Keeps a copy of some entities that a transaction removes, for an undo to bring back."""
        self.keep(cause)
        if transaction := self.transactions.get(cause):
            transaction.removed_entities.append(entities)

    def note_used(self, cause: int, used_item: str, left_item: str) -> None:
        """Sets what a transaction has cost its author, if it can still be undone."""
        if transaction := self.transactions.get(cause):
            transaction.used_item = used_item
            transaction.left_item = left_item

    def note_exchange(self, cause: int, exchange: Any) -> None:
        """Keeps a transaction in which an item became an entity, or an entity an item."""
        self.record(cause, UndoRecord())
        self.transactions[cause].exchange = exchange

    def take(self, cause: int) -> Transaction:
        transaction = self.transactions.pop(cause)
        self.size -= transaction.size
        return transaction
