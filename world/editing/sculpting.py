"""Adds and removes matter with a brush. In a world of blocks it sets whole cells."""

from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import Bool1, Bool3, F64x2, F64x3, I64x1, U16x1
from voxelsea.world.base.space import NO_SIDE
from voxelsea.world.content.blocks import AIR, SOURCE, WATER
from voxelsea.world.editing.edit import Edit, replace_blocks
from voxelsea.world.grid.brush import Brush
from voxelsea.world.grid.density import SAMPLE, TOUCHING, nearness_of
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.hermite import HERMITE_EDGE, HermiteData
from voxelsea.world.smooth.shaping import DensityChange, densities_of, hermite_in

_AXES = (2, 0, 1)  # of x, y and z, in an array of cells


class _Before(NamedTuple):
    """The ground around a brush, as the stroke found it."""

    addresses: I64x1
    points: F64x2
    densities: F64x3
    hermite: HermiteData

    def cuts_between(self, lows: I64x1, highs: I64x1, axis: int) -> tuple[HermiteData, Bool1]:
        """The old surface's, and whether it had one. Kept, they hold it still beside the stroke."""
        low, high = self.densities.ravel()[[lows, highs]]
        crossed, hermite = (low > 0) != (high > 0), np.empty(len(lows), HERMITE_EDGE)
        hermite["edge"], hermite["share"] = (
            self.addresses[lows] << 2 | axis,
            low / np.where(crossed, low - high, 1),
        )
        slopes = np.reshape(np.gradient(self.densities, axis=_AXES), (3, -1)).T
        slopes = slopes[lows] + (slopes[highs] - slopes[lows]) * hermite["share"][:, None]
        hermite["normal"] = -slopes / (np.sqrt((slopes * slopes).sum(axis=1, keepdims=True)) + 1e-9)
        _, here, there = np.intersect1d(hermite["edge"], self.hermite["edge"], return_indices=True)
        hermite[here] = self.hermite[there]
        return hermite, crossed


def sculpt(grid: Grid, brush: Brush, state: int, cause: int, spared: Bool1 | None = None) -> Edit:
    """Air removes. It spares liquids, the bottom of the world, and a smooth world's cubes."""
    addresses, states, shaping = plan_stroke(grid, brush, state, spared)
    return replace_blocks(grid, addresses, states, cause, shaping)


def plan_stroke(
    grid: Grid, brush: Brush, state: int, spared: Bool1 | None = None
) -> tuple[I64x1, U16x1, DensityChange | None]:
    """The cells that would change, their new states, and the rest. `spared` is by state."""
    tables, adding = grid.blocks.tables, state != AIR
    addresses = brush.region.addresses(grid)
    cells = grid.cells_at(addresses)
    states, points = (
        grid.states_at(addresses),
        cells.astype(np.float64) + (SAMPLE if grid.smooth else 0.5),
    )
    depths = brush.depths(points)
    soft = grid.physics.floods[states] | (
        (grid.physics.attached_side[states] != NO_SIDE) & ~tables.collides[states]
    )
    solid = tables.smooth[states] if grid.smooth else ~soft
    free = cells[:, 1] > 0 if spared is None else (cells[:, 1] > 0) & ~spared[states]
    turned = free & (depths > 0) & (soft if adding else solid)
    if not grid.smooth:
        return addresses[turned], np.full(turned.sum(), state, np.uint16), None

    old, shape = densities_of(grid, addresses), brush.region.shape
    new = np.where(free, np.maximum(old, depths) if adding else np.minimum(old, -depths), old)
    nearness = np.where((depths > 0) & ~soft & ~solid & adding, TOUCHING, nearness_of(new))
    differs = turned | (nearness != nearness_of(old))
    before = _Before(
        addresses, points, old.reshape(shape), hermite_in(grid, grid.columns_at(addresses))
    )
    hermite = [_cuts(brush, before, solid ^ turned, differs, adding, axis) for axis in range(3)]
    shaping = DensityChange(
        addresses[differs], nearness[differs].astype(np.uint16), np.concatenate(hermite)
    )
    still = (tables.fluid[states] == WATER) & (tables.level[states] == SOURCE)
    wet = _flooded(still.reshape(shape), (turned & ~np.bool_(adding)).reshape(shape)).ravel()
    new_states = np.where(wet, grid.blocks.defaults["water"], grid.blocks.smoothed[state])
    return addresses[turned], new_states[turned].astype(np.uint16), shaping


def _flooded(wet: Bool3, dug: Bool3) -> Bool3:
    """Still water fills a hollow at once. Left to flow, it would stand in a bowl like a wall."""
    while True:
        around = np.pad(wet, 1)
        fed = around[2:, 1:-1, 1:-1] | around[1:-1, 2:, 1:-1] | around[1:-1, :-2, 1:-1]
        fed = dug & ~wet & (fed | around[1:-1, 1:-1, 2:] | around[1:-1, 1:-1, :-2])
        if not fed.any():
            return wet
        wet = wet | fed


def _cuts(
    brush: Brush, before: _Before, solid: Bool1, differs: Bool1, adding: bool, axis: int
) -> HermiteData:
    """Of each edge along an axis that the new surface crosses, if the stroke has touched it."""
    lows = np.delete(np.arange(len(solid)).reshape(before.densities.shape), -1, _AXES[axis]).ravel()
    highs = lows + before.densities.strides[_AXES[axis]] // before.densities.itemsize
    inside = (brush.depths(before.points) > 0) & (solid == adding)
    touched = (solid[lows] != solid[highs]) & (differs | inside)[[lows, highs]].any(axis=0)
    lows, highs = lows[touched], highs[touched]
    hermite, had_surface = before.cuts_between(lows, highs, axis)

    forward = inside[lows]
    ways = np.eye(3)[axis] * np.where(forward, 1, -1)[:, None]
    runs, normals = brush.crossings(before.points[np.where(forward, lows, highs)], ways)
    further = ~had_surface | (runs > np.where(forward, hermite["share"], 1 - hermite["share"]))
    wins = (forward | inside[highs]) & (runs <= 1) & further
    hermite["share"][wins] = np.where(forward, runs, 1 - runs)[wins]
    hermite["normal"][wins] = normals[wins] if adding else -normals[wins]
    kept: HermiteData = hermite[wins | had_surface]
    return kept
