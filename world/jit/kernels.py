"""The decorators for compiled functions. Each compiles for the signature in its annotations.

Nothing is compiled on import, and a kernel that has been loaded never compiles again, so it cannot
stall a frame.
"""

import functools
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from voxelsea.world.jit import cache, compiler
from voxelsea.world.jit.machine_code import MachineCode

Function = TypeVar("Function", bound=Callable[..., object])


def kernel(function: Function) -> Function:
    """Marks a compiled function that Python calls. It releases the GIL and is cached on disk."""
    return cast(Function, Kernel(function, releases_gil=True))


def quick_kernel(function: Function) -> Function:
    """Marks a kernel that takes microseconds. It keeps the GIL, which can take long to get back."""
    return cast(Function, Kernel(function, releases_gil=False))


def routine(function: Function) -> Function:
    """Marks a compiled function that only kernels call. It may allocate and return arrays."""
    return cast(Function, InnerFunction(function, _nrt=True))


def helper(function: Function) -> Function:
    """Marks a small function that is inlined into kernels.

    It must not allocate or return an array. It has no reference counting, so passing it a tuple of
    arrays costs nothing.
    """
    return cast(Function, InnerFunction(function, forceinline=True, _nrt=False))


class InnerFunction:
    """A function that kernels call. It is compiled with the first one that does."""

    def __init__(self, function: Callable[..., object], **options: bool) -> None:
        self.function = function
        self._options = options

    def __call__(self, *arguments: object) -> object:
        """Runs the function as plain Python, for a caller that is not a kernel."""
        return self.function(*arguments)

    @functools.cached_property
    def _numba_type_(self) -> Any:
        """numba reads this when it meets the function in another."""
        return compiler.linkable(self.function, self._options)


class Kernel(InnerFunction):
    """A function that Python calls too. Its machine code is loaded on first use."""

    def __init__(self, function: Callable[..., object], *, releases_gil: bool) -> None:
        super().__init__(function, _nrt=True)
        self.module = function.__module__
        self.name = function.__name__
        self.is_loaded = False
        self.runs_baseline = False  # a wheel's code, which is slower than this processor's own
        self._releases_gil = releases_gil
        self._loading = threading.Lock()
        self._call: Callable[..., object] = self._load_and_call
        KERNELS.append(self)

    def __call__(self, *arguments: object) -> object:
        return self._call(*arguments)

    @property
    def is_cached(self) -> bool:
        """Whether it has been compiled for this processor."""
        return cache.has(cache.native_path(self.module, self.name))

    @property
    def is_native(self) -> bool:
        """Whether it runs, or would run, that code."""
        return not self.runs_baseline if self.is_loaded else self.is_cached

    @property
    def is_ready(self) -> bool:
        """Whether it can run without being compiled."""
        return self.is_loaded or self.is_cached or cache.has(self._baseline_path)

    def load(self) -> None:
        """Loads the best machine code that there is, and compiles some if there is none."""
        with self._loading:
            native = cache.read(cache.native_path(self.module, self.name))
            baseline = None if native else cache.read(self._baseline_path)
            code: MachineCode = native or baseline or self.compile()
            self.runs_baseline = code is baseline
            entry = code.link(self.function)
            is_checked = cache.checks_bounds()
            self._call = compiler.type_checked(self.function, entry) if is_checked else entry
            self.is_loaded = True

    def compile(self) -> MachineCode:
        """Compiles it for this processor, into the cache."""
        code = compiler.compile_kernel(self.function, releases_gil=self._releases_gil)
        cache.write(cache.native_path(self.module, self.name), code)
        return code

    @property
    def _baseline_path(self) -> Path:
        return cache.baseline_path(self.module, self.name)

    def _load_and_call(self, *arguments: object) -> object:
        if not self.is_loaded:
            self.load()
        return self._call(*arguments)


KERNELS: list[Kernel] = []
