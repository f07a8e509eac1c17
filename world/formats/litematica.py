"""Reads Litematica's files (.litematic), in which a build is one or more boxes, its regions."""

import math
from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import U16x1
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import Cell
from voxelsea.world.formats.nbt import Compound
from voxelsea.world.formats.schematics import (
    DATA_VERSION,
    GAP,
    Palette,
    Schematic,
    cell_from,
    check_palette_length,
    checked_shape,
    is_within,
    state_from,
)
from voxelsea.world.grid.region import MOST_CELLS

MOST_REGIONS = 1024
_MINECRAFT_1_12 = 1343  # versions up to 4 were made for it, and some do not say so
_LONG = 64  # bits


class _Region(NamedTuple):
    """One box of a file: its lowest corner, its size along x, y and z, and its tags."""

    corner: Cell
    size: Cell
    tags: Compound


def read_litematica(root: Compound) -> Schematic:
    """The box around all its regions. Where they overlap, the later one counts."""
    if len(root["Regions"]) > MOST_REGIONS:
        raise GameError(f"it has more than the limit of {MOST_REGIONS:,} regions")
    regions = [region for region in map(_region, root["Regions"].values()) if all(region.size)]
    if not regions:
        raise GameError("it has no regions, and so is empty")
    low = [min(region.corner[axis] for region in regions) for axis in range(3)]
    end = [max(region.corner[axis] + region.size[axis] for region in regions) for axis in range(3)]
    shape = checked_shape(*(b - a for a, b in zip(low, end, strict=True)))
    if sum(math.prod(region.size) for region in regions) > MOST_CELLS:
        raise GameError(f"its regions have more than the limit of {MOST_CELLS:,} cells")

    palette = Palette()
    gap = palette.index(GAP)
    cells = np.full(shape, gap, np.uint16)
    entities = {}
    for region in reversed(regions):
        west, bottom, north = (a - b for a, b in zip(region.corner, low, strict=True))
        width, height, length = region.size
        box = cells[bottom : bottom + height, north : north + length, west : west + width]
        is_free = box == gap
        np.copyto(box, _cells(region.tags, box.size, palette).reshape(box.shape), where=is_free)
        for tags in region.tags.get("TileEntities", []):
            x, y, z = cell = cell_from(tags)
            if is_within(cell, box.shape) and is_free[y, z, x]:
                entities[west + x, bottom + y, north + z] = tags.get("TileNBT", tags)  # version 1
    usual = _MINECRAFT_1_12 if root.get("Version") in range(1, 5) else DATA_VERSION
    data_version = root.get("MinecraftDataVersion", usual)
    return Schematic(palette.names, cells, entities, data_version=data_version)


def _region(tags: Compound) -> _Region:
    """A negative size reaches back from the position. It does not mirror the cells."""
    position = cell_from(tags["Position"])
    size = cell_from(tags["Size"])
    corner = (at + min(along + 1, 0) for at, along in zip(position, size, strict=True))
    return _Region(cell_from(corner), cell_from(map(abs, size)), tags)


def _cells(tags: Compound, count: int, palette: Palette) -> U16x1:
    """A region's cells, as indices into the palette of the whole file."""
    states = tags["BlockStatePalette"]
    check_palette_length(len(states))
    bits = max(2, (len(states) - 1).bit_length())
    indices = _unpacked(tags["BlockStates"], bits, count)
    if indices.max() >= len(states):
        raise GameError("it has blocks that are not in its palette")
    cells: U16x1 = palette.indices(map(state_from, states))[indices]
    return cells


def _unpacked(longs: np.ndarray, bits: int, count: int) -> U16x1:
    """Numbers that are packed from the low end of each long, and run on into the next."""
    if longs.itemsize * 8 != _LONG or len(longs) != math.ceil(count * bits / _LONG):
        raise GameError("its blocks do not fill its size")
    # 64 numbers fill `bits` longs exactly, so each has the same place in every such row.
    rows = np.pad(longs.astype(np.uint64), (0, -len(longs) % bits)).reshape(-1, bits)
    numbers = np.empty((len(rows), _LONG), np.uint16)
    for nth in range(_LONG):
        column, shift = divmod(nth * bits, _LONG)
        values = rows[:, column] >> shift
        if shift + bits > _LONG:
            values |= rows[:, column + 1] << _LONG - shift
        numbers[:, nth] = values & (1 << bits) - 1
    return numbers.ravel()[:count]
