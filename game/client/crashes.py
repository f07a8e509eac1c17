"""Crash reports, and the marker file that makes the next title screen mention one."""

import contextlib
import datetime
import faulthandler
import importlib.metadata
import os
import platform
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path

_LIBRARIES = ("voxelsea", "numba", "numpy", "pyglet", "pillow")
_UNSEEN_MARKER = "unseen-crash"


def describe_system() -> list[str]:
    """The lines with which a crash report and `voxelsea doctor` start."""
    return [
        f"System: {platform.platform()}, {os.cpu_count()} cores",
        f"Python {sys.version}",
        f"Versions: {', '.join(map(_version, _LIBRARIES))}",
    ]


def report_crash(logs: Path, error: BaseException, *, unseen: bool) -> Path:
    """Writes a crash report, and returns its path.

    `unseen` means that the player may have no terminal, so the next title screen should tell them.
    """
    details = "".join(traceback.format_exception(error))
    return _write_report(logs, details, datetime.datetime.now(), unseen=unseen)


@contextlib.contextmanager
def recording_faults(logs: Path) -> Iterator[None]:
    """If a kernel or a driver kills the process within the block, leaves each thread's traceback.

    Each process has a file of its own, which it removes if it lives. Windows also writes there
    about faults that a driver goes on to handle.
    """
    path = logs / f"fault-{os.getpid()}.txt"
    with contextlib.ExitStack() as closing:
        with contextlib.suppress(OSError):  # a disk that is full or read-only must stop no command
            file = path.open("w")
            closing.callback(path.unlink, missing_ok=True)
            closing.enter_context(file)
            closing.callback(faulthandler.disable)
            faulthandler.enable(file)
        yield


def report_faults(logs: Path) -> None:
    """Makes a crash report of what `recording_faults` left of each process that has died."""
    import psutil

    for path in logs.glob("fault-*.txt"):
        with contextlib.suppress(OSError, ValueError):
            if psutil.pid_exists(int(path.stem.removeprefix("fault-"))):
                continue
            if details := path.read_text(encoding="utf-8", errors="replace"):
                died = datetime.datetime.fromtimestamp(path.stat().st_mtime)
                _write_report(logs, details, died, unseen=True)
            path.unlink()


def latest_crash(logs: Path) -> Path | None:
    return max(logs.glob("crash-*.txt"), default=None)


def take_unseen_crash(logs: Path) -> Path | None:
    """Returns the latest crash report if the player has yet to be told of it, and only once."""
    report_faults(logs)
    with contextlib.suppress(OSError):
        (logs / _UNSEEN_MARKER).unlink()
        return latest_crash(logs)
    return None


def _write_report(logs: Path, details: str, time: datetime.datetime, *, unseen: bool) -> Path:
    from voxelsea.render.gl.context import graphics_card

    lines = [*describe_system(), f"GPU: {graphics_card()}", "", details]
    path = logs / f"crash-{time:%Y-%m-%d_%H.%M.%S}.txt"
    path.write_text("\n".join(lines), encoding="utf-8", errors="replace")
    if unseen:
        (logs / _UNSEEN_MARKER).touch()
    return path


def _version(library: str) -> str:
    try:
        return f"{library} {importlib.metadata.version(library)}"
    except importlib.metadata.PackageNotFoundError:
        return f"{library} from a checkout"
