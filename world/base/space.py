"""The world's measurements and directions. X is east, Y up and Z south."""

import math
from collections.abc import Iterable

import numpy as np

SIDE = 16  # the width of a column, and of the cubic sections that it is stacked from
HEIGHT = 256
SECTIONS = HEIGHT // SIDE
SECTION_CELLS = SIDE**3
COLUMN_SHAPE = (HEIGHT, SIDE, SIDE)  # arrays of cells are indexed [y, z, x]
BATCH_SIDE = 4  # columns along a side of the squares within which they are loaded together
DAY_TICKS = 24_000
BORDER = 10_000_000  # the largest x or z at which one can stand and build

# A side's axis is `side >> 1`, and its opposite is `side ^ 1`.
WEST, EAST, DOWN, UP, NORTH, SOUTH = range(6)
NO_SIDE = 6
SIDEWAYS = (WEST, EAST, NORTH, SOUTH)
SIDE_NAMES = ("west", "east", "down", "up", "north", "south")
NORMALS = np.array([(-1, 0, 0), (1, 0, 0), (0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1)])

Cell = tuple[int, int, int]
Point = tuple[float, float, float]
Bounds = tuple[float, float, float, float, float, float]  # lowest corner, then highest
ColumnKey = tuple[int, int]  # a column's x and z, counted in columns


def cell_of(point: Point) -> Cell:
    """The cell that contains a point."""
    return math.floor(point[0]), math.floor(point[1]), math.floor(point[2])


def centre_of(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5, cell[2] + 0.5


def column_of(point: Point) -> ColumnKey:
    """The key of the column that contains a point."""
    return math.floor(point[0]) >> 4, math.floor(point[2]) >> 4


def column_name(key: ColumnKey) -> str:
    return f"the column at x {key[0] * SIDE}, z {key[1] * SIDE}"


def beside(cell: Cell, side: int) -> Cell:
    """The neighbouring cell on one side."""
    dx, dy, dz = NORMALS[side].tolist()
    return cell[0] + dx, cell[1] + dy, cell[2] + dz


def in_world(cell: Cell) -> bool:
    return abs(cell[0]) <= BORDER and 0 <= cell[1] < HEIGHT and abs(cell[2]) <= BORDER


def square(centre: ColumnKey, radius: int) -> list[ColumnKey]:
    """The keys of the columns within `radius` of a centre along both axes."""
    span = range(-radius, radius + 1)
    return [(centre[0] + dx, centre[1] + dz) for dz in span for dx in span]


def with_neighbours(keys: Iterable[ColumnKey]) -> set[ColumnKey]:
    """The given columns and the eight around each."""
    return {near for key in keys for near in square(key, 1)}


def look_direction(yaw: float, pitch: float) -> Point:
    """The unit vector for a yaw and a pitch, in degrees.

    Yaw 0 faces +Z and 90 faces -X; pitch 90 looks down.
    """
    yaw = math.radians(yaw)
    pitch = math.radians(pitch)
    return -math.sin(yaw) * math.cos(pitch), -math.sin(pitch), math.cos(yaw) * math.cos(pitch)


def yaw_toward(east: float, south: float) -> float:
    """The yaw that faces along a horizontal offset, to a tenth of a degree."""
    return round(math.degrees(math.atan2(-east, south)), 1) + 0.0  # the sum turns -0.0 into 0.0


def facing(yaw: float) -> int:
    """The side that is nearest to a yaw."""
    return (SOUTH, WEST, NORTH, EAST)[round(yaw / 90) % 4]
