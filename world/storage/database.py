"""The SQLite side of a world file. See docs/save-format.md."""

import contextlib
import itertools
import sqlite3
import struct
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, Self

from voxelsea.world.base.errors import DamageError, GameError
from voxelsea.world.base.space import ColumnKey
from voxelsea.world.storage.migrations import FORMAT_VERSION, migrate

COLUMNS, TICK_KINDS, BLOCK_ENTITIES, ENTITIES = COLUMN_TABLES = (
    "columns",
    "tick_kinds",
    "block_entities",
    "entities",
)
PLAYERS = "players"
_APPLICATION_ID = int.from_bytes(b"VxSe")
_COORDINATES = range(-(2**31), 2**31)
_BY_COLUMN = "(x INTEGER, z INTEGER, {} BLOB, checksum INTEGER, PRIMARY KEY (x, z))"
_TABLES_AFTER_META = (
    f"{COLUMNS} {_BY_COLUMN.format('blocks')}",
    *(f"{table} {_BY_COLUMN.format('data')}" for table in COLUMN_TABLES[1:]),
    f"{PLAYERS} (name TEXT PRIMARY KEY, data BLOB, checksum INTEGER)",
    "damaged (x INTEGER, z INTEGER, blocks BLOB, checksum INTEGER, source TEXT, name TEXT)",
    "meta_copy (key TEXT PRIMARY KEY, value TEXT, checksum INTEGER)",
)
# The keys of `meta` without which a world cannot be opened as it was.
_COPIED_KEYS = ("seed", "preset", "recipe", "mode", "style", "added_blocks", "rules", "state")


class RowId(NamedTuple):
    """One checksummed row of a world file: a column's in some table, or a player's."""

    table: str
    key: ColumnKey | str

    @property
    def values(self) -> tuple[object, ...]:
        return (self.key,) if isinstance(self.key, str) else self.key

    @property
    def clause(self) -> str:
        """The SQL that finds it, given its `values`."""
        where = "name = ?" if self.table == PLAYERS else "x = ? AND z = ?"
        return f"FROM {self.table} WHERE {where}"

    @property
    def data_field(self) -> str:
        return "blocks" if self.table == COLUMNS else "data"


