"""An open world file. One thread does all its work in order, so a load sees every earlier save."""

import contextlib
import functools
import logging
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from voxelsea.world.base.errors import DamageError
from voxelsea.world.base.space import Cell, ColumnKey
from voxelsea.world.content.registry import Content, load_content
from voxelsea.world.grid.block_entities import BlockEntity
from voxelsea.world.grid.column import SavedColumn
from voxelsea.world.grid.entities import Entities, SleepingEntities
from voxelsea.world.storage.access import UNREADABLE, explaining, locked, reason_for
from voxelsea.world.storage.backups import Backups
from voxelsea.world.storage.block_codec import decode_column, encode_column
from voxelsea.world.storage.database import DamagedRow
from voxelsea.world.storage.info import WorldInfo
from voxelsea.world.storage.json_codec import (
    belongings_of,
    decode_block_entities,
    decode_entities,
    decode_json,
    encode_entities,
    encode_tick_kinds,
    summarise_entities,
)
from voxelsea.world.storage.opening import offering_a_backup, open_database
from voxelsea.world.storage.repair import repair
from voxelsea.world.storage.rows import (
    BLOCK_ENTITIES,
    COLUMN_TABLES,
    COLUMNS,
    EMPTY_LIST,
    ENTITIES,
    PLAYERS,
    TICK_KINDS,
    RowId,
)
from voxelsea.world.storage.snapshot import NO_ENTITIES, EntitySnapshot

_MOST_WAITING_SAVES = 8
_log = logging.getLogger(__name__)

Decoded = TypeVar("Decoded")


@dataclass(frozen=True)
class SaveBatch:
    """All that one save writes. The storage thread reads it, so none of it may change."""

    meta: Mapping[str, str] = field(default_factory=dict)
    columns: Mapping[ColumnKey, SavedColumn] = field(default_factory=dict)
    entities: EntitySnapshot = NO_ENTITIES
    block_entities: Mapping[ColumnKey, bytes | None] = field(default_factory=dict)
    players: Mapping[str, bytes] = field(default_factory=dict)
    has_player_edits: bool = False  # and not only water that flowed, or grass that spread


ContentLoader = Callable[[Mapping[str, str]], Content]  # it is given a world's `meta`


def usual_content(meta: Mapping[str, str]) -> Content:
    """The game's content with the additions in the data folder, and no mods."""
    return load_content(WorldInfo.of(meta).added_blocks)


