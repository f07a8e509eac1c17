"""Writes a column's share of a piece of a structure into it."""

from enum import IntEnum
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from voxelsea.world.base.arrays import Bool1, U16x3
from voxelsea.world.base.rng import scramble
from voxelsea.world.base.space import HEIGHT, SIDE, Cell
from voxelsea.world.content.block_types import AIR
from voxelsea.world.gen.terrain.proto_column import KEEP_CUBES, ProtoColumn
from voxelsea.world.jit.kernels import helper, kernel

OUTCOMES = 64  # of weathering, each as likely as the next
_DEEPEST_FOUNDATION = 16
_FLOOR_DEPTH = 0.125  # of the sample under a level floor of smooth ground


class Replaces(IntEnum):
    """Which cells a block of a model takes."""

    NOTHING = 0
    ANYTHING = 1
    GROUND = 2
    AIR = 3


PALETTE_ENTRY = np.dtype(
    [
        ("state", np.int64),
        ("flooded", np.int64),  # its state below the water level
        ("replaces", np.int64),
        ("stays_cube", np.bool_),  # in a smooth world
        ("outcomes", np.uint16, OUTCOMES),  # the entries that weathering may make of it
    ]
)
_Entry = Annotated[np.void, PALETTE_ENTRY]
Entries = Annotated[NDArray[np.void], PALETTE_ENTRY, 1]


class Palette(NamedTuple):
    """What the numbers in a piece's cells stand for. Entry 0 replaces nothing."""

    entries: Entries
    foundation: int  # the entry that continues the lowest level down to the ground
    water_level: int
    opaque: Bool1  # [state]
    seed: int


@helper
def _level_floor(proto: ProtoColumn, x: int, y: int, z: int) -> None:
    """Brings the smooth ground under a cell that was dug out down to where a cube's top is."""
    proto.depths[y, z, x] = _FLOOR_DEPTH - 1
    if y > 0 and proto.depths[y - 1, z, x] != KEEP_CUBES:
        proto.depths[y - 1, z, x] = min(proto.depths[y - 1, z, x], _FLOOR_DEPTH)


@helper
def _put(proto: ProtoColumn, palette: Palette, entry: _Entry, x: int, y: int, z: int) -> None:
    present = proto.states[y, z, x]
    replaces = entry["replaces"]
    if replaces == Replaces.NOTHING or (replaces == Replaces.AIR and present != AIR):
        return
    if replaces == Replaces.GROUND and not palette.opaque[present]:
        return
    state = entry["flooded"] if y < palette.water_level else entry["state"]
    proto.states[y, z, x] = state
    if len(proto.depths) == 0:
        return
    if palette.opaque[present] and not palette.opaque[state]:
        _level_floor(proto, x, y, z)
    if entry["stays_cube"]:
        proto.depths[y, z, x] = KEEP_CUBES


@helper
def _put_weathered(
    proto: ProtoColumn, palette: Palette, number: int, x: int, y: int, z: int
) -> None:
    outcome = scramble(palette.seed, proto.west + x, y, proto.north + z) % OUTCOMES
    _put(proto, palette, palette.entries[palette.entries[number]["outcomes"][outcome]], x, y, z)


@helper
def _lay_foundation(proto: ProtoColumn, palette: Palette, x: int, bottom: int, z: int) -> None:
    for y in range(bottom - 1, max(bottom - _DEEPEST_FOUNDATION, 0) - 1, -1):
        if palette.opaque[proto.states[y, z, x]]:
            break
        _put_weathered(proto, palette, palette.foundation, x, y, z)


@kernel
def stamp_piece(proto: ProtoColumn, cells: U16x3, palette: Palette, corner: Cell) -> None:
    """`cells` is [y, z, x], and `corner` is where its lowest one lies in the world."""
    height, length, width = cells.shape
    west, bottom, north = corner[0] - proto.west, corner[1], corner[2] - proto.north
    for z in range(max(north, 0), min(north + length, SIDE)):
        for x in range(max(west, 0), min(west + width, SIDE)):
            for y in range(bottom, min(bottom + height, HEIGHT)):
                number = cells[y - bottom, z - north, x - west]
                if number:
                    _put_weathered(proto, palette, number, x, y, z)
            lowest = palette.entries[cells[0, z - north, x - west]]
            if palette.foundation and palette.opaque[lowest["state"]]:
                _lay_foundation(proto, palette, x, bottom, z)
