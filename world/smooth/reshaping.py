"""Writes the densities and the Hermite data of smooth ground, as part of an edit."""

import numpy as np

from voxelsea.world.base.arrays import F64x1, I64x1, U16x1
from voxelsea.world.base.space import ColumnKey
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.grid.cells import NOWHERE, Cells, step, touch, write
from voxelsea.world.grid.density import TOUCHING, density_of, nearness_of
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.ground import NO_DENSITY_CHANGE, DensityChange
from voxelsea.world.grid.hermite import NO_HERMITE, ROW_SHIFT, HermiteData, span_of_row
from voxelsea.world.jit.kernels import kernel

_HALFWAY = nearness_of(np.array([0.5]))[0]
_FELT_WITHIN = 6  # cells: the coarsest surface of a section reads so far beyond it


def reshape(
    grid: Grid, addresses: I64x1, old: U16x1, new: U16x1, change: DensityChange
) -> DensityChange:
    """Gives the ground its new densities. Returns what would put the old ones back."""
    blocks = grid.blocks.tables
    flipped = blocks.smooth[old] != blocks.smooth[new]
    if not (len(change.addresses) or flipped.any() or change.whole):
        return NO_DENSITY_CHANGE
    old_nearness = _swap_nearness(grid.cells, change.addresses, change.nearness)
    old_hermite = {key: grid.hermite.get(key, NO_HERMITE) for key in change.whole}
    moved = addresses[flipped]
    if change.rounds_edges:
        moved = np.append(moved, change.addresses)
    stale = _edges_around(grid.cells, moved)
    old_hermite = _replace_edges(grid, stale, change.hermite) | old_hermite
    for key, hermite in change.whole.items():
        # An undo can take away edges that came later, far from the cells that it restores.
        differing = np.setxor1d(grid.hermite.get(key, NO_HERMITE)["edge"], hermite["edge"])
        _touch_all(grid.cells, (differing | grid.rows[key] << ROW_SHIFT) >> 2)
        grid.set_hermite(key, hermite)
        grid.unsaved.add(key)
    return DensityChange(change.addresses, old_nearness, whole=old_hermite)


def likely_change(grid: Grid, addresses: I64x1, old: U16x1, new: U16x1) -> DensityChange:
    """The densities for cells that change their states, in an edit that brings none of its own."""
    blocks = grid.blocks.tables
    flipped = blocks.smooth[old] != blocks.smooth[new]
    # The ground closes in on a cube, to leave no gap, and draws back when that is dug out.
    touching = np.abs(densities_of(grid, addresses)) < 0.01
    dug = blocks.opaque[old] & ~blocks.opaque[new] & touching
    cubes = blocks.opaque[new] & ~blocks.smooth[new]
    nearness = np.where(cubes, TOUCHING, _HALFWAY).astype(np.uint16)
    return DensityChange(addresses[flipped | dug], nearness[flipped | dug])


def _replace_edges(grid: Grid, stale: I64x1, new: HermiteData) -> dict[ColumnKey, HermiteData]:
    """Drops stale edges and adds new ones. Returns what the changed columns had before."""
    replaced = {}
    for row, key in grid.columns_at(np.concatenate((stale, new["edge"])) >> 2).items():
        old = grid.hermite.get(key, NO_HERMITE)
        own = new[new["edge"] >> ROW_SHIFT == row]
        own["edge"] -= row << ROW_SHIFT
        hermite = np.concatenate((own, old[~np.isin(old["edge"] | row << ROW_SHIFT, stale)]))
        if len(old) or len(own):
            grid.set_hermite(key, hermite[np.unique(hermite["edge"], return_index=True)[1]])
            grid.unsaved.add(key)
            replaced[key] = old
    return replaced


def hermite_in(grid: Grid, rows: dict[int, ColumnKey]) -> HermiteData:
    """The Hermite data of some columns, with its edges numbered by address."""
    hermite = grid.hermite_by_address
    parts = [hermite[span_of_row(hermite, row)] for row in sorted(rows)]
    return np.concatenate([NO_HERMITE, *parts])


def nearness_at(grid: Grid, addresses: I64x1) -> U16x1:
    cells = grid.cells
    nearness: U16x1 = cells.pool[cells.nearness_slots[addresses >> 12], addresses & 0xFFF]
    return nearness


def densities_of(grid: Grid, addresses: I64x1) -> F64x1:
    return _densities_of(grid.cells, grid.blocks.tables, addresses)


@kernel
def _densities_of(cells: Cells, blocks: BlockTables, addresses: I64x1) -> F64x1:
    densities = np.empty(len(addresses))
    for index, address in enumerate(addresses):
        densities[index] = density_of(cells, blocks, address)
    return densities


@kernel
def _swap_nearness(cells: Cells, addresses: I64x1, nearness: U16x1) -> U16x1:
    old = np.empty(len(addresses), np.uint16)
    for index, address in enumerate(addresses):
        old[index] = cells.pool[cells.nearness_slots[address >> 12], address & 0xFFF]
        write(cells, cells.nearness_slots, address, nearness[index])
        touch(cells, address, _FELT_WITHIN)
    return old


@kernel
def _touch_all(cells: Cells, addresses: I64x1) -> None:
    for address in addresses:
        touch(cells, address, _FELT_WITHIN)


@kernel
def _edges_around(cells: Cells, addresses: I64x1) -> I64x1:
    edges = np.empty(6 * len(addresses), np.int64)
    count = 0
    for address in addresses:
        for side in range(6):
            start = address if side & 1 else step(cells, address, side)
            edges[count] = start << 2 | side >> 1
            count += start != NOWHERE
    return edges[:count]
