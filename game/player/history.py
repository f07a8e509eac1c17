"""Undo and redo."""

from collections.abc import Callable
from typing import NamedTuple

from voxelsea.game.core.tasks import Task, load_around
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.containers import Container, stacks_in
from voxelsea.game.items.stacks import tally_with_wear
from voxelsea.game.signals import postponed
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.progress import ProgressCallback
from voxelsea.world.base.space import ColumnKey, column_of
from voxelsea.world.editing.edit import schedule_physics
from voxelsea.world.editing.undo import restorable_block_entities, restore
from voxelsea.world.grid.entities import Entities
from voxelsea.world.grid.journal import MOST_BYTES, NO_CAUSE, Transaction


class _Undone(NamedTuple):
    """A transaction that has been undone, with all that a redo needs."""

    inverse: Transaction  # what the undo itself overwrote
    cause: int  # of the undo
    entities: Entities  # that it removed, such as lit TNT and debris


class History:
    """One sender's undo and redo. An undo takes back an action, and all that it set off."""

    def __init__(self, sim: WorldSimulation, author: str) -> None:
        self._sim = sim
        self._grid = sim.grid
        self._journal = sim.grid.journal
        self._author = author
        self._undone: list[_Undone] = []
        self._last_change = NO_CAUSE  # when the author has made another, there is nothing to redo

    def undo(self, progress: ProgressCallback | None) -> Task[int]:
        """Returns how many cells changed."""
        yield from self._load(self._columns_to_undo)
        grid = self._grid
        journal = self._journal
        self._clear_redo_after_new_edit()
        with postponed():
            cause = journal.newest_of(self._author)
            transaction = journal.take(cause)
            cancelled = grid.scheduled_ticks.cancel_cause(cause)
            undoing = journal.new_cause(self._author)
            changed = self._revert(transaction, cause, undoing, progress)
            inverse = journal.take(undoing) if undoing in journal.transactions else Transaction()
            # What is unstable now goes on as the work of the transaction before.
            previous = journal.newest_of(self._author)
            grid.scheduled_ticks.reassign_physics(undoing, previous)
            schedule_physics(grid, cancelled, previous)
            entities = grid.entities.all
            own = (entities.cause == cause) & (entities.amount == 0)  # items are never unmade
            self._undone.append(_Undone(inverse, undoing, entities.only(own)))
            grid.entities.remove(own)
            self._last_change = journal.last_change_by(self._author)
        while sum(undone.inverse.size for undone in self._undone) > MOST_BYTES:
            del self._undone[0]
        return changed

    def redo(self, progress: ProgressCallback | None) -> Task[int]:
        yield from self._load(self._columns_to_redo)
        with postponed():
            inverse, undoing, entities = self._undone.pop()
            cause = self._journal.new_cause(self._author)
            entities.cause[:] = cause
            self._grid.spawn(entities)
            self._sim.explosions.cap_debris()
            changed = self._revert(inverse, undoing, cause, progress)
            self._last_change = self._journal.last_change_by(self._author)
        return changed

    def _columns_to_undo(self) -> set[ColumnKey]:
        cause = self._journal.newest_of(self._author)
        if cause == NO_CAUSE:
            raise GameError("there is nothing to undo")
        return {
            *self._journal.transactions[cause].columns,
            *self._grid.entities.columns_with(cause),
        }

    def _columns_to_redo(self) -> set[ColumnKey]:
        self._clear_redo_after_new_edit()
        if not self._undone:
            raise GameError("there is nothing to redo")
        inverse, cause, entities = self._undone[-1]
        own = map(column_of, entities.position.tolist())
        return {*inverse.columns, *own, *self._grid.entities.columns_with(cause)}

    def _load(self, needed: Callable[[], set[ColumnKey]]) -> Task[None]:
        """Waits for columns, and again if a flood or a blast has reached others meanwhile."""
        while not all(map(self._grid.surrounded, columns := needed())):
            yield from load_around(columns)

    def _revert(
        self,
        transaction: Transaction,
        cause: int,
        new_cause: int,
        progress: ProgressCallback | None,
    ) -> int:
        """Restores what a transaction overwrote, and neither makes nor loses an item by it.

        Containers that go have spilled. Those that come back are filled from what the two
        transactions spilled, and lack whatever has been picked up from that.
        """
        changed = restore(self._grid, transaction, new_cause, progress)
        restored = restorable_block_entities(self._grid, transaction).values()
        wanted = tally_with_wear(stacks_in(restored))
        wanted.update(transaction.copied_items)
        missing = self._sim.drops.take_back(wanted, [cause, new_cause])
        for entity in restored:
            if entity and isinstance(entity.data, Container):
                entity.data.remove(missing)
        if inverse := self._journal.transactions.get(new_cause):
            inverse.copied_items.subtract(transaction.copied_items)
        return changed

    def _clear_redo_after_new_edit(self) -> None:
        if self._journal.last_change_by(self._author) != self._last_change:
            self._undone.clear()
