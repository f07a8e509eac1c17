"""Array annotations that both mypy and `world.jit` understand: element type, then dimensions."""

from typing import Annotated, TypeVar

import numpy as np
from numpy.typing import NDArray

Bool1 = Annotated[NDArray[np.bool_], np.bool_, 1]
Bool2 = Annotated[NDArray[np.bool_], np.bool_, 2]
Bool3 = Annotated[NDArray[np.bool_], np.bool_, 3]
U8x1 = Annotated[NDArray[np.uint8], np.uint8, 1]
U8x2 = Annotated[NDArray[np.uint8], np.uint8, 2]
U8x3 = Annotated[NDArray[np.uint8], np.uint8, 3]
U8x4 = Annotated[NDArray[np.uint8], np.uint8, 4]
U8x5 = Annotated[NDArray[np.uint8], np.uint8, 5]
U16x1 = Annotated[NDArray[np.uint16], np.uint16, 1]
U16x2 = Annotated[NDArray[np.uint16], np.uint16, 2]
U16x3 = Annotated[NDArray[np.uint16], np.uint16, 3]
U32x1 = Annotated[NDArray[np.uint32], np.uint32, 1]
U32x2 = Annotated[NDArray[np.uint32], np.uint32, 2]
I32x1 = Annotated[NDArray[np.int32], np.int32, 1]
I32x2 = Annotated[NDArray[np.int32], np.int32, 2]
I32x3 = Annotated[NDArray[np.int32], np.int32, 3]
I64x1 = Annotated[NDArray[np.int64], np.int64, 1]
I64x2 = Annotated[NDArray[np.int64], np.int64, 2]
I64x3 = Annotated[NDArray[np.int64], np.int64, 3]
F32x2 = Annotated[NDArray[np.float32], np.float32, 2]
F32x3 = Annotated[NDArray[np.float32], np.float32, 3]
F64x1 = Annotated[NDArray[np.float64], np.float64, 1]
F64x2 = Annotated[NDArray[np.float64], np.float64, 2]
F64x3 = Annotated[NDArray[np.float64], np.float64, 3]
F64x4 = Annotated[NDArray[np.float64], np.float64, 4]

Element = TypeVar("Element", bound=np.generic)


def longer(array: NDArray[Element], added: int) -> NDArray[Element]:
    """Returns a copy with `added` more rows of zeros, which cost no memory until written."""
    padded = np.zeros((len(array) + added, *array.shape[1:]), array.dtype)
    padded[: len(array)] = array
    return padded
