"""From format 1 to 2: what `meta` held for the whole world moves to rows by column and player."""

import contextlib
import hashlib
import json
import math
import re
import sqlite3
import struct
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import msgspec

from voxelsea.world.storage.losses import describe_keys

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
    "CREATE TABLE notices (text TEXT)",
    "CREATE TABLE meta_copy (key TEXT PRIMARY KEY, value TEXT, checksum INTEGER)",
)
_COPIED_KEYS = (
    *("seed", "preset", "recipe", "mode", "style", "added_blocks"),
    *("rules", "state", "roster", "id", "restores"),
)
_MOVED_KEYS = ("progress", "bodies", "drops", "containers")
_CONTAINER_BLOCKS = ("chest", "furnace", "lit_furnace")
_PLAYER_KEYS = {"fallen": "fall_distance", "reeling": "hurt_ticks", "harm": "last_damage"}
_FURNACE_KEYS = {"fire": "burn_ticks", "full_fire": "fuel_ticks", "heated": "smelt_ticks"}
_SPILLED, _FIRST_GRAVE = 1, 2  # values of a drop's `keeping`
_LEGS_SLOT = 38  # format 1 has none
_DROP_SIZE = 0.25
_INDEX_BYTES = 2 * 65_536
_LONGEST_VALUE = 65_536  # characters of one container, or of the waypoints
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, OverflowError, struct.error)

_Json = dict[str, Any]
_Key = tuple[int, int]


class _Clock(msgspec.Struct):
    """The clock, as format 2 has it."""

    tick: int
    time: int
    running: bool


def implied_meta(meta: dict[str, str]) -> dict[str, str]:
    """The keys that format 1 lacks, and that the list of worlds needs before an upgrade."""
    name_and_seed = f"{meta.get('name')} {meta.get('seed')}"
    is_creative = meta.get("mode") != "survival"
    with contextlib.suppress(*_MALFORMED):
        is_creative = _member(meta["progress"], "player")["creative"]
    is_flat = meta.get("preset") == "flat"
    rules = {"spawn_creatures": not is_flat, "weather_changes": not is_flat}
    rules_json = json.dumps({"mode": "creative" if is_creative else "survival"} | rules)
    return {"id": hashlib.sha256(name_and_seed.encode()).hexdigest()[:12], "rules": rules_json}


def upgrade(connection: sqlite3.Connection) -> None:
    for statement in _SCHEMA:
        connection.execute(statement)
    meta = dict(connection.execute("SELECT key, CAST(ifnull(value, '') AS TEXT) FROM meta"))
    entities = _move_entities(connection, meta)
    _move_containers(connection, meta)
    added = implied_meta(meta) | {"roster": "{}"}
    if "progress" in meta:
        added |= _move_progress(connection, meta["progress"], entities)
    _name_tick_kinds(connection)
    connection.executemany("DELETE FROM meta WHERE key = ?", zip(_MOVED_KEYS))
    connection.executemany("INSERT OR IGNORE INTO meta VALUES (?, ?)", added.items())
    for key, value in (added | meta).items():
        if key in _COPIED_KEYS and "\0" not in value:
            checksum = zlib.crc32(key.encode() + value.encode())
            connection.execute("INSERT INTO meta_copy VALUES (?, ?, ?)", (key, value, checksum))


def _move_entities(connection: sqlite3.Connection, meta: dict[str, str]) -> list[_Json]:
    bodies, has_all_bodies = _read_list(meta.get("bodies", "[]"), _body)
    drops, has_all_drops = _read_list(meta.get("drops", "[]"), _drop)
    entities = [entity for _, entity in bodies + drops]
    for number, entity in enumerate(entities, 1):
        entity["id"] = number
    _write_by_column(connection, "entities", bodies + drops)
    if not has_all_bodies:
        _report(connection, meta["bodies"], "some of the lit TNT and falling blocks")
    if not has_all_drops:
        _report(connection, meta["drops"], "some of the things on the ground, at places unknown")
    return entities


def _move_containers(connection: sqlite3.Connection, meta: dict[str, str]) -> None:
    containers, has_all = _read_list(meta.get("containers", "[]"), _container)
    _write_by_column(connection, "block_entities", containers)
    if not has_all:
        listed = {tuple(container["cell"]) for _, container in containers}
        keys = {_column_of(cell) for cell in _container_cells(connection) if cell not in listed}
        where = f", in {describe_keys(keys)}" if keys else ""
        _report(connection, meta["containers"], f"the contents of some chests or furnaces{where}")


def _body(body: _Json) -> tuple[_Key, _Json]:
    return _column_of(body["position"]), _renamed(body, {"turn": "rotation"})


def _drop(drop: _Json) -> tuple[_Key, _Json]:
    keeping = drop.pop("keeping")
    grave = keeping if keeping >= _FIRST_GRAVE else 0
    kept = {"persistent": keeping >= _SPILLED, "grave": grave}
    return _column_of(drop["position"]), {"kind": "drop", "size": _DROP_SIZE, **drop, **kept}


def _container(container: _Json) -> tuple[_Key, _Json]:
    kind, cell = container.pop("kind"), container.pop("cell")
    data = _renamed(container, _FURNACE_KEYS)
    return _column_of(cell), {"kind": kind, "cell": cell, "data": data}


