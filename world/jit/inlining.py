"""Spares numba from optimising and assembling a function that only kernels call.

Each kernel links in a copy of all that it calls and optimises the whole, so that work would be
thrown away. It is a fifth of the time that compiling takes.
"""

from types import SimpleNamespace
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _LinkOnlyLibrary(JITCodeLibrary):  # type: ignore[misc]
    """A numba code library that kernels can link in, but that never becomes machine code."""

    codegen = SimpleNamespace(set_env=lambda *_: None)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0


class InliningCompiler(Compiler):  # type: ignore[misc]
    """The numba pipeline for routines and helpers, which compiles into a link-only library."""

    def __init__(self, typing: object, target: Any, _: None, *rest: object) -> None:
        super().__init__(typing, target, _LinkOnlyLibrary(target.codegen(), "inner"), *rest)
