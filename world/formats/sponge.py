"""Reads and writes Sponge schematics (.schem), the files that WorldEdit uses."""

import math
import operator

import numpy as np

from voxelsea.world.base.arrays import U8x1, U16x3
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import Cell
from voxelsea.world.formats.nbt import Compound, encode_nbt
from voxelsea.world.formats.schematics import (
    DATA_VERSION,
    LONGEST_SIDE,
    Schematic,
    cell_from,
    check_palette_length,
    is_within,
    offset_in,
    shape_from_sides,
)

_MINECRAFT_1_13 = 1519  # version 1 was made for it, so a file that claims less is mislabelled


def read_sponge(root: Compound) -> Schematic:
    tags = root.get("Schematic", root)  # version 3 nests everything
    version = operator.index(tags["Version"])
    if version not in (1, 2, 3):
        raise GameError(f"it is of version {version}, and only 1, 2 and 3 can be read")
    shape = shape_from_sides(tags)
    blocks = tags["Blocks"] if version == 3 else tags
    data = blocks["Data" if version == 3 else "BlockData"]
    check_palette_length(len(blocks["Palette"]))
    names = {operator.index(number): name for name, number in blocks["Palette"].items()}
    known = np.array(sorted(names), np.int32)
    numbers = _from_varints(np.frombuffer(data, np.uint8), math.prod(shape))
    indices = np.minimum(known.searchsorted(numbers), len(known) - 1).astype(np.uint16)
    if (known[indices] != numbers).any():
        raise GameError("it has blocks that are not in its palette")
    listed = blocks.get("TileEntities" if version == 1 else "BlockEntities", [])
    metadata = dict(tags.get("Metadata", {}))
    data_version = tags.get("DataVersion", _MINECRAFT_1_13 if version == 1 else DATA_VERSION)
    return Schematic(
        palette=[names[number] for number in known.tolist()],
        cells=indices.reshape(shape),
        block_entities=_block_entities(listed, shape),
        metadata=metadata,
        offset=cell_from(tags.get("Offset", (0, 0, 0))) if version == 3 else offset_in(metadata),
        data_version=data_version if data_version >= _MINECRAFT_1_13 else DATA_VERSION,
    )


def encode_sponge(schematic: Schematic) -> bytes:
    """Returns the bytes of a version 2 file."""
    if max(schematic.cells.shape) > LONGEST_SIDE:
        raise GameError(f"a schematic is at most {LONGEST_SIDE:,} blocks long")
    height, length, width = np.array(schematic.cells.shape).astype(np.int16)
    entities = schematic.block_entities
    east, up, south = schematic.offset
    tags = {
        "Version": 2,
        "DataVersion": schematic.data_version,
        "Height": height,
        "Length": length,
        "Width": width,
        "Offset": np.zeros(3),
        "Metadata": {"WEOffsetX": east, "WEOffsetY": up, "WEOffsetZ": south, **schematic.metadata},
        "PaletteMax": len(schematic.palette),
        "Palette": {name: number for number, name in enumerate(schematic.palette)},
        "BlockData": _to_varints(schematic.cells).tobytes(),
        "BlockEntities": [{"Pos": np.array(cell), **own} for cell, own in entities.items()],
    }
    return encode_nbt("Schematic", tags)


def _block_entities(listed: list[Compound], shape: tuple[int, ...]) -> dict[Cell, Compound]:
    """Some programs leave in those that lie outside the box."""
    found = {}
    for tags in listed:
        cell = cell_from(tags["Pos"])
        if is_within(cell, shape):
            found[cell] = tags | tags.get("Data", {})  # version 3 nests them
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
