"""What each of the player's deeds has changed, by itself and through all that followed from it."""

import itertools
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from voxelsea.world.base.arrays import Bool1, I32x1, I64x1, U16x1
from voxelsea.world.base.space import ColumnKey
from voxelsea.world.grid.hermite import HermiteData

NO_CAUSE = 0  # the cause of what no deed set off. Each deed's is greater than the last's
MOST_BYTES = 256 << 20
CELL_BYTES = 6  # for each plane
_NOTE_BYTES = 1024  # beside its arrays


@dataclass(frozen=True)
class CellValues:
    """What some cells held. It outlasts the loading of their columns, whose rows then change."""

    columns: tuple[ColumnKey, ...]
    places: I32x1  # like addresses, with an index into `columns` for the row
    values: U16x1

    @classmethod
    def at(cls, addresses: I64x1, values: U16x1, columns: dict[int, ColumnKey]) -> Self:
        indices = np.searchsorted(list(columns), addresses >> 16)
        places = (indices << 16 | addresses & 0xFFFF).astype(np.int32)
        return cls(tuple(columns.values()), places, values)

    def addresses(self, rows: dict[ColumnKey, int]) -> I64x1:
        """Negative where the column is not loaded."""
        own = np.array([rows.get(key, -1) for key in self.columns], np.int64)
        addresses: I64x1 = own[self.places >> 16] << 16 | self.places & 0xFFFF
        return addresses

    def only(self, which: Bool1) -> Self:
        return replace(self, places=self.places[which], values=self.values[which])


@dataclass
class UndoRecord:
    """What one edit overwrote. The last two are only for smooth ground."""

    moment: int
    states: CellValues
    nearness: CellValues
    hermite: dict[ColumnKey, HermiteData]

    @property
    def size(self) -> int:
        cells = len(self.states.places) + len(self.nearness.places)
        return (
            _NOTE_BYTES
            + CELL_BYTES * cells
            + sum(hermite.nbytes for hermite in self.hermite.values())
        )


@dataclass
class Transaction:
    notes: list[UndoRecord] = field(default_factory=list)  # the earliest first
    size: int = 0


class Journal:
    def __init__(self) -> None:
        self.transactions: dict[
            int, Transaction
        ] = {}  # that can be undone, by cause, the oldest first
        self.latest = NO_CAUSE  # the last cause that changed anything
        self.size = 0
        self._causes, self._moments = itertools.count(NO_CAUSE + 1), itertools.count()

    def new_cause(self) -> int:
        return next(self._causes)

    def keeps(self, cause: int) -> bool:
        return cause > self.latest or cause in self.transactions

    def note(
        self,
        cause: int,
        states: CellValues,
        nearness: CellValues,
        hermite: dict[ColumnKey, HermiteData],
    ) -> None:
        """Past its limit it forgets the oldest deeds, each wholly."""
        note, transaction = (
            UndoRecord(next(self._moments), states, nearness, hermite),
            self.transactions.setdefault(cause, Transaction()),
        )
        transaction.notes.append(note)
        transaction.size, self.size = transaction.size + note.size, self.size + note.size
        self.latest = max(self.latest, cause)
        while self.size > MOST_BYTES:
            self.take(next(iter(self.transactions)))

    def take(self, cause: int) -> Transaction:
        transaction = self.transactions.pop(cause)
        self.size -= transaction.size
        return transaction
