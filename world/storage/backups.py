"""The backups that the game keeps of each world by itself. See docs/saves.md."""

import contextlib
import datetime
import json
import shutil
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from voxelsea.world.base.errors import DamageError, GameError
from voxelsea.world.storage.access import UNREADABLE, ignoring_corruption
from voxelsea.world.storage.connection import keep_damaged, new_database
from voxelsea.world.storage.database import Database

DAILY, BEFORE_RESTORE, BEFORE_UPGRADE = "daily", "before-restore", "before-upgrade"
_BUDGET_BYTES = 1_000_000_000  # for the daily backups of one world
_PERIODS = ("%Y-%j", "%G-%V", "%Y-%m")  # day, week and month
_KEPT_OF_EACH_PERIOD = 3
_DAY_SECONDS = 24 * 60 * 60
_ROOM_FOR_SAVES = 50_000_000  # bytes that a daily backup leaves free
_NAME_FILE = "name.txt"
_STAMP = "%Y-%m-%d_%H-%M-%S.%f"  # in UTC


@dataclass(frozen=True)
class Backup:
    """One backup: a whole world file, whose name says when and why it was made."""

    path: Path
    made: datetime.datetime
    reason: str
    size: int

    @property
    def date(self) -> str:
        return f"{self.made:%Y-%m-%d %H:%M}"

    def meta(self) -> dict[str, str]:
        """It is empty if the backup cannot be read."""
        with contextlib.suppress(*UNREADABLE), Database.open(self.path) as database:
            return database.read_meta()
        return {}


class Backups:
    """The backups of one world, in a folder that is named after its file and its id.

    The id keeps them from another world of the same name, and the file's name finds them when the
    id cannot be read. Whoever changes them must hold the world's lock.
    """

    def __init__(self, world: Path, world_id: str = "") -> None:
        self._world = world
        self._root = world.parent / "backups"
        if not (world_id.isascii() and world_id.isalnum()):
            named = (_parts(own)[1] for own in self._folders() if _parts(own)[0] == world.stem)
            world_id = next(named, "")
        self.world_id = world_id
        self._folder = self._find_folder()

    def all(self) -> list[Backup]:
        """The newest comes first."""
        backups = []
        for path in self._folder.glob("*.sqlite"):
            with contextlib.suppress(ValueError, OSError):  # someone else's file, or just pruned
                stamp, reason = path.stem.split("Z-")
                made = datetime.datetime.strptime(stamp, _STAMP).replace(tzinfo=datetime.UTC)
                backups.append(Backup(path, made.astimezone(), reason, path.stat().st_size))
        return sorted(backups, key=lambda backup: backup.made, reverse=True)

    def ancestors(self, meta: Mapping[str, str]) -> list[Backup]:
        """Those that the world has grown from, and not those of a time that a restore undid."""
        undone = _restores(meta)
        return [
            backup
            for backup in self.all()
            if not any(start < backup.made.timestamp() <= end for start, end in undone)
        ]

    def claim(self, name: str) -> None:
        """Names the folder after the world's file, in place of any that an earlier world left."""
        for folder in self._folders():
            stem, world_id = _parts(folder)
            if stem == self._world.stem and world_id != self.world_id:
                folder.rename(folder.with_name(f"deleted-{time.time_ns()}.{world_id}"))
        if self._folder != self._usual_folder:
            self._folder = self._folder.rename(self._usual_folder)
        if self._folder.exists() and self.world_name() != name:
            (self._folder / _NAME_FILE).write_text(name, encoding="utf-8")

    def world_name(self) -> str:
        """For a world that cannot tell its own. It is empty if there are no backups."""
        with contextlib.suppress(OSError, UnicodeError):
            return (self._folder / _NAME_FILE).read_text(encoding="utf-8")
        return ""

    def add_daily_if_due(self) -> None:
        """It reads the world through a connection of its own, so any thread may do it."""
        with Database.open(self._world) as database:
            meta = database.read_meta()
            if not self._is_due(meta):
                return
            needed = self._world.stat().st_size + _ROOM_FOR_SAVES
            if shutil.disk_usage(self._world.parent).free < needed:
                raise GameError("the disk is nearly full")
            newest = self._add(database, DAILY)
        older = [backup for backup in self.all() if backup.reason == DAILY and backup != newest]
        for backup in set(older) - worth_keeping([newest, *older]):
            backup.path.unlink()

    def keep_present(self, reason: str) -> Path:
        """Keeps the world as it is, for good: as a backup, or beside it if it is damaged."""
        with contextlib.suppress(*UNREADABLE), Database.open(self._world) as database:
            return self._add(database, reason).path
        return keep_damaged(self._world)  # on a full disk, this fails too

    def restore(self, backup: Backup, name: str) -> Path | None:
        """Puts a backup in the world's place. Returns where the present state, if any, is kept."""
        with new_database(self._world, self._draft.with_stem("restored")) as connection:
            restored = None
            with ignoring_corruption(), Database.open(backup.path) as source:
                restored = source.copy_into(connection)
            if not (restored and restored.is_undamaged()):
                raise DamageError("that backup is damaged")
            kept = self.keep_present(BEFORE_RESTORE) if self._world.exists() else None
            undone = [*_restores(restored.read_meta()), (backup.made.timestamp(), time.time())]
            restored.write({"name": name, "id": self.world_id, "restores": json.dumps(undone)}, {})
        return kept

    def delete_all(self) -> None:
        if self._folder.exists():
            shutil.rmtree(self._folder)
        with contextlib.suppress(OSError):
            self._root.rmdir()  # unless it has another world's

    def _is_due(self, meta: Mapping[str, str]) -> bool:
        if "changed" not in meta:
            return False
        for backup in self.ancestors(meta):
            age = time.time() - backup.made.timestamp()
            # One that cannot be read, or that a wrong clock has dated after today, does not count.
            if backup.reason == DAILY and age >= 0 and (then := backup.meta()):
                return age >= _DAY_SECONDS and then.get("changed") != meta["changed"]
        return True

    def _add(self, database: Database, reason: str) -> Backup:
        made = datetime.datetime.fromtimestamp(time.time(), datetime.UTC)
        path = self._folder / f"{made:{_STAMP}}Z-{reason}.sqlite"
        self._folder.mkdir(parents=True, exist_ok=True)
        # Writing over a repeat leaves exactly one of the two, wherever the game is killed.
        written = self._find_repeat(reason, database.read_meta().get("played")) or path
        with new_database(written, self._draft) as connection:
            copy = database.copy_into(connection)
            if not copy.is_undamaged():
                raise DamageError("the world is damaged; opening it again will repair it")
            meta = copy.read_meta()
        written.replace(path)
        (self._folder / _NAME_FILE).write_text(meta.get("name", ""), encoding="utf-8")
        return Backup(path, made.astimezone(), reason, path.stat().st_size)

    def _find_repeat(self, reason: str, played: str | None) -> Path | None:
        """A backup of the same save, from a restore or an upgrade that did not finish."""
        for backup in self.all():
            if backup.reason == reason and backup.meta().get("played", "") == played:
                return backup.path
        return None

    @property
    def _draft(self) -> Path:
        return self._folder / "backup.new"

    @property
    def _usual_folder(self) -> Path:
        return self._root / f"{self._world.stem}.{self.world_id}"

    def _find_folder(self) -> Path:
        """After a rename, it still has the name of a file that is no longer there."""
        for folder in () if self._usual_folder.exists() else self._folders():
            stem, world_id = _parts(folder)
            if world_id == self.world_id and not self._world.with_stem(stem).exists():
                return folder
        return self._usual_folder

    def _folders(self) -> Iterator[Path]:
        return (folder for folder in sorted(self._root.glob("?*.?*")) if folder.is_dir())


