"""Connections to SQLite files, and new files that appear whole or not at all."""

import contextlib
import datetime
import os
import shutil
import sqlite3
import urllib.parse
from collections.abc import Iterator
from pathlib import Path, PurePath


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    """A connection whose commits are on the disk when they return. The mode "rwc" makes a file."""
    connection = sqlite3.connect(f"{uri_of(path.absolute())}?mode={mode}", uri=True)
    with contextlib.ExitStack() as closing:
        closing.callback(connection.close)
        connection.execute("PRAGMA fullfsync = ON")  # on macOS, fsync stops at the drive's cache
        closing.pop_all()
    return connection


def uri_of(path: PurePath) -> str:
    """Even slashes are escaped: SQLite would take a network folder's host for the URI's own."""
    return "file:" + urllib.parse.quote(os.fsencode(path), safe="")


@contextlib.contextmanager
def new_database(path: Path, draft: Path | None = None) -> Iterator[sqlite3.Connection]:
    """An empty database, which takes the place of any file at the path if all goes well.

    Until then it is a draft. A killed process leaves that behind, for the next one to replace.
    """
    draft = draft or draft_of(path)
    remove_database(draft)
    try:
        with contextlib.closing(connect(draft, "rwc")) as connection:
            yield connection
        forget_journal(path)
        draft.replace(path)
    finally:
        remove_database(draft)


def keep_damaged(path: Path) -> Path:
    """Copies a damaged world byte for byte."""
    kept = damaged_path(path)
    draft = draft_of(path)
    try:
        with path.open("rb") as source, draft.open("wb") as copy:
            shutil.copyfileobj(source, copy)
            copy.flush()
            os.fsync(copy.fileno())  # on macOS, the next commit's full sync finishes the job
        draft.replace(kept)
    finally:
        remove_database(draft)
    return kept


def damaged_path(path: Path) -> Path:
    """It goes by the file's time, so that a second try makes no second copy."""
    changed = datetime.datetime.fromtimestamp(path.stat().st_mtime)
    return path.with_suffix(f".damaged-{changed:%Y-%m-%d_%H-%M-%S-%f}")


def draft_of(path: Path) -> Path:
    return path.with_suffix(".new")


def remove_database(path: Path) -> None:
    path.unlink(missing_ok=True)
    forget_journal(path)


def forget_journal(path: Path) -> None:
    """Deletes a crash's journal, which SQLite would play into any other file of that name."""
    Path(f"{path}-journal").unlink(missing_ok=True)
