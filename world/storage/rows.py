"""The tables of a world file that have a checksummed row for each column or player."""

import struct
import zlib
from typing import Any, NamedTuple, Self

from voxelsea.world.base.space import ColumnKey

COLUMNS, TICK_KINDS, BLOCK_ENTITIES, ENTITIES = COLUMN_TABLES = (
    "columns",
    "tick_kinds",
    "block_entities",
    "entities",
)
PLAYERS = "players"
CHECKED_TABLES = (*COLUMN_TABLES, PLAYERS)
# An emptied row keeps this, so that a row which a backup has and the world lacks must be lost.
EMPTY_LIST = b"[]"
_COORDINATES = range(-(2**31), 2**31)


class RowId(NamedTuple):
    """One checksummed row of a world file: a column's in some table, or a player's."""

    table: str
    key: ColumnKey | str

    @classmethod
    def of(cls, table: str, values: Any) -> Self | None:
        """The row with some values in its key's fields, or None if they could not be a key."""
        match values:
            case [str(name)] if table == PLAYERS:
                return cls(table, name)
            case [int(x), int(z)] if table != PLAYERS and x in _COORDINATES and z in _COORDINATES:
                return cls(table, (x, z))
        return None

    @property
    def values(self) -> tuple[object, ...]:
        return (self.key,) if isinstance(self.key, str) else self.key

    @property
    def clause(self) -> str:
        """The SQL that finds it, given its `values`."""
        where = "name = ?" if self.table == PLAYERS else "x = ? AND z = ?"
        return f"FROM {self.table} WHERE {where}"


def key_fields(table: str) -> str:
    return "name" if table == PLAYERS else "x, z"


def data_field(table: str) -> str:
    return "blocks" if table == COLUMNS else "data"


def checksum(key: ColumnKey | str, data: bytes) -> int:
    prefix = key.encode() if isinstance(key, str) else struct.pack("<ii", *key)
    return zlib.crc32(data, zlib.crc32(prefix))