class WorldFile:
    """A world's save file, open and locked, with the threads that use it and back it up."""

    def __init__(
        self, path: Path | None, if_new: WorldInfo, content_for: ContentLoader = usual_content
    ) -> None:
        """With no path, it is kept in memory."""
        self.warnings: deque[str] = deque()  # for the player; any thread may add one
        self.losses: list[str] = []  # what damage has cost; they stay until they are dismissed
        self.block_entity_types: Mapping[str, type] = {}  # by kind; set before any column loads
        self._unwritten: dict[RowId, bytes | None] = {}  # kept from a failed save for the next one
        self._unwritten_meta: dict[str, str] = {}
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="storage")
        self._backup_thread = ThreadPoolExecutor(1, thread_name_prefix="backup")
        self._may_need_backup = True
        self._room = threading.Semaphore(_MOST_WAITING_SAVES)
        with contextlib.ExitStack() as closing:
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
                closing.enter_context(locked(path, if_new.name))
            closing.callback(self._thread.shutdown)
            with explaining(f"cannot open {path}"):
                self._database = self._call(lambda: open_database(path, if_new))
                closing.callback(self._thread.submit, self._database.close)
                self.meta = self._call(self._database.read_meta)
                self.info = WorldInfo.of(self.meta)
                self.content = content_for(self.meta)
                self._backups = Backups(path, self.meta["id"]) if path else None
                with offering_a_backup(path):
                    self._call(self._repair_all)
                    self._stored = self._call(self._read_keys)
                    self._players = self._call(self._read_players)
            closing.callback(self._backup_thread.shutdown)
            closing.callback(self.back_up_if_due)
            self.back_up_if_due()
            self.close = closing.pop_all().close

    def back_up_if_due(self) -> Future[None]:
        """Makes the daily backup in the background, once the saves that have begun are done."""
        saved = self._thread.submit(lambda: None)
        return self._backup_thread.submit(self._back_up, saved)

    def dismiss_losses(self, count: int) -> None:
        """For when the player has seen so many. The others come up again, even after a crash."""
        self._call(lambda: self._dismiss_losses(count))

    def load(self, key: ColumnKey) -> SavedColumn | None:
        """A column's blocks, if they were ever changed. Any thread may ask, as for its entities."""
        column = self._load(COLUMNS, key, lambda data: decode_column(data, self.content.blocks))
        kinds = self._load(TICK_KINDS, key, lambda data: decode_json(data, list[str]))
        if column and kinds and len(kinds) == len(column.ticks):
            return column._replace(tick_kinds=kinds)
        return column

    @property
    def saved_columns(self) -> set[ColumnKey]:
        """The keys of those whose blocks were ever changed."""
        return set(self._stored[COLUMNS])

    def has_column(self, key: ColumnKey) -> bool:
        return key in self._stored[COLUMNS]

    def has_block_entities(self, key: ColumnKey) -> bool:
        """Whether any of a column's were ever saved, even if none is left."""
        return key in self._stored[BLOCK_ENTITIES]

    def load_encoded(self, key: ColumnKey) -> Future[bytes | None]:
        """A column's blocks as the last save that has begun stores them, if it does."""
        return self._thread.submit(self._read, RowId(COLUMNS, key), bytes)

    def encode(self, column: SavedColumn) -> Future[bytes | None]:
        """A column's blocks as a save would store them."""
        return self._thread.submit(encode_column, column, self.content.blocks)

    def save_encoded(self, key: ColumnKey, blocks: bytes) -> None:
        self._stored[COLUMNS].add(key)
        self._thread.submit(self._database.write, {}, {RowId(COLUMNS, key): blocks})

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
        row = RowId(PLAYERS, name)
        player = self._call(lambda: self._read(row, decode))
        self._players = self._call(self._read_players) | self._players
        return player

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
        self._stored[ENTITIES].update(batch.entities.keys.values())
        self._stored[BLOCK_ENTITIES].update(batch.block_entities)
        players = dict(batch.players.items() - self._players.items())
        is_change = self._is_change(batch, players)
        self._players.update(players)
        self._room.acquire()
        commit = self._thread.submit(self._write, replace(batch, players=players), is_change)
        commit.add_done_callback(lambda _: self._room.release())
        return commit

    def _is_change(self, batch: SaveBatch, players: Mapping[str, bytes]) -> bool:
        """Whether it is worth a backup: more has happened than that someone looked around."""
        return bool(batch.has_player_edits or batch.block_entities) or any(
            belongings_of(data) != belongings_of(self._players.get(name, data))
            for name, data in players.items()
        )

    def _back_up(self, saved: Future[None]) -> None:
        """Runs on the backup thread."""
        saved.result()
        if not (self._backups and self._may_need_backup):
            return
        try:
            self._backups.claim(self.info.name)
            self._backups.add_daily_if_due()
        except (*UNREADABLE, OSError) as error:
            self._may_need_backup = False  # until the world changes
            _log.error("a backup failed", exc_info=error)
            self.warnings.append(f"no backup was made: {reason_for(error)}")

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
        found = {str(row.key): self._read(row, bytes) for row in self._database.rows(PLAYERS)}
        return {name: data for name, data in found.items() if data is not None}

    def _read(self, row: RowId, decode: Callable[[bytes], Decoded]) -> Decoded | None:
        for use_backups in (True, False):  # a backup's row may be no better
            try:
                data = self._unwritten[row] if row in self._unwritten else self._database.read(row)
                return None if data is None or data == EMPTY_LIST else decode(data)
            except DamageError:
                self._repair([self._database.as_damaged(row)], use_backups=use_backups)
        return None

    def _repair_all(self) -> None:
        if damaged := self._database.damaged_rows():
            self._repair(damaged, use_backups=True)
        self._read_losses()

    def _repair(self, damaged: Sequence[DamagedRow], *, use_backups: bool) -> None:
        backups = self._backups.ancestors(self.meta) if self._backups and use_backups else []
        repair(self._database, damaged, backups, self.content.blocks)
        self._read_losses()

    def _read_losses(self) -> None:
        for notice in self._database.notices()[len(self.losses) :]:
            _log.error("%s: %s", self.info.name, notice)
            self.losses.append(notice)

    def _dismiss_losses(self, count: int) -> None:
        del self.losses[:count]
        with contextlib.suppress(sqlite3.Error):  # on a full disk, they are shown again next time
            self._database.delete_oldest_notices(count)

    def _write(self, batch: SaveBatch, is_change: bool) -> None:
        rows = self._unwritten
        now = f"{time.time():.3f}"
        if is_change:
            self._unwritten_meta["changed"] = now
            self._may_need_backup = True
        for name, player in batch.players.items():
            rows[RowId(PLAYERS, name)] = player
        for key, data in batch.block_entities.items():
            rows[RowId(BLOCK_ENTITIES, key)] = data
        encoded = encode_entities(batch.entities.entities, self.content)
        for row, key in batch.entities.keys.items():
            rows[RowId(ENTITIES, key)] = encoded.get(row)
        for key, column in batch.columns.items():
            rows[RowId(COLUMNS, key)] = encode_column(column, self.content.blocks)
            rows[RowId(TICK_KINDS, key)] = encode_tick_kinds(column.tick_kinds)
        with explaining("the world could not be saved"):
            self._database.write({**batch.meta, **self._unwritten_meta, "played": now}, rows)
        rows.clear()
        self._unwritten_meta.clear()
