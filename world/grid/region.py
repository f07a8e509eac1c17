"""A box of cells that a command works on."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from voxelsea.world.base.arrays import I64x1, U16x3
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import SIDE, Cell, ColumnKey, in_world
from voxelsea.world.grid.grid import Grid

_READ_AT_ONCE = 1 << 20
MOST_CELLS = 16_000_000
MOST_COLUMNS = 4096


@dataclass(frozen=True)
class Region:
    """Both corners are inside it."""

    low: Cell
    high: Cell

    @classmethod
    def between(cls, a: Cell, b: Cell) -> Self:
        """The box with these opposite corners. One that is too large is refused."""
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
        """For an array of [y, z, x], from its lowest corner. It must fit in the world."""
        (x, y, z), (height, length, width) = corner, shape
        far = x + width - 1, y + height - 1, z + length - 1
        if not (in_world(corner) and in_world(far)):
            span = " to ".join(" ".join(map(str, cell)) for cell in (corner, far))
            raise GameError(f"it would reach from {span}, which is outside the world")
        return cls.between(corner, far)

    @property
    def shape(self) -> tuple[int, int, int]:
        width, height, length = (b - a + 1 for a, b in zip(self.low, self.high, strict=True))
        return height, length, width

    def shifted(self, offset: Sequence[int]) -> Self:
        x, y, z = (along + by for along, by in zip(self.low, offset, strict=True))
        return self.at((x, y, z), self.shape)

    def indices_of(self, other: "Region") -> tuple[slice, ...]:
        """Where it overlaps another, in an array of its own cells."""
        starts, ends = np.subtract(other.low, self.low), np.subtract(other.high, self.low) + 1
        return tuple(slice(max(starts[axis], 0), max(ends[axis], 0)) for axis in (1, 2, 0))

    def slices(self, cells: int) -> Iterator["Region"]:
        """Parts of whole columns, each with about so many cells."""
        side = SIDE * max(math.isqrt(cells // self.shape[0]) // SIDE, 1)
        (x0, y0, z0), (x1, y1, z1) = self.low, self.high
        for z, x in itertools.product(
            range(z0 & -SIDE, z1 + 1, side), range(x0 & -SIDE, x1 + 1, side)
        ):
            yield Region(
                (max(x, x0), y0, max(z, z0)), (min(x + side - 1, x1), y1, min(z + side - 1, z1))
            )

    def read(self, grid: Grid) -> U16x3:
        states = np.empty(self.shape, np.uint16)
        for part in self.slices(_READ_AT_ONCE):
            states[self.indices_of(part)] = grid.states_at(part.addresses(grid)).reshape(part.shape)
        return states

    def columns(self) -> Iterator[ColumnKey]:
        for z in range(self.low[2] >> 4, (self.high[2] >> 4) + 1):
            for x in range(self.low[0] >> 4, (self.high[0] >> 4) + 1):
                yield x, z

    def addresses(self, grid: Grid) -> I64x1:
        """Its cells, whose columns must be loaded, in the order of an array of [y, z, x]."""
        xs, ys, zs = (np.arange(a, b + 1) for a, b in zip(self.low, self.high, strict=True))
        across = (xs[-1] >> 4) - (xs[0] >> 4) + 1
        rows = np.reshape([grid.rows[key] for key in self.columns()], (-1, across))
        sheet = rows[np.ix_((zs >> 4) - (zs[0] >> 4), (xs >> 4) - (xs[0] >> 4))] << 16
        addresses: I64x1 = (
            sheet | (zs[:, None] & 15) << 4 | xs & 15 | ys[:, None, None] << 8
        ).ravel()
        return addresses
