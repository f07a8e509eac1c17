"""Compiles functions with numba, each for the one signature that its annotations declare.

numba would optimise and assemble each function by itself, and again within each caller. Here that
is done once, for a kernel with all that it calls, which saves a fifth of the time.
"""

import typing
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numba
import numpy as np
from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher

from voxelsea.world.jit.machine_code import MachineCode

_OPTIONS = {"nopython": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
_SCALARS = {int: types.int64, float: types.float64, bool: types.boolean, type(None): types.none}
_dispatchers: list[object] = []  # a numba type holds its dispatcher only weakly


def linkable(function: Callable[..., object], options: dict[str, bool]) -> Any:
    """Compiles a function for others to call, and returns its numba type."""
    return _compiled(function, no_cpython_wrapper=True, **options)._numba_type_


def compile_kernel(function: Callable[..., object], *, releases_gil: bool) -> MachineCode:
    """Compiles a function for Python to call."""
    from voxelsea.world.jit.borrowing import borrowing_arrays  # it loads much of numba

    with global_compiler_lock, borrowing_arrays():
        (result,) = _compiled(function, nogil=releases_gil).overloads.values()
        object_file = result.library.assemble()
    assert not result.library.has_dynamic_globals, "its code would hold an address in this process"
    entry = result.fndesc.llvm_cpython_wrapper_name
    return MachineCode(object_file, entry, result.fndesc.env_name, result.environment.consts)


def type_checked(
    function: Callable[..., object], entry: Callable[..., object]
) -> Callable[..., object]:
    """Wraps a kernel's entry so that it checks its arguments' types, and what it returns."""
    dispatcher = _TypeChecker(function, entry)

    def checked(*arguments: object) -> object:
        result = dispatcher(*arguments)
        assert not _is_borrowed(result), f"{function.__name__} returned a view of a table"
        return result

    return checked


class _TypeChecker(CPUDispatcher):  # type: ignore[misc]
    """A numba dispatcher with one entry, which is compiled already."""

    nopython_signatures: Any = None  # numba finds conversions from these

    def __init__(self, function: Callable[..., object], entry: Callable[..., object]) -> None:
        super().__init__(function)
        self._entry = entry  # `_insert` does not keep it alive
        self.nopython_signatures = [_signature(function)]
        self._insert([each._code for each in self.nopython_signatures[0].args], entry, False)
        self._can_compile = False


def _is_borrowed(result: object) -> bool:
    """Whether it has an array that keeps nothing alive. See world/jit/borrowing.py."""
    if isinstance(result, tuple):
        return any(map(_is_borrowed, result))
    return isinstance(result, np.ndarray) and result.base is None and not result.flags.owndata


def _compiled(function: Callable[..., object], **options: bool) -> Any:
    dispatcher = CPUDispatcher(function, targetoptions=_OPTIONS | options, pipeline_class=_Pipeline)
    dispatcher.compile(_signature(function))
    dispatcher.disable_compile()
    _dispatchers.append(dispatcher)
    return dispatcher


class _Library(JITCodeLibrary):  # type: ignore[misc]
    """The LLVM IR of a function and all that it calls. It becomes machine code only on request."""

    codegen = SimpleNamespace(set_env=lambda *_: None)

    def assemble(self) -> bytes:
        """Optimises the whole, and returns it as an object file."""
        self.finalize()
        super()._optimize_final_module()
        self._finalize_dynamic_globals()
        return bytes(self._codegen._tm.emit_object(self._final_module))

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0


class _Pipeline(Compiler):  # type: ignore[misc]
    """numba's compiler, writing to a `_Library`."""

    def __init__(self, typing: object, target: Any, _: None, *rest: object) -> None:
        super().__init__(typing, target, _Library(target.codegen(), "kernel"), *rest)


def _signature(function: Callable[..., object]) -> Any:
    hints = typing.get_type_hints(function, include_extras=True)
    result = _numba_type(hints.pop("return"))
    return result(*map(_numba_type, hints.values()))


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
