"""Locks a world's file, and says plainly why one cannot be read."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from voxelsea.world.base.errors import GameError, quoted

UNREADABLE = (GameError, sqlite3.Error, KeyError, ValueError)
DAMAGED = "the file is damaged"
_PLAINLY = {"SQLITE_NOTADB": "it is not a Voxelsea world", "SQLITE_CORRUPT": DAMAGED}


@contextlib.contextmanager
def locked(path: Path, name: str) -> Iterator[None]:
    """Holds a lock file: SQLite's own lock is lost when this process closes the world elsewhere."""
    lock = FileLock(path.with_suffix(".lock"), blocking=False)
    try:
        held = lock.acquire()
    except Timeout:
        raise GameError(f"the world {quoted(name)} is already open") from None
    with held:
        yield


@contextlib.contextmanager
def explaining(failure: str) -> Iterator[None]:
    """Turns the errors of a bad file into one GameError, which begins with `failure`."""
    try:
        yield
    except UNREADABLE as error:
        raise GameError(f"{failure}: {reason_for(error)}") from error


@contextlib.contextmanager
def ignoring_corruption() -> Iterator[None]:
    """Suppresses SQLite's errors about damaged pages, but not those about the disk or a lock."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if not getattr(error, "sqlite_errorname", "").startswith(tuple(_PLAINLY)):
            raise


def reason_for(error: Exception) -> str:
    if isinstance(error, KeyError):
        return f"its {error} is missing"
    return _PLAINLY.get(getattr(error, "sqlite_errorname", ""), str(error))
