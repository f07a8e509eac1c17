"""A column's contents as bytes, with its own palette of state names. See docs/save-format.md."""

import math
import zlib

import numpy as np

from world.arrays import U16x3
from world.blocks import Blocks
from world.contents import Contents
from world.errors import DamageError
from world.smooth.cuts import CUT, NO_CUTS, ROW_SHIFT, Cuts
from world.smooth.density import TOUCHING
from world.space import COLUMN_SHAPE

_INDEX = np.dtype("<u2")
_INDEX_BYTES = math.prod(COLUMN_SHAPE) * _INDEX.itemsize
_UPDATE = np.dtype([("cell", "<u2"), ("due", "<i8")])
_MOST_BYTES = 1 << 23


def encode_column(contents: Contents, blocks: Blocks) -> bytes:
    states, updates, nearness, cuts = contents
    present = np.bincount(states.ravel()) > 0
    palette = "\n".join(str(blocks[state]) for state in np.flatnonzero(present).tolist())
    indices = (np.cumsum(present) - 1).astype(_INDEX)[states]
    pending = np.rec.fromarrays(list(updates.T), _UPDATE).tobytes()
    blob = zlib.compress(indices.tobytes() + palette.encode() + b"\0" + pending, level=3)
    if nearness is not None:
        blob += zlib.compress(nearness.astype(_INDEX).tobytes() + cuts.tobytes(), level=3)
    return blob


def decode_column(blob: bytes, blocks: Blocks) -> Contents:
    try:
        indices, rest, second_stream = _unpack(blob)
        palette, pending = rest.split(b"\0", 1)
        nearness, cuts = _decode_density(second_stream) if second_stream else (None, NO_CUTS)
        names, updates = palette.decode().split("\n"), np.frombuffer(pending, _UPDATE)
        states: U16x3 = np.array([blocks.adopt(name) for name in names], np.uint16)[indices]
    except (zlib.error, ValueError, IndexError, TypeError) as error:
        raise DamageError(f"its data is damaged: {error}") from error
    return Contents(states, np.column_stack((updates["cell"], updates["due"])), nearness, cuts)


def _unpack(blob: bytes) -> tuple[U16x3, bytes, bytes]:
    """A stream's number for each cell, the rest of that stream, and what follows it."""
    stream = zlib.decompressobj()
    data = stream.decompress(blob, _MOST_BYTES)
    if not stream.eof or len(data) < _INDEX_BYTES:
        raise ValueError("wrong length")
    numbers = np.frombuffer(data[:_INDEX_BYTES], _INDEX).reshape(COLUMN_SHAPE)
    return numbers, data[_INDEX_BYTES:], stream.unused_data


def _decode_density(blob: bytes) -> tuple[U16x3, Cuts]:
    nearness, rest, _ = _unpack(blob)
    cuts = np.frombuffer(rest, CUT).copy()
    sound = (cuts["edge"] >> ROW_SHIFT == 0) & (abs(cuts["share"] - 0.5) <= 0.5)
    if nearness.max() > TOUCHING or not (sound.all() and np.isfinite(cuts["normal"]).all()):
        raise ValueError("its density is out of range")
    return nearness, cuts
