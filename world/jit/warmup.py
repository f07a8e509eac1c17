"""Fills the kernel cache from child processes: compiling holds the GIL, so threads do not help."""

import contextlib
import gc
import importlib
import os
import subprocess
import sys
import time
from collections.abc import Generator
from pathlib import Path

from filelock import FileLock, Timeout

import voxelsea
from voxelsea.world.jit.kernels import KERNELS, forget_old_caches

_MOST_CHILDREN = 4
_SMOOTH = (
    "voxelsea.world.smooth.",
    "voxelsea.world.gen.terrain.smoothing",
    "voxelsea.render.terrain.smooth.",
)


def warm_up(*, smooth: bool = False) -> Generator[float, None, None]:
    """Loads the kernels imported so far, yielding the share done. Closing it stops the work.

    Those that only smooth ground needs are left, unless they are asked for.
    """
    kernels = [
        kernel for kernel in KERNELS if smooth or not kernel.py_func.__module__.startswith(_SMOOTH)
    ]
    missing = [kernel for kernel in kernels if not kernel.loaded and not kernel.cached]
    modules = list(dict.fromkeys(kernel.py_func.__module__ for kernel in missing))
    children = [_start(order) for order in _orders(modules)]
    try:
        while any(child.poll() is None for child in children):
            yield sum(kernel.cached for kernel in missing) / len(missing)
            time.sleep(0.02)
    finally:
        for child in children:
            child.kill()
            child.wait()
    for done, kernel in enumerate(kernels, 1):
        kernel.load()
        yield 1.0 if missing else done / len(kernels)
    if missing:
        forget_old_caches()
    gc.freeze()  # numba leaves a great many objects, and every full collection would visit them


def _orders(modules: list[str]) -> list[list[str]]:
    """One for each child. They start far apart, since neighbours share what they call."""
    count = min(os.cpu_count() or 1, _MOST_CHILDREN, len(modules))
    starts = [len(modules) * child // count for child in range(count)]
    return [modules[start:] + modules[:start] for start in starts]


def _start(modules: list[str]) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", __name__, *modules],
        cwd=Path(voxelsea.__file__).parents[1],
        stdin=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,  # what a child fails to compile fails again in the game, aloud
    )


def _compile(module: str) -> None:
    """Compiles a module's kernels, unless another process has claimed them."""
    importlib.import_module(module)
    kernels = [kernel for kernel in KERNELS if kernel.py_func.__module__ == module]
    with contextlib.suppress(Timeout), FileLock(kernels[0].folder / "claim", blocking=False):
        for kernel in kernels:
            if not kernel.cached:
                kernel.load()


if __name__ == "__main__":
    gc.set_threshold(50_000)  # compiling makes a great many objects, and few of them are garbage
    for name in sys.argv[1:]:
        _compile(name)
    os._exit(0)  # taking LLVM apart would keep the player waiting
