"""A child process that fills the kernel cache. Compiling holds the GIL, so threads do not help."""

import contextlib
import gc
import importlib
import os
import sys
import threading
import time

import psutil
from filelock import BaseFileLock, FileLock, Timeout

from voxelsea.world.jit import cache
from voxelsea.world.jit.kernels import KERNELS
from voxelsea.world.jit.tiers import Tier, modules_to_compile, tier_of

_WATCH_SECONDS = 0.5


def fill_cache(place: float, urgent_tiers: int, *, smooth: bool) -> None:
    """Compiles all that is missing, tier by tier. After the urgent ones, it yields to the game.

    Each child starts a tier at its own `place` in it, from 0 to 1, because neighbouring modules
    share the functions that they call.
    """
    missing = modules_to_compile()
    for tier in Tier:
        if tier >= urgent_tiers:  # a window's creatures stand still until theirs is done
            _lower_priority(only_a_little=tier == urgent_tiers == Tier.REST)
        modules = [module for module in missing if tier_of(module, smooth=smooth) == tier]
        start = int(place * len(modules))
        for module in modules[start:] + modules[:start]:
            with contextlib.suppress(Timeout), _lock(module).acquire(blocking=False):
                _compile(module)
    for module in missing:  # another game's child may have been stopped halfway
        with _lock(module):
            _compile(module)
    cache.forget_old_folders()


def _lock(module: str) -> BaseFileLock:
    """The lock that a child holds while it compiles a module's kernels."""
    return FileLock(cache.native_folder(module) / "lock")


def _compile(module: str) -> None:
    importlib.import_module(module)
    for kernel in KERNELS:
        if kernel.module == module and not kernel.is_cached:
            kernel.compile()


def _lower_priority(*, only_a_little: bool) -> None:
    if sys.platform == "win32":
        lower = psutil.BELOW_NORMAL_PRIORITY_CLASS if only_a_little else psutil.IDLE_PRIORITY_CLASS
        psutil.Process().nice(lower)
    else:
        os.nice(3 if only_a_little else 19)


def _end_with(game: psutil.Process) -> None:
    """A game that is killed has no chance to stop its children."""
    with contextlib.suppress(psutil.NoSuchProcess):
        while game.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_WATCH_SECONDS)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with, args=[psutil.Process(int(sys.argv[4]))], daemon=True).start()
    gc.set_threshold(500_000)  # compiling makes a great many objects, and few of them are garbage
    fill_cache(float(sys.argv[1]), int(sys.argv[2]), smooth=sys.argv[3] == "smooth")
    os._exit(0)  # shutting LLVM down would keep the player waiting
