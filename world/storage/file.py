"""An open world file. One thread does all its work in order, so a load sees every earlier save."""

import contextlib
import json
import logging
import shutil
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self, TypeVar

import msgspec
from filelock import FileLock, Timeout

from voxelsea.world.base.errors import DamageError, GameError, quoted
from voxelsea.world.base.space import ColumnKey, column_name
from voxelsea.world.content.blocks import load_blocks
from voxelsea.world.grid.column import SavedColumn
from voxelsea.world.storage.codec import decode_column, encode_column
from voxelsea.world.storage.database import Database

UNREADABLE = (GameError, sqlite3.Error, KeyError, ValueError)
_PLAINLY = {
    "SQLITE_NOTADB": "it is not a Voxelsea world",
    "SQLITE_CORRUPT": "the file is damaged; try a backup",
}
_MOST_WAITING_SAVES = 8
_log = logging.getLogger(__name__)

Saved = TypeVar("Saved")


@dataclass(frozen=True)
class WorldInfo:
    """What a world is made with."""

    name: str
    seed: int
    preset: str  # empty if the recipe came from a file
    recipe: str
    mode: str = "creative"
    style: str = "blocks"
    added_blocks: str = "{}"  # see `load_blocks`

    @classmethod
    def of(cls, meta: Mapping[str, str]) -> Self:
        made_with = int(meta["seed"]), meta["preset"], meta["recipe"], meta["mode"]
        return cls(
            meta["name"],
            *made_with,
            meta.get("style", cls.style),
            meta.get("added_blocks", cls.added_blocks),
        )

    @property
    def smooth(self) -> bool:
        return self.style == "smooth"


class WorldFile:
    def __init__(self, path: Path | None, if_new: WorldInfo) -> None:
        """With no path, it is kept in memory."""
        self.warnings: deque[str] = deque(maxlen=20)  # for the player; any thread may add one
        self._unwritten: dict[ColumnKey, bytes] = {}  # kept from a failed save for the next one
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="storage")
        self._room = threading.Semaphore(_MOST_WAITING_SAVES)
        with contextlib.ExitStack() as closing:
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
                closing.enter_context(locked(path, if_new.name))
            closing.callback(self._thread.shutdown)
            with explaining(f"cannot open {path}"):
                self._database = self._thread.submit(self._open, path, if_new).result()
                closing.callback(self._thread.submit, self._database.close)
                self.meta = self._thread.submit(self._database.read_meta).result()
                self.info = WorldInfo.of(self.meta)
                self.blocks = load_blocks(self.info.added_blocks)
                self._saved = self._thread.submit(self._database.column_keys).result()
            self.close = closing.pop_all().close

    def load(self, key: ColumnKey) -> SavedColumn | None:
        """A column's saved contents, if it was ever changed. Any thread may ask."""
        return self._thread.submit(self._read, key).result() if key in self._saved else None

    def save(
        self, meta: Mapping[str, str], columns: Mapping[ColumnKey, SavedColumn]
    ) -> Future[None]:
        """Commits everything together. It returns at once, unless the disk has fallen behind."""
        self._saved.update(columns)
        self._room.acquire()
        commit = self._thread.submit(self._write, meta, columns)
        commit.add_done_callback(lambda _: self._room.release())
        return commit

    def _open(self, path: Path | None, if_new: WorldInfo) -> Database:
        meta = {key: str(value) for key, value in asdict(if_new).items()}
        if not path:
            return Database.begin(sqlite3.connect(":memory:"), meta)
        if not path.exists():
            Database.create(path, meta)
        with contextlib.closing(Database.open(path)) as database:
            if not database.is_sound():
                json.loads(WorldInfo.of(database.read_meta()).recipe)  # or it is past mending
                kept = shutil.copy(path, path.with_suffix(f".damaged-{time.time_ns()}"))
                database.salvage(path)
                self._warn(
                    f"the file was damaged, so some changes may be lost; it is kept as {kept}"
                )
        return Database.open(path)

    def _warn(self, warning: str) -> None:
        _log.error(warning)
        self.warnings.append(warning)

    def _read(self, key: ColumnKey) -> SavedColumn | None:
        try:
            blob = self._unwritten.get(key) or self._database.read_column(key)
            return None if blob is None else decode_column(blob, self.blocks)
        except DamageError:
            self._database.set_aside(key)
            self._warn(
                f"{column_name(key)} was damaged and is set aside; what was built there is missing"
            )
            return None

    def _write(self, meta: Mapping[str, str], columns: Mapping[ColumnKey, SavedColumn]) -> None:
        for key, contents in columns.items():
            self._unwritten[key] = encode_column(contents, self.blocks)
        with explaining("the world could not be saved"):
            self._database.write({**meta, "played": f"{time.time():.3f}"}, self._unwritten)
        self._unwritten.clear()


@contextlib.contextmanager
def locked(path: Path, name: str) -> Iterator[None]:
    """By another file: SQLite's own lock is lost when this process closes the world elsewhere."""
    lock = FileLock(path.with_suffix(".lock"), blocking=False)
    try:
        held = lock.acquire()
    except Timeout:
        raise GameError(f"the world {quoted(name)} is already open") from None
    with held:
        yield


@contextlib.contextmanager
def explaining(failure: str) -> Iterator[None]:
    try:
        yield
    except UNREADABLE as error:
        raise GameError(f"{failure}: {reason_for(error)}") from error


def decoded(text: str, kind: type[Saved], subject: str) -> Saved:
    """A value of `meta` that is JSON."""
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.DecodeError as error:
        raise GameError(f"{subject} damaged: {error}") from None


def reason_for(error: Exception) -> str:
    if isinstance(error, KeyError):
        return f"its {error} is missing"
    return _PLAINLY.get(getattr(error, "sqlite_errorname", ""), str(error))
