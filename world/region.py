"""A box of cells that a command works on."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from world.arrays import I64x1
from world.errors import GameError
from world.grid import Grid
from world.space import SIDE, Cell, ColumnKey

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

    def columns(self) -> Iterator[ColumnKey]:
        for z in range(self.low[2] >> 4, (self.high[2] >> 4) + 1):
            for x in range(self.low[0] >> 4, (self.high[0] >> 4) + 1):
                yield x, z

    def addresses(self, grid: Grid) -> I64x1:
        """Its cells, whose columns must be loaded, each column's from the top down."""
        ys = np.arange(self.high[1], self.low[1] - 1, -1)[:, None, None]
        parts = []
        for key in self.columns():
            xs, zs = self._span(0, key[0]), self._span(2, key[1])[:, None]
            parts.append((grid.rows[key] << 16 | ys << 8 | zs << 4 | xs).ravel())
        return np.concatenate(parts)

    def _span(self, axis: int, column: int) -> I64x1:
        start = column * SIDE
        return np.arange(max(self.low[axis] - start, 0), min(self.high[axis] - start + 1, SIDE))
