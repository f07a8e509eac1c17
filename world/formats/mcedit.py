"""Reads MCEdit's files (.schematic), which have the numeric ids from before Minecraft 1.13."""

import math

import numpy as np

from voxelsea.world.base.arrays import U8x1
from voxelsea.world.base.errors import GameError, quoted
from voxelsea.world.formats.legacy.ids import state_of_id
from voxelsea.world.formats.legacy.neighbours import completed
from voxelsea.world.formats.nbt import Compound
from voxelsea.world.formats.schematics import (
    Palette,
    Schematic,
    cell_from,
    is_within,
    offset_in,
    shape_from_sides,
)

_DATA_BITS = 4


def read_mcedit(root: Compound) -> Schematic:
    materials = root.get("Materials", "Alpha")  # Java Edition's ids, from its Alpha to 1.12
    if materials not in ("Alpha", "Pocket"):
        raise GameError(f"it has the ids of {quoted(str(materials))}, and not Java Edition's")
    shape = shape_from_sides(root)
    count = math.prod(shape)
    ids = _bytes(root["Blocks"], count).astype(np.uint16)
    if "AddBlocks" in root:
        ids |= _high_bits(root, count).astype(np.uint16) << 8
    keys = ids << _DATA_BITS | _bytes(root["Data"], count) & 0xF

    is_used = np.zeros(1 << 16, np.bool_)
    is_used[keys] = True
    used = np.flatnonzero(is_used).tolist()
    palette = Palette()
    indices = np.zeros(len(is_used), np.uint16)
    indices[used] = palette.indices(state_of_id(*divmod(key, 1 << _DATA_BITS)) for key in used)
    listed = {cell_from(tags): tags for tags in root.get("TileEntities", [])}
    entities = {cell: tags for cell, tags in listed.items() if is_within(cell, shape)}
    cells = indices[keys].reshape(shape)
    return completed(Schematic(palette.names, cells, entities, offset=offset_in(root)))


def _bytes(data: bytes, count: int) -> U8x1:
    values = np.frombuffer(data, np.uint8)
    if len(values) != count:
        raise GameError("its blocks do not fill its size")
    return values


def _high_bits(root: Compound, count: int) -> U8x1:
    """Four more bits of each id, for the blocks of mods. A byte has those of two cells.

    WorldEdit puts the first of the two in its low half, and MCEdit in its high half.
    """
    packed = np.frombuffer(root["AddBlocks"], np.uint8)
    low, high = packed & 0xF, packed >> 4
    is_from_worldedit = "WEOriginX" in root or "WEOffsetX" in root
    halves = np.column_stack((low, high) if is_from_worldedit else (high, low)).ravel()[:count]
    return np.pad(halves, (0, count - len(halves)))
