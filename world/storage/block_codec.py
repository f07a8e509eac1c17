"""A column's blocks as bytes, with a palette of state names. See docs/save-format.md."""

import math
import zlib

import numpy as np

from voxelsea.world.base.arrays import U16x3
from voxelsea.world.base.errors import DamageError
from voxelsea.world.base.space import COLUMN_SHAPE
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.grid.column import SavedColumn
from voxelsea.world.grid.density import TOUCHING
from voxelsea.world.grid.hermite import HERMITE_EDGE, NO_HERMITE, ROW_SHIFT, HermiteData

_INDEX = np.dtype("<u2")
_INDEX_BYTES = math.prod(COLUMN_SHAPE) * _INDEX.itemsize
_TICK = np.dtype([("cell", "<u2"), ("due", "<i8")])
_MOST_BYTES = 1 << 23


def encode_column(column: SavedColumn, blocks: BlockRegistry) -> bytes:
    states, ticks, nearness, hermite, _ = column
    present = np.bincount(states.ravel()) > 0
    palette = "\n".join(str(blocks[state]) for state in np.flatnonzero(present).tolist())
    indices = (np.cumsum(present) - 1).astype(_INDEX)[states]
    pending = np.rec.fromarrays(list(ticks.T), _TICK).tobytes()
    blob = zlib.compress(indices.tobytes() + palette.encode() + b"\0" + pending, level=3)
    if nearness is not None:
        blob += zlib.compress(nearness.astype(_INDEX).tobytes() + hermite.tobytes(), level=3)
    return blob


def decode_column(blob: bytes, blocks: BlockRegistry) -> SavedColumn:
    try:
        indices, rest, second_stream = _unpack(blob)
        palette, pending = rest.split(b"\0", 1)
        nearness, hermite = _decode_density(second_stream) if second_stream else (None, NO_HERMITE)
        names = palette.decode().split("\n")
        ticks = np.frombuffer(pending, _TICK)
        states: U16x3 = np.array([blocks.adopt(name) for name in names], np.uint16)[indices]
    except (zlib.error, ValueError, IndexError, TypeError) as error:
        raise DamageError(f"its data is damaged: {error}") from error
    return SavedColumn(states, np.column_stack((ticks["cell"], ticks["due"])), nearness, hermite)


def _unpack(blob: bytes) -> tuple[U16x3, bytes, bytes]:
    """A stream's number for each cell, the rest of that stream, and what follows it."""
    stream = zlib.decompressobj()
    data = stream.decompress(blob, _MOST_BYTES)
    if not stream.eof or len(data) < _INDEX_BYTES:
        raise ValueError("wrong length")
    numbers = np.frombuffer(data[:_INDEX_BYTES], _INDEX).reshape(COLUMN_SHAPE)
    return numbers, data[_INDEX_BYTES:], stream.unused_data


def _decode_density(blob: bytes) -> tuple[U16x3, HermiteData]:
    nearness, rest, _ = _unpack(blob)
    hermite = np.frombuffer(rest, HERMITE_EDGE).copy()
    if nearness.max() > TOUCHING:
        raise ValueError("its density is out of range")
    check_hermite(hermite)
    return nearness, hermite


def check_hermite(hermite: HermiteData) -> None:
    """Raises ValueError for a column's Hermite data that no kernel may be given."""
    sound = (hermite["edge"] >> ROW_SHIFT == 0) & (abs(hermite["share"] - 0.5) <= 0.5)
    sound &= (np.diff(hermite["edge"], prepend=-1) > 0) & (hermite["edge"] & 3 != 3)
    if not (sound.all() and np.isfinite(hermite["normal"]).all()):
        raise ValueError("its density is out of range")
