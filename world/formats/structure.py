"""Reads the files (.nbt) that Minecraft's structure blocks save, which list their cells."""

import numpy as np

from voxelsea.world.base.errors import GameError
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

_MINECRAFT_1_10 = 510  # its files have an `author`, and no `DataVersion`


def read_structure(root: Compound) -> Schematic:
    """A cell that is not listed is a gap. Of several palettes, as a wreck has, it takes one."""
    shape = checked_shape(*cell_from(root["size"]))
    states = root["palettes"][0] if "palettes" in root else root["palette"]
    check_palette_length(len(states))
    palette = Palette()
    cells = np.full(shape, palette.index(GAP), np.uint16)
    indices = palette.indices(map(state_from, states))
    entities = {}
    for block in root["blocks"]:
        x, y, z = cell = cell_from(block["pos"])
        if not is_within(cell, shape):
            raise GameError("it has blocks outside its size")
        if not 0 <= block["state"] < len(indices):
            raise GameError("it has blocks that are not in its palette")
        cells[y, z, x] = indices[block["state"]]
        if "nbt" in block:
            entities[cell] = block["nbt"]
    data_version = root.get("DataVersion", _MINECRAFT_1_10 if "author" in root else DATA_VERSION)
    return Schematic(palette.names, cells, entities, data_version=data_version)
