"""Searches the cells around some others for blocks of a kind, such as water near farmland."""

import numpy as np

from voxelsea.world.base.arrays import Bool1, I64x1
from voxelsea.world.base.space import Cell
from voxelsea.world.grid.cells import NOWHERE, Cells, locate, state_of
from voxelsea.world.grid.grid import Grid
from voxelsea.world.jit.kernels import helper, kernel

Reach = tuple[Cell, Cell]  # a box around a cell, as the offsets of its lowest and highest corner


def has_near(grid: Grid, addresses: I64x1, reach: Reach, wanted: Bool1) -> Bool1:
    """For each cell, whether any within its reach has a wanted state."""
    return _has_near(grid.cells, addresses, *reach, wanted)


def find_near(grid: Grid, addresses: I64x1, reach: Reach, wanted: Bool1) -> I64x1:
    """The cells with a wanted state that are within the reach of any of some others."""
    return np.unique(_find_near(grid.cells, addresses, *reach, wanted))


def mirrored(reach: Reach) -> Reach:
    """The box of the cells that have one within their reach."""
    (x0, y0, z0), (x1, y1, z1) = reach
    return (-x1, -y1, -z1), (-x0, -y0, -z0)


@helper
def place_of(cells: Cells, address: int) -> Cell:
    x = 16 * int(cells.keys[address >> 16, 0]) + (address & 15)
    z = 16 * int(cells.keys[address >> 16, 1]) + (address >> 4 & 15)
    return x, address >> 8 & 255, z


@helper
def _list_near(
    cells: Cells, address: int, low: Cell, high: Cell, wanted: Bool1, found: I64x1
) -> int:
    """Lists the wanted cells around one, until `found` is full. Returns their number."""
    x, y, z = place_of(cells, address)
    count = 0
    for dy in range(low[1], high[1] + 1):
        for dz in range(low[2], high[2] + 1):
            for dx in range(low[0], high[0] + 1):
                near = locate(cells, x + dx, y + dy, z + dz)
                if near != NOWHERE and wanted[state_of(cells, near)]:
                    found[count] = near
                    count += 1
                    if count == len(found):
                        return count
    return count


@kernel
def _has_near(cells: Cells, addresses: I64x1, low: Cell, high: Cell, wanted: Bool1) -> Bool1:
    has = np.empty(len(addresses), np.bool_)
    first = np.empty(1, np.int64)
    for index, address in enumerate(addresses):
        has[index] = _list_near(cells, address, low, high, wanted, first) > 0
    return has


@kernel
def _find_near(cells: Cells, addresses: I64x1, low: Cell, high: Cell, wanted: Bool1) -> I64x1:
    each = (high[0] - low[0] + 1) * (high[1] - low[1] + 1) * (high[2] - low[2] + 1)
    found = np.empty(each * len(addresses), np.int64)
    count = 0
    for address in addresses:
        count += _list_near(cells, address, low, high, wanted, found[count:])
    return found[:count]
