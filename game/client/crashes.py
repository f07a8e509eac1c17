"""Crash reports, and the marker file that makes the next title screen mention one."""

import contextlib
import datetime
import importlib.metadata
import platform
import sys
import traceback
from pathlib import Path

_LIBRARIES = ("voxelsea", "numba", "numpy", "pyglet", "pillow")
_UNSEEN_MARKER = "unseen-crash"


def report_crash(logs: Path, error: BaseException, *, unseen: bool) -> Path:
    """Writes a crash report, and returns its path.

    `unseen` means that the player may have no terminal, so the next title screen should tell them.
    """
    from voxelsea.render.gl.context import graphics_card

    lines = [
        f"Python {sys.version}",
        platform.platform(),
        *map(_version, _LIBRARIES),
        f"GPU: {graphics_card()}",
        "",
        "".join(traceback.format_exception(error)),
    ]
    path = logs / f"crash-{datetime.datetime.now():%Y-%m-%d_%H.%M.%S}.txt"
    path.write_text("\n".join(lines), encoding="utf-8", errors="replace")
    if unseen:
        (logs / _UNSEEN_MARKER).touch()
    return path


def take_unseen_crash(logs: Path) -> Path | None:
    """Returns the latest crash report if the player has yet to be told of it, and only once."""
    with contextlib.suppress(OSError):
        (logs / _UNSEEN_MARKER).unlink()
        return max(logs.glob("crash-*.txt"), default=None)
    return None


def _version(library: str) -> str:
    try:
        return f"{library} {importlib.metadata.version(library)}"
    except importlib.metadata.PackageNotFoundError:
        return f"{library} from a checkout"
