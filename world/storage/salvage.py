"""Builds a sound database from what is left of a file whose pages are damaged."""

import sqlite3
import struct
from collections.abc import Iterator, Mapping
from pathlib import Path

from voxelsea.world.base.errors import DamageError
from voxelsea.world.storage.access import DAMAGED, ignoring_corruption
from voxelsea.world.storage.database import Database, begin_world, require_world
from voxelsea.world.storage.pages import Fields, PageReader, TableRemains
from voxelsea.world.storage.rows import CHECKED_TABLES, RowId, checksum

_SQLITE_HEADER = b"SQLite format 3\0"
_WRITE_VERSION_AT = 18  # in the header; with one above 2, SQLite reads the file but never writes it
_LOST = "\0"  # in place of each value that is gone; no text of a sound row has it


def has_sound_pages(path: Path) -> bool:
    with ignoring_corruption(), Database.open(path) as database:
        return database.is_sound() and _write_version(path) <= 2
    return False


def read_meta(path: Path) -> dict[str, str]:
    """A world's `meta`, even if its pages are damaged. Nothing is written."""
    with ignoring_corruption(), Database.open(path) as database:
        return database.read_meta()
    with salvage(path, sqlite3.connect(":memory:")) as database:
        return database.read_meta()


def stand_in_recipe(meta: Mapping[str, str]) -> dict[str, str]:
    """For a world that has lost its recipe, and was made from a preset: that preset's of today."""
    if "recipe" in meta or not meta.get("preset"):
        return {}
    from voxelsea.world.gen.recipe_file import pack_recipe, read_preset  # it is slow to import

    return {"recipe": pack_recipe(read_preset(meta["preset"]))}


def salvage(path: Path, connection: sqlite3.Connection) -> Database:
    """Fills an empty database with every row that can be read, in the file's own format.

    A row of which only the key is left gets a stand-in that fails its checksum, to be repaired like
    any other. One with no key stands for the rows of a table that have gone without trace.
    """
    data = path.read_bytes()
    if not data.startswith(_SQLITE_HEADER):
        raise DamageError("it is damaged, or not a Voxelsea world")
    try:
        reader = PageReader(data)
        tables = reader.tables()
    except (ArithmeticError, AttributeError, TypeError, struct.error) as error:
        raise DamageError(DAMAGED) from error
    require_world(reader.application_id, reader.user_version)
    if "meta" not in tables:
        raise DamageError(DAMAGED)
    with connection:
        begin_world(connection, reader.user_version)
        for table, remains in tables.items():
            connection.execute(f"CREATE TABLE {str(remains.definition).split(maxsplit=2)[-1]}")
            width = len(connection.execute(f'SELECT * FROM "{table}"').description)
            insert = f'INSERT OR IGNORE INTO "{table}" VALUES ({", ".join("?" * width)})'
            rows = _rows_to_keep(table, remains, width)
            connection.executemany(insert, ((row + [_LOST] * width)[:width] for row in rows))
    return Database(connection)


def _write_version(path: Path) -> int:
    with path.open("rb") as file:
        return file.read(_WRITE_VERSION_AT + 1)[-1]


def _rows_to_keep(table: str, remains: TableRemains, width: int) -> Iterator[Fields]:
    """The surest come first, since only the first with each key is kept."""
    doubtful = []
    for rowid, row in sorted(remains.rows.items()):
        if table not in CHECKED_TABLES or _passes_checksum(table, row):
            yield row
        else:  # if the damage is to its key, the index's copy of that makes it whole
            key = remains.keys.get(rowid, [])
            doubtful.append(key + row[len(key) :])
    yield from doubtful
    yield from (key for rowid, key in remains.keys.items() if rowid not in remains.rows)
    if table in CHECKED_TABLES and not remains.is_all_known:
        yield [None] * width


def _passes_checksum(table: str, fields: Fields) -> bool:
    row = RowId.of(table, fields[:-2])
    return bool(row and type(fields[-2]) is bytes and fields[-1] == checksum(row.key, fields[-2]))
