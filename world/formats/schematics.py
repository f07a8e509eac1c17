"""The box of Minecraft's blocks that a file of any format is read into, and what readers share."""

import operator
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from voxelsea.world.base.arrays import U16x3
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import HEIGHT, Cell
from voxelsea.world.content.block_types import state_text
from voxelsea.world.formats.nbt import Compound
from voxelsea.world.grid.region import MOST_CELLS

NAMESPACE = "minecraft:"
GAP = "minecraft:structure_void"  # a cell that is no part of the build, and is left alone
DATA_VERSION = 3953  # Minecraft 1.21, whose names the game's blocks have
LONGEST_SIDE = 0xFFFF
MOST_STATES = 1 << 16  # in a palette
# What using a tag raises when it is not of the kind or the size that the format says.
MALFORMED = (ValueError, TypeError, AttributeError, IndexError, OverflowError)

_PROPERTY = re.compile(r"(\w+)=(\w+)", re.ASCII)
_LONGEST_NAME = 80
_LONGEST_STATE = 400
_SIDES = ("Width", "Height", "Length")


class Schematic(NamedTuple):
    """A box of blocks: a palette, and an index into it for each cell.

    An entry of the palette is the name of one of Minecraft's states, or a colour such as `#ff8000`.
    """

    palette: list[str]
    cells: U16x3  # [y, z, x]
    block_entities: Mapping[Cell, Compound] = {}  # Minecraft's tags, by their place in the box
    metadata: Mapping[str, Any] = {}
    data_version: int = DATA_VERSION  # Minecraft's number for the version that named the palette
    is_connected: bool = True  # it has the arms of its fences and the corners of its stairs
    offset: Cell = (0, 0, 0)  # from where its builder stood to its lowest corner
    format: str = ""  # of its file, as a player knows it

    def used(self) -> list[int]:
        """The indices that some cell has."""
        is_used = np.zeros(len(self.palette), np.bool_)
        is_used[self.cells] = True
        indices: list[int] = np.flatnonzero(is_used).tolist()
        return indices


class Palette:
    """A palette in the making, which gives each new name the next index."""

    def __init__(self) -> None:
        self._indices: dict[str, int] = {}

    @property
    def names(self) -> list[str]:
        return list(self._indices)

    def index(self, name: str) -> int:
        index = self._indices.setdefault(name, len(self._indices))
        check_palette_length(len(self._indices))
        return index

    def indices(self, names: Iterable[str]) -> np.ndarray:
        return np.array([self.index(name) for name in names], np.uint16)


def check_palette_length(length: int) -> None:
    if length > MOST_STATES:
        raise GameError(f"its palette has more than the limit of {MOST_STATES:,} states")


def checked_shape(width: int, height: int, length: int) -> tuple[int, int, int]:
    """The shape of an array of [y, z, x], unless a build of that size is past the limits."""
    size = f"it is {width} by {height} by {length}"
    if min(width, height, length) <= 0:
        raise GameError(f"{size}, and so is empty")
    if width * height * length > MOST_CELLS or height > HEIGHT or max(width, length) > LONGEST_SIDE:
        limits = f"{MOST_CELLS:,} cells, {HEIGHT} high and {LONGEST_SIDE:,} long"
        raise GameError(f"{size}; the limits are {limits}")
    return height, length, width


def shape_from_sides(tags: Compound) -> tuple[int, int, int]:
    """That of `Width`, `Height` and `Length`, which are unsigned, though NBT has no such tag."""
    return checked_shape(*(operator.index(tags[key]) & 0xFFFF for key in _SIDES))


def cell_from(coordinates: Compound | Iterable[int]) -> Cell:
    """A cell, from a list of three numbers, or from the tags `x`, `y` and `z`."""
    if isinstance(coordinates, dict):
        coordinates = [coordinates[axis] for axis in "xyz"]
    x, y, z = map(operator.index, coordinates)
    return x, y, z


def is_within(cell: Cell, shape: tuple[int, ...]) -> bool:
    x, y, z = cell
    height, length, width = shape
    return 0 <= x < width and 0 <= y < height and 0 <= z < length


def state_from(tags: Compound) -> str:
    """The name of a state that is written as the tags `Name` and `Properties`."""
    if not isinstance(tags["Name"], str):
        raise TypeError("a name is not text")
    return state_text(tags["Name"], tags.get("Properties", {}))


def split_state(text: str) -> tuple[str, dict[str, str]]:
    """A block's name, without `minecraft:`, and its properties. Any text will do."""
    name, _, rest = text[:_LONGEST_STATE].lower().removeprefix(NAMESPACE).partition("[")
    return name[:_LONGEST_NAME], dict(_PROPERTY.findall(rest))


def join_state(name: str, properties: Mapping[str, str]) -> str:
    """The reverse of `split_state`."""
    return state_text(name if ":" in name else NAMESPACE + name, properties)


def offset_in(tags: Compound) -> Cell:
    """WorldEdit's three keys for a schematic's `offset`."""
    x, y, z = (operator.index(tags.get(f"WEOffset{axis}", 0)) for axis in "XYZ")
    return x, y, z
