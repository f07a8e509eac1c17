"""Undo, redo and rollback."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from voxelsea.game.core.player import Player
from voxelsea.game.core.tasks import Task, load_around
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.stacks import Stack, tally_with_wear
from voxelsea.game.phrases import display_name
from voxelsea.game.player.exchanges import Exchange
from voxelsea.game.player.refunds import Price, Refunds
from voxelsea.world.base.arrays import I64x1
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.progress import ProgressCallback
from voxelsea.world.base.space import ColumnKey, column_of
from voxelsea.world.editing.edit import schedule_physics
from voxelsea.world.editing.others_work import is_built_over, spare_others_work
from voxelsea.world.editing.undo import restore
from voxelsea.world.grid.entities import Entities
from voxelsea.world.grid.journal import MOST_BYTES, NO_CAUSE, UNDO, Transaction, UndoRecord


class _Undone(NamedTuple):
    """A transaction that has been undone, with all that a redo needs."""

    inverse: Transaction  # what the undo itself overwrote
    cause: int  # of the undo
    entities: Entities  # that it removed, such as lit TNT, debris and loot
    price: Price  # that it refunded
    revived: I64x1  # the ids of the entities that it brought back
    exchange: Exchange | None  # that it reversed
    discarded: Counter[Stack]  # by a cut, and now back in their containers


def discard_spilled(sim: WorldSimulation, items: Counter[Stack], cause: int) -> None:
    """Removes items that a transaction has just spilled. An undo puts them in their containers."""
    removed = sim.drops.take_back(items, dropped_by=cause, taken_by=cause)
    if removed.total:
        sim.grid.journal.note_removed(cause, removed)


class History:
    """One sender's undo and redo. An undo takes back an action, and all that it set off."""

    def __init__(self, sim: WorldSimulation, author: str, player: Player | None) -> None:
        self._sim = sim
        self._grid = sim.grid
        self._journal = sim.grid.journal
        self._author = author
        self._player = player
        self._refunds = Refunds(sim, player)
        self._undone: list[_Undone] = []
        self._last_change = NO_CAUSE  # when the author has made another, there is nothing to redo
        self._cleared_at = NO_CAUSE  # this and all before it stay in the journal for a rollback

    def clear(self) -> None:
        """Leaves the author nothing to undo or redo."""
        self._cleared_at = self._journal.newest_of(self._author)
        self._undone.clear()

    def undo(self, progress: ProgressCallback | None) -> Task[int]:
        """Returns how many cells changed."""
        yield from self._load(self._columns_to_undo)
        grid = self._grid
        journal = self._journal
        self._clear_redo_after_new_edit()
        cause = journal.newest_of(self._author)
        transaction = journal.take(cause)
        undoing = journal.new_cause(UNDO)
        price = self._refunds.refund(transaction)
        exchange = self._refunds.reverse_exchange(transaction, cause)
        spare_others_work(grid, transaction)
        cancelled = grid.scheduled_ticks.cancel_cause(cause)

        changed = restore(grid, transaction, undoing, progress)
        removed = self._remove_entities(transaction, [cause], undoing)
        revived = self._revive(transaction)
        put_back = self._refunds.refill_containers(transaction, cause, undoing, self._player)
        of_a_cut = put_back.only(np.isin(put_back.id, revived))
        discarded = tally_with_wear(self._sim.drops.stacks_in(of_a_cut))

        # What is unstable now goes on as the work of the transaction before.
        previous = journal.newest_of(self._author)
        grid.scheduled_ticks.reassign_physics(undoing, previous)
        schedule_physics(grid, cancelled, previous)
        self._sim.block_hooks.restart(cancelled)

        inverse = journal.take(undoing) if undoing in journal.transactions else Transaction()
        inverse.author = self._author
        self._undone.append(_Undone(inverse, undoing, removed, price, revived, exchange, discarded))
        self._last_change = journal.last_change_by(self._author)
        while sum(undone.inverse.size for undone in self._undone) > MOST_BYTES:
            del self._undone[0]
        return changed

    def redo(self, progress: ProgressCallback | None) -> Task[int]:
        yield from self._load(self._columns_to_redo)
        journal = self._journal
        inverse, undoing, entities, price, revived, exchange, discarded = self._undone[-1]
        if is_built_over(self._grid, inverse):
            raise GameError("someone else has built there since")
        if not self._refunds.pay(price):
            raise GameError(f"that needs the {display_name(price.given)} that the undo gave back")
        exchange = self._refunds.repeat_exchange(exchange, revived)
        self._undone.pop()
        cause = journal.new_cause(self._author)

        table = self._grid.entities
        if len(again := table.indices_of(revived)):
            journal.note_removed(cause, table.all.only(again))
            table.remove(again)
        made = tally_with_wear(self._sim.drops.stacks_in(entities))
        entities.cause[:] = cause
        self._grid.spawn(entities)
        self._sim.explosions.cap_debris()
        changed = restore(self._grid, inverse, cause, progress, is_redo=True)
        self._refunds.refill_containers(inverse, undoing, cause, self._player)
        discard_spilled(self._sim, discarded, cause)

        if cause not in journal.transactions:  # it has changed no block, as `summon` does not
            journal.record(cause, UndoRecord())
        journal.note_made(cause, made)
        journal.note_used(cause, price.given, price.received)
        if exchange:
            journal.note_exchange(cause, exchange)
        self._last_change = journal.last_change_by(self._author)
        return changed

    def roll_back(self, name: str, seconds: float, progress: ProgressCallback | None) -> Task[int]:
        """Takes back all that someone has done lately, as one transaction of this author's."""
        return self.take_back(self._journal.recent_of(name, seconds), name, progress)

    def take_back(
        self,
        causes: list[int],
        name: str,
        progress: ProgressCallback | None = None,
        *,
        for_good: bool = False,
    ) -> Task[int]:
        """Takes back any transactions, as one of this author's unless it is `for_good`.

        `name` is who pays for the contents of containers that come back.
        """
        sim = self._sim
        grid = self._grid
        journal = self._journal

        def remaining() -> list[int]:
            return [cause for cause in causes if cause in journal.transactions]

        def columns() -> set[ColumnKey]:
            each = (self._columns_of(journal.transactions[cause], cause) for cause in remaining())
            return set[ColumnKey]().union(*each)

        yield from self._load(columns)
        if not (causes := remaining()):
            return 0
        transaction = Transaction.joined([journal.take(cause) for cause in causes])
        undoing = journal.new_cause(UNDO)
        spare_others_work(grid, transaction)
        cancelled = np.concatenate([grid.scheduled_ticks.cancel_cause(each) for each in causes])

        changed = restore(grid, transaction, undoing, progress)
        revived = self._revive(transaction)  # first, since they may also have made those
        removed = self._remove_entities(transaction, causes, undoing)
        player = sim.players.get(name) or sim.saved_player(name)
        self._refunds.refill_containers(transaction, causes[0], undoing, player)
        if player and name not in sim.players:
            sim.absent_players[name] = player
        schedule_physics(grid, cancelled, undoing)
        sim.block_hooks.restart(cancelled)
        if undoing in journal.transactions and for_good:
            journal.take(undoing)
        elif undoing in journal.transactions:
            journal.transactions[undoing].author = self._author
            journal.note_removed(undoing, removed.only(~np.isin(removed.id, revived)))
            grid.entities.all.cause[grid.entities.indices_of(revived)] = undoing
        return changed

    def _columns_to_undo(self) -> set[ColumnKey]:
        cause = self._journal.newest_of(self._author)
        if cause <= self._cleared_at:
            raise GameError("there is nothing to undo")
        return self._columns_of(self._journal.transactions[cause], cause)

    def _columns_to_redo(self) -> set[ColumnKey]:
        self._clear_redo_after_new_edit()
        if not self._undone:
            raise GameError("there is nothing to redo")
        undone = self._undone[-1]
        own = map(column_of, undone.entities.position.tolist())
        return {*self._columns_of(undone.inverse, undone.cause), *own}

    def _columns_of(self, transaction: Transaction, cause: int) -> set[ColumnKey]:
        """Where its blocks and entities are, and where the author may have to drop an item."""
        columns = {*transaction.columns, *self._grid.entities.columns_with(cause)}
        for entities in transaction.removed_entities:
            columns.update(map(column_of, entities.position.tolist()))
        if self._player:
            columns.add(column_of(self._player.position))
        return columns

    def _load(self, needed: Callable[[], set[ColumnKey]]) -> Task[None]:
        """Waits for columns, and again if a flood or a blast has reached others meanwhile."""
        while not all(map(self._grid.surrounded, columns := needed())):
            yield from load_around(columns)

    def _remove_entities(
        self, transaction: Transaction, causes: list[int], undoing: int
    ) -> Entities:
        """Removes and returns what a transaction made. Items that have been picked up stay."""
        items = self._sim.drops.take_back(
            transaction.made_items, dropped_by=causes[0], taken_by=undoing
        )
        table = self._grid.entities
        own = np.isin(table.all.cause, causes) & (table.all.amount == 0)
        others = table.all.only(own)
        table.remove(own)
        return others.joined(items)

    def _revive(self, transaction: Transaction) -> I64x1:
        """Brings back the entities that a transaction removed, and returns their new ids."""
        first = self._grid.entities.next_id
        for entities in transaction.removed_entities:
            self._grid.spawn(entities)
        return np.arange(first, self._grid.entities.next_id)

    def _clear_redo_after_new_edit(self) -> None:
        if self._journal.last_change_by(self._author) != self._last_change:
            self._undone.clear()
