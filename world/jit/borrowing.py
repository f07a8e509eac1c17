"""Has a kernel borrow the arrays in its named tuples, which the call itself keeps alive.

numba would check each, and allocate a reference count for it, which is most of what a call costs.
The price is that a kernel must not return a view of such an array.
"""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import pythonapi
from numba.np.arrayobj import populate_array
from numba.np.numpy_support import as_dtype

# Where numpy's PyArrayObject has these pointers, in words after the object's header.
_DATA, _SHAPE, _STRIDES = 0, 2, 3
_WORD = ir.IntType(64)
_HEADER_WORDS = object.__basicsize__ // 8


@contextlib.contextmanager
def borrowing_arrays() -> Iterator[None]:
    """Applies within a `with` block, so that a program's own use of numba is as it was."""
    unboxers = pythonapi._unboxers.functions
    unboxers[types.BaseNamedTuple] = _unbox_named_tuple
    try:
        yield
    finally:
        del unboxers[types.BaseNamedTuple]


def _unbox_named_tuple(tuple_type: Any, boxed: Any, unboxing: Any) -> Any:
    builder = unboxing.builder
    values = []
    is_error = ir.IntType(1)(0)
    cleanups: list[Callable[[], None]] = []
    for index, field_type in enumerate(tuple_type):
        field = unboxing.pyapi.tuple_getitem(boxed, index)
        if isinstance(field_type, types.Array):
            values.append(_borrowed(field_type, field, unboxing))
        else:
            native = unboxing.unbox(field_type, field)
            values.append(native.value)
            is_error = builder.or_(is_error, native.is_error)
            cleanups += filter(None, [native.cleanup])

    def clean_up() -> None:
        for cleanup in reversed(cleanups):
            cleanup()

    value = unboxing.context.make_tuple(builder, tuple_type, values)
    return pythonapi.NativeValue(value, is_error, clean_up)


def _borrowed(array_type: Any, boxed: Any, unboxing: Any) -> Any:
    """Reads an array's layout straight from its Python object."""
    builder = unboxing.builder
    pointers = builder.bitcast(boxed, _WORD.as_pointer().as_pointer())

    def element(pointer: Any, index: int) -> Any:
        return builder.load(builder.gep(pointer, [_WORD(index)]))

    def by_axis(field: int) -> list[Any]:
        pointer = element(pointers, _HEADER_WORDS + field)
        return [element(pointer, axis) for axis in range(array_type.ndim)]

    array = unboxing.context.make_array(array_type)(unboxing.context, builder)
    data = builder.bitcast(element(pointers, _HEADER_WORDS + _DATA), array.data.type)
    itemsize = as_dtype(array_type.dtype).itemsize
    populate_array(array, data, by_axis(_SHAPE), by_axis(_STRIDES), itemsize, None, parent=boxed)
    return array._getvalue()
