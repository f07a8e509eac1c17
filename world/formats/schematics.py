"""Sponge schematics, as a palette of Minecraft's state names and an index for each cell."""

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
_MOST_READS = 2_000_000  # a tag takes a few, and far more memory than its bytes
_MOST_NAMES = 1 << 16
_LONGEST_SIDE = 0xFFFF
_DATA_VERSION = 3953  # Minecraft 1.21, whose names the blocks have


class Schematic(NamedTuple):
    palette: list[str]
    cells: U16x3  # [y, z, x]


class _Metered(io.BytesIO):
    """Refuses what would swell into Python objects. An array of bytes stays as it is."""

    reads, last = 0, b""

    def read(self, size: int | None = -1) -> bytes:
        of_bytes = len(self.last) == 4 and size == int.from_bytes(self.last)
        self.reads += 1 if of_bytes else 1 + (size or 0) // 8
        if self.reads > _MOST_READS:
            raise GameError("it has too many tags")
        if size is None or size < 0 or len(data := super().read(size)) < size:
            raise EOFError
        self.last = data[:5]
        return data


def read_schematic(path: Path) -> Schematic:
    """Of version 2 or 3."""
    try:
        with gzip.open(path) as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise GameError("it unpacks to more than the limit of 64 MiB")
        if data[:1] != b"\x0a":
            raise GameError("it is not a Sponge schematic")
        root = pynbt.NBTFile(_Metered(data))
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
    """As version 2."""
    palette, cells = schematic
    if max(cells.shape) > _LONGEST_SIDE:
        raise GameError(f"a schematic is at most {_LONGEST_SIDE:,} blocks long")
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
    pynbt.NBTFile(name="Schematic", value=tags).save(plain := io.BytesIO())
    return gzip.compress(plain.getvalue(), compresslevel=6, mtime=0)


def _decode(tags: Any) -> Schematic:
    if "Materials" in tags:
        raise GameError("it is an old MCEdit schematic; save it as a Sponge .schem")
    if "Regions" in tags:
        raise GameError("it is a Litematica file; save it as a Sponge .schem")
    if (version := tags["Version"].value) not in (2, 3):
        raise GameError(f"it is of version {version!s:.20}, and only 2 and 3 can be read")
    shape = [tags[side].value & 0xFFFF for side in ("Height", "Length", "Width")]
    if not 0 < math.prod(shape) <= MOST_CELLS or shape[0] > HEIGHT:
        size = " by ".join(map(str, (shape[2], shape[0], shape[1])))
        raise GameError(f"it is {size}; the limits are {MOST_CELLS:,} cells, and {HEIGHT} high")
    blocks = tags["Blocks"] if version == 3 else tags
    palette, data = blocks["Palette"], blocks["Data" if version == 3 else "BlockData"].value
    if len(palette) > _MOST_NAMES:
        raise GameError(f"its palette has more than {_MOST_NAMES:,} states")
    names = {tag.value: name for name, tag in palette.items()}
    known, numbers = (
        np.array(sorted(names), np.int32),
        _from_varints(np.frombuffer(data, np.uint8), math.prod(shape)),
    )
    indices = np.minimum(known.searchsorted(numbers), len(known) - 1).astype(np.uint16)
    if (known[indices] != numbers).any():
        raise GameError("it has blocks that are not in its palette")
    return Schematic([names[number] for number in known.tolist()], indices.reshape(shape))


def _from_varints(data: U8x1, count: int) -> np.ndarray:
    """The lowest seven bits come first, and the eighth says that more follow."""
    lasts = data < 0x80
    if np.count_nonzero(lasts) != count or not lasts[-1]:
        raise GameError("its blocks do not fill its size")
    if len(data) == count:
        return data
    places = np.flatnonzero(np.append(True, lasts[:-1]))
    numbers, going = np.zeros(count, np.int32), np.arange(count, dtype=np.int32)
    for shift in range(0, 28, 7):
        numbers[going] |= (data[places] & 0x7F).astype(np.int32) << shift
        going, places = going[~lasts[places]], places[~lasts[places]] + 1
    if len(going):
        raise ValueError("too long a number")
    return numbers


def _to_varints(cells: U16x3) -> U8x1:
    groups = cells.reshape(-1, 1) >> np.array((0, 7, 14), np.uint16)
    wanted = groups > 0
    wanted[:, 0] = True
    return (groups & 0x7F | (groups > 0x7F) * np.uint16(0x80))[wanted].astype(np.uint8)
