"""An open world file. One thread does all its work in order, so a load sees every earlier save."""

import contextlib
import functools
import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from voxelsea.world.base.errors import DamageError, quoted
from voxelsea.world.base.space import Cell, ColumnKey, column_name
from voxelsea.world.content.registry import Content, load_content
from voxelsea.world.grid.block_entities import BlockEntity
from voxelsea.world.grid.column import SavedColumn
from voxelsea.world.grid.entities import Entities, SleepingEntities
from voxelsea.world.storage.access import explaining, locked
from voxelsea.world.storage.block_codec import decode_column, encode_column
from voxelsea.world.storage.database import (
    BLOCK_ENTITIES,
    COLUMN_TABLES,
    COLUMNS,
    ENTITIES,
    PLAYERS,
    TICK_KINDS,
    RowId,
)
from voxelsea.world.storage.info import WorldInfo
from voxelsea.world.storage.json_codec import (
    decode_block_entities,
    decode_entities,
    decode_json,
    encode_entities,
    encode_tick_kinds,
    summarise_entities,
)
from voxelsea.world.storage.opening import open_database

_MOST_WAITING_SAVES = 8
_LOSSES = {
    COLUMNS: "what was built there is missing",
    TICK_KINDS: "its plants may have stopped growing",
    BLOCK_ENTITIES: "its chests and furnaces are empty",
    ENTITIES: "what lay on the ground there is missing",
    PLAYERS: "they start again at the spawn",
}
_log = logging.getLogger(__name__)

Decoded = TypeVar("Decoded")


@dataclass(frozen=True)
class SaveBatch:
    """All that one save writes. The storage thread reads it, so none of it may change."""

    meta: Mapping[str, str] = field(default_factory=dict)
    columns: Mapping[ColumnKey, SavedColumn] = field(default_factory=dict)
    entities: Mapping[ColumnKey, Entities] = field(default_factory=dict)
    block_entities: Mapping[ColumnKey, bytes | None] = field(default_factory=dict)
    players: Mapping[str, bytes] = field(default_factory=dict)


