"""The pieces of a structure: its models in each of their turns, and as they lie in a world."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from voxelsea.world.base.arrays import U16x3
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import EAST, NORTH, SOUTH, WEST, Cell, ColumnKey
from voxelsea.world.gen.recipe_structures import LegendEntry
from voxelsea.world.gen.structures.stamping import Palette

TURNS = 4


class Box(NamedTuple):
    """A box of cells, from its lowest corner up to but not including the opposite one."""

    west: int
    bottom: int
    north: int
    east: int
    top: int
    south: int

    @classmethod
    def of(cls, corner: Cell, cells: U16x3) -> Self:
        height, length, width = cells.shape
        return cls(*corner, corner[0] + width, corner[1] + height, corner[2] + length)

    @property
    def middle(self) -> Cell:
        x, z = (self.west + self.east) // 2, (self.north + self.south) // 2
        return x, (self.bottom + self.top) // 2, z

    def overlaps(self, other: "Box") -> bool:
        along_x = self.west < other.east and other.west < self.east
        along_z = self.north < other.south and other.north < self.south
        return along_x and along_z and self.bottom < other.top and other.bottom < self.top

    def distance_to(self, cell: Cell) -> int:
        """How far outside it a cell is, along the axis on which that is most."""
        x, y, z = cell
        before = max(self.west - x, self.bottom - y, self.north - z)
        beyond = max(x - self.east, y - self.top, z - self.south) + 1
        return max(before, beyond, 0)

    def columns(self) -> Iterator[ColumnKey]:
        for z in range(self.north >> 4, (self.south + 15) >> 4):
            for x in range(self.west >> 4, (self.east + 15) >> 4):
                yield x, z


class Joint(NamedTuple):
    """A cell on the side of a piece, against which the joint of another can be set."""

    cell: Cell
    side: int


class Template:
    """A piece in one of its four turns, with the cells of it that mean more than a block."""

    def __init__(self, cells: U16x3, turn: int, legend: Sequence[LegendEntry]) -> None:
        self.cells: U16x3 = np.rot90(cells, -turn, axes=(1, 2)).copy()
        self.turn = turn
        self._legend = legend

    @functools.cached_property
    def markers(self) -> list[tuple[Cell, int]]:
        """Its chests, spawners and signs, with the indices of their letters, in that order."""
        marked = [bool(entry.loot or entry.creature or entry.text) for entry in self._legend]
        found = [((x, y, z), int(self.cells[y, z, x])) for x, y, z in self._where(marked)]
        return sorted(found, key=lambda marker: marker[1])

    @functools.cached_property
    def joints(self) -> list[Joint]:
        cells = self._where([entry.joins for entry in self._legend])
        return [Joint(cell, self._side_of(cell)) for cell in cells]

    def _where(self, wanted: list[bool]) -> list[Cell]:
        return [(x, y, z) for y, z, x in np.argwhere(np.array(wanted)[self.cells]).tolist()]

    def _side_of(self, cell: Cell) -> int:
        _, length, width = self.cells.shape
        x, _, z = cell
        touches = {WEST: x == 0, EAST: x == width - 1, NORTH: z == 0, SOUTH: z == length - 1}
        sides = [side for side in touches if touches[side]]
        if len(sides) != 1:
            raise GameError("a letter that `joins` must be on exactly one side of its model")
        return sides[0]


@dataclass(frozen=True, eq=False)
class PlacedPiece:
    """A piece as it lies in the world, ready to be stamped."""

    box: Box
    cells: U16x3
    palette: Palette
    markers: Sequence[tuple[Cell, LegendEntry]] = ()  # its chests, spawners and signs


@dataclass(frozen=True, eq=False)
class Structure:
    """One structure in a world, such as a shipwreck. Its first piece is the main one."""

    name: str
    pieces: Sequence[PlacedPiece]
    ground: int  # the y of the ground on which the main piece stands
    is_underground: bool = False
    front: Cell | None = None  # a place to see it from, if only one side of it shows

    @property
    def chests(self) -> list[Cell]:
        return [cell for piece in self.pieces for cell, entry in piece.markers if entry.loot]

    @functools.cached_property
    def position(self) -> Cell:
        """Where a map marks it: on the ground, in the middle of the main piece."""
        x, _, z = self.pieces[0].box.middle
        return x, self.ground, z

    def distance_to(self, cell: Cell) -> int:
        return min(piece.box.distance_to(cell) for piece in self.pieces)
