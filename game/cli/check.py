"""`voxelsea worlds check`: reads all of a world as the game would, and writes nothing."""

import contextlib
import sqlite3
from collections.abc import Callable

from voxelsea.game.core.player import decode_player
from voxelsea.game.core.saved_state import load_rules, load_state
from voxelsea.game.phrases import count_of
from voxelsea.game.simulation.behaviours import block_entity_types
from voxelsea.game.worlds import generator_of
from voxelsea.world.base.errors import DamageError, GameError, quoted
from voxelsea.world.content.registry import Content, load_content
from voxelsea.world.storage.access import explaining
from voxelsea.world.storage.block_codec import decode_column
from voxelsea.world.storage.database import Database
from voxelsea.world.storage.info import WorldInfo
from voxelsea.world.storage.json_codec import decode_block_entities, decode_entities, decode_json
from voxelsea.world.storage.losses import describe_keys
from voxelsea.world.storage.migrations import FORMAT_VERSION
from voxelsea.world.storage.repair import CONTENTS
from voxelsea.world.storage.rows import (
    BLOCK_ENTITIES,
    CHECKED_TABLES,
    COLUMNS,
    ENTITIES,
    PLAYERS,
    TICK_KINDS,
    RowId,
)
from voxelsea.world.storage.salvage import has_sound_pages, salvage, stand_in_recipe
from voxelsea.world.storage.summary import SavedWorld


def check_world(entry: SavedWorld) -> None:
    with explaining(f"cannot open {entry.path}"), contextlib.ExitStack() as closing:
        is_sound = has_sound_pages(entry.path)
        # It reads a copy, which it may upgrade, and which holds up no save.
        memory = closing.enter_context(contextlib.closing(sqlite3.connect(":memory:")))
        if is_sound:
            with Database.open(entry.path) as original:
                database = original.copy_into(memory)
        else:
            database = salvage(entry.path, memory)
        has_new_notices = _upgrade(database)
        content = _check_meta(database, entry.name)
        for row in database.rows_set_aside():
            print(f"Set aside earlier: {_describe(row)}")
        faults = _check_rows(database, content)
        if has_new_notices:
            faults.append("a damaged list of chests or entities")
        if database.has_lost_state():
            faults.append("damaged rules or a damaged clock")
        if "recipe" not in database.read_meta():
            faults.append("a damaged recipe")
        if not is_sound:
            faults.append("damaged pages")
        changed = len(database.rows(COLUMNS))
        copies_agree = database.meta_copies_agree()
    if faults:
        outlook = "the rest of it opens, and any backup fills in"
        raise GameError(f"{quoted(entry.name)} has {' and '.join(faults)}; {outlook}")
    if not copies_agree:
        raise GameError("a copy of its seed, recipe or rules is damaged; opening it will mend that")
    print(f"{entry.name} is sound, with {count_of(changed, 'changed column')}")


def _upgrade(database: Database) -> bool:
    """Prints the damage that a migration finds, and returns whether there was any."""
    if database.version == FORMAT_VERSION:
        return False
    database.upgrade()
    for notice in database.notices():
        print(notice)
    return bool(database.notices())


def _check_meta(database: Database, name: str) -> Content:
    meta = {"name": name} | database.read_meta()
    info = WorldInfo.of(meta | stand_in_recipe(meta))
    content = load_content(info.added_blocks)
    generator = generator_of(info, content.blocks)
    load_rules(meta)
    if "state" in meta:
        load_state(meta, generator)
    return content


def _check_rows(database: Database, content: Content) -> list[str]:
    """Prints each damaged row, and returns how many there are of each sort, in words."""
    damaged = _undecodable_rows(database, content)
    untraced = [table for table, _, row in database.damaged_rows() if not row]
    for table in untraced:
        print(f"Damaged: {CONTENTS[table]} of a column or player that the file no longer names")
    players = {row.key for row in damaged if row.table == PLAYERS}
    columns = {row.key for row in damaged} - players
    sorts = (columns, "damaged column"), (players, "damaged player"), (untraced, "unnamed row")
    return [count_of(len(found), sort) for found, sort in sorts if found]


def _undecodable_rows(database: Database, content: Content) -> list[RowId]:
    types = block_entity_types()
    decoders: dict[str, Callable[[bytes], object]] = {
        COLUMNS: lambda data: decode_column(data, content.blocks),
        TICK_KINDS: lambda data: decode_json(data, list[str]),
        BLOCK_ENTITIES: lambda data: decode_block_entities(data, types),
        ENTITIES: lambda data: decode_entities(data, content),
        PLAYERS: lambda data: decode_player(data, content.items),
    }
    damaged = []
    for table in CHECKED_TABLES:
        for row in sorted(database.rows(table)):
            try:
                decoders[table](database.read(row) or b"")
            except DamageError as error:
                damaged.append(row)
                print(f"Damaged: {_describe(row)}; {error}")
    return damaged


def _describe(row: RowId) -> str:
    return f"{CONTENTS[row.table]} of {describe_keys([row.key])}"