class WorldFile:
    """A world's save file, open and locked, with the thread that reads and writes it."""

    def __init__(
        self, path: Path | None, if_new: WorldInfo, content: Content | None = None
    ) -> None:
        """With no path, it is kept in memory. With no content, that is loaded for it."""
        self.warnings: deque[str] = deque(maxlen=20)  # for the player; any thread may add one
        self.block_entity_types: Mapping[str, type] = {}  # by kind; set before any column loads
        self._unwritten: dict[RowId, bytes | None] = {}  # kept from a failed save for the next one
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="storage")
        self._room = threading.Semaphore(_MOST_WAITING_SAVES)
        with contextlib.ExitStack() as closing:
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
                closing.enter_context(locked(path, if_new.name))
            closing.callback(self._thread.shutdown)
            with explaining(f"cannot open {path}"):
                self._database = self._call(lambda: open_database(path, if_new, self._warn))
                closing.callback(self._thread.submit, self._database.close)
                self.meta = self._call(self._database.read_meta)
                self.info = WorldInfo.of(self.meta)
                self.content = content or load_content(self.info.added_blocks)
                self._stored = self._call(self._read_keys)
                self._players = self._call(self._read_players)
            self.close = closing.pop_all().close

    def load(self, key: ColumnKey) -> SavedColumn | None:
        """A column's blocks, if they were ever changed. Any thread may ask, as for the next two."""
        column = self._load(COLUMNS, key, lambda data: decode_column(data, self.content.blocks))
        kinds = self._load(TICK_KINDS, key, lambda data: decode_json(data, list[str]))
        if column and kinds and len(kinds) == len(column.ticks):
            return column._replace(tick_kinds=kinds)
        return column

    def load_block_entities(self, key: ColumnKey) -> dict[Cell, BlockEntity]:
        types = self.block_entity_types
        return (
            self._load(BLOCK_ENTITIES, key, lambda data: decode_block_entities(data, types)) or {}
        )

    def load_entities(self, key: ColumnKey) -> Entities | None:
        return self._load(ENTITIES, key, lambda data: decode_entities(data, self.content))

    @property
    def player_names(self) -> list[str]:
        """Those of everyone who has been saved."""
        return list(self._players)

    def load_player(self, name: str, decode: Callable[[bytes], Decoded]) -> Decoded | None:
        """A player who has been here before. It does not wait for the disk."""
        try:
            return decode(self._players[name]) if name in self._players else None
        except DamageError:
            del self._players[name]
            self._call(lambda: self._set_aside(RowId(PLAYERS, name)))
            return None

    def sleeping_entities(self) -> dict[ColumnKey, SleepingEntities]:
        """A summary of the saved entities of every column that has any."""

        def read_all() -> dict[ColumnKey, SleepingEntities]:
            summarise = functools.partial(summarise_entities, content=self.content)
            found = {key: self._read(RowId(ENTITIES, key), summarise) for key in keys}
            return {key: summary for key, summary in found.items() if summary}

        keys = sorted(self._stored[ENTITIES])
        return self._call(read_all)

    def save(self, batch: SaveBatch) -> Future[None]:
        """Commits everything together. It returns at once, unless the disk has fallen behind."""
        self._stored[COLUMNS].update(batch.columns)
        self._stored[TICK_KINDS].update(batch.columns)
        self._stored[ENTITIES].update(batch.entities)
        self._stored[BLOCK_ENTITIES].update(batch.block_entities)
        changed_players = dict(batch.players.items() - self._players.items())
        self._players.update(changed_players)
        self._room.acquire()
        commit = self._thread.submit(self._write, replace(batch, players=changed_players))
        commit.add_done_callback(lambda _: self._room.release())
        return commit

    def _call(self, work: Callable[[], Decoded]) -> Decoded:
        """Runs something on the storage thread, and waits for it."""
        return self._thread.submit(work).result()

    def _load(
        self, table: str, key: ColumnKey, decode: Callable[[bytes], Decoded]
    ) -> Decoded | None:
        if key not in self._stored[table]:
            return None
        return self._call(lambda: self._read(RowId(table, key), decode))

    # The rest run on the storage thread.

    def _read_keys(self) -> dict[str, set[ColumnKey]]:
        return {table: self._database.column_keys(table) for table in COLUMN_TABLES}

    def _read_players(self) -> dict[str, bytes]:
        names = self._database.player_names()
        found = {name: self._read(RowId(PLAYERS, name), bytes) for name in names}
        return {name: data for name, data in found.items() if data is not None}

    def _read(self, row: RowId, decode: Callable[[bytes], Decoded]) -> Decoded | None:
        try:
            data = self._unwritten[row] if row in self._unwritten else self._database.read(row)
            return None if data is None else decode(data)
        except DamageError:
            self._set_aside(row)
            return None

    def _set_aside(self, row: RowId) -> None:
        self._database.set_aside(row)
        self._warn(f"{describe_row(row)} was damaged and is set aside; {_LOSSES[row.table]}")

    def _write(self, batch: SaveBatch) -> None:
        rows = self._unwritten
        for name, player in batch.players.items():
            rows[RowId(PLAYERS, name)] = player
        for key, data in batch.block_entities.items():
            rows[RowId(BLOCK_ENTITIES, key)] = data
        for key, entities in batch.entities.items():
            rows[RowId(ENTITIES, key)] = encode_entities(entities, self.content)
        for key, column in batch.columns.items():
            rows[RowId(COLUMNS, key)] = encode_column(column, self.content.blocks)
            rows[RowId(TICK_KINDS, key)] = encode_tick_kinds(column.tick_kinds)
        with explaining("the world could not be saved"):
            self._database.write({**batch.meta, "played": f"{time.time():.3f}"}, rows)
        rows.clear()

    def _warn(self, warning: str) -> None:
        _log.error(warning)
        self.warnings.append(warning)


def describe_row(row: RowId) -> str:
    return f"the player {quoted(row.key)}" if isinstance(row.key, str) else column_name(row.key)
