"""Treasure maps. Each carries, as its stack's data, the structure that it leads to."""

import re
from typing import NamedTuple

from voxelsea.game.items.stacks import Stack
from voxelsea.world.base.space import Cell
from voxelsea.world.gen.structures.pieces import Structure

TREASURE_MAP = "treasure_map"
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
