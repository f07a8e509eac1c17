"""The SQLite side of a world file. See docs/saves.md."""

import contextlib
import sqlite3
from collections.abc import Mapping
from pathlib import Path

from world.errors import GameError
from world.space import ColumnKey

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"VxSe")
_SCHEMA = f"""
    PRAGMA application_id = {_APPLICATION_ID};
    PRAGMA user_version = {FORMAT_VERSION};
    CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE columns (x INTEGER, z INTEGER, blocks BLOB NOT NULL, PRIMARY KEY (x, z));
"""


class Database:
    """Only the thread that opened it may use it."""

    def __init__(self, path: Path) -> None:
        self._connection = sqlite3.connect(path)

    @classmethod
    def create(cls, path: Path, meta: Mapping[str, str]) -> None:
        """The file appears whole or not at all."""
        draft = path.with_suffix(".new")
        draft.unlink(missing_ok=True)
        with contextlib.closing(cls(draft)) as database:
            database._connection.executescript(f"BEGIN; {_SCHEMA}")
            database.write(meta, {})
        draft.replace(path)

    def read_meta(self) -> dict[str, str]:
        if self._pragma("application_id") != _APPLICATION_ID:
            raise GameError("it is not a Voxelsea world")
        if self._pragma("user_version") > FORMAT_VERSION:
            raise GameError("it was saved by a newer version of Voxelsea")
        return dict(self._connection.execute("SELECT key, value FROM meta"))

    def column_keys(self) -> set[ColumnKey]:
        return set(self._connection.execute("SELECT x, z FROM columns"))

    def read_column(self, key: ColumnKey) -> bytes:
        rows = self._connection.execute("SELECT blocks FROM columns WHERE x = ? AND z = ?", key)
        blob: bytes = rows.fetchone()[0]
        return blob

    def write(self, meta: Mapping[str, str], columns: Mapping[ColumnKey, bytes]) -> None:
        """One transaction."""
        rows = [(x, z, blob) for (x, z), blob in columns.items()]
        with self._connection as connection:
            connection.executemany("REPLACE INTO meta VALUES (?, ?)", meta.items())
            connection.executemany("REPLACE INTO columns VALUES (?, ?, ?)", rows)

    def close(self) -> None:
        self._connection.close()

    def _pragma(self, name: str) -> int:
        return int(self._connection.execute(f"PRAGMA {name}").fetchone()[0])
