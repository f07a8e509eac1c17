"""Reads and writes Sponge schematics (.schem), the files that WorldEdit uses."""

import gzip
import io
import math
import struct
import zlib
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pynbt

from voxelsea.world.base.arrays import U8x1, U16x3
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import HEIGHT
from voxelsea.world.grid.region import MOST_CELLS

MOST_BYTES = 64 << 20  # unpacked
_MAX_READS = 2_000_000  # a tag takes a few, and far more memory than its bytes
_MAX_PALETTE = 1 << 16
_MAX_SIDE = 0xFFFF
_DATA_VERSION = 3953  # Minecraft 1.21, whose names the blocks have


class Schematic(NamedTuple):
    """A box of blocks: a palette of Minecraft's state names, and an index into it for each cell."""

    palette: list[str]
    cells: U16x3  # [y, z, x]


class _LimitedReader(io.BytesIO):
    """A byte stream that stops the NBT parser from making too many Python objects.

    A byte array counts as one read, because it stays one object however long it is.
    """

    reads = 0
    last = b""  # the start of the previous read, which before an array is its length

    def read(self, size: int | None = -1) -> bytes:
        is_byte_array = len(self.last) == 4 and size == int.from_bytes(self.last)
        self.reads += 1 if is_byte_array else 1 + (size or 0) // 8
        if self.reads > _MAX_READS:
            raise GameError("it has too many tags")
        if size is None or size < 0:
            raise EOFError
        data = super().read(size)
        if len(data) < size:
            raise EOFError
        self.last = data[:5]
        return data


def read_schematic(path: Path) -> Schematic:
    """Reads a file of version 2 or 3. Raises GameError, with the reason, if it cannot."""
    try:
        with gzip.open(path) as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise GameError("it unpacks to more than the limit of 64 MiB")
        if data[:1] != b"\x0a":
            raise GameError("it is not a Sponge schematic")
        root = pynbt.NBTFile(_LimitedReader(data))
        return _decode(root.get("Schematic", root))
    except gzip.BadGzipFile as error:
        reason = "it is not a Sponge schematic" if "Not a gz" in str(error) else "it is damaged"
    except EOFError:
        reason = "it is cut short"
    except OSError as error:
        reason = str(error.strerror).lower()
    except KeyError as error:
        reason = f"it is not a Sponge schematic, having no {error}"
    except (
        zlib.error,
        struct.error,
        ValueError,
        TypeError,
        AttributeError,
        IndexError,
        RuntimeError,
        OverflowError,
    ):
        reason = "it is damaged"
    except GameError as error:
        reason = str(error)
    raise GameError(f"cannot import {path}: {reason}")


def encode_schematic(schematic: Schematic) -> bytes:
    """Returns the bytes of a version 2 file."""
    palette, cells = schematic
    if max(cells.shape) > _MAX_SIDE:
        raise GameError(f"a schematic is at most {_MAX_SIDE:,} blocks long")
    sides = zip(("Height", "Length", "Width"), np.array(cells.shape).astype(np.int16), strict=True)
    tags = {
        "Version": pynbt.TAG_Int(2),
        "DataVersion": pynbt.TAG_Int(_DATA_VERSION),
        **{name: pynbt.TAG_Short(int(length)) for name, length in sides},
        "Offset": pynbt.TAG_Int_Array([0, 0, 0]),
        "Metadata": pynbt.TAG_Compound({f"WEOffset{axis}": pynbt.TAG_Int(0) for axis in "XYZ"}),
        "PaletteMax": pynbt.TAG_Int(len(palette)),
        "Palette": pynbt.TAG_Compound({name: pynbt.TAG_Int(n) for n, name in enumerate(palette)}),
        "BlockData": pynbt.TAG_Byte_Array(_to_varints(cells).tobytes()),
        "BlockEntities": pynbt.TAG_List(pynbt.TAG_Compound),
    }
    plain = io.BytesIO()
    pynbt.NBTFile(name="Schematic", value=tags).save(plain)
    return gzip.compress(plain.getvalue(), compresslevel=6, mtime=0)


def _decode(tags: Any) -> Schematic:
    if "Materials" in tags:
        raise GameError("it is an old MCEdit schematic; save it as a Sponge .schem")
    if "Regions" in tags:
        raise GameError("it is a Litematica file; save it as a Sponge .schem")
    version = tags["Version"].value
    if version not in (2, 3):
        raise GameError(f"it is of version {version!s:.20}, and only 2 and 3 can be read")
    shape = [tags[side].value & 0xFFFF for side in ("Height", "Length", "Width")]
    if not 0 < math.prod(shape) <= MOST_CELLS or shape[0] > HEIGHT:
        size = " by ".join(map(str, (shape[2], shape[0], shape[1])))
        raise GameError(f"it is {size}; the limits are {MOST_CELLS:,} cells, and {HEIGHT} high")
    blocks = tags["Blocks"] if version == 3 else tags
    palette = blocks["Palette"]
    data = blocks["Data" if version == 3 else "BlockData"].value
    if len(palette) > _MAX_PALETTE:
        raise GameError(f"its palette has more than {_MAX_PALETTE:,} states")
    names = {tag.value: name for name, tag in palette.items()}
    known = np.array(sorted(names), np.int32)
    numbers = _from_varints(np.frombuffer(data, np.uint8), math.prod(shape))
    indices = np.minimum(known.searchsorted(numbers), len(known) - 1).astype(np.uint16)
    if (known[indices] != numbers).any():
        raise GameError("it has blocks that are not in its palette")
    return Schematic([names[number] for number in known.tolist()], indices.reshape(shape))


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
