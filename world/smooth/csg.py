"""Adds a brush's shape to smooth ground or subtracts it: constructive solid geometry."""

from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import Bool1, Bool3, F64x2, F64x3, I64x1, U16x3
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.content.block_types import AIR, SOURCE, WATER
from voxelsea.world.grid.brush import Brush
from voxelsea.world.grid.density import SAMPLE, TOUCHING, nearness_of
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.ground import DensityChange, EditPlan
from voxelsea.world.grid.hermite import HERMITE_EDGE, HermiteData
from voxelsea.world.physics.blocky_ground import is_soft, may_sculpt
from voxelsea.world.smooth.reshaping import densities_of, hermite_in

_AXES = (2, 0, 1)  # of x, y and z, in an array of cells


class _OldSurface(NamedTuple):
    """The ground around a brush, as it was before the stroke."""

    addresses: I64x1
    points: F64x2
    densities: F64x3
    hermite: HermiteData

    def edges_between(self, lows: I64x1, highs: I64x1, axis: int) -> tuple[HermiteData, Bool1]:
        """Its Hermite data on some edges, and whether it crossed each.

        Keeping these holds the surface still beside the stroke.
        """
        low, high = self.densities.ravel()[[lows, highs]]
        crossed = (low > 0) != (high > 0)
        edges = np.empty(len(lows), HERMITE_EDGE)
        edges["edge"] = self.addresses[lows] << 2 | axis
        edges["share"] = low / np.where(crossed, low - high, 1)
        slopes = np.reshape(np.gradient(self.densities, axis=_AXES), (3, -1)).T
        slopes = slopes[lows] + (slopes[highs] - slopes[lows]) * edges["share"][:, None]
        edges["normal"] = -slopes / (np.sqrt((slopes * slopes).sum(axis=1, keepdims=True)) + 1e-9)
        _, here, there = np.intersect1d(edges["edge"], self.hermite["edge"], return_indices=True)
        edges[here] = self.hermite[there]
        return edges, crossed


def plan_smooth_stroke(grid: Grid, brush: Brush, state: int, spared: Bool1 | None) -> EditPlan:
    """Air subtracts. Cubes, liquids and the states in `spared` stay."""
    tables = grid.blocks.tables
    adding = state != AIR
    shape = brush.region.shape
    addresses = brush.region.addresses(grid)
    states = grid.states_at(addresses)
    points = grid.cells_at(addresses).astype(np.float64) + SAMPLE
    depths = brush.depths(points)
    soft = is_soft(grid, addresses)
    solid = tables.smooth[states]
    allowed = may_sculpt(grid, addresses, spared)
    flipped = allowed & (depths > 0) & (soft if adding else solid)

    old = densities_of(grid, addresses)
    combined = np.maximum(old, depths) if adding else np.minimum(old, -depths)
    nearness = nearness_of(np.where(allowed, combined, old))
    if adding:
        nearness[(depths > 0) & ~soft & ~solid] = TOUCHING  # it closes in on the cubes inside it
    differs = flipped | (nearness != nearness_of(old))
    old_hermite = hermite_in(grid, grid.columns_at(addresses))
    before = _OldSurface(addresses, points, old.reshape(shape), old_hermite)
    edges = [_new_edges(brush, before, solid ^ flipped, differs, adding, axis) for axis in range(3)]
    change = DensityChange(addresses[differs], nearness[differs], np.concatenate(edges))

    wet = flooded(tables, states.reshape(shape), (flipped & solid).reshape(shape)).ravel()
    new_states = np.where(wet & solid, grid.blocks.defaults["water"], grid.blocks.smoothed[state])
    return EditPlan(addresses[flipped], new_states[flipped].astype(np.uint16), change)


def flooded(tables: BlockTables, states: U16x3, dug: Bool3) -> Bool3:
    """Still water fills a hollow at once. Left to flow, it would stand in a bowl like a wall."""
    wet: Bool3 = (tables.fluid[states] == WATER) & (tables.level[states] == SOURCE)
    while True:
        around = np.pad(wet, 1)
        fed = around[2:, 1:-1, 1:-1] | around[1:-1, 2:, 1:-1] | around[1:-1, :-2, 1:-1]
        fed = dug & ~wet & (fed | around[1:-1, 1:-1, 2:] | around[1:-1, 1:-1, :-2])
        if not fed.any():
            return wet
        wet = wet | fed


def _new_edges(
    brush: Brush, before: _OldSurface, solid: Bool1, differs: Bool1, adding: bool, axis: int
) -> HermiteData:
    """The Hermite data of the edges along an axis that the stroke and the surface both cross."""
    lows = np.delete(np.arange(len(solid)).reshape(before.densities.shape), -1, _AXES[axis]).ravel()
    highs = lows + before.densities.strides[_AXES[axis]] // before.densities.itemsize
    inside = (brush.depths(before.points) > 0) & (solid == adding)
    touched = (solid[lows] != solid[highs]) & (differs | inside)[[lows, highs]].any(axis=0)
    lows = lows[touched]
    highs = highs[touched]
    edges, had_surface = before.edges_between(lows, highs, axis)

    # From the end of each edge that is inside the brush, the further of the two surfaces wins.
    forward = inside[lows]
    ways = np.eye(3)[axis] * np.where(forward, 1, -1)[:, None]
    runs, normals = brush.crossings(before.points[np.where(forward, lows, highs)], ways)
    further = ~had_surface | (runs > np.where(forward, edges["share"], 1 - edges["share"]))
    wins = (forward | inside[highs]) & (runs <= 1) & further
    edges["share"][wins] = np.where(forward, runs, 1 - runs)[wins]
    edges["normal"][wins] = normals[wins] if adding else -normals[wins]
    kept: HermiteData = edges[wins | had_surface]
    return kept
