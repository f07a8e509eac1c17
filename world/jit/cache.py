"""Where machine code is kept: in the user's cache folder, and in a wheel that carries some.

Each module has a folder, which is named by a hash of its source and of all that it imports.
"""

import functools
import hashlib
import os
import pickle
import re
import shutil
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numba
import platformdirs
from filelock import BaseFileLock, FileLock
from llvmlite import binding as llvm

ROOT = Path(__file__).resolve().parents[2]
BASELINE = ROOT / "world" / "jit" / "baseline"  # for any processor of its kind: see `make wheel`
_CACHE = platformdirs.user_cache_path("voxelsea", appauthor=False) / "kernels"
_UNUSED_SECONDS = 30 * 24 * 3600
_IMPORT = re.compile(r"^from (voxelsea\.[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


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


def lock(module: str) -> BaseFileLock:
    """The lock that a process holds while it compiles a module's kernels."""
    return FileLock(native_folder(module) / "lock")


def read(path: Path) -> Any:
    """Returns what was written to a file, or None if it is missing or a power cut left it short."""
    try:
        return pickle.loads(path.read_bytes())
    except (FileNotFoundError, EOFError, pickle.UnpicklingError):
        return None


def write(path: Path, value: object) -> None:
    """The file appears whole, since other processes may be reading."""
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
        pickle.dump(value, file)
    Path(file.name).replace(path)


def forget_old_folders() -> None:
    """Deletes cache folders that are long unused. Each change of the source leaves one behind."""
    for folder in _CACHE.glob("*-*"):
        if time.time() - folder.stat().st_mtime > _UNUSED_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)


@functools.cache
def folder_name(module: str) -> str:
    """A module's name, with a hash of all that its code depends on but the processor."""
    build = (sys.version_info[:2], numba.__version__, checks_bounds())
    names = imported_by(module) | {"voxelsea.world.jit.borrowing"}  # which is imported late
    sources = [_source_hash(name) for name in sorted(names)]
    return f"{module}-{short_hash(repr((build, sources)))}"


def imported_by(module: str) -> set[str]:
    """A module and all the project's modules that it imports, however indirectly."""
    found = {module}
    pending = [module]
    while pending:
        new = _direct_imports(pending.pop()) - found
        found |= new
        pending += new
    return found


@functools.cache
def source(module: str) -> str:
    """The text of one of the project's modules, or "" if the name is not a module's."""
    path = ROOT.joinpath(*module.split(".")[1:]).with_suffix(".py")
    return path.read_text(encoding="utf-8") if path.is_file() else ""


@functools.cache
def native_folder(module: str) -> Path:
    """A module's folder in the user's cache."""
    folder = _CACHE / f"{folder_name(module)}-{_processor()}"
    folder.mkdir(parents=True, exist_ok=True)
    os.utime(folder)  # still in use: see `forget_old_folders`
    return folder


@functools.cache
def _processor() -> str:
    """A hash of the processor that numba compiles for. A home folder may be shared by several."""
    name = numba.config.CPU_NAME or llvm.get_host_cpu_name()
    features = numba.config.CPU_FEATURES
    if features is None:
        features = numba.core.codegen.get_host_cpu_features()
    return short_hash(repr((llvm.get_process_triple(), name, features)))[:8]


@functools.cache
def _direct_imports(module: str) -> set[str]:
    names = set()
    for package, members in _IMPORT.findall(source(module)):
        names.add(package)
        if not source(package):  # a folder, so what is imported from it are modules
            names.update(f"{package}.{member}" for member in re.findall(r"\w+", members))
    return set(filter(source, names))


@functools.cache
def _source_hash(module: str) -> str:
    return short_hash(source(module))


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
