"""The SQLite side of a world file. See docs/save-format.md."""

import contextlib
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple, Self

from voxelsea.world.base.errors import DamageError, GameError
from voxelsea.world.base.space import ColumnKey
from voxelsea.world.storage.connection import connect, new_database
from voxelsea.world.storage.migrations import FORMAT_VERSION, migrate
from voxelsea.world.storage.migrations.m002_by_column import implied_meta
from voxelsea.world.storage.rows import (
    CHECKED_TABLES,
    COLUMN_TABLES,
    EMPTY_LIST,
    PLAYERS,
    RowId,
    checksum,
    data_field,
    key_fields,
)

# The keys of `meta` without which a world cannot be opened as it was, or find its backups.
_ESSENTIAL_KEYS = (
    *("seed", "preset", "recipe", "mode", "style", "added_blocks"),
    *("rules", "state", "roster", "id", "restores"),
)
MODS_KEY, MOD_DATA_PREFIX = "mods", "mod:"  # the latter comes before a mod's name
_APPLICATION_ID = int.from_bytes(b"VxSe")
_BY_COLUMN = "(x INTEGER, z INTEGER, {} BLOB, checksum INTEGER, PRIMARY KEY (x, z))"
_TABLES_AFTER_META = (
    *(f"{table} {_BY_COLUMN.format(data_field(table))}" for table in COLUMN_TABLES),
    f"{PLAYERS} (name TEXT PRIMARY KEY, data BLOB, checksum INTEGER)",
    "damaged (x INTEGER, z INTEGER, blocks BLOB, checksum INTEGER, source TEXT, name TEXT)",
    "notices (text TEXT)",
    "meta_copy (key TEXT PRIMARY KEY, value TEXT, checksum INTEGER)",
)
_PAGES_AT_A_TIME = 256  # of a copy; a save waits for no more than these


class DamagedRow(NamedTuple):
    """A row that fails its checksum. If its key is damaged too, it has no `row`."""

    table: str
    rowid: int
    row: RowId | None


