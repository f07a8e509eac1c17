"""A column's contents as bytes, with its own palette of state names. See docs/save-format.md."""

import math
import zlib

import numpy as np

from world.arrays import U16x3
from world.blocks import Blocks
from world.contents import Contents
from world.errors import DamageError
from world.space import COLUMN_SHAPE

_INDEX = np.dtype("<u2")
_INDEX_BYTES = math.prod(COLUMN_SHAPE) * _INDEX.itemsize
_UPDATE = np.dtype([("cell", "<u2"), ("due", "<i8")])
_MOST_BYTES = 1 << 22


def encode_column(contents: Contents, blocks: Blocks) -> bytes:
    states, updates = contents
    present = np.bincount(states.ravel()) > 0
    palette = "\n".join(str(blocks[state]) for state in np.flatnonzero(present).tolist())
    indices = (np.cumsum(present) - 1).astype(_INDEX)[states]
    pending = np.rec.fromarrays(list(updates.T), _UPDATE).tobytes()
    return zlib.compress(indices.tobytes() + palette.encode() + b"\0" + pending, level=3)


def decode_column(blob: bytes, blocks: Blocks) -> Contents:
    try:
        stream = zlib.decompressobj()
        data = stream.decompress(blob, _MOST_BYTES)
        if not stream.eof or len(data) <= _INDEX_BYTES:
            raise ValueError("wrong length")
        indices = np.frombuffer(data[:_INDEX_BYTES], _INDEX).reshape(COLUMN_SHAPE)
        palette, _, pending = data[_INDEX_BYTES:].partition(b"\0")
        names, updates = palette.decode().split("\n"), np.frombuffer(pending, _UPDATE)
        states: U16x3 = np.array([blocks.adopt(name) for name in names], np.uint16)[indices]
    except (zlib.error, ValueError, IndexError, TypeError) as error:
        raise DamageError(f"its data is damaged: {error}") from error
    return Contents(states, np.column_stack((updates["cell"], updates["due"])))
