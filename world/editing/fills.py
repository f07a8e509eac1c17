"""Writes blocks, block entities and smooth ground to whole regions."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from voxelsea.world.base.arrays import Bool1, Bool3, I64x1, U16x1, U16x3
from voxelsea.world.base.space import Cell, with_neighbours
from voxelsea.world.editing.builds import Build, block_entities_in
from voxelsea.world.editing.edit import apply_edit
from voxelsea.world.grid.block_entities import BlockEntity
from voxelsea.world.grid.changes import Edit
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.ground import DensityChange
from voxelsea.world.grid.hermite import HERMITE_EDGE, ROW_SHIFT, HermiteData, span_of_row
from voxelsea.world.grid.region import Region
from voxelsea.world.smooth.reshaping import hermite_in, likely_change, nearness_at
from voxelsea.world.smooth.surface import UNSHAPED, Surface, touching


@dataclass(frozen=True)
class RegionFill:
    """New blocks for a region. Each array is [y, z, x], or broadcasts to that."""

    region: Region
    states: U16x3 | int
    where: Bool3 | bool = True
    # From its low corner. With None, a block that stays the same keeps the one that it has.
    block_entities: Mapping[Cell, BlockEntity] | None = None
    surface: Surface | None = None

    @classmethod
    def of(cls, build: Build, corner: Cell, *, with_air: bool = True) -> Self:
        region = Region.at(corner, build.shape)
        where = build.pasted_cells(with_air=with_air)
        return cls(region, build.states, where, build.block_entities, build.surface)

    @property
    def mask(self) -> Bool3:
        return np.broadcast_to(self.where, self.region.shape)

    def write_part(self, grid: Grid, part: Region, cause: int, *, connecting: bool) -> Edit:
        """Sets the states and densities in a part of its region."""
        within = self.region.indices_of(part)
        addresses = part.addresses(grid)
        where = self.mask[within].ravel()
        states = np.broadcast_to(self.states, self.region.shape)[within].ravel().astype(np.uint16)
        density = None
        if self.surface:
            nearness = self.surface.nearness[within].ravel()
            density = _density_change(grid, addresses, states, nearness, where)
        return apply_edit(
            grid, addresses[where], states[where], cause, density, connecting=connecting
        )

    def block_entity_changes(self, grid: Grid) -> dict[Cell, BlockEntity | None]:
        """What makes the region's block entities its own, once its states have been written."""
        if self.block_entities is None:
            return {}
        west, bottom, north = self.region.low
        mask = self.mask
        wanted: dict[Cell, BlockEntity | None] = {
            (x, y, z): None
            for x, y, z in block_entities_in(grid, self.region)
            if mask[y - bottom, z - north, x - west]
        }
        for (x, y, z), entity in self.block_entities.items():
            wanted[west + x, bottom + y, north + z] = entity
        return {
            cell: copy.deepcopy(entity)
            for cell, entity in wanted.items()
            if entity != grid.block_entities.get(cell)
        }


def write_hermite(grid: Grid, fills: Sequence[RegionFill], cause: int) -> None:
    """Gives filled regions the Hermite data of their surfaces.

    It comes after all their states, since a change of state drops the edges around it.
    """
    surfaces = [(fill, fill.surface) for fill in fills if fill.surface]
    keys = with_neighbours(key for fill, _ in surfaces for key in fill.region.columns())
    old = hermite_in(grid, {grid.rows[key]: key for key in keys})
    kept = old
    added = []
    for fill, surface in surfaces:
        shaped = fill.mask & (surface.nearness != UNSHAPED)
        starts = grid.cells_at(kept["edge"] >> 2) - fill.region.low
        kept = kept[~touching(shaped, starts, kept["edge"] & 3)]
        added.append(_placed_edges(grid, surface, fill.region.low))
    new = np.concatenate([*added, kept])
    new = new[np.unique(new["edge"], return_index=True)[1]]
    # Rewriting the densities at the changed edges has them journalled and redrawn.
    changed = np.unique(np.setxor1d(old, new, assume_unique=True)["edge"] >> 2)
    if len(changed):
        whole = {key: _edges_of_row(new, row) for row, key in grid.columns_at(changed).items()}
        change = DensityChange(changed, nearness_at(grid, changed), whole=whole)
        apply_edit(grid, changed[:0], np.zeros(0, np.uint16), cause, change)


def _density_change(
    grid: Grid, addresses: I64x1, states: U16x1, nearness: U16x1, where: Bool1
) -> DensityChange:
    """The copied densities where there are any, and likely ones for the other changed cells."""
    old_states = grid.states_at(addresses)
    old_nearness = nearness_at(grid, addresses)
    shaped = nearness != UNSHAPED
    # Air that is not pasted still shapes the ground beside it, unless other ground is nearer.
    nearer = ~grid.blocks.tables.smooth[old_states] & (nearness > old_nearness)
    copied = shaped & np.where(where, nearness != old_nearness, nearer)
    rest = where & ~shaped & (states != old_states)
    likely = likely_change(grid, addresses[rest], old_states[rest], states[rest])
    return DensityChange(
        np.concatenate((addresses[copied], likely.addresses)),
        np.concatenate((nearness[copied], likely.nearness)),
    )


def _placed_edges(grid: Grid, surface: Surface, corner: Cell) -> HermiteData:
    """A surface's Hermite data, numbered by address."""
    starts = surface.edges["start"] + corner
    edges = surface.edges[starts[:, 1] >= 0]
    placed = np.empty(len(edges), HERMITE_EDGE)
    placed["edge"] = grid.addresses_of(edges["start"] + corner) << 2 | edges["axis"]
    placed["share"] = edges["share"]
    placed["normal"] = edges["normal"]
    return placed


def _edges_of_row(edges: HermiteData, row: int) -> HermiteData:
    """One column's share of some sorted edges, numbered as it keeps them."""
    own = edges[span_of_row(edges, row)].copy()
    own["edge"] -= row << ROW_SHIFT
    return own
