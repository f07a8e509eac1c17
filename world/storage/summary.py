"""What the list of worlds shows of a world's file."""

import contextlib
import datetime
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from voxelsea.world.storage.access import UNREADABLE, explaining, reason_for
from voxelsea.world.storage.backups import Backups
from voxelsea.world.storage.database import Database
from voxelsea.world.storage.info import WorldInfo
from voxelsea.world.storage.salvage import read_meta, stand_in_recipe


@dataclass(frozen=True)
class SavedWorld:
    """A world's file, as the list of worlds shows it. One that cannot be read has no `info`."""

    path: Path
    name: str
    size: int
    info: WorldInfo | None = None
    problem: str = ""
    played: datetime.datetime | None = None
    is_backup: bool = False  # a copy that a player made
    thumbnail: str = ""
    mode: str | None = None  # the present one; `info` has the first
    id: str = ""

    @contextlib.contextmanager
    def opened(self, failure: str) -> Iterator[Database]:
        with explaining(failure), Database.open(self.path) as database:
            yield database

    def backups(self) -> Backups:
        return Backups(self.path, self.id)


def read_summary(path: Path) -> SavedWorld:
    size = path.stat().st_size
    meta = {}
    try:
        meta = read_meta(path)
        name = _name_of(path, meta) or path.stem
        info = WorldInfo.of(meta | stand_in_recipe(meta) | {"name": name})
    except UNREADABLE as error:
        name = _name_of(path, meta) or path.name
        return SavedWorld(path, name, size, problem=reason_for(error), id=meta.get("id", ""))
    return SavedWorld(
        path=path,
        name=info.name,
        size=size,
        info=info,
        played=parse_time(meta.get("played", "")),
        is_backup="copied" in meta,
        thumbnail=meta.get("thumbnail", ""),
        mode=_present_mode(meta),
        id=meta.get("id", ""),
    )


def _name_of(path: Path, meta: dict[str, str]) -> str:
    return meta.get("name") or Backups(path, meta.get("id", "")).world_name()


def _present_mode(meta: dict[str, str]) -> str:
    with contextlib.suppress(ValueError, KeyError, TypeError):
        return str(json.loads(meta["rules"])["mode"])
    return meta["mode"]


def parse_time(seconds: str) -> datetime.datetime | None:
    with contextlib.suppress(ValueError, OverflowError, OSError):
        return datetime.datetime.fromtimestamp(float(seconds)).astimezone()
    return None
