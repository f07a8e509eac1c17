"""Undo and redo."""

import contextlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from voxelsea.game.signals import postponed
from voxelsea.game.simulation.bodies import Bodies, BodyArray
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import with_neighbours
from voxelsea.world.editing.edit import wake
from voxelsea.world.editing.undo import columns_of, restore
from voxelsea.world.grid.journal import MOST_BYTES, NO_CAUSE, Transaction
from voxelsea.world.ticking.streaming import Progress
from voxelsea.world.world import World


class _Undone(NamedTuple):
    undoing: Transaction  # what the undo itself overwrote
    bodies: BodyArray


class History:
    def __init__(self, world: World, bodies: Bodies) -> None:
        self._world, self._grid, self._journal = world, world.grid, world.grid.journal
        self._bodies, self._undone = bodies, list[_Undone]()
        self._latest = NO_CAUSE  # when it has moved on, there is nothing to redo

    def undo(self, progress: Progress | None = None) -> int:
        """Returns how many cells changed."""
        grid, journal = self._grid, self._journal
        if not journal.transactions:
            raise GameError("there is nothing to undo")
        self._forget_if_overtaken()
        cause = max(journal.transactions)
        with self._editing(journal.transactions[cause], progress):
            transaction, cancelled = journal.take(cause), grid.scheduled_ticks.cancel(cause)
            changed = restore(grid, transaction, undoing := journal.new_cause(), progress)
            inverse = journal.take(undoing) if undoing in journal.transactions else Transaction()
            # What is restless now goes on as the work of the deed before.
            grid.scheduled_ticks.reassign(
                undoing, heir := max(journal.transactions, default=NO_CAUSE)
            )
            wake(grid, cancelled, heir)
            own = np.flatnonzero(self._bodies.array["cause"] == cause)
            self._undone.append(_Undone(inverse, self._bodies.array[own]))
            self._bodies.remove(own)
        while sum(undone.undoing.size for undone in self._undone) > MOST_BYTES:
            del self._undone[0]
        return changed

    def redo(self, progress: Progress | None = None) -> int:
        self._forget_if_overtaken()
        if not self._undone:
            raise GameError("there is nothing to redo")
        with self._editing(self._undone[-1].undoing, progress):
            (undoing, bodies), cause = self._undone.pop(), self._journal.new_cause()
            bodies["cause"] = cause
            self._bodies.add(bodies)
            return restore(self._grid, undoing, cause, progress)

    def _forget_if_overtaken(self) -> None:
        if self._journal.latest != self._latest:
            self._undone.clear()

    @contextlib.contextmanager
    def _editing(self, transaction: Transaction, progress: Progress | None) -> Iterator[None]:
        columns = sorted(with_neighbours(columns_of(transaction)))
        with self._world.streamer.pinned(columns, progress), postponed():
            yield
            self._latest = self._journal.latest
