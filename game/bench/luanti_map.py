"""Writes some of a world's columns as a Luanti map, so that both games can draw the same blocks.

Luanti's z runs north, so it is mirrored. The format is version 28 of its `world_format.txt`.
"""

import contextlib
import sqlite3
import struct
import zlib
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from voxelsea.world.base.arrays import Bool3, U8x3, U16x3
from voxelsea.world.base.space import SECTIONS, SIDE, ColumnKey
from voxelsea.world.content.block_types import LAVA, WATER, BlockState
from voxelsea.world.grid.grid import Grid

_ROOTED = "default:sand_with_kelp"  # a sea plant is drawn by the node beneath it
_BY_NAME = {
    "grass_block": "default:dirt_with_grass",
    "dirt": "default:dirt",
    "sand": "default:sand",
    "gravel": "default:gravel",
}
_NODES = (
    *("air", "default:water_source", "default:lava_source", "default:stone", "default:leaves"),
    *("default:tree", "default:grass_3", _ROOTED, *_BY_NAME.values()),
)
_GENERATED_AND_LIT_BY_DAY = 0b0010
_NO_OBJECTS_OR_TIME = struct.pack(">BHI", 0, 0, 0xFFFFFFFF)
_NO_TIMERS = struct.pack(">BH", 10, 0)


def write_map(path: Path, grid: Grid, keys: Iterable[ColumnKey]) -> None:
    nodes_by_state = grid.blocks.table(np.uint16, lambda state: _NODES.index(_node_for(state)))
    is_sea_plant = grid.blocks.table(np.bool_, _is_sea_plant)
    with contextlib.closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE blocks (pos INT PRIMARY KEY, data BLOB)")
        for x, z in keys:
            states = grid.column_states((x, z))
            nodes = nodes_by_state[states]
            heights = _heights_above(is_sea_plant[states])
            nodes[heights > 0] = _NODES.index(_ROOTED)
            planes = nodes.astype(">u2"), _light(grid.column_lights((x, z))), heights
            for y in range(SECTIONS):
                # A block's nodes run in the order x, y, z.
                parts = (own[y * SIDE : (y + 1) * SIDE, ::-1].swapaxes(0, 1) for own in planes)
                data = _block(b"".join(part.tobytes() for part in parts))
                position = ((-1 - z) << 24) + (y << 12) + x
                database.execute("INSERT INTO blocks VALUES (?, ?)", (position, data))


def _node_for(state: BlockState) -> str:
    """The node of Minetest Game that is drawn most like a block."""
    if state.fluid == LAVA:
        return "default:lava_source"
    if not state.collides:
        if state.fluid == WATER:
            return "default:water_source"
        return "default:grass_3" if state.boxes else "air"
    if state.block.layer == "cutout":
        return "default:leaves"
    return "default:tree" if state.has_tag("log") else _BY_NAME.get(state.name, "default:stone")


def _is_sea_plant(state: BlockState) -> bool:
    return state.fluid == WATER and bool(state.boxes) and not state.collides


def _heights_above(is_plant: Bool3) -> U8x3:
    """For each cell with a sea plant standing on it, that plant's height in sixteenths."""
    stalks = np.zeros(is_plant.shape, np.int64)
    for y in reversed(range(len(is_plant) - 1)):
        stalks[y] = is_plant[y + 1] * (stalks[y + 1] + 1)
    heights: U8x3 = np.where(is_plant, 0, np.minimum(16 * stalks, 255)).astype(np.uint8)
    return heights


def _light(lights: U16x3) -> U8x3:
    """Daylight in the low four bits, and lamplight in the high ones."""
    lamps = np.maximum.reduce([lights >> shift & 15 for shift in (0, 4, 8)]).clip(max=14)
    packed: U8x3 = (np.maximum(lights >> 12, lamps) | lamps << 4).astype(np.uint8)
    return packed


def _block(nodes: bytes) -> bytes:
    header = struct.pack(">BBHBB", 28, _GENERATED_AND_LIT_BY_DAY, 0xFFFF, 2, 2)
    names = struct.pack(">BH", 0, len(_NODES))
    for number, name in enumerate(_NODES):
        names += struct.pack(">HH", number, len(name)) + name.encode()
    no_metadata = zlib.compress(b"\0")
    return header + zlib.compress(nodes, 1) + no_metadata + _NO_OBJECTS_OR_TIME + names + _NO_TIMERS
