"""Adds and removes matter with a brush. In a world of blocks it sets whole cells."""

import numpy as np

from world.arrays import Bool1, F64x1, I64x1, I64x2, U16x1
from world.blocks import AIR
from world.edit import Edit, replace_blocks
from world.grid import Grid
from world.smooth.brush import Brush
from world.smooth.cuts import CUT, Cuts
from world.smooth.density import SAMPLE, TOUCHING, nearness_of
from world.smooth.shaping import Shaping, cuts_in, densities_of
from world.space import NO_SIDE


def sculpt(grid: Grid, brush: Brush, state: int, cause: str) -> Edit:
    """Air removes. It spares liquids, the bottom of the world, and a smooth world's cubes."""
    addresses, states, shaping = plan_stroke(grid, brush, state)
    return replace_blocks(grid, addresses, states, cause, shaping)


def plan_stroke(
    grid: Grid, brush: Brush, state: int, spared: Bool1 | None = None
) -> tuple[I64x1, U16x1, Shaping | None]:
    """The cells that would change, their new states, and the rest. `spared` is by state."""
    tables, adding = grid.blocks.tables, state != AIR
    addresses = brush.region.addresses(grid)
    cells = grid.cells_at(addresses)
    order = np.lexsort(cells.T[[0, 2, 1]])  # so that they make an array of [y, z, x]
    addresses, cells = addresses[order], cells[order]
    states, points = (
        grid.states_at(addresses),
        cells.astype(np.float64) + (SAMPLE if grid.smooth else 0.5),
    )
    depths = brush.depths(points)
    soft = grid.matter.floods[states] | (grid.matter.leans[states] != NO_SIDE)
    solid = tables.smooth[states] if grid.smooth else ~soft
    free = cells[:, 1] > 0 if spared is None else (cells[:, 1] > 0) & ~spared[states]
    turned = free & (depths > 0) & (soft if adding else solid)
    new_states = np.full(turned.sum(), grid.blocks.smoothed[state] if grid.smooth else state)
    if not grid.smooth:
        return addresses[turned], new_states.astype(np.uint16), None

    old = densities_of(grid, addresses)
    new = np.where(free, np.maximum(old, depths) if adding else np.minimum(old, -depths), old)
    nearness = np.where((depths > 0) & ~soft & ~solid & adding, TOUCHING, nearness_of(new))
    differs = turned | (nearness != nearness_of(old))
    cuts = _cuts(grid, brush, addresses, cells, old, solid ^ turned, adding)
    shaping = Shaping(addresses[differs], nearness[differs].astype(np.uint16), cuts)
    return addresses[turned], new_states.astype(np.uint16), shaping


def _cuts(
    grid: Grid, brush: Brush, addresses: I64x1, cells: I64x2, old: F64x1, solid: Bool1, adding: bool
) -> Cuts:
    """Of each edge that leads out of the brush, unless the old surface lies further along it."""
    points = cells.astype(np.float64) + SAMPLE
    inside = (brush.depths(points) > 0) & (solid == adding)
    width, _, length = np.ptp(cells, axis=0) + 1
    known, parts = cuts_in(grid, grid.columns_at(addresses)), []
    for axis, stride in enumerate((1, width * length, width)):
        lows = np.flatnonzero(cells[:, axis] < cells[-1, axis])
        highs = lows + stride
        crossed = (solid[lows] != solid[highs]) & (inside[lows] | inside[highs])
        lows, highs = lows[crossed], highs[crossed]
        forward, edges = inside[lows], addresses[lows] << 2 | axis
        ways = np.eye(3)[axis] * np.where(forward, 1, -1)[:, None]
        runs, normals = brush.crossings(points[np.where(forward, lows, highs)], ways)

        had_surface = (old[lows] > 0) != (old[highs] > 0)
        old_shares = old[lows] / np.where(had_surface, old[lows] - old[highs], 1)
        _, here, there = np.intersect1d(edges, known["edge"], return_indices=True)
        old_shares[here] = known["share"][there]
        old_runs = np.where(forward, old_shares, 1 - old_shares)
        cuts = np.empty(len(edges), CUT)
        cuts["edge"], cuts["share"] = edges, np.where(forward, runs, 1 - runs)
        cuts["normal"] = normals if adding else -normals
        parts.append(cuts[(runs <= 1) & ~(had_surface & (old_runs >= runs))])
    return np.concatenate(parts)
