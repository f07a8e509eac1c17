"""Cells, Hermite data and whole columns as the bytes of messages. See docs/protocol.md."""

import zlib
from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import I64x1, U16x1, U16x3
from voxelsea.world.content.block_types import UNKNOWN
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.grid.hermite import HERMITE_EDGE, HermiteData
from voxelsea.world.smooth.hermite_changes import HermiteChange
from voxelsea.world.storage.block_codec import check_hermite

_NUMBER = np.dtype("<u2")
_EDGE = np.dtype("<u4")
_MOST_UNPACKED = 1 << 23


class ColumnCells(NamedTuple):
    """Some cells of one column, as `y << 8 | z << 4 | x`, and a state or a nearness for each."""

    cells: I64x1
    values: U16x1


def pack(numbers: np.ndarray) -> bytes:
    return zlib.compress(numbers.tobytes(), level=1) if numbers.size else b""


def unpack(data: bytes, kind: np.dtype) -> np.ndarray:
    return np.frombuffer(zlib.decompressobj().decompress(data, _MOST_UNPACKED), kind).copy()


def pack_cells(cells: I64x1, values: U16x1) -> bytes:
    """Each cell is a step from the last, since those of a fill then pack to nothing."""
    steps = cells.astype(_NUMBER)
    steps[1:] -= steps[:-1].copy()
    return pack(np.concatenate((steps, values), dtype=_NUMBER))


def unpack_cells(data: bytes) -> ColumnCells:
    steps, values = unpack(data, _NUMBER).reshape(2, -1)
    return ColumnCells(np.cumsum(steps, dtype=np.uint16).astype(np.int64), values)


def hermite_difference(old: HermiteData, new: HermiteData) -> tuple[bytes, bytes]:
    removed, added = HermiteChange.between(old, new)
    return pack(removed.astype(_EDGE)), pack(added)


def patch_hermite(old: HermiteData, removed: bytes, added: bytes) -> HermiteData:
    new = HermiteChange(unpack(removed, _EDGE), unpack(added, HERMITE_EDGE)).applied_to(old)
    check_hermite(new)
    return new


def column_crc(states: U16x3, nearness: U16x3 | None, blocks: BlockRegistry) -> int:
    """The numbers of blocks that the content lacks differ between the ends, so all count alike."""
    known = np.where(states < blocks.declared_count, states, np.uint16(UNKNOWN))
    crc = zlib.crc32(known.astype(_NUMBER, copy=False).data)
    return crc if nearness is None else zlib.crc32(nearness.astype(_NUMBER, copy=False).data, crc)