def _read_list(
    text: str, convert: Callable[[_Json], tuple[_Key, _Json]]
) -> tuple[list[tuple[_Key, _Json]], bool]:
    """Converts each object of a JSON list that can still be read, and says if that was all."""
    with contextlib.suppress(*_MALFORMED):
        return [convert(thing) for thing in json.loads(text)], True
    things = []
    for start in re.finditer(r'\{"(kind|stack)"', text):
        with contextlib.suppress(*_MALFORMED):
            things.append(convert(_value_at(text, start.start())))
    return things, False


def _member(text: str, key: str) -> Any:
    """A value of a JSON object, even if the text around it is damaged."""
    with contextlib.suppress(ValueError):
        return json.loads(text)[key]
    return _value_at(text, text.index(f'"{key}":') + len(key) + 3)


def _value_at(text: str, start: int) -> Any:
    # Only a piece is decoded, since each error counts the lines of all the text before it.
    return json.JSONDecoder().raw_decode(text[start : start + _LONGEST_VALUE])[0]


def _move_progress(
    connection: sqlite3.Connection, progress: str, entities: list[_Json]
) -> dict[str, str]:
    """Writes the player's row, and returns the keys of `meta` for the rest."""
    graves = sorted({entity.get("grave", 0) for entity in entities} - {0})
    parts = {}
    for key in ("player", "inventory", "waypoints", "bed", "spawn", "clock"):
        with contextlib.suppress(*_MALFORMED):
            parts[key] = _member(progress, key)
    try:
        spawn = msgspec.convert(parts["spawn"], tuple[float, float, float])
        clock = msgspec.convert(parts["clock"], _Clock)
        next_id = max([len(entities), *graves]) + 1
        state = {"spawn": spawn, "clock": clock, "next_entity_id": next_id}
        added = {"state": msgspec.json.encode(state).decode()}
    except (KeyError, msgspec.ValidationError):
        added = {}  # the game finds a spawn, and says so
    try:
        player = _renamed(parts["player"], _PLAYER_KEYS) | {"graves": graves}
        player |= {key: parts[key] for key in ("inventory", "waypoints", "bed")}
        parts["inventory"]["stacks"].insert(_LEGS_SLOT, {})
        data = json.dumps(player).encode()
        row = _OWNER, data, zlib.crc32(_OWNER.encode() + data)
    except _MALFORMED:
        row = _OWNER, progress.encode(), -1  # it fails its checksum, so the game reports it
    connection.execute("INSERT INTO players VALUES (?, ?, ?)", row)
    return added


def _report(connection: sqlite3.Connection, text: str, loss: str) -> None:
    """Sets a damaged value of `meta` aside, and leaves a notice."""
    connection.execute("INSERT INTO damaged (blocks, source) VALUES (?, 'meta')", (text.encode(),))
    connection.execute("INSERT INTO notices VALUES (?)", (f"Damage took {loss}.",))


def _columns(connection: sqlite3.Connection) -> Iterator[tuple[_Key, bytes, list[str], bytes]]:
    """Each column's key, its indices, the bare names of its palette, and its ticks."""
    for x, z, blob in connection.execute("SELECT x, z, blocks FROM columns"):
        try:
            data = zlib.decompressobj().decompress(blob, 8 << 20)
            palette, _, ticks = data[_INDEX_BYTES:].partition(b"\0")
            names = [name.partition("[")[0] for name in palette.decode().split("\n")]
        except (zlib.error, *_MALFORMED):
            continue  # the game sets it aside
        yield (x, z), data[:_INDEX_BYTES], names, ticks


def _container_cells(connection: sqlite3.Connection) -> Iterator[tuple[int, int, int]]:
    for (x, z), indices, names, _ in _columns(connection):
        wanted = {index for index, name in enumerate(names) if name in _CONTAINER_BLOCKS}
        with contextlib.suppress(*_MALFORMED):
            for cell, index in enumerate(struct.unpack("<65536H", indices) if wanted else ()):
                if index in wanted:
                    yield 16 * x + cell % 16, cell // 256, 16 * z + cell // 16 % 16


def _name_tick_kinds(connection: sqlite3.Connection) -> None:
    """In format 1, what a tick was for followed from the name of the block that waited for it."""
    for key, indices, names, ticks in _columns(connection):
        with contextlib.suppress(*_MALFORMED):
            cells = (cell for cell, _ in struct.iter_unpack("<Hq", ticks))
            kinds = [_kind(names[struct.unpack_from("<H", indices, 2 * at)[0]]) for at in cells]
            if set(kinds) - {"physics"}:
                _write(connection, "tick_kinds", key, kinds)


def _kind(block: str) -> str:
    if block.endswith(("_sapling", "bare_berry_bush")):
        return "grow"
    return "decay" if block.endswith("_leaves") else "physics"


def _column_of(place: Sequence[float]) -> _Key:
    x, _, z = place
    key = math.floor(x) >> 4, math.floor(z) >> 4
    struct.pack("<ii", *key)  # it fails for a place that no world has
    return key


def _write_by_column(
    connection: sqlite3.Connection, table: str, things: list[tuple[_Key, _Json]]
) -> None:
    columns = defaultdict(list)
    for key, thing in things:
        columns[key].append(thing)
    for key, own in columns.items():
        _write(connection, table, key, own)


def _write(connection: sqlite3.Connection, table: str, key: _Key, value: object) -> None:
    data = json.dumps(value).encode()
    checksum = zlib.crc32(struct.pack("<ii", *key) + data)
    connection.execute(f"INSERT INTO {table} VALUES (?, ?, ?, ?)", (*key, data, checksum))


def _renamed(thing: _Json, names: dict[str, str]) -> _Json:
    return {names.get(key, key): value for key, value in thing.items()}
