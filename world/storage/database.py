"""The SQLite side of a world file. See docs/save-format.md."""

import contextlib
import itertools
import sqlite3
import struct
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Self

from voxelsea.world.base.errors import DamageError, GameError
from voxelsea.world.base.space import ColumnKey

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"VxSe")
_SCHEMA = f"""
    PRAGMA application_id = {_APPLICATION_ID};
    PRAGMA user_version = {FORMAT_VERSION};
    CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE columns (x INTEGER, z INTEGER, blocks BLOB, checksum INTEGER, PRIMARY KEY (x, z));
    CREATE TABLE damaged (x INTEGER, z INTEGER, blocks BLOB, checksum INTEGER);
"""
_HERE = "FROM columns WHERE x = ? AND z = ?"


class Database:
    """Only the thread that opened it may use it."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        connection.text_factory = lambda data: data.decode(errors="replace")

    @classmethod
    def open(cls, path: Path) -> Self:
        """Anything but a world that this version can read is refused."""
        with contextlib.ExitStack() as closing:
            database = cls(sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True))
            closing.callback(database.close)
            if database._pragma("application_id") != _APPLICATION_ID:
                raise GameError("it is not a Voxelsea world")
            if database._pragma("user_version") > FORMAT_VERSION:
                raise GameError("it was saved by a newer version of Voxelsea")
            closing.pop_all()
        return database

    @classmethod
    def create(cls, path: Path, meta: Mapping[str, str]) -> None:
        with _drafting(path) as connection:
            cls.begin(connection, meta)

    @classmethod
    def begin(cls, connection: sqlite3.Connection, meta: Mapping[str, str]) -> Self:
        """Makes a world of an empty database."""
        connection.executescript(f"BEGIN; {_SCHEMA}")
        database = cls(connection)
        database.write(meta, {})
        return database

    def salvage(self, path: Path) -> None:
        """Closes it, and makes a sound file of every row that can still be read."""
        with _drafting(path) as connection, contextlib.closing(self):
            self.begin(connection, self.read_meta())
            with connection:
                for table in ("columns", "damaged"):
                    rows = self._readable_rows(table, "x, z, CAST(blocks AS BLOB), checksum")
                    connection.executemany(f"REPLACE INTO {table} VALUES (?, ?, ?, ?)", rows)

    def copy_to(self, path: Path, meta: Mapping[str, str]) -> None:
        """The copy is of one save, even if another process is playing."""
        with _drafting(path) as connection:
            self._connection.backup(connection)
            Database(connection).write(meta, {})

    def read_meta(self) -> dict[str, str]:
        return dict(self._readable_rows("meta", "key, CAST(ifnull(value, '') AS TEXT)"))

    def column_keys(self) -> set[ColumnKey]:
        return set(self._connection.execute("SELECT x, z FROM columns"))

    def keys_set_aside(self) -> list[ColumnKey]:
        return list(self._connection.execute("SELECT x, z FROM damaged"))

    def read_column(self, key: ColumnKey) -> bytes | None:
        query = f"SELECT CAST(ifnull(blocks, '') AS BLOB), checksum {_HERE}"
        if not (row := self._connection.execute(query, key).fetchone()):
            return None
        if row[1] != _checksum(key, row[0]):
            raise DamageError("its checksum is wrong")
        return bytes(row[0])

    def set_aside(self, key: ColumnKey) -> None:
        with self._connection as connection:
            connection.execute(f"INSERT INTO damaged SELECT * {_HERE}", key)
            connection.execute(f"DELETE {_HERE}", key)

    def write(self, meta: Mapping[str, str], columns: Mapping[ColumnKey, bytes]) -> None:
        """One transaction."""
        rows = ((*key, blob, _checksum(key, blob)) for key, blob in columns.items())
        with self._connection as connection:
            connection.executemany("REPLACE INTO meta VALUES (?, ?)", meta.items())
            connection.executemany("REPLACE INTO columns VALUES (?, ?, ?, ?)", rows)

    def is_sound(self) -> bool:
        """Whether SQLite's own pages and indexes are."""
        return list(self._until_damage("PRAGMA integrity_check(1)")) == [("ok",)]

    def close(self) -> None:
        self._connection.close()

    def _readable_rows(self, table: str, fields: str) -> Iterator[Any]:
        """The table and its index are each read from both ends, as far as they go."""
        orders = ("rowid", "key" if table == "meta" else "x")
        scans = itertools.product(orders, ("ASC", "DESC"))
        queries = (f"SELECT rowid FROM {table} ORDER BY {order} {way}" for order, way in scans)
        for row in sorted({row for query in queries for (row,) in self._until_damage(query)}):
            yield from self._until_damage(f"SELECT {fields} FROM {table} WHERE rowid = {row}")

    def _until_damage(self, query: str) -> Iterator[Any]:
        try:
            yield from self._connection.execute(query)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_CORRUPT:
                raise

    def _pragma(self, name: str) -> int:
        return int(self._connection.execute(f"PRAGMA {name}").fetchone()[0])


def forget_journal(path: Path) -> None:
    """SQLite would play what a crash has left into any other file that took that name."""
    Path(f"{path}-journal").unlink(missing_ok=True)


def _checksum(key: ColumnKey, blob: bytes) -> int:
    return zlib.crc32(blob, zlib.crc32(struct.pack("<ii", *key)))


@contextlib.contextmanager
def _drafting(path: Path) -> Iterator[sqlite3.Connection]:
    """The file appears whole or not at all."""
    draft = path.with_suffix(".new")
    draft.unlink(missing_ok=True)
    try:
        with contextlib.closing(sqlite3.connect(draft)) as connection:
            yield connection
        forget_journal(path)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
