"""`voxelsea worlds check`: reads all of a world as the game would, and writes nothing."""

import contextlib
from collections.abc import Callable

from voxelsea.game.core.player import decode_player
from voxelsea.game.core.saved_state import load_rules, load_state
from voxelsea.game.phrases import count_of
from voxelsea.game.simulation.behaviours import block_entity_types
from voxelsea.game.worlds import generator_of
from voxelsea.world.base.errors import DamageError, GameError, quoted
from voxelsea.world.content.registry import Content, load_content
from voxelsea.world.storage.block_codec import decode_column
from voxelsea.world.storage.database import (
    BLOCK_ENTITIES,
    COLUMN_TABLES,
    COLUMNS,
    ENTITIES,
    PLAYERS,
    TICK_KINDS,
    Database,
    RowId,
)
from voxelsea.world.storage.directory import SavedWorld
from voxelsea.world.storage.file import describe_row
from voxelsea.world.storage.info import WorldInfo
from voxelsea.world.storage.json_codec import decode_block_entities, decode_entities, decode_json
from voxelsea.world.storage.migrations import FORMAT_VERSION


def check_world(entry: SavedWorld) -> None:
    with entry.opened(f"cannot open {entry.path}") as database, contextlib.ExitStack() as closing:
        database.require_sound()
        if database.version < FORMAT_VERSION:
            database = closing.enter_context(contextlib.closing(database.copy_in_memory()))
            database.upgrade()
        content = _check_meta(database, entry.name)
        for row in database.rows_set_aside():
            print(f"Set aside earlier: {describe_row(row)}")
        damaged = _damaged_rows(database, content)
        changed = len(database.column_keys(COLUMNS))
        copies_agree = database.meta_copies_agree()
    if damaged:
        players = {row.key for row in damaged if row.table == PLAYERS}
        columns = {row.key for row in damaged} - players
        kinds = (columns, "damaged column"), (players, "damaged player")
        found = " and ".join(count_of(len(keys), kind) for keys, kind in kinds if keys)
        raise GameError(f"{quoted(entry.name)} has {found}; the rest of it opens")
    if not copies_agree:
        raise GameError("a copy of its seed, recipe or rules is damaged; opening it will mend that")
    print(f"{entry.name} is sound, with {count_of(changed, 'changed column')}")


def _check_meta(database: Database, name: str) -> Content:
    meta = {"name": name} | database.read_meta()
    info = WorldInfo.of(meta)
    content = load_content(info.added_blocks)
    generator = generator_of(info, content.blocks)
    load_rules(meta)
    if "state" in meta:
        load_state(meta, generator)
    return content


def _damaged_rows(database: Database, content: Content) -> list[RowId]:
    """Decodes every row, and prints those that fail."""
    types = block_entity_types()
    decoders: dict[str, Callable[[bytes], object]] = {
        COLUMNS: lambda data: decode_column(data, content.blocks),
        TICK_KINDS: lambda data: decode_json(data, list[str]),
        BLOCK_ENTITIES: lambda data: decode_block_entities(data, types),
        ENTITIES: lambda data: decode_entities(data, content),
        PLAYERS: lambda data: decode_player(data, content.items),
    }
    rows = [
        RowId(table, key) for table in COLUMN_TABLES for key in sorted(database.column_keys(table))
    ]
    rows += [RowId(PLAYERS, name) for name in database.player_names()]
    damaged = []
    for row in rows:
        try:
            if (data := database.read(row)) is not None:
                decoders[row.table](data)
        except DamageError as error:
            damaged.append(row)
            print(f"Damaged: {describe_row(row)}; {error}")
    return damaged
