"""Gets a world's file ready to be played: makes it, salvages it or upgrades it, as need be."""

import contextlib
import json
import secrets
import sqlite3
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from voxelsea.world.base.errors import GameError, quoted
from voxelsea.world.storage.access import UNREADABLE, reason_for
from voxelsea.world.storage.backups import BEFORE_UPGRADE, Backups
from voxelsea.world.storage.connection import (
    damaged_path,
    draft_of,
    keep_damaged,
    new_database,
    remove_database,
)
from voxelsea.world.storage.database import Database, copied_part
from voxelsea.world.storage.info import WorldInfo
from voxelsea.world.storage.migrations import FORMAT_VERSION
from voxelsea.world.storage.salvage import has_sound_pages, read_meta, salvage, stand_in_recipe
from voxelsea.world.storage.summary import read_summary

_FACTS = "the seed, recipe, rules, clock or mods' data"


def new_world_id() -> str:
    return secrets.token_hex(6)


def open_database(path: Path | None, if_new: WorldInfo) -> Database:
    """A database of the present format with sound pages. With no path, a new one in memory."""
    new_meta = {key: str(value) for key, value in asdict(if_new).items()} | {"id": new_world_id()}
    if not path:
        return Database.set_up(sqlite3.connect(":memory:"), new_meta)
    remove_database(draft_of(path))
    if not path.exists():
        Database.create(path, new_meta)
    with offering_a_backup(path):
        return _open_file(path, if_new.name)


@contextlib.contextmanager
def offering_a_backup(path: Path | None) -> Iterator[None]:
    """Adds word of the newest backup to the error of a file that cannot be read."""
    try:
        yield
    except UNREADABLE as error:
        for newest in read_summary(path).backups().all()[:1] if path else ():
            how = "see Restore in the list of worlds, or 'voxelsea worlds restore'"
            offer = f"There is a backup of {newest.date}: {how}"
            raise GameError(f"{reason_for(error)}. {offer}") from error
        raise


def _open_file(path: Path, name: str) -> Database:
    meta = read_meta(path)
    backups = Backups(path, meta.get("id", ""))
    facts, notices = _with_lost_facts(meta, backups)
    facts = {"name": name, "id": backups.world_id or new_world_id()} | facts
    json.loads(WorldInfo.of(facts).recipe)  # without it the world is past mending, and is left
    if not has_sound_pages(path):
        _rebuild(path)
    with Database.open(path) as database:
        is_old = database.version < FORMAT_VERSION
    if is_old:
        _upgrade(path, backups)
    with contextlib.ExitStack() as closing:
        database = closing.enter_context(Database.open(path))
        _mend_meta(database, facts, notices)
        closing.pop_all()
    return database


def _with_lost_facts(meta: dict[str, str], backups: Backups) -> tuple[dict[str, str], list[str]]:
    """The essential keys of `meta`, and a notice if some had to come from elsewhere."""
    facts = copied_part(meta)
    for backup in backups.ancestors(meta)[:1]:
        then = copied_part(backup.meta())
        lost = {key: then[key] for key in then if key not in facts}
        if lost.keys() - {"id"}:
            notice = f"Damage took {_FACTS}. It is as it was in the backup of {backup.date}."
            return facts | lost, [notice]
    if recipe := stand_in_recipe(meta):
        notice = f"Damage took the recipe. New land follows the preset {quoted(meta['preset'])}."
        return facts | recipe, [notice]
    return facts, []


def _rebuild(path: Path) -> None:
    kept = keep_damaged(path)
    with new_database(path) as connection:
        database = salvage(path, connection)
        database.upgrade()
        notice = f"The file was damaged, and has been rebuilt. The old one is kept as {kept.name}"
        database.replace_damaged([], {}, {}, [notice])


def _upgrade(path: Path, backups: Backups) -> None:
    if_damaged = damaged_path(path)
    kept = backups.keep_present(BEFORE_UPGRADE)
    with Database.open(path) as database:
        database.upgrade()
        if database.notices() or database.damaged_rows():  # some damage shows only now
            kept.replace(if_damaged)


def _mend_meta(database: Database, facts: dict[str, str], notices: list[str]) -> None:
    present = database.read_meta()
    if not notices and not database.meta_copies_agree():
        notices = [f"Damage took one copy of {_FACTS}. It is restored from the other."]
    if database.has_lost_state() and not {"rules", "state"} <= facts.keys():
        notices = [*notices, "Damage has reset the rules, or the spawn and the clock."]
    if notices or facts.keys() - present.keys():
        database.replace_damaged([], facts | present, {}, notices)
