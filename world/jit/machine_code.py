"""A compiled kernel, and how it becomes a function that Python can call.

numba's own cache also keeps each kernel's LLVM IR, and loads its compiler to read it. That took a
second, and 90 MiB.
"""

import ctypes
import functools
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

from llvmlite import binding as llvm
from numba import _dynfunc, config
from numba.core.environment import Environment
from numba.core.registry import cpu_target
from numba.core.runtime import _nrt_python

# Code is never unloaded: an array that a kernel has made may call back into it when it is freed.
_loaded: list[object] = []


class MachineCode(NamedTuple):
    """An object file with one kernel and all that it calls."""

    object_file: bytes
    entry: str  # the symbol of its wrapper, which takes Python objects
    environment: str  # the symbol of the pointer through which that finds `constants`
    constants: list[object]  # such as the dtype of an array that it returns

    def link(self, source: Callable[..., object]) -> Callable[..., object]:
        """Loads the code into this process, as a function with the name of its source."""
        engine = _new_engine()
        engine.add_object_file(llvm.ObjectFileRef.from_data(self.object_file))
        engine.finalize_object()
        environment = Environment(source.__globals__)
        environment.consts[:] = self.constants
        pointer = ctypes.c_void_p.from_address(engine.get_global_value_address(self.environment))
        pointer.value = id(environment)
        _loaded.append((engine, environment))
        module = sys.modules[source.__module__]
        address = engine.get_function_address(self.entry)
        function: Callable[..., object] = _dynfunc.make_function(
            module, source.__name__, "", address, environment, None
        )
        return function


def _new_engine() -> Any:
    """Each kernel has an engine of its own, so that their symbols cannot clash."""
    _register_runtime()
    machine = llvm.Target.from_default_triple().create_target_machine(jit=True)
    use_lmm = config.USE_LLVMLITE_MEMORY_MANAGER
    empty = llvm.parse_assembly("")
    engine = llvm.create_mcjit_compiler(empty, machine, use_lmm=use_lmm)
    engine.remove_module(empty)  # or LLVM would start its code generator, to compile nothing
    return engine


@functools.cache
def _register_runtime() -> None:
    """Gives LLVM the addresses of numba's C functions, without compiling anything."""
    cpu_target.target_context.codegen()  # making the context registers those for mathematics
    for name, address in _nrt_python.c_helpers.items():
        llvm.add_symbol(name if name.startswith("_") else f"NRT_{name}", address)