def backed_up_worlds(folder: Path) -> dict[Path, str]:
    """The file and the id of each world that has backups, whether or not that file is there."""
    found = [_parts(own) for own in (folder / "backups").glob("?*.?*") if any(own.glob("*.sqlite"))]
    return {folder / f"{stem}.sqlite": world_id for stem, world_id in sorted(found)}


def worth_keeping(backups: Sequence[Backup], budget: int = _BUDGET_BYTES) -> set[Backup]:
    """The last of each of the latest few days, weeks and months that have any, while they fit.

    The backups come newest first, and the newest is kept whatever its size.
    """
    ranks: dict[Backup, int] = {}
    for period in _PERIODS:
        lasts: dict[str, Backup] = {}
        for backup in backups:
            lasts.setdefault(f"{backup.made:{period}}", backup)
        for rank, backup in enumerate(list(lasts.values())[:_KEPT_OF_EACH_PERIOD]):
            ranks[backup] = min(rank, ranks.get(backup, rank))
    kept = {backups[0]}
    for backup in sorted(ranks, key=ranks.__getitem__):
        if sum(own.size for own in kept) + backup.size <= budget:
            kept.add(backup)
    return kept


def _parts(folder: Path) -> tuple[str, str]:
    """The stem of a world's file, and its id."""
    return folder.stem, folder.suffix[1:]


def _restores(meta: Mapping[str, str]) -> list[tuple[float, float]]:
    """For each restore: when its backup was made, and when it was done."""
    with contextlib.suppress(ValueError, TypeError):
        return [(float(start), float(end)) for start, end in json.loads(meta.get("restores", ""))]
    return []
