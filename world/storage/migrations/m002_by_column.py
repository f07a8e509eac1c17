"""From format 1 to 2: what `meta` held for the whole world moves to rows by column and player."""

import json
import math
import sqlite3
import struct
import zlib
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from voxelsea.world.base.errors import GameError

_OWNER = "Player"
_BY_COLUMN = "(x INTEGER, z INTEGER, data BLOB, checksum INTEGER, PRIMARY KEY (x, z))"
_SCHEMA = (
    f"CREATE TABLE tick_kinds {_BY_COLUMN}",
    f"CREATE TABLE block_entities {_BY_COLUMN}",
    f"CREATE TABLE entities {_BY_COLUMN}",
    "CREATE TABLE players (name TEXT PRIMARY KEY, data BLOB, checksum INTEGER)",
    "ALTER TABLE damaged ADD COLUMN source TEXT",
    "ALTER TABLE damaged ADD COLUMN name TEXT",
    "UPDATE damaged SET source = 'columns'",
    "CREATE TABLE meta_copy (key TEXT PRIMARY KEY, value TEXT, checksum INTEGER)",
)
_COPIED_KEYS = ("seed", "preset", "recipe", "mode", "style", "added_blocks", "rules", "state")
_PLAYER_KEYS = {"fallen": "fall_distance", "reeling": "hurt_ticks", "harm": "last_damage"}
_FURNACE_KEYS = {"fire": "burn_ticks", "full_fire": "fuel_ticks", "heated": "smelt_ticks"}
_SPILLED, _FIRST_GRAVE = 1, 2  # values of a drop's `keeping`
_DROP_SIZE = 0.25
_INDEX_BYTES = 2 * 65_536

_Json = dict[str, Any]


def upgrade(connection: sqlite3.Connection) -> None:
    for statement in _SCHEMA:
        connection.execute(statement)
    meta = dict(connection.execute("SELECT key, CAST(value AS TEXT) FROM meta"))
    try:
        entities = [*_bodies(meta), *_drops(meta)]
        for number, entity in enumerate(entities, 1):
            entity["id"] = number
        _write_by_column(connection, "entities", entities, "position")
        _write_by_column(connection, "block_entities", list(_containers(meta)), "cell")
        if "progress" in meta:
            meta |= _move_progress(connection, json.loads(meta["progress"]), entities)
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, struct.error) as error:
        raise GameError(f"its player, entities or containers are damaged: {error}") from error
    _name_tick_kinds(connection)
    connection.execute(
        "DELETE FROM meta WHERE key IN ('progress', 'bodies', 'drops', 'containers')"
    )
    for key in meta.keys() & _COPIED_KEYS:
        checksum = zlib.crc32(key.encode() + meta[key].encode())
        connection.execute("REPLACE INTO meta VALUES (?, ?)", (key, meta[key]))
        connection.execute("INSERT INTO meta_copy VALUES (?, ?, ?)", (key, meta[key], checksum))


def _bodies(meta: dict[str, str]) -> Iterator[_Json]:
    for body in json.loads(meta.get("bodies", "[]")):
        yield _renamed(body, {"turn": "rotation"})


def _drops(meta: dict[str, str]) -> Iterator[_Json]:
    for drop in json.loads(meta.get("drops", "[]")):
        keeping = drop.pop("keeping")
        grave = keeping if keeping >= _FIRST_GRAVE else 0
        kept = {"persistent": keeping >= _SPILLED, "grave": grave}
        yield {"kind": "drop", "size": _DROP_SIZE, **drop, **kept}


def _containers(meta: dict[str, str]) -> Iterator[_Json]:
    for container in json.loads(meta.get("containers", "[]")):
        kind, cell = container.pop("kind"), container.pop("cell")
        yield {"kind": kind, "cell": cell, "data": _renamed(container, _FURNACE_KEYS)}


def _move_progress(
    connection: sqlite3.Connection, progress: _Json, entities: list[_Json]
) -> dict[str, str]:
    """Writes the player's row, and returns the keys of `meta` for the rest."""
    graves = sorted({entity.get("grave", 0) for entity in entities} - {0})
    player = _renamed(progress["player"], _PLAYER_KEYS) | {"graves": graves}
    player |= {key: progress[key] for key in ("inventory", "waypoints", "bed")}
    data = json.dumps(player).encode()
    checksum = zlib.crc32(_OWNER.encode() + data)
    connection.execute("INSERT INTO players VALUES (?, ?, ?)", (_OWNER, data, checksum))
    state = {key: progress[key] for key in ("spawn", "clock")}
    state["next_entity_id"] = max([len(entities), *graves]) + 1
    rules = {"mode": "creative" if player["creative"] else "survival"}
    return {"state": json.dumps(state), "rules": json.dumps(rules)}


def _name_tick_kinds(connection: sqlite3.Connection) -> None:
    """In format 1, what a tick was for followed from the name of the block that waited for it."""
    for x, z, blob in connection.execute("SELECT x, z, blocks FROM columns"):
        try:
            data = zlib.decompressobj().decompress(blob, 8 << 20)
            palette, _, ticks = data[_INDEX_BYTES:].partition(b"\0")
            names = [name.partition("[")[0] for name in palette.decode().split("\n")]
            cells = (cell for cell, _ in struct.iter_unpack("<Hq", ticks))
            kinds = [_kind(names[struct.unpack_from("<H", data, 2 * cell)[0]]) for cell in cells]
            if set(kinds) - {"physics"}:
                _write(connection, "tick_kinds", (x, z), kinds)
        except (zlib.error, struct.error, ValueError, IndexError, TypeError):
            continue  # the game sets it aside when it loads


def _kind(block: str) -> str:
    if block.endswith(("_sapling", "bare_berry_bush")):
        return "grow"
    return "decay" if block.endswith("_leaves") else "physics"


def _write_by_column(
    connection: sqlite3.Connection, table: str, things: list[_Json], place: str
) -> None:
    columns = defaultdict(list)
    for thing in things:
        x, _, z = thing[place]
        columns[math.floor(x) >> 4, math.floor(z) >> 4].append(thing)
    for key, own in columns.items():
        _write(connection, table, key, own)


def _write(connection: sqlite3.Connection, table: str, key: tuple[int, int], value: object) -> None:
    data = json.dumps(value).encode()
    checksum = zlib.crc32(struct.pack("<ii", *key) + data)
    connection.execute(f"INSERT INTO {table} VALUES (?, ?, ?, ?)", (*key, data, checksum))


def _renamed(thing: _Json, names: dict[str, str]) -> _Json:
    return {names.get(key, key): value for key, value in thing.items()}
