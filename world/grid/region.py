"""A box of cells that a command works on."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from voxelsea.world.base.arrays import I64x1, U16x1, U16x3
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import SIDE, Cell, ColumnKey, in_world
from voxelsea.world.grid.grid import Grid

_READ_AT_ONCE = 1 << 20
MOST_CELLS = 1 << 24  # a cube of 256
MOST_COLUMNS = 4096


@dataclass(frozen=True)
class Region:
    """A box of cells, given by its lowest and highest corners, which are both inside it."""

    low: Cell
    high: Cell

    @classmethod
    def between(cls, a: Cell, b: Cell) -> Self:
        """The box with these opposite corners. Raises GameError if it is too large."""
        (x0, x1), (y0, y1), (z0, z1) = map(sorted, zip(a, b, strict=True))
        cells = math.prod((x1 - x0 + 1, y1 - y0 + 1, z1 - z0 + 1))
        columns = ((x1 >> 4) - (x0 >> 4) + 1) * ((z1 >> 4) - (z0 >> 4) + 1)
        if cells > MOST_CELLS:
            raise GameError(f"the box has {cells:,} cells; the limit is {MOST_CELLS:,}")
        if columns > MOST_COLUMNS:
            raise GameError(f"the box spans {columns:,} columns; the limit is {MOST_COLUMNS:,}")
        return cls((x0, y0, z0), (x1, y1, z1))

    @classmethod
    def at(cls, corner: Cell, shape: tuple[int, ...]) -> Self:
        """The box that an array of [y, z, x] fills from its lowest corner, within the world."""
        x, y, z = corner
        height, length, width = shape
        far = x + width - 1, y + height - 1, z + length - 1
        if not (in_world(corner) and in_world(far)):
            span = " to ".join(" ".join(map(str, cell)) for cell in (corner, far))
            raise GameError(f"it would reach from {span}, which is outside the world")
        return cls.between(corner, far)

    @property
    def shape(self) -> tuple[int, int, int]:
        """The shape of an array of its cells: [y, z, x]."""
        width, height, length = (b - a + 1 for a, b in zip(self.low, self.high, strict=True))
        return height, length, width

    def shifted(self, offset: Sequence[int]) -> Self:
        x, y, z = (along + by for along, by in zip(self.low, offset, strict=True))
        return self.at((x, y, z), self.shape)

    def indices_of(self, other: "Region") -> tuple[slice, ...]:
        """The slices that select its overlap with another box, in an array of its own cells."""
        starts = np.subtract(other.low, self.low)
        ends = np.subtract(other.high, self.low) + 1
        return tuple(slice(max(starts[axis], 0), max(ends[axis], 0)) for axis in (1, 2, 0))

    def slices(self, cells: int) -> Iterator["Region"]:
        """Splits it along the borders of columns into parts of about `cells` cells."""
        side = SIDE * max(math.isqrt(cells // self.shape[0]) // SIDE, 1)
        x0, y0, z0 = self.low
        x1, y1, z1 = self.high
        for z in range(z0 & -SIDE, z1 + 1, side):
            for x in range(x0 & -SIDE, x1 + 1, side):
                low = max(x, x0), y0, max(z, z0)
                high = min(x + side - 1, x1), y1, min(z + side - 1, z1)
                yield Region(low, high)

    def read(self, grid: Grid, plane: Callable[[Grid, I64x1], U16x1] = Grid.states_at) -> U16x3:
        """Returns the states of its cells, or another plane, as [y, z, x]. It must be loaded."""
        values = np.empty(self.shape, np.uint16)
        for part in self.slices(_READ_AT_ONCE):
            values[self.indices_of(part)] = plane(grid, part.addresses(grid)).reshape(part.shape)
        return values

    def columns(self) -> Iterator[ColumnKey]:
        for z in range(self.low[2] >> 4, (self.high[2] >> 4) + 1):
            for x in range(self.low[0] >> 4, (self.high[0] >> 4) + 1):
                yield x, z

    def addresses(self, grid: Grid) -> I64x1:
        """The addresses of its cells, in [y, z, x] order. Its columns must be loaded."""
        xs, ys, zs = (np.arange(a, b + 1) for a, b in zip(self.low, self.high, strict=True))
        column_xs = (xs >> 4) - (xs[0] >> 4)
        column_zs = (zs >> 4) - (zs[0] >> 4)
        rows = np.reshape([grid.rows[key] for key in self.columns()], (-1, column_xs[-1] + 1))
        layer = rows[np.ix_(column_zs, column_xs)] << 16 | (zs[:, None] & 15) << 4 | xs & 15
        addresses: I64x1 = (layer | ys[:, None, None] << 8).ravel()
        return addresses
