"""Treasure maps. Each carries, as its stack's data, the structure that it leads to."""

import math
import re
from typing import NamedTuple

from voxelsea.game.items.names import TREASURE_MAP
from voxelsea.game.items.stacks import Stack
from voxelsea.world.base.space import Cell, Point
from voxelsea.world.gen.structures.pieces import Structure

TREASURE = "buried_treasure"  # the layer to which a blank map leads, once it is used
_COMPASS = (
    *("north", "north-east", "east", "south-east"),
    *("south", "south-west", "west", "north-west"),
)
_THERE = 0.8  # from the middle of the marked cell
_LONGEST_NAME = 32
_DATA = re.compile(r"(.+) (-?\d{1,8}) (\d{1,3}) (-?\d{1,8})", re.ASCII)


class Destination(NamedTuple):
    """What a map leads to, and the cell of ground that its cross marks."""

    name: str
    cell: Cell


def map_data(structure: Structure) -> str:
    x, y, z = structure.position
    return f"{structure.name[:_LONGEST_NAME]} {x} {y} {z}"


def destination_of(stack: Stack) -> Destination | None:
    """None for a blank map, and for any other item."""
    match = _DATA.fullmatch(stack.data) if stack.item == TREASURE_MAP else None
    if match is None:
        return None
    x, y, z = map(int, match.groups()[1:])
    return Destination(match[1], (x, y, z))


def directions(start: Point, destination: Destination, sea_level: int) -> str:
    """How far it is and which way, such as "240 north-east", or what to do once one is there."""
    x, y, z = destination.cell
    east, south = x + 0.5 - start[0], z + 0.5 - start[2]
    if max(abs(east), abs(south)) <= _THERE:
        return "Dive here" if y + 2 < sea_level else "Dig here"
    eighth = round(math.atan2(east, -south) / (math.pi / 4))
    return f"{round(math.hypot(east, south)):,} {_COMPASS[eighth]}"
