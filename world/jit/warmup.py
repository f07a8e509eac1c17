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

from voxelsea.world.jit.kernels import KERNELS, forget_old_caches

# The folder from which another process can import this very copy of the game.
IMPORT_ROOT = Path(str(sys.modules["voxelsea"].__file__)).parents[1]
_MAX_CHILDREN = 4
_SMOOTH_MODULES = (
    "voxelsea.world.smooth.",
    "voxelsea.world.gen.terrain.smoothing",
    "voxelsea.render.terrain.smooth.",
)


def warm_up(*, smooth: bool = False) -> Generator[float, None, None]:
    """Loads the kernels imported so far, yielding the fraction done. Closing it stops the work.

    Kernels that only smooth worlds need are skipped unless `smooth` is set.
    """
    usual = [k for k in KERNELS if not k.py_func.__module__.startswith(_SMOOTH_MODULES)]
    kernels = list(KERNELS) if smooth else usual
    is_start_up = not all(kernel.loaded for kernel in usual)
    missing = [kernel for kernel in kernels if not kernel.loaded and not kernel.cached]
    modules = list(dict.fromkeys(kernel.py_func.__module__ for kernel in missing))
    children = [_start_child(order) for order in _work_orders(modules)]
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
    if is_start_up:  # any later, this would also keep a world that is open from ever being freed
        gc.freeze()  # numba leaves a great many objects, and every full collection would visit them


def _work_orders(modules: list[str]) -> list[list[str]]:
    """The order in which each child process goes through the modules.

    The children start far apart, because neighbouring modules share the functions that they call.
    """
    count = min(os.cpu_count() or 1, _MAX_CHILDREN, len(modules))
    starts = [len(modules) * child // count for child in range(count)]
    return [modules[start:] + modules[:start] for start in starts]


def _start_child(modules: list[str]) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", __name__, *modules],
        cwd=IMPORT_ROOT,
        stdin=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,  # a failure here recurs in the game, which then reports it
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
    os._exit(0)  # shutting LLVM down would keep the player waiting
