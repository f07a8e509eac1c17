"""Runs another program for a benchmark, on Linux, and reads its memory."""

import contextlib
import subprocess
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path

import psutil

from voxelsea.world.base.errors import GameError

_DEADLINE_SECONDS = 120


@contextlib.contextmanager
def running(
    command: Sequence[str], variables: dict[str, str] | None = None
) -> Iterator[tuple[psutil.Process, Iterator[str]]]:
    """Runs a program until the block ends, and yields its process and its lines of output.

    If it is given environment `variables`, those lines include its standard error.
    """
    errors = subprocess.STDOUT if variables else subprocess.DEVNULL
    with subprocess.Popen(
        command, env=variables, stdout=subprocess.PIPE, stderr=errors, text=True
    ) as child:
        watchdog = threading.Timer(_DEADLINE_SECONDS, child.kill)
        watchdog.start()
        try:
            yield psutil.Process(child.pid), iter(child.stdout or ())
        finally:
            watchdog.cancel()
            child.kill()


@contextlib.contextmanager
def virtual_display() -> Iterator[dict[str, str]]:
    """Runs Xvfb, and yields the environment variables with which a program draws on it."""
    xvfb = "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24"
    with running(xvfb) as (_, lines):
        yield {"DISPLAY": f":{next(lines).strip()}", "LIBGL_ALWAYS_SOFTWARE": "1"}


def peak_mib(process: psutil.Process) -> float:
    """The most memory that a process has had resident."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    if "VmHWM:" not in status:
        raise GameError(f"{process.name()} ended before it had been measured")
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024
