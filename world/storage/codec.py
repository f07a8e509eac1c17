"""A column's blocks as bytes, with its own palette of state names. See docs/saves.md."""

import math
import zlib

import numpy as np

from world.arrays import U16x3
from world.blocks import Blocks
from world.errors import GameError
from world.space import COLUMN_SHAPE

_INDEX = np.dtype("<u2")
_INDEX_BYTES = math.prod(COLUMN_SHAPE) * _INDEX.itemsize
_MOST_BYTES = 1 << 22


def encode_column(states: U16x3, blocks: Blocks) -> bytes:
    present = np.bincount(states.ravel()) > 0
    palette = "\n".join(str(blocks[state]) for state in np.flatnonzero(present).tolist())
    indices = (np.cumsum(present) - 1).astype(_INDEX)[states]
    return zlib.compress(indices.tobytes() + palette.encode(), level=3)


def decode_column(blob: bytes, blocks: Blocks) -> U16x3:
    try:
        stream = zlib.decompressobj()
        data = stream.decompress(blob, _MOST_BYTES)
        if not stream.eof or len(data) <= _INDEX_BYTES:
            raise ValueError("wrong length")
        indices = np.frombuffer(data[:_INDEX_BYTES], _INDEX).reshape(COLUMN_SHAPE)
        names = data[_INDEX_BYTES:].decode().split("\n")
        states: U16x3 = np.array([blocks.adopt(name) for name in names], np.uint16)[indices]
    except (zlib.error, ValueError, IndexError, TypeError) as error:
        raise GameError(f"its saved data is damaged ({error})") from error
    return states