class Database:
    """A connection to a world's SQLite file. Only the thread that opened it may use it."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        connection.text_factory = lambda data: data.decode(errors="replace")

    @classmethod
    def open(cls, path: Path) -> Self:
        """Anything but a world of this format or an older one is refused."""
        with contextlib.ExitStack() as closing:
            database = cls(connect(path))
            closing.callback(database.close)
            require_world(database._pragma("application_id"), database.version)
            closing.pop_all()
        return database

    @classmethod
    def create(cls, path: Path, meta: Mapping[str, str]) -> None:
        with new_database(path) as connection:
            cls.set_up(connection, meta)

    @classmethod
    def set_up(cls, connection: sqlite3.Connection, meta: Mapping[str, str]) -> Self:
        """Makes a world of an empty database."""
        begin_world(connection, FORMAT_VERSION)
        # `meta` is filled first, so that all other tables lie between it and its copy.
        connection.execute("CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL)")
        connection.executemany("INSERT INTO meta VALUES (?, ?)", meta.items())
        for table in _TABLES_AFTER_META:
            connection.execute(f"CREATE TABLE {table}")
        database = cls(connection)
        database.write(meta, {})
        return database

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    @property
    def version(self) -> int:
        return self._pragma("user_version")

    def upgrade(self) -> None:
        """Brings it to the present format, wholly or not at all."""
        migrate(self._connection, self.version)

    def copy_into(self, connection: sqlite3.Connection) -> "Database":
        """The copy is of one save: SQLite starts again if the world is saved meanwhile."""
        # The copy is synced afterwards, by a write of its own, so that no save waits for that.
        connection.execute("PRAGMA synchronous = OFF")
        self._connection.backup(connection, pages=_PAGES_AT_A_TIME, sleep=0.02)
        copy = Database(connection)
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute(f"PRAGMA user_version = {copy.version}")
        return copy

    def upgraded_in_memory(self) -> "Database":
        copy = self.copy_into(sqlite3.connect(":memory:"))
        copy.upgrade()
        return copy

    def read_meta(self) -> dict[str, str]:
        """The `meta` table, with whatever it has lost taken from its copy."""
        meta = self._first_meta() | self._second_meta()
        return implied_meta(meta) | meta if self.version == 1 else meta

    def meta_copies_agree(self) -> bool:
        copied = copied_part(self._first_meta())
        return not self._has_table("meta_copy") or copied == self._second_meta()

    def has_lost_state(self) -> bool:
        """Whether the rules or the clock are gone, though a player was saved with them."""
        return bool(self.rows(PLAYERS)) and not {"rules", "state"} <= self.read_meta().keys()

    def rows(self, table: str) -> list[RowId]:
        """One whose key is damaged belongs to no column or player, and is left out."""
        keys = self._connection.execute(f"SELECT {key_fields(table)} FROM {table}")
        return [row for key in keys if (row := RowId.of(table, key))]

    def column_keys(self, table: str) -> set[ColumnKey]:
        return {row.key for row in self.rows(table) if isinstance(row.key, tuple)}

    def read(self, row: RowId) -> bytes | None:
        query = f"SELECT {_contents(row.table)} {row.clause}"
        found = self._connection.execute(query, row.values).fetchone()
        if not found:
            return None
        data, saved_checksum = found
        if saved_checksum != checksum(row.key, data):
            raise DamageError("its checksum is wrong")
        return bytes(data)

    def write(self, meta: Mapping[str, str], rows: Mapping[RowId, bytes | None]) -> None:
        """Writes in one transaction. None empties a row's list, if the row is there."""
        with self._connection:
            self._write_meta(meta)
            self._write_rows(rows)

    def is_sound(self) -> bool:
        """Whether SQLite's own pages and indexes are undamaged."""
        return bool(self._connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))

    def is_undamaged(self) -> bool:
        """Whether all of it reads back as it was written."""
        return (
            self.is_sound()
            and "recipe" in self.read_meta()
            and self.meta_copies_agree()
            and not self.damaged_rows()
        )

    def damaged_rows(self) -> list[DamagedRow]:
        tables = filter(self._has_table, CHECKED_TABLES)
        return [damaged for table in tables for damaged in self._damaged_rows_of(table)]

    def as_damaged(self, row: RowId) -> DamagedRow:
        """For a row that passes its checksum, but cannot be decoded."""
        (rowid,) = self._connection.execute(f"SELECT rowid {row.clause}", row.values).fetchone()
        return DamagedRow(row.table, rowid, row)

    def replace_damaged(
        self,
        damaged: Iterable[DamagedRow],
        meta: Mapping[str, str],
        rows: Mapping[RowId, bytes | None],
        notices: Iterable[str],
    ) -> None:
        """Moves rows to the `damaged` table and writes others, with word of it, all at once."""
        with self._connection as connection:
            for table, rowid, _ in damaged:
                place, name = ("NULL, NULL", "name") if table == PLAYERS else ("x, z", "NULL")
                fields = f"{place}, {data_field(table)}, checksum, '{table}', {name}"
                clause = f"FROM {table} WHERE rowid = {rowid}"
                connection.execute(f"INSERT INTO damaged SELECT {fields} {clause}")
                connection.execute(f"DELETE {clause}")
            self._write_meta(meta)
            self._write_rows(rows)
            connection.executemany("INSERT INTO notices VALUES (?)", zip(notices))

    def rows_set_aside(self) -> list[RowId]:
        found = self._connection.execute("SELECT source, name, x, z FROM damaged")
        rows = (RowId.of(table, [name] if name else key) for table, name, *key in found)
        return [row for row in rows if row and row.table in CHECKED_TABLES]

    def notices(self) -> list[str]:
        """The messages about losses that no player has seen yet, the oldest first."""
        query = "SELECT CAST(ifnull(text, '') AS TEXT) FROM notices ORDER BY rowid"
        return [text for (text,) in self._connection.execute(query)]

    def delete_oldest_notices(self, count: int) -> None:
        oldest = "SELECT rowid FROM notices ORDER BY rowid LIMIT ?"
        with self._connection as connection:
            connection.execute(f"DELETE FROM notices WHERE rowid IN ({oldest})", (count,))

    def _write_meta(self, meta: Mapping[str, str]) -> None:
        self._connection.executemany("REPLACE INTO meta VALUES (?, ?)", meta.items())
        if self._has_table("meta_copy"):
            for key, value in copied_part(meta).items():
                copied = key, value, checksum(key, value.encode())
                self._connection.execute("REPLACE INTO meta_copy VALUES (?, ?, ?)", copied)

    def _write_rows(self, rows: Mapping[RowId, bytes | None]) -> None:
        for row, data in rows.items():
            if data or self._connection.execute(f"SELECT 1 {row.clause}", row.values).fetchone():
                data = data or EMPTY_LIST
                values = *row.values, data, checksum(row.key, data)
                marks = ", ".join("?" * len(values))
                self._connection.execute(f"REPLACE INTO {row.table} VALUES ({marks})", values)

    def _damaged_rows_of(self, table: str) -> Iterator[DamagedRow]:
        query = f"SELECT rowid, {key_fields(table)}, {_contents(table)} FROM {table}"
        for rowid, *key, data, saved_checksum in self._connection.execute(query):
            row = RowId.of(table, key)
            if not row or saved_checksum != checksum(row.key, data):
                yield DamagedRow(table, rowid, row)

    def _first_meta(self) -> dict[str, str]:
        """It has no checksums, but no value is written with a zero byte in it."""
        rows = self._connection.execute("SELECT key, CAST(ifnull(value, '') AS TEXT) FROM meta")
        return {key: value for key, value in rows if "\0" not in value}

    def _second_meta(self) -> dict[str, str]:
        if not self._has_table("meta_copy"):
            return {}
        fields = "CAST(ifnull(key, '') AS TEXT), CAST(ifnull(value, '') AS BLOB), checksum"
        rows = self._connection.execute(f"SELECT {fields} FROM meta_copy")
        return {key: value.decode() for key, value, crc in rows if crc == checksum(key, value)}

    def _has_table(self, name: str) -> bool:
        query = "SELECT 1 FROM sqlite_master WHERE name = ?"
        return bool(self._connection.execute(query, (name,)).fetchone())

    def _pragma(self, name: str) -> int:
        return int(self._connection.execute(f"PRAGMA {name}").fetchone()[0])


def copied_part(meta: Mapping[str, str]) -> dict[str, str]:
    """What `meta_copy` repeats."""
    essential = {key: meta[key] for key in _ESSENTIAL_KEYS if key in meta}
    return essential | mods_part(meta)


def mods_part(meta: Mapping[str, str]) -> dict[str, str]:
    """The names of a world's mods, and their data."""
    return {key: meta[key] for key in meta if key == MODS_KEY or key.startswith(MOD_DATA_PREFIX)}


def require_world(application_id: int, version: int) -> None:
    if application_id != _APPLICATION_ID:
        raise GameError("it is not a Voxelsea world")
    if version > FORMAT_VERSION:
        raise GameError("it was saved by a newer version of Voxelsea")


def begin_world(connection: sqlite3.Connection, version: int) -> None:
    """Begins the transaction that makes a world of an empty database."""
    connection.execute("BEGIN")
    connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {version}")


def _contents(table: str) -> str:
    return f"CAST(ifnull({data_field(table)}, '') AS BLOB), checksum"
