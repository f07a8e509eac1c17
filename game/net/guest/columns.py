"""Gets a guest's columns from the server, and keeps them the same as the server's."""

import math
import threading
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from voxelsea.game.net.guest.link import Disconnected, Link
from voxelsea.game.net.guest.mirror import ColumnMirror
from voxelsea.game.net.guest.palette import Translation
from voxelsea.game.net.wire.cell_codec import ColumnCells
from voxelsea.game.net.wire.limits import MOST_KEYS
from voxelsea.game.net.wire.messages import (
    ColumnChange,
    ColumnData,
    ColumnHash,
    Fetch,
    Generated,
    Unwatch,
    Watch,
)
from voxelsea.world.base.space import SIDE, ColumnKey
from voxelsea.world.grid.column import NO_TICKS, Column, SavedColumn
from voxelsea.world.grid.journal import CellValues
from voxelsea.world.storage.block_codec import decode_column
from voxelsea.world.ticking.streaming import ColumnSource
from voxelsea.world.world import World

ColumnMessage = ColumnChange | ColumnData | ColumnHash
_WAIT_SECONDS = 0.05
_FAR_BATCH = 10  # columns that are fetched at a time for the horizon and the map


@dataclass
class _Watched:
    """A column that the guest watches, from asking for it until it unloads."""

    answer: ColumnData | Generated | None = None  # the network thread sets it
    is_answered: bool = False  # the main thread has come to that answer
    waiting: list[ColumnMessage] = field(default_factory=list)  # for it to load
    mirror: ColumnMirror | None = None  # once it has


class RemoteColumns(ColumnSource):
    """The source of a guest's columns: each loads once the server has said if it was edited.

    The world's file, which is in memory, keeps the edited ones for the horizon and the map.
    """

    def __init__(self, world: World, link: Link, translation: Translation) -> None:
        self._world = world
        self._grid = world.grid
        self._link = link
        self._translation = translation
        self._watched: dict[ColumnKey, _Watched] = {}
        self._predicted: set[ColumnKey] = set()
        self._answered = threading.Event()
        self.outdated: set[ColumnKey] = set()  # edited on the server, and not watched
        self._fetching: set[ColumnKey] = set()
        link.on_arrival = self._note_answer

    def load(self, key: ColumnKey) -> Column:
        answer = self._watched[key].answer
        saved = self._decoded(answer) if isinstance(answer, ColumnData) else None
        return self._world.generator.column(key, saved)

    def request(self, keys: list[ColumnKey]) -> None:
        self._watched |= {key: _Watched() for key in keys}
        self._tell(Watch, keys)

    def is_ready(self, key: ColumnKey) -> bool:
        return self._watched[key].answer is not None

    def expect(self, keys: list[ColumnKey]) -> None:
        self._world.generator.lattices.expect(keys)

    def wait(self) -> None:
        if self._link.end_reason:
            raise Disconnected(self._link.end_reason)
        self._answered.wait(_WAIT_SECONDS)
        self._answered.clear()

    def loaded(self, key: ColumnKey) -> None:
        watched = self._watched[key]
        watched.mirror = ColumnMirror(self._grid, key)
        for message in watched.waiting:
            self._apply(message, watched.mirror)
        watched.waiting.clear()

    def release(self, keys: list[ColumnKey]) -> None:
        for key in keys:
            watched = self._watched.pop(key)
            if watched.waiting or key in self._predicted or not watched.is_answered:
                self._mark_outdated(key)
        self._world.generator.lattices.forget(keys)
        self._predicted.difference_update(keys)
        self._fetching.difference_update(keys)  # `Unwatch` cancels that too
        self._tell(Unwatch, keys)

    def receive(self, message: ColumnMessage | Generated) -> None:
        if isinstance(message, ColumnData):
            self._world.replace_saved(message.key, message.blocks)
        for key in message.keys if isinstance(message, Generated) else [message.key]:
            if isinstance(message, ColumnData | Generated):
                self.outdated.discard(key)
                self._fetching.discard(key)
            watched = self._watched.get(key)
            if watched and watched.answer is message:
                watched.is_answered = True
            elif watched and watched.is_answered and not isinstance(message, Generated):
                self._apply_or_keep(message, watched)

    def hold_predictions(self, request: int) -> None:
        """Holds the cells that have been edited here since the last call, which the journal has."""
        transactions = self._grid.journal.transactions
        for cause in list(transactions):
            for record in self._grid.journal.take(cause).records:
                for key in record.columns:
                    if mirror := self._watched[key].mirror:
                        mirror.hold(request, _part(record.states, key), _part(record.nearness, key))
                        self._predicted.add(key)

    def settle_predictions(self, handled: int) -> None:
        for key in list(self._predicted):
            mirror = self._watched[key].mirror
            if mirror and mirror.release(handled):
                self._predicted.remove(key)

    def fetch_far(self, centre: ColumnKey, distance: int) -> None:
        """Asks for the nearest few of the edited columns that the guest has no fresh copy of."""
        if self._fetching:
            return
        far = (key for key in self.outdated if key not in self._watched)
        near_enough = [key for key in far if math.dist(key, centre) * SIDE < distance]
        near_enough.sort(key=lambda key: math.dist(key, centre))
        self._fetching.update(near_enough[:_FAR_BATCH])
        self._tell(Fetch, near_enough[:_FAR_BATCH])

    def _mark_outdated(self, key: ColumnKey) -> None:
        if self._world.is_edited(key):
            self.outdated.add(key)

    def _note_answer(self, message: Any) -> None:
        """Runs on the network thread, so that a wait for columns needs no polling."""
        if isinstance(message, ColumnData | Generated):
            for key in message.keys if isinstance(message, Generated) else [message.key]:
                watched = self._watched.get(key)
                if watched and watched.answer is None:
                    watched.answer = message
            self._answered.set()

    def _apply_or_keep(self, message: ColumnMessage, watched: _Watched) -> None:
        if watched.mirror:
            self._apply(message, watched.mirror)
        else:
            watched.waiting.append(message)

    def _apply(self, message: ColumnMessage, mirror: ColumnMirror) -> None:
        match message:
            case ColumnChange():
                mirror.change(message, self._translation.states)
            case ColumnData():
                mirror.replace(self._decoded(message))
            case ColumnHash(key, crc) if crc != mirror.crc():
                self._tell(Fetch, [key])

    def _decoded(self, data: ColumnData) -> SavedColumn:
        return decode_column(data.blocks, self._grid.blocks)._replace(ticks=NO_TICKS)

    def _tell(self, kind: type[Watch | Unwatch | Fetch], keys: Iterable[ColumnKey]) -> None:
        keys = list(keys)
        for start in range(0, len(keys), MOST_KEYS):
            self._link.tell(kind(keys[start : start + MOST_KEYS]))


def _part(values: CellValues, key: ColumnKey) -> ColumnCells:
    """Those of an undo record's cells that are in one column."""
    index = values.columns.index(key) if key in values.columns else -1
    own = values.only(values.places >> 16 == index)
    return ColumnCells((own.places & 0xFFFF).astype(np.int64), own.values)
