"""The folder of worlds: listing, finding, copying, renaming, restoring and deleting them."""

import contextlib
import datetime
import itertools
from pathlib import Path

from filelock import FileLock

from voxelsea.world.base.errors import GameError, quoted, unknown
from voxelsea.world.storage.access import explaining, locked
from voxelsea.world.storage.backups import Backup, Backups, backed_up_worlds
from voxelsea.world.storage.connection import (
    draft_of,
    forget_journal,
    new_database,
    remove_database,
)
from voxelsea.world.storage.names import LONGEST_NAME, clean_name, world_path
from voxelsea.world.storage.opening import new_world_id
from voxelsea.world.storage.salvage import has_sound_pages
from voxelsea.world.storage.summary import SavedWorld, read_summary

_MISSING = "its file is missing"


class SaveDirectory:
    """The folder of worlds, in which they are listed, found, copied, renamed and deleted."""

    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "worlds"

    def entries(self) -> list[SavedWorld]:
        """Every world. The last played comes first, and ahead of its backups."""

        def rank(entry: SavedWorld) -> tuple[float, bool, str]:
            return -entry.played.timestamp() if entry.played else 0, entry.is_backup, entry.name

        paths = [path for path in self._folder.glob("*.sqlite") if path.is_file()]
        return sorted(map(read_summary, paths), key=rank)

    def missing(self) -> list[SavedWorld]:
        """The worlds whose files are gone, though not by the game, and whose backups are left."""
        backed_up = backed_up_worlds(self._folder)
        gone = {path: own for path, own in backed_up.items() if not path.exists()}
        if not gone:
            return []
        present = {entry.id for entry in self.entries()}  # a file may only have been renamed
        return [
            SavedWorld(path, Backups(path, own).world_name(), 0, problem=_MISSING, id=own)
            for path, own in gone.items()
            if own not in present
        ]

    def path_of(self, name: str) -> Path:
        """Where a world is, even under a file name of someone's own, or where it would be made."""
        usual = world_path(self._folder, name)
        folded = clean_name(name).casefold()
        if usual.exists():
            return usual
        return next((e.path for e in self.entries() if e.name.casefold() == folded), usual)

    def find(self, name: str, *, or_missing: bool = False) -> SavedWorld:
        """A world by its name or its file's. A name that two files share is refused."""
        entries = self.entries()
        folded = clean_name(name).casefold()
        found = _named(folded, entries)
        if or_missing and not found:
            found = _named(folded, self.missing())
        if len(found) > 1:
            files = " or ".join(quoted(entry.path.name) for entry in found)
            raise GameError(f"several worlds are named {quoted(name)}; say which: {files}")
        if found:
            return found[0]
        path = self.path_of(name)
        if not path.exists():
            raise unknown("world", name, [entry.name for entry in entries])
        return read_summary(path)

    def free_name(self, name: str, note: str = "") -> str:
        """A name that no world has: with a note in brackets, and a number too if need be."""
        for number in itertools.count(1):
            words = f"{note} {number}".strip() if number > 1 else note
            ending = f" ({words})" if words else ""
            free = name[: LONGEST_NAME - len(ending)] + ending
            if not self.path_of(free).exists():
                break
        return free

    def back_up(self, entry: SavedWorld) -> SavedWorld:
        """Makes a copy that is a world of its own."""
        draft = self._folder / "backups" / "copy.new"
        draft.parent.mkdir(exist_ok=True)
        with FileLock(draft.with_suffix(".lock")):
            now = datetime.datetime.now()
            name = self.free_name(entry.name, f"backup {now:%Y-%m-%d %H:%M}")
            path = self.path_of(name)
            meta = {"name": name, "copied": f"{now.timestamp():.3f}", "id": new_world_id()}
            with (
                entry.opened(f"cannot back up {quoted(entry.name)}") as database,
                new_database(path, draft) as connection,
            ):
                database.copy_into(connection).write(meta, {})
        return read_summary(path)

    def restore(self, entry: SavedWorld, backup: Backup) -> Path | None:
        """Puts a backup in a world's place. Returns where the present state, if any, is kept."""
        with locked(entry.path, entry.name), explaining(f"cannot restore {quoted(entry.name)}"):
            return entry.backups().restore(backup, entry.name)

    def delete_backup(self, entry: SavedWorld, backup: Backup) -> None:
        with locked(entry.path, entry.name):
            backup.path.unlink()

    def rename(self, entry: SavedWorld, name: str) -> SavedWorld:
        """The file moves first. If the game stops there, either name opens it."""
        name = clean_name(name)
        failure = f"cannot rename {quoted(entry.name)}"
        path = self.path_of(name)
        with contextlib.ExitStack() as locks:
            locks.enter_context(locked(entry.path, entry.name))
            # Opening it also settles a journal that a crash has left, which would not move along.
            with explaining(failure):
                if not has_sound_pages(entry.path):
                    raise GameError("the file is damaged; open the world to repair it first")
            if path != entry.path:
                locks.enter_context(locked(path, name))
                if path.exists():
                    raise GameError(f"there is already a world named {quoted(name)}")
                forget_journal(path)
                entry.path.rename(path)
            with read_summary(path).opened(failure) as database:
                database.write({"name": name, "id": entry.id or new_world_id()}, {})
            read_summary(path).backups().claim(name)
        _remove_stale_lock(entry.path)
        return read_summary(path)

    def delete(self, entry: SavedWorld) -> None:
        """Its backups go with it."""
        with locked(entry.path, entry.name):
            entry.backups().delete_all()
            remove_database(draft_of(entry.path))
            remove_database(entry.path)
        _remove_stale_lock(entry.path)


def _named(folded: str, entries: list[SavedWorld]) -> list[SavedWorld]:
    return [e for e in entries if folded in (e.name.casefold(), e.path.name.casefold())]


def _remove_stale_lock(path: Path) -> None:
    if not path.exists():
        path.with_suffix(".lock").unlink(missing_ok=True)