class Database:
    """A connection to a world's SQLite file. Only the thread that opened it may use it."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        connection.text_factory = lambda data: data.decode(errors="replace")

    @classmethod
    def open(cls, path: Path) -> Self:
        """Anything but a world of this format or an older one is refused."""
        with contextlib.ExitStack() as closing:
            database = cls(sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True))
            closing.callback(database.close)
            database._read_even_if_cut_short()
            if database._pragma("application_id") != _APPLICATION_ID:
                raise GameError("it is not a Voxelsea world")
            if database.version > FORMAT_VERSION:
                raise GameError("it was saved by a newer version of Voxelsea")
            closing.pop_all()
        return database

    @classmethod
    def create(cls, path: Path, meta: Mapping[str, str]) -> None:
        with _new_file(path) as connection:
            cls.set_up(connection, meta)

    @classmethod
    def set_up(cls, connection: sqlite3.Connection, meta: Mapping[str, str]) -> Self:
        """Makes a world of an empty database."""
        _begin_file(connection, FORMAT_VERSION)
        # `meta` is filled first, so that all other tables lie between it and its copy.
        connection.execute("CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL)")
        connection.executemany("INSERT INTO meta VALUES (?, ?)", meta.items())
        for table in _TABLES_AFTER_META:
            connection.execute(f"CREATE TABLE {table}")
        database = cls(connection)
        database.write(meta, {})
        return database

    @property
    def version(self) -> int:
        return self._pragma("user_version")

    def upgrade(self) -> None:
        """Brings it to the present format, wholly or not at all."""
        migrate(self._connection, self.version)

    def copy_in_memory(self) -> "Database":
        connection = sqlite3.connect(":memory:")
        self._connection.backup(connection)
        return Database(connection)

    def copy_to(self, path: Path, meta: Mapping[str, str]) -> None:
        """Makes a copy with some changes. It is of one save, even if another process is playing."""
        with _new_file(path) as connection:
            self._connection.backup(connection)
            Database(connection).write(meta, {})

    def salvage(self, path: Path) -> None:
        """Closes it, and makes a sound file of every row that can still be read."""
        with _new_file(path) as connection, contextlib.closing(self), connection:
            _begin_file(connection, self.version)
            for table, definition in self._tables().items():
                connection.execute(definition)
                for row in self._readable_rows(table, "*"):
                    marks = ", ".join("?" * len(row))
                    connection.execute(f'INSERT OR IGNORE INTO "{table}" VALUES ({marks})', row)

    def read_meta(self) -> dict[str, str]:
        """The `meta` table, with whatever it has lost taken from its copy."""
        return self._first_meta() | self._second_meta()

    def meta_copies_agree(self) -> bool:
        first = self._first_meta()
        return {key: first[key] for key in _COPIED_KEYS if key in first} == self._second_meta()

    def column_keys(self, table: str) -> set[ColumnKey]:
        """A row whose place is damaged belongs to no column, and is left out."""
        keys = self._connection.execute(f"SELECT x, z FROM {table}")
        return {key for key in keys if _is_column_key(key)}

    def player_names(self) -> list[str]:
        query = f"SELECT CAST(name AS TEXT) FROM {PLAYERS} WHERE name NOT NULL"
        return [name for (name,) in self._connection.execute(query)]

    def rows_set_aside(self) -> list[RowId]:
        rows = self._connection.execute("SELECT source, name, x, z FROM damaged")
        return [RowId(table, name if table == PLAYERS else (x, z)) for table, name, x, z in rows]

    def read(self, row: RowId) -> bytes | None:
        query = f"SELECT CAST(ifnull({row.data_field}, '') AS BLOB), checksum {row.clause}"
        found = self._connection.execute(query, row.values).fetchone()
        if not found:
            return None
        data, checksum = found
        if checksum != _checksum(row.key, data):
            raise DamageError("its checksum is wrong")
        return bytes(data)

    def set_aside(self, row: RowId) -> None:
        """Moves a row to the `damaged` table."""
        place, name = ("NULL, NULL", "name") if row.table == PLAYERS else ("x, z", "NULL")
        fields = f"{place}, {row.data_field}, checksum, '{row.table}', {name}"
        with self._connection as connection:
            connection.execute(f"INSERT INTO damaged SELECT {fields} {row.clause}", row.values)
            connection.execute(f"DELETE {row.clause}", row.values)

    def write(self, meta: Mapping[str, str], rows: Mapping[RowId, bytes | None]) -> None:
        """Writes in one transaction. None deletes a row."""
        with self._connection as connection:
            for key, value in meta.items():
                connection.execute("REPLACE INTO meta VALUES (?, ?)", (key, value))
                if key in _COPIED_KEYS:
                    copied = key, value, _checksum(key, value.encode())
                    connection.execute("REPLACE INTO meta_copy VALUES (?, ?, ?)", copied)
            for row, data in rows.items():
                if data is None:
                    connection.execute(f"DELETE {row.clause}", row.values)
                else:
                    values = *row.values, data, _checksum(row.key, data)
                    marks = ", ".join("?" * len(values))
                    connection.execute(f"REPLACE INTO {row.table} VALUES ({marks})", values)

    def is_sound(self) -> bool:
        """Whether SQLite's own pages and indexes are undamaged."""
        return list(self._until_damage("PRAGMA integrity_check(1)")) == [("ok",)]

    def require_sound(self) -> None:
        if not self.is_sound():
            raise GameError(
                "the file is damaged; opening the world will rescue all that can be read"
            )

    def close(self) -> None:
        self._connection.close()

    def _read_even_if_cut_short(self) -> None:
        """SQLite refuses a file that is shorter than its header says, unless this pragma is on."""
        if not list(self._until_damage("PRAGMA application_id")):
            self._connection.execute("PRAGMA writable_schema = ON")

    def _first_meta(self) -> dict[str, str]:
        return dict(self._readable_rows("meta", "key, CAST(ifnull(value, '') AS TEXT)"))

    def _second_meta(self) -> dict[str, str]:
        if "meta_copy" not in self._tables():
            return {}
        fields = "CAST(ifnull(key, '') AS TEXT), CAST(ifnull(value, '') AS BLOB), checksum"
        rows = self._readable_rows("meta_copy", fields)
        return {key: value.decode() for key, value, crc in rows if crc == _checksum(key, value)}

    def _tables(self) -> dict[str, str]:
        """The SQL that defines each table."""
        rows = self._connection.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'")
        return {name: sql for name, sql in rows if not name.startswith("sqlite_")}

    def _readable_rows(self, table: str, fields: str) -> Iterator[Any]:
        """The table and its index are each read from both ends, as far as they go."""
        first_field = "SELECT name FROM pragma_table_info(?) LIMIT 1"
        orders = ["rowid", *(name for (name,) in self._connection.execute(first_field, (table,)))]
        found: set[tuple[int]] = set()
        for order, way in itertools.product(orders, ("ASC", "DESC")):
            found.update(
                self._until_damage(f'SELECT rowid FROM "{table}" ORDER BY "{order}" {way}')
            )
        for (rowid,) in sorted(found):
            yield from self._until_damage(f'SELECT {fields} FROM "{table}" WHERE rowid = {rowid}')

    def _until_damage(self, query: str) -> Iterator[Any]:
        try:
            yield from self._connection.execute(query)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_CORRUPT:
                raise

    def _pragma(self, name: str) -> int:
        return int(self._connection.execute(f"PRAGMA {name}").fetchone()[0])


def forget_journal(path: Path) -> None:
    """Deletes a crash's journal, which SQLite would play into any other file of that name."""
    Path(f"{path}-journal").unlink(missing_ok=True)


def _is_column_key(key: tuple[object, ...]) -> bool:
    return all(isinstance(part, int) and part in _COORDINATES for part in key)


def _checksum(key: ColumnKey | str, data: bytes) -> int:
    prefix = key.encode() if isinstance(key, str) else struct.pack("<ii", *key)
    return zlib.crc32(data, zlib.crc32(prefix))


def _begin_file(connection: sqlite3.Connection, version: int) -> None:
    connection.execute("BEGIN")
    connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {version}")


@contextlib.contextmanager
def _new_file(path: Path) -> Iterator[sqlite3.Connection]:
    """A database that appears at a path whole, or not at all."""
    draft = path.with_suffix(".new")
    draft.unlink(missing_ok=True)
    try:
        with contextlib.closing(sqlite3.connect(draft)) as connection:
            yield connection
        forget_journal(path)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
