"""Compiles functions with numba, each for the one signature that its annotations declare.

Nothing is compiled on import, and a call with other types is an error, so a kernel that has been
loaded can never stall a frame by compiling again.
"""

import functools
import hashlib
import os
import pickle
import re
import shutil
import sys
import time
import typing
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba import types
from numba.core.caching import CompileResultCacheImpl, FunctionCache, UserProvidedCacheLocator
from numba.core.compiler import Compiler
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.core.runtime import rtsys

from voxelsea.world.jit.inlining import InliningCompiler

_ROOT = Path(__file__).resolve().parents[2]
_CACHE = platformdirs.user_cache_path("voxelsea", appauthor=False) / "kernels"
_CACHE_SECONDS = 30 * 24 * 3600
_IMPORT = re.compile(r"^from (voxelsea\.[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_SCALARS = {int: types.int64, float: types.float64, bool: types.boolean, type(None): types.none}

Function = TypeVar("Function", bound=Callable[..., object])


def kernel(function: Function) -> Function:
    """Marks a compiled function that Python calls. It releases the GIL and is cached on disk."""
    return cast(Function, Kernel(function, nogil=True))


def quick_kernel(function: Function) -> Function:
    """Marks a kernel that takes microseconds. It keeps the GIL, which can take long to get back."""
    return cast(Function, Kernel(function))


def routine(function: Function) -> Function:
    """Marks a compiled function that only kernels call. It may allocate and return arrays."""
    return cast(Function, _InnerFunction(function, no_cpython_wrapper=True, _nrt=True))


def helper(function: Function) -> Function:
    """Marks a small function that is inlined into kernels.

    It must not allocate or return an array. It has no reference counting, so passing it a tuple of
    arrays costs nothing.
    """
    return cast(
        Function, _InnerFunction(function, no_cpython_wrapper=True, forceinline=True, _nrt=False)
    )


class _TypedDispatcher(CPUDispatcher):  # type: ignore[misc]
    """A numba dispatcher that compiles only the signature in its function's annotations."""

    _pipeline = Compiler

    def __init__(self, function: Callable[..., object], **options: bool) -> None:
        shared = {"nopython": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
        super().__init__(function, targetoptions=shared | options, pipeline_class=self._pipeline)

    @property
    def loaded(self) -> bool:
        return not self._can_compile

    def load(self) -> None:
        """Compiles the function, or reads it from the cache, unless that has been done."""
        with global_compiler_lock:
            if not self.loaded:
                self._build()
                self.disable_compile()

    def _build(self) -> None:
        hints = typing.get_type_hints(self.py_func, include_extras=True)
        result = _numba_type(hints.pop("return"))
        self.compile(result(*map(_numba_type, hints.values())))


class _InnerFunction(_TypedDispatcher):
    """A routine or a helper, which is compiled when the first kernel that calls it is."""

    _pipeline = InliningCompiler

    def get_call_template(self, arguments: object, keywords: object) -> object:
        self.load()
        return super().get_call_template(arguments, keywords)

    def __call__(self, *arguments: object) -> object:
        """Runs the function as plain Python, for a caller that is not a kernel."""
        return self.py_func(*arguments)


class _FolderLocator(UserProvidedCacheLocator):  # type: ignore[misc]
    """Puts machine code in its module's cache folder, whose name stands for the source.

    numba's own also goes by the source's path and date, and so compiles a moved copy again.
    """

    def get_cache_path(self) -> str:
        return str(numba.config.CACHE_DIR)

    def get_source_stamp(self) -> None:
        return None


class _CacheInFolder(CompileResultCacheImpl):  # type: ignore[misc]
    """numba's format of cached code, with `_FolderLocator`."""

    _locator_classes = (_FolderLocator,)


class _LeanCache(FunctionCache):  # type: ignore[misc]
    """numba's disk cache, changed to load machine code without importing the compiler."""

    _impl_class = _CacheInFolder

    def load_overload(self, signature: object, context: object) -> object:
        """Loads cached code. numba's version first imports the compiler, which takes 8 MiB."""
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


class Kernel(_TypedDispatcher):
    """A compiled function that Python calls, loaded on first use and cached on disk."""

    def __init__(self, function: Callable[..., object], **options: bool) -> None:
        super().__init__(function, **options)
        self._call: Callable[..., object] = self._load_and_call
        KERNELS.append(self)

    def __call__(self, *arguments: object) -> object:
        return self._call(*arguments)

    def _load_and_call(self, *arguments: object) -> object:
        self.load()
        # Looking up the types of tuples of arrays takes longer than many kernels do, and holds the
        # GIL. The tests, which check bounds, check the types as well.
        if numba.config.BOUNDSCHECK:
            self._call = super().__call__
        else:
            self._call = self.overloads[self.signatures[0]].entry_point
        return self._call(*arguments)

    @property
    def folder(self) -> Path:
        return _cache_folder(self.py_func.__module__)

    @property
    def cached(self) -> bool:
        return self._done_marker.exists()

    @property
    def _done_marker(self) -> Path:
        """An empty file that is written once the machine code is in the cache."""
        return self.folder / f"{self.py_func.__name__}.done"

    def _build(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        numba.config.CACHE_DIR = str(self.folder)
        self._cache = _LeanCache(self.py_func)
        try:
            super()._build()
        except (EOFError, pickle.UnpicklingError):  # a power cut leaves a cache file short
            self._cache.flush()
            super()._build()
        self._done_marker.touch()
        os.utime(self.folder)  # still in use: see `forget_old_caches`


KERNELS: list[Kernel] = []


def _numba_type(hint: Any) -> Any:
    """Converts an annotation to a numba type: a scalar, array, record, tuple or named tuple."""
    if hint in _SCALARS:
        return _SCALARS[hint]
    if typing.get_origin(hint) is typing.Annotated:
        _, element, *dimensions = typing.get_args(hint)  # a single record has none
        element = numba.from_dtype(element)
        return types.Array(element, *dimensions, "C") if dimensions else element
    if typing.get_origin(hint) is tuple:
        return types.BaseTuple.from_types([_numba_type(part) for part in typing.get_args(hint)])
    fields = typing.get_type_hints(hint, include_extras=True).values()
    return types.BaseTuple.from_types([_numba_type(field) for field in fields], hint)


@functools.cache
def _cache_folder(module: str) -> Path:
    """The folder for a module's machine code, named by a hash of all that the code depends on.

    numba's own key misses a change to a function or constant in another file.
    """
    config = numba.config
    build = (sys.version, numba.__version__, config.BOUNDSCHECK, config.CPU_NAME)
    digest = hashlib.sha256(repr(build).encode())
    for name in sorted(imported_by(module)):
        digest.update(_source(name).encode())
    return _CACHE / f"{module}-{digest.hexdigest()[:16]}"


def forget_old_caches() -> None:
    """Deletes cache folders that are long unused. Each change of the source leaves one behind."""
    for folder in _CACHE.glob("*-*"):
        if time.time() - folder.stat().st_mtime > _CACHE_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)


def imported_by(module: str) -> set[str]:
    """A module and all the project's modules that it imports, however indirectly."""
    found = set()
    pending = [module]
    while pending:
        name = pending.pop()
        if name not in found and _source(name):
            found.add(name)
            for package, members in _IMPORT.findall(_source(name)):
                pending.append(package)
                # An imported name may itself be a module.
                pending += [f"{package}.{member}" for member in re.findall(r"\w+", members)]
    return found


@functools.cache
def _source(module: str) -> str:
    """The text of one of the project's modules, or "" if the name is not a module's."""
    path = _ROOT.joinpath(*module.split(".")[1:]).with_suffix(".py")
    return path.read_text(encoding="utf-8") if path.is_file() else ""
