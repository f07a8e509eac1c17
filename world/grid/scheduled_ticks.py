"""The cells that wait for a tick, and when each is due. All other cells cost nothing."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import Bool1, I64x1, I64x2
from voxelsea.world.base.space import ColumnKey
from voxelsea.world.grid.cells import Cells
from voxelsea.world.grid.journal import NO_CAUSE

PHYSICS = "physics"  # the kind of tick that only lets a cell flow, fall or catch fire
_KIND_BITS = 16
_KIND_MASK = (1 << _KIND_BITS) - 1


class DueTicks(NamedTuple):
    """Scheduled ticks whose time has come, with a row for each."""

    addresses: I64x1
    kinds: I64x1  # indices into `ScheduledTicks.kinds`
    causes: I64x1
    overdue: I64x1  # by how many ticks, as when its column has slept


class ScheduledTicks:
    """The queue of block ticks. A cell can wait for one tick of each kind.

    Its arrays are replaced and never changed, so a shallow copy is a snapshot.
    """

    def __init__(self) -> None:
        self.now = 0
        self.kinds = [PHYSICS]
        self._keys: I64x1 = np.zeros(0, np.int64)  # an address and a kind; distinct, and in order
        self._dues: I64x1 = np.zeros(0, np.int64)
        self._causes: I64x1 = np.zeros(0, np.int64)
        self._unloaded_causes: dict[ColumnKey, int] = {}  # a save has no causes

    def __len__(self) -> int:
        return len(self._keys)

    def add(
        self, addresses: I64x1, dues: I64x1, cause: int = NO_CAUSE, kind: str = PHYSICS
    ) -> None:
        """A cell that already waits for that kind keeps the earlier tick, and the later cause."""
        self._merge(addresses << _KIND_BITS | self._number_of(kind), dues, cause)

    def take_due(self, cells: Cells, simulated: Bool1, most: int) -> DueTicks:
        """Removes the ticks that are due in the simulated rows, the most overdue first."""
        addresses = self._keys >> _KIND_BITS
        due = np.flatnonzero((self._dues <= self.now) & simulated[addresses >> 16])
        if len(due) > most:
            # Then by position, so that the choice does not depend on the order of loading.
            x, z = cells.keys[addresses[due] >> 16].T
            due = due[np.lexsort((x, z, self._dues[due]))[:most]]
        kinds = self._keys[due] & _KIND_MASK
        taken = DueTicks(addresses[due], kinds, self._causes[due], self.now - self._dues[due])
        self._forget(due)
        return taken

    def waiting_for(self, kind: str) -> I64x1:
        """The cells that have a tick of some kind to come."""
        keys: I64x1 = self._keys[self._keys & _KIND_MASK == self._number_of(kind)]
        return keys >> _KIND_BITS

    def cancel_cause(self, cause: int) -> I64x1:
        """Removes the ticks of a transaction, and returns their cells."""
        own = np.flatnonzero(self._causes == cause)
        cancelled = self._keys[own] >> _KIND_BITS
        self._forget(own)
        return cancelled

    def cancel_behaviours(self, addresses: I64x1) -> None:
        """Removes the ticks of some cells, other than those for physics."""
        named = np.flatnonzero(self._keys & _KIND_MASK)
        if len(named):
            self._forget(named[np.isin(self._keys[named] >> _KIND_BITS, addresses)])

    def reassign_physics(self, cause: int, new_cause: int) -> None:
        """Gives a transaction's ticks for physics to another transaction."""
        own = (self._causes == cause) & (self._keys & _KIND_MASK == 0)
        self._causes = np.where(own, new_cause, self._causes)

    def of_row(self, row: int) -> I64x2:
        """The cell and the due tick of each in a column."""
        span = self._span(row)
        return np.column_stack((self._keys[span] >> _KIND_BITS & 0xFFFF, self._dues[span]))

    def kinds_of_row(self, row: int) -> list[str]:
        return [self.kinds[kind] for kind in (self._keys[self._span(row)] & _KIND_MASK).tolist()]

    def load(self, key: ColumnKey, row: int, ticks: I64x2, kinds: Sequence[str]) -> None:
        if len(ticks):
            keys = (row << 16 | ticks[:, 0]) << _KIND_BITS
            if kinds:
                keys |= np.array([self._number_of(kind) for kind in kinds])
            self._merge(keys, ticks[:, 1], self._unloaded_causes.pop(key, NO_CAUSE))

    def unload(self, key: ColumnKey, row: int) -> None:
        span = self._span(row)
        if latest := int(self._causes[span].max(initial=NO_CAUSE)):
            self._unloaded_causes[key] = latest
        self._forget(span)

    def _number_of(self, kind: str) -> int:
        if kind not in self.kinds:
            self.kinds.append(kind)
        return self.kinds.index(kind)

    def _merge(self, keys: I64x1, dues: I64x1, cause: int) -> None:
        if not len(keys):
            return
        causes = np.concatenate((self._causes, np.full(len(keys), cause)))
        dues = np.concatenate((self._dues, dues))
        keys = np.concatenate((self._keys, keys))
        order = keys.argsort(kind="stable")
        firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        self._keys = keys[order[firsts]]
        self._dues = np.minimum.reduceat(dues[order], firsts)
        self._causes = np.maximum.reduceat(causes[order], firsts)

    def _span(self, row: int) -> I64x1:
        shift = 16 + _KIND_BITS
        return np.arange(*self._keys.searchsorted((row << shift, (row + 1) << shift)))

    def _forget(self, indices: I64x1) -> None:
        if len(indices):
            self._keys = np.delete(self._keys, indices)
            self._dues = np.delete(self._dues, indices)
            self._causes = np.delete(self._causes, indices)
