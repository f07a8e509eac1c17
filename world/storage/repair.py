"""Sets a world's damaged rows aside, fills their places from its backups, and says what it did."""

import contextlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

import msgspec

from voxelsea.world.base.errors import DamageError
from voxelsea.world.base.space import ColumnKey
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.storage.access import UNREADABLE
from voxelsea.world.storage.backups import Backup
from voxelsea.world.storage.block_codec import decode_column
from voxelsea.world.storage.database import DamagedRow, Database
from voxelsea.world.storage.json_codec import (
    decode_block_entities,
    decode_json,
    encode_block_entities,
)
from voxelsea.world.storage.losses import describe_keys
from voxelsea.world.storage.migrations import FORMAT_VERSION
from voxelsea.world.storage.orphans import orphans_among
from voxelsea.world.storage.rows import (
    BLOCK_ENTITIES,
    CHECKED_TABLES,
    COLUMNS,
    EMPTY_LIST,
    ENTITIES,
    PLAYERS,
    TICK_KINDS,
    RowId,
)

CONTENTS = {
    COLUMNS: "the blocks",
    TICK_KINDS: "the timers of the plants",
    BLOCK_ENTITIES: "the contents of the chests and furnaces",
    ENTITIES: "the things on the ground",
    PLAYERS: "the place and inventory",
}
_WITHOUT_BACKUP = {
    COLUMNS: "the land there is as it was first made, but its chests and furnaces are kept",
    TICK_KINDS: "they may have stopped growing",
    BLOCK_ENTITIES: "they are empty",
    ENTITIES: "they are gone",
    PLAYERS: "they start again at the spawn",
}


def repair(
    database: Database,
    damaged: Sequence[DamagedRow],
    backups: Iterable[Backup],
    blocks: BlockRegistry,
) -> None:
    """Leaves its notices in the world's file. The backups come newest first."""
    with contextlib.ExitStack() as closing:
        sources = {}
        for backup in backups:
            with contextlib.suppress(*UNREADABLE):
                source = closing.enter_context(Database.open(backup.path))
                if source.version < FORMAT_VERSION:
                    source = closing.enter_context(source.upgraded_in_memory())
                sources[backup] = source
        _Repair(database, sources, blocks).run(damaged)


class _Repair:
    """The work of one repair. A column's sound rows are never replaced by older ones."""

    def __init__(
        self, database: Database, sources: dict[Backup, Database], blocks: BlockRegistry
    ) -> None:
        self._database = database
        self._sources = sources
        self._blocks = blocks
        self._lost: set[RowId] = set()
        self._new_rows: dict[RowId, bytes | None] = {}
        self._entity_ids: set[int] | None = None

    def run(self, damaged: Sequence[DamagedRow]) -> None:
        self._lost = {row for _, _, row in damaged if row}
        for table in {table for table, _, _ in damaged}:
            self._lost |= self._backed_up_rows(table) - set(self._database.rows(table))
        untraced = {table for table, _, row in damaged if not row}
        if COLUMNS in untraced:  # a column with chests must have had blocks
            expected = {RowId(COLUMNS, row.key) for row in self._database.rows(BLOCK_ENTITIES)}
            self._lost |= expected - set(self._database.rows(COLUMNS))
        notices: list[str] = []
        for table in CHECKED_TABLES:  # blocks come first, since the rest must fit them
            notices += self._fill_table(table)
        if untraced:
            notices.append(_untraced_loss(untraced))
        self._database.replace_damaged(damaged, {}, self._new_rows, notices)

    def _backed_up_rows(self, table: str) -> set[RowId]:
        """The world must have had them all, for no save deletes a row."""
        rows: set[RowId] = set()
        for source in self._sources.values():
            with contextlib.suppress(*UNREADABLE):
                rows.update(source.rows(table))
        return rows

    def _fill_table(self, table: str) -> Iterator[str]:
        keys: dict[Backup | None, list[ColumnKey | str]] = defaultdict(list)
        for row in sorted(row for row in self._lost if row.table == table):
            if row not in self._new_rows:
                keys[self._fill(row)].append(row.key)
        for backup, own in keys.items():
            loss = f"Damage took {CONTENTS[table]} of {describe_keys(own)}."
            if backup:
                yield f"{loss} They are back as they were in the backup of {backup.date}."
            else:
                yield f"{loss} No backup has them, so {_WITHOUT_BACKUP[table]}."

    def _fill(self, row: RowId) -> Backup | None:
        """Takes a row from the newest backup that has it, and returns that backup."""
        undecodable = None
        with contextlib.suppress(DamageError):
            undecodable = self._database.read(row)
        for backup, source in self._sources.items():
            with contextlib.suppress(*UNREADABLE):
                if (data := source.read(row)) and data != undecodable:
                    self._new_rows |= self._fitted(row, data, source)
                    return backup
        if row.table == COLUMNS:
            self._new_rows[RowId(TICK_KINDS, row.key)] = None
        elif row.table != PLAYERS:
            self._new_rows[row] = EMPTY_LIST
        return None

    def _fitted(self, row: RowId, data: bytes, source: Database) -> dict[RowId, bytes | None]:
        """A backup's row, without what would be out of place in the world as it is now."""
        column = RowId(COLUMNS, row.key)
        if row.table == COLUMNS:
            kinds = RowId(TICK_KINDS, row.key)
            return {row: data, kinds: source.read(kinds)}
        if row.table == TICK_KINDS and source.read(column) != self._present(column):
            raise DamageError("they are the kinds of other ticks")
        if row.table == BLOCK_ENTITIES and (blocks := self._present(column)):
            states = decode_column(blocks, self._blocks).states
            entities = decode_block_entities(data, {})
            for cell in orphans_among(entities, states, self._blocks):
                del entities[cell]  # it has been broken since, and spilled what it held
            data = encode_block_entities(entities) or EMPTY_LIST
        if row.table == ENTITIES:
            entities_then = decode_json(data, list[dict[str, Any]])
            data = msgspec.json.encode(list(filter(self._is_missing, entities_then)))
        return {row: data}

    def _is_missing(self, entity: dict[str, Any]) -> bool:
        """Whether a backup's entity should come back. It may have moved to another column."""
        if self._entity_ids is None:
            self._entity_ids = set()
            for row in self._database.rows(ENTITIES):
                with contextlib.suppress(*UNREADABLE):
                    saved = decode_json(self._present(row) or EMPTY_LIST, list[dict[str, Any]])
                    self._entity_ids.update(other["id"] for other in saved)
        is_moving_block = "block" in entity  # which has long since landed, or exploded
        return not is_moving_block and entity["id"] not in self._entity_ids

    def _present(self, row: RowId) -> bytes | None:
        return self._new_rows.get(row) if row in self._lost else self._database.read(row)


def _untraced_loss(tables: Collection[str]) -> str:
    contents = "; ".join(CONTENTS[table] for table in CHECKED_TABLES if table in tables)
    return f"Damage may have taken more that the file no longer names: {contents}."
