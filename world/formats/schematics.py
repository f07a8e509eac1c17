"""Reads and writes Sponge schematics (.schem), the files that WorldEdit uses."""

import io
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from voxelsea.world.base.arrays import U8x1, U16x3
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import HEIGHT, Cell
from voxelsea.world.formats.nbt import Compound, encode_nbt, read_nbt
from voxelsea.world.grid.region import MOST_CELLS

_MAX_PALETTE = 1 << 16
_MAX_SIDE = 0xFFFF
_DATA_VERSION = 3953  # Minecraft 1.21, whose names the blocks have
_SIDES = ("Height", "Length", "Width")
# What using a tag raises when it is not of the kind or the size that the format says.
MALFORMED = (ValueError, TypeError, AttributeError, IndexError, OverflowError)


class Schematic(NamedTuple):
    """A box of blocks: a palette of Minecraft's state names, and an index into it for each cell."""

    palette: list[str]
    cells: U16x3  # [y, z, x]
    block_entities: Mapping[Cell, Compound] = {}  # Minecraft's tags, by their place in the box
    metadata: Mapping[str, Any] = {}


def read_schematic(path: Path) -> Schematic:
    """Reads a file of version 2 or 3. Raises GameError, with the reason, if it cannot."""
    try:
        with path.open("rb") as file:
            return _read(file)
    except OSError as error:
        raise GameError(str(error.strerror).lower()) from None


def decode_schematic(data: bytes) -> Schematic:
    """Like `read_schematic`, for the bytes of a file."""
    return _read(io.BytesIO(data))


def _read(file: BinaryIO) -> Schematic:
    root = read_nbt(file)
    if root is None:
        raise GameError("it is not a Sponge schematic")
    try:
        return _decode(root.get("Schematic", root))
    except KeyError as error:
        raise GameError(f"it is not a Sponge schematic, having no {error}") from None
    except MALFORMED:
        raise GameError("it is damaged") from None


def encode_schematic(schematic: Schematic) -> bytes:
    """Returns the bytes of a version 2 file."""
    palette, cells, block_entities, metadata = schematic
    if max(cells.shape) > _MAX_SIDE:
        raise GameError(f"a schematic is at most {_MAX_SIDE:,} blocks long")
    tags = {
        "Version": 2,
        "DataVersion": _DATA_VERSION,
        **dict(zip(_SIDES, np.array(cells.shape).astype(np.int16), strict=True)),
        "Offset": np.zeros(3),
        "Metadata": {"WEOffsetX": 0, "WEOffsetY": 0, "WEOffsetZ": 0, **metadata},
        "PaletteMax": len(palette),
        "Palette": {name: number for number, name in enumerate(palette)},
        "BlockData": _to_varints(cells).tobytes(),
        "BlockEntities": [{"Pos": np.array(cell), **own} for cell, own in block_entities.items()],
    }
    return encode_nbt("Schematic", tags)


def _decode(tags: Compound) -> Schematic:
    if "Materials" in tags:
        raise GameError("it is an old MCEdit schematic; save it as a Sponge .schem")
    if "Regions" in tags:
        raise GameError("it is a Litematica file; save it as a Sponge .schem")
    version = tags["Version"]
    if version not in (2, 3):
        raise GameError(f"it is of version {version!s:.20}, and only 2 and 3 can be read")
    shape = [tags[side] & 0xFFFF for side in _SIDES]
    if not 0 < math.prod(shape) <= MOST_CELLS or shape[0] > HEIGHT:
        size = " by ".join(map(str, (shape[2], shape[0], shape[1])))
        raise GameError(f"it is {size}; the limits are {MOST_CELLS:,} cells, and {HEIGHT} high")
    blocks = tags["Blocks"] if version == 3 else tags
    palette = blocks["Palette"]
    data = blocks["Data" if version == 3 else "BlockData"]
    if len(palette) > _MAX_PALETTE:
        raise GameError(f"its palette has more than {_MAX_PALETTE:,} states")
    names = {number: name for name, number in palette.items()}
    known = np.array(sorted(names), np.int32)
    numbers = _from_varints(np.frombuffer(data, np.uint8), math.prod(shape))
    indices = np.minimum(known.searchsorted(numbers), len(known) - 1).astype(np.uint16)
    if (known[indices] != numbers).any():
        raise GameError("it has blocks that are not in its palette")
    return Schematic(
        palette=[names[number] for number in known.tolist()],
        cells=indices.reshape(shape),
        block_entities=_decode_block_entities(blocks.get("BlockEntities", []), shape),
        metadata=dict(tags.get("Metadata", {})),
    )


def _decode_block_entities(listed: list[Compound], shape: list[int]) -> dict[Cell, Compound]:
    """Some programs leave in those that lie outside the box."""
    height, length, width = shape
    found = {}
    for tags in listed:
        x, y, z = map(int, tags["Pos"])
        if 0 <= x < width and 0 <= y < height and 0 <= z < length:
            found[x, y, z] = tags | tags.get("Data", {})  # version 3 nests them
    return found


def _from_varints(data: U8x1, count: int) -> np.ndarray:
    """Decodes `count` varints: seven bits to a byte, lowest first, and a top bit if more follow."""
    is_last = data < 0x80
    if np.count_nonzero(is_last) != count or not is_last[-1]:
        raise GameError("its blocks do not fill its size")
    if len(data) == count:
        return data
    positions = np.flatnonzero(np.append(True, is_last[:-1]))
    numbers = np.zeros(count, np.int32)
    unfinished = np.arange(count, dtype=np.int32)
    for shift in range(0, 28, 7):
        numbers[unfinished] |= (data[positions] & 0x7F).astype(np.int32) << shift
        continues = ~is_last[positions]
        unfinished = unfinished[continues]
        positions = positions[continues] + 1
    if len(unfinished):
        raise ValueError("too long a number")
    return numbers


def _to_varints(cells: U16x3) -> U8x1:
    groups = cells.reshape(-1, 1) >> np.array((0, 7, 14), np.uint16)
    wanted = groups > 0
    wanted[:, 0] = True
    continuation_bits = (groups > 0x7F) * np.uint16(0x80)
    return (groups & 0x7F | continuation_bits)[wanted].astype(np.uint8)
