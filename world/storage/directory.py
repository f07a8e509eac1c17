"""The folder of worlds: listing, finding, copying, renaming and deleting them."""

import contextlib
import datetime
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from voxelsea.world.base.errors import GameError, quoted, unknown
from voxelsea.world.storage.access import UNREADABLE, explaining, locked, reason_for
from voxelsea.world.storage.database import Database, forget_journal
from voxelsea.world.storage.info import WorldInfo
from voxelsea.world.storage.names import LONGEST_NAME, clean_name, world_path


@dataclass(frozen=True)
class SavedWorld:
    """A world's file, as the list of worlds shows it. One that cannot be read has no `info`."""

    path: Path
    name: str
    size: int
    info: WorldInfo | None = None
    problem: str = ""
    played: datetime.datetime | None = None
    is_backup: bool = False
    thumbnail: str = ""

    @contextlib.contextmanager
    def opened(self, failure: str) -> Iterator[Database]:
        with explaining(failure), contextlib.closing(Database.open(self.path)) as database:
            yield database


class SaveDirectory:
    """The folder of worlds, in which they are listed, found, copied, renamed and deleted."""

    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "worlds"

    def entries(self) -> list[SavedWorld]:
        """Every world. The last played comes first, and ahead of its backups."""

        def rank(entry: SavedWorld) -> tuple[float, bool, str]:
            return -entry.played.timestamp() if entry.played else 0, entry.is_backup, entry.name

        paths = [path for path in self._folder.glob("*.sqlite") if path.is_file()]
        return sorted(map(_read_summary, paths), key=rank)

    def path_of(self, name: str) -> Path:
        """Where a world is, even under a file name of someone's own, or where it would be made."""
        usual = world_path(self._folder, name)
        folded = clean_name(name).casefold()
        if usual.exists():
            return usual
        return next((e.path for e in self.entries() if e.name.casefold() == folded), usual)

    def find(self, name: str) -> SavedWorld:
        """A world by its name or its file's. A name that two files share is refused."""
        entries = self.entries()
        folded = clean_name(name).casefold()
        found = [e for e in entries if folded in (e.name.casefold(), e.path.name.casefold())]
        if len(found) > 1:
            files = " or ".join(quoted(entry.path.name) for entry in found)
            raise GameError(f"several worlds are named {quoted(name)}; say which: {files}")
        path = found[0].path if found else self.path_of(name)
        if not path.exists():
            raise unknown("world", name, [entry.name for entry in entries])
        return _read_summary(path)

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
        now = datetime.datetime.now()
        name = self.free_name(entry.name, f"backup {now:%Y-%m-%d %H:%M}")
        path = self.path_of(name)
        with locked(path, name), entry.opened(f"cannot back up {quoted(entry.name)}") as database:
            database.copy_to(path, {"name": name, "copied": f"{now.timestamp():.3f}"})
        return _read_summary(path)

    def rename(self, entry: SavedWorld, name: str) -> SavedWorld:
        """The file moves first. If the game stops there, either name opens it."""
        name = clean_name(name)
        failure = f"cannot rename {quoted(entry.name)}"
        path = self.path_of(name)
        with contextlib.ExitStack() as locks:
            locks.enter_context(locked(entry.path, entry.name))
            # Opening it also settles a journal that a crash has left, which would not move along.
            with entry.opened(failure) as database:
                database.require_sound()
            if path != entry.path:
                locks.enter_context(locked(path, name))
                if path.exists():
                    raise GameError(f"there is already a world named {quoted(name)}")
                forget_journal(path)
                entry.path.rename(path)
            with _read_summary(path).opened(failure) as database:
                database.write({"name": name}, {})
        _remove_stale_lock(entry.path)
        return _read_summary(path)

    def delete(self, entry: SavedWorld) -> None:
        with locked(entry.path, entry.name):
            entry.path.unlink()
            forget_journal(entry.path)
        _remove_stale_lock(entry.path)


def _read_summary(path: Path) -> SavedWorld:
    size = path.stat().st_size
    try:
        with contextlib.closing(Database.open(path)) as database:
            meta = database.read_meta()
        info = WorldInfo.of({"name": path.stem} | meta)
    except UNREADABLE as error:
        return SavedWorld(path, path.name, size, problem=reason_for(error))
    played = _parse_time(meta.get("played", ""))
    thumbnail = meta.get("thumbnail", "")
    return SavedWorld(path, info.name, size, info, "", played, "copied" in meta, thumbnail)


def _parse_time(seconds: str) -> datetime.datetime | None:
    with contextlib.suppress(ValueError, OverflowError, OSError):
        return datetime.datetime.fromtimestamp(float(seconds)).astimezone()
    return None


def _remove_stale_lock(path: Path) -> None:
    if not path.exists():
        path.with_suffix(".lock").unlink(missing_ok=True)
