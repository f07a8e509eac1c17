"""Where machine code is kept: in the user's cache folder, and in a wheel that carries some.

Each module has a folder, which is named by a hash of all that its code depends on. A cache that
cannot be read or written costs only time.
"""

import contextlib
import functools
import os
import pickle
import shutil
import sys
import threading
import time
from pathlib import Path
from typing import Any

import numba
import platformdirs
from llvmlite import binding as llvm

from voxelsea.world.jit.sources import ROOT, hash_with_imports, short_hash

BASELINE = ROOT / "world" / "jit" / "baseline"  # for any processor of its kind: see `make wheel`
_CACHE = platformdirs.user_cache_path("voxelsea", appauthor=False) / "kernels"
_UNUSED_SECONDS = 30 * 24 * 3600
_IMPORTED_LATE = "voxelsea.world.jit.borrowing"


def checks_bounds() -> bool:
    """Whether kernels check their indices and their arguments' types, as in the tests."""
    return bool(numba.config.BOUNDSCHECK)


@functools.cache
def native_path(module: str, kernel: str) -> Path:
    """The file for a kernel's machine code for this processor."""
    return native_folder(module) / f"{kernel}.code"


@functools.cache
def baseline_path(module: str, kernel: str) -> Path:
    """The file in which a wheel has a kernel's machine code."""
    return BASELINE / folder_name(module) / f"{kernel}.code"


@functools.cache
def native_folder(module: str) -> Path:
    """A module's folder in the user's cache."""
    folder = _CACHE / f"{folder_name(module)}-{_processor()}"
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)  # still in use: see `forget_old_folders`
    return folder


@functools.cache
def folder_name(module: str) -> str:
    """A module's name, with a hash of all that its code depends on but the processor."""
    build = sys.version_info[:2], numba.__version__, checks_bounds()
    return f"{module}-{short_hash(repr((build, hash_with_imports(module, _IMPORTED_LATE))))}"


def has(path: Path) -> bool:
    return os.access(path, os.R_OK)


def read(path: Path) -> Any:
    """Returns what was written to a file, or None. One that a power cut left short is deleted."""
    with contextlib.suppress(OSError):
        try:
            return pickle.loads(path.read_bytes())
        except (EOFError, pickle.UnpicklingError):
            path.unlink()
    return None


def write(path: Path, value: object) -> None:
    """The file appears whole or not at all, since other processes may be reading."""
    temporary = path.with_name(f"{os.getpid()}-{threading.get_ident()}.new")
    with contextlib.suppress(OSError):
        try:
            temporary.write_bytes(pickle.dumps(value))
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)


def forget_old_folders() -> None:
    """Deletes cache folders that are long unused. Each change of the source leaves one behind."""
    for folder in _CACHE.glob("*-*"):
        with contextlib.suppress(OSError):  # another process may be doing the same
            if time.time() - folder.stat().st_mtime > _UNUSED_SECONDS:
                shutil.rmtree(folder)


@functools.cache
def _processor() -> str:
    """A hash of the processor that numba compiles for. A home folder may be shared by several."""
    name = numba.config.CPU_NAME or llvm.get_host_cpu_name()
    features = numba.config.CPU_FEATURES
    if features is None:
        features = numba.core.codegen.get_host_cpu_features()
    return short_hash(repr((llvm.get_process_triple(), name, features)))[:8]
