"""An open world file. One thread does all its work in order, so a load sees every earlier save."""

import contextlib
import sqlite3
import threading
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from world.blocks import Blocks
from world.contents import Contents
from world.errors import GameError, quoted
from world.space import ColumnKey
from world.storage.codec import decode_column, encode_column
from world.storage.database import Database

_MOST_WAITING_SAVES = 4  # each holds a copy of its columns
_UNREADABLE = (GameError, sqlite3.Error, KeyError, ValueError)


@dataclass(frozen=True)
class Origin:
    """What a world is made with, and keeps for good."""

    name: str
    seed: int
    preset: str  # empty if the recipe came from a file
    recipe: str


class WorldFile:
    def __init__(self, path: Path, blocks: Blocks, if_new: Origin) -> None:
        self._blocks = blocks
        self._unwritten: dict[ColumnKey, bytes] = {}  # kept from a failed save for the next one
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="storage")
        self._room = threading.Semaphore(_MOST_WAITING_SAVES)
        path.parent.mkdir(parents=True, exist_ok=True)
        with contextlib.ExitStack() as closing:
            try:
                # SQLite's own lock is lost whenever this process closes the file anywhere else.
                closing.enter_context(FileLock(path.with_suffix(".lock"), blocking=False))
                closing.callback(self._thread.shutdown)
                self._database = self._thread.submit(_open, path, if_new).result()
                closing.callback(self._thread.submit, self._database.close)
                self.meta = self._thread.submit(self._database.read_meta).result()
                self.origin = _origin_of(self.meta)
                self._saved = self._thread.submit(self._database.column_keys).result()
            except Timeout:
                raise GameError(f"the world {quoted(if_new.name)} is already open") from None
            except _UNREADABLE as error:
                raise GameError(f"cannot open {path}: {error}") from error
            self.close = closing.pop_all().close

    def load(self, key: ColumnKey) -> Contents | None:
        """A column's saved contents, if it was ever changed. Any thread may ask."""
        if key not in self._saved:
            return None
        return decode_column(self._thread.submit(self._read, key).result(), self._blocks)

    def save(self, meta: Mapping[str, str], columns: Mapping[ColumnKey, Contents]) -> Future[None]:
        """Commits everything together. It returns at once, unless the disk has fallen behind."""
        self._saved.update(columns)
        self._room.acquire()
        commit = self._thread.submit(self._write, meta, columns)
        commit.add_done_callback(lambda _: self._room.release())
        return commit

    def _read(self, key: ColumnKey) -> bytes:
        return self._unwritten.get(key) or self._database.read_column(key)

    def _write(self, meta: Mapping[str, str], columns: Mapping[ColumnKey, Contents]) -> None:
        for key, contents in columns.items():
            self._unwritten[key] = encode_column(contents, self._blocks)
        try:
            self._database.write(meta, self._unwritten)
        except sqlite3.Error as error:
            raise GameError(f"the world could not be saved: {error}") from error
        self._unwritten.clear()


def read_origin(path: Path) -> Origin:
    """Takes no lock on the world, since its origin never changes."""
    try:
        with contextlib.closing(Database(path)) as database:
            return _origin_of(database.read_meta())
    except _UNREADABLE as error:
        raise GameError(f"cannot open {path}: {error}") from error


def _origin_of(meta: Mapping[str, str]) -> Origin:
    return Origin(meta["name"], int(meta["seed"]), meta["preset"], meta["recipe"])


def _open(path: Path, if_new: Origin) -> Database:
    if not path.exists():
        Database.create(path, {key: str(value) for key, value in asdict(if_new).items()})
    return Database(path)
