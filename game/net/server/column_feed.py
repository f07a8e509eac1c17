"""Sends one guest the columns that it asks for, and then their changes."""

import itertools
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field

import numpy as np

from voxelsea.game.net.wire.cell_codec import column_crc, hermite_difference, pack_cells
from voxelsea.game.net.wire.connection import Connection, frame_of
from voxelsea.game.net.wire.limits import MOST_WATCHED
from voxelsea.game.net.wire.messages import ColumnChange, ColumnData, ColumnHash, Generated
from voxelsea.world.base.arrays import I64x1
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import ColumnKey, square
from voxelsea.world.grid.changes import Edit
from voxelsea.world.grid.column import SavedColumn
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.hermite import NO_HERMITE
from voxelsea.world.smooth.reshaping import nearness_at
from voxelsea.world.world import World

_MOST_READING = 16
_CONGESTED = 256 << 10  # unsent bytes, beyond which no column is read
_CHECKED_RADIUS = 2  # in columns


@dataclass
class _Reading:
    """A column that the storage thread is encoding, and the changes that must follow it."""

    blocks: Future[bytes | None]
    changes: list[bytes] = field(default_factory=list)


class ColumnFeed:
    """The columns of one guest. For each, it sends an answer, and then every change in order."""

    def __init__(self, world: World, connection: Connection) -> None:
        self._world = world
        self._grid = world.grid
        self._connection = connection
        self.watched: set[ColumnKey] = set()
        self._asked: dict[ColumnKey, bool] = {}  # and whether even an unedited one is to be sent
        self._reading: dict[ColumnKey, _Reading] = {}
        self._centre: ColumnKey | None = None
        self._checked: set[ColumnKey] = set()
        self._unchecked: set[ColumnKey] = set()  # near that centre

    @property
    def is_busy(self) -> bool:
        """Whether any column has yet to be answered."""
        return bool(self._asked or self._reading)

    def watch(self, keys: Iterable[ColumnKey]) -> None:
        generated = []
        for key in keys:
            self.watched.add(key)
            if self._world.is_edited(key) or self._world.awaits_added_layers(key):
                self._asked[key] = False
            else:
                generated.append(key)
        if generated:
            self._connection.send(frame_of(Generated(generated)))
        self._check_count()

    def unwatch(self, keys: Iterable[ColumnKey]) -> None:
        for key in keys:
            self.watched.discard(key)
            self._checked.discard(key)
            self._asked.pop(key, None)

    def fetch(self, keys: Iterable[ColumnKey]) -> None:
        self._asked |= dict.fromkeys(keys, True)
        self._check_count()

    def wants(self, key: ColumnKey) -> bool:
        """Whether a column's changes must be sent. Its answer will have those until it is read."""
        return key in self.watched and key not in self._asked

    def forward(self, key: ColumnKey, change: bytes) -> None:
        if key in self._reading:
            self._reading[key].changes.append(change)
        else:
            self._connection.send(change)

    def answer(self) -> None:
        """Sends the columns that have been read, and starts on more."""
        for key in [key for key, reading in self._reading.items() if reading.blocks.done()]:
            reading = self._reading.pop(key)
            blocks = reading.blocks.result()
            self._connection.send(frame_of(ColumnData(key, blocks) if blocks else Generated([key])))
            for change in reading.changes:
                self._connection.send(change)
        if self._connection.unsent_bytes < _CONGESTED:
            waiting = (key for key in self._asked if key not in self._reading)
            for key in list(itertools.islice(waiting, _MOST_READING - len(self._reading))):
                self._reading[key] = _Reading(self._read(key, is_forced=self._asked.pop(key)))

    def send_a_hash(self, centre: ColumnKey) -> None:
        """Of one column near the guest that has had none, in case it was generated otherwise."""
        if centre != self._centre:
            self._centre = centre
            self._unchecked = set(square(centre, _CHECKED_RADIUS)) - self._checked
        for key in self._unchecked:
            if key in self._grid.rows and self.wants(key):
                self._checked.add(key)
                self._unchecked.remove(key)
                planes = self._grid.column_states(key), self._grid.column_nearness(key)
                self.forward(key, frame_of(ColumnHash(key, column_crc(*planes, self._grid.blocks))))
                return

    def _read(self, key: ColumnKey, *, is_forced: bool) -> Future[bytes | None]:
        grid = self._grid
        if key in grid.unsaved or (is_forced and key in grid.rows):
            column = SavedColumn(
                grid.column_states(key),
                nearness=grid.column_nearness(key),
                hermite=grid.hermite.get(key, NO_HERMITE),
            )
            return self._world.file.encode(column)
        if self._world.awaits_added_layers(key):
            return self._world.encode_generated(key)
        return self._world.file.load_encoded(key)

    def _check_count(self) -> None:
        if max(len(self.watched), len(self._asked)) > MOST_WATCHED:
            raise GameError(f"your game asked for more than {MOST_WATCHED:,} columns")


def columns_of(grid: Grid, edit: Edit) -> set[ColumnKey]:
    addresses = np.append(edit.addresses, edit.old_density.addresses)
    return {*grid.columns_at(addresses).values(), *edit.old_density.whole}


def changes_of(grid: Grid, edit: Edit, keys: Iterable[ColumnKey]) -> Iterator[ColumnChange]:
    """What some columns hold now, where an edit has just changed them."""
    for key in keys:
        changed = _in_row(edit.addresses, grid.rows[key])
        states = pack_cells(changed, grid.states_at(changed))
        if not grid.ground.is_smooth:
            yield ColumnChange(key, states)
            continue
        reshaped = _in_row(edit.old_density.addresses, grid.rows[key])
        edges = b"", b""
        if key in edit.old_density.whole:
            old = edit.old_density.whole[key]
            edges = hermite_difference(old, grid.hermite.get(key, NO_HERMITE))
        yield ColumnChange(key, states, pack_cells(reshaped, nearness_at(grid, reshaped)), *edges)


def _in_row(addresses: I64x1, row: int) -> I64x1:
    own: I64x1 = addresses[addresses >> 16 == row]
    return own
