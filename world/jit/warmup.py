"""Gets the kernels ready. What is missing is compiled by child processes, while the game runs."""

import atexit
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from voxelsea.world.jit.cache import BASELINE
from voxelsea.world.jit.kernels import KERNELS, Kernel
from voxelsea.world.jit.tiers import Tier, modules_to_compile, tier_of

# The folder from which another process can import this very copy of the game.
IMPORT_ROOT = Path(str(sys.modules["voxelsea"].__file__)).parents[1]
_MAX_CHILDREN = 4
_POLL_SECONDS = 0.04
_LAUNCH_SECONDS = 10  # for which a game that has a wheel's code is left to load in peace


def warm_up(until: Tier = Tier.REST, *, smooth: bool = False) -> Iterator[float]:
    """Loads the kernels that have been imported, and yields the share that is done.

    It waits only for those up to a tier. Whoever calls a later one too early waits for that one.
    """
    awaited = _kernels_until(until, smooth=smooth)
    missing = [kernel for kernel in awaited if not kernel.is_ready]
    start_compiling(until, smooth=smooth)
    while _children.are_running and (share := _share_ready(missing)) < 1:
        yield share
        time.sleep(_POLL_SECONDS)
    for kernel in _kernels_until(Tier.REST, smooth=smooth):
        if not kernel.is_loaded and (kernel in awaited or kernel.is_ready):
            kernel.load()


def start_compiling(until: Tier, *, smooth: bool = False) -> None:
    """Has the children compile whatever this processor lacks, in a hurry up to a tier."""
    if all(kernel.is_native for kernel in _kernels_until(Tier.REST, smooth=smooth)):
        return
    is_awaited = not all(kernel.is_ready for kernel in _kernels_until(until, smooth=smooth))
    _children.start(until + 1 if is_awaited else 0, smooth=smooth)


def share_ready(until: Tier) -> float:
    """How far the children have come toward a tier. It is 1 if they are not at work."""
    return _share_ready(_kernels_until(until, smooth=False)) if _children.are_running else 1


def compile_all() -> None:
    """Waits until every kernel of the game, imported or not, is compiled for this processor."""
    if modules_to_compile():
        _children.start(len(Tier), smooth=False)
    _children.join()


def _kernels_until(last: Tier, *, smooth: bool) -> list[Kernel]:
    return [kernel for kernel in KERNELS if tier_of(kernel.module, smooth=smooth) <= last]


def _share_ready(kernels: list[Kernel]) -> float:
    return sum(kernel.is_ready for kernel in kernels) / len(kernels) if kernels else 1


class _Children:
    """The processes that fill the cache, and a thread that starts them and waits for them."""

    def __init__(self) -> None:
        self._thread: threading.Thread | None = None
        self._stopping = threading.Event()
        self._urgent_tiers = 0
        self._is_smooth = False

    @property
    def are_running(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def start(self, urgent_tiers: int, *, smooth: bool) -> None:
        """Those that are at work already go on, unless more is urgent now."""
        is_enough = urgent_tiers <= self._urgent_tiers and (self._is_smooth or not smooth)
        if self.are_running and is_enough:
            return
        self.stop()
        self._urgent_tiers = urgent_tiers
        self._is_smooth = smooth
        self._stopping.clear()
        self._thread = threading.Thread(target=self._run, name="kernels", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """What they have finished stays in the cache."""
        self._stopping.set()
        self.join()

    def join(self) -> None:
        if self._thread:
            self._thread.join()

    def _run(self) -> None:
        can_wait = not self._urgent_tiers and BASELINE.is_dir()
        if can_wait and self._stopping.wait(_LAUNCH_SECONDS):
            return
        count = 1 if can_wait else min(os.cpu_count() or 1, _MAX_CHILDREN)
        places = (number / count for number in range(count))
        children = [_start_child(place, self._urgent_tiers, self._is_smooth) for place in places]
        while any(child.poll() is None for child in children):
            if self._stopping.wait(_POLL_SECONDS):
                for child in children:
                    child.kill()
                    child.wait()
                return
        for kernel in list(KERNELS):
            if kernel.runs_baseline and kernel.is_cached and not self._stopping.is_set():
                kernel.load()


def _start_child(place: float, urgent_tiers: int, smooth: bool) -> subprocess.Popen[bytes]:
    style = "smooth" if smooth else "blocks"
    arguments = str(place), str(urgent_tiers), style, str(os.getpid())
    return subprocess.Popen(
        [sys.executable, "-m", "voxelsea.world.jit.child", *arguments],
        cwd=IMPORT_ROOT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,  # a failure here recurs in the game, which then reports it
    )


_children = _Children()
atexit.register(_children.stop)
