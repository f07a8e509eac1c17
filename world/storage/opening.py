"""Gets a world's file ready to be played: makes it, salvages it or upgrades it, as need be."""

import contextlib
import datetime
import json
import shutil
import sqlite3
import time
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from voxelsea.world.storage.access import UNREADABLE
from voxelsea.world.storage.database import Database
from voxelsea.world.storage.info import WorldInfo
from voxelsea.world.storage.migrations import FORMAT_VERSION


def open_database(path: Path | None, if_new: WorldInfo, warn: Callable[[str], None]) -> Database:
    """A sound database of the present format. With no path, it is a new one in memory."""
    meta = {key: str(value) for key, value in asdict(if_new).items()}
    if not path:
        return Database.set_up(sqlite3.connect(":memory:"), meta)
    if not path.exists():
        Database.create(path, meta)
    with contextlib.closing(Database.open(path)) as database:
        # Without its recipe it is past mending, and is left as it is.
        json.loads(WorldInfo.of({"name": if_new.name} | database.read_meta()).recipe)
        if not database.is_sound():
            kept = shutil.copy(path, path.with_suffix(f".damaged-{time.time_ns()}"))
            database.salvage(path)
            warn(f"the file was damaged, so some changes may be lost; it is kept as {kept}")
    with contextlib.ExitStack() as closing:
        database = closing.enter_context(contextlib.closing(Database.open(path)))
        if database.version < FORMAT_VERSION:
            _back_up_and_upgrade(database, path)
        meta = database.read_meta()
        if "name" not in meta or not database.meta_copies_agree():
            database.write({"name": if_new.name} | meta, {})
            warn("the seed, recipe or rules were damaged, and have been restored from their copy")
        closing.pop_all()
    return database


def _back_up_and_upgrade(database: Database, path: Path) -> None:
    moment = f"{datetime.datetime.now():%Y-%m-%d_%H-%M-%S}"
    backup = path.parent / "backups" / f"{path.stem}-format-{database.version}-{moment}.sqlite"
    backup.parent.mkdir(exist_ok=True)
    database.copy_to(backup, {})
    try:
        database.upgrade()
    except UNREADABLE:
        backup.unlink()  # the world is as it was, and each new try would leave another
        raise
