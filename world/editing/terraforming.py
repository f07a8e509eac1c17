"""The brushes that work on the ground that is there: they smooth it, flatten it or paint it."""

import numpy as np

from voxelsea.world.base.arrays import Bool3, F64x1, F64x2, F64x3, I64x1, U16x3
from voxelsea.world.base.space import HEIGHT
from voxelsea.world.content.block_types import AIR
from voxelsea.world.editing.solids import depths_in
from voxelsea.world.grid.brush import Brush
from voxelsea.world.grid.density import DEEPEST
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.ground import EditPlan
from voxelsea.world.grid.region import Region
from voxelsea.world.physics.blocky_ground import is_soft, may_sculpt
from voxelsea.world.smooth.csg import flooded

_RADIUS_PER_BLUR = 3  # a wider brush evens out wider bumps
_TURF_DEPTH = 2  # smoothing takes no soil from further away, such as into a cave
_MOST_BLURS = 3  # its region has no wider margin
_LEAST_RISE = 0.01


def plan_smoothing(grid: Grid, brush: Brush) -> EditPlan:
    """Rounds off bumps, hollows and edges."""
    addresses = brush.region.addresses(grid)
    densities = grid.ground.densities(addresses).reshape(brush.region.shape)
    for _ in range(min(1 + int(brush.radius / _RADIUS_PER_BLUR), _MOST_BLURS)):
        densities = _blurred(densities)
    return _plan_stroke(grid, brush, addresses, densities.ravel(), _TURF_DEPTH)


def plan_flattening(grid: Grid, brush: Brush, height: int) -> EditPlan:
    """Cuts the ground down to a height, and fills up to that over the ground below it."""
    addresses = brush.region.addresses(grid)
    samples = _samples(grid, addresses)
    old = grid.ground.densities(addresses)
    depths = (height - samples[:, 1]).clip(-DEEPEST, DEEPEST)
    is_below = (old > 0) & (depths > 0) & (brush.depths(samples) > -1)
    shape = brush.region.shape
    is_supported = np.broadcast_to(is_below.reshape(shape).any(axis=0), shape).ravel()
    wanted = np.where(is_supported, depths, np.minimum(depths, old))
    return _plan_stroke(grid, brush, addresses, wanted, HEIGHT)


def plan_evening_out(grid: Grid, region: Region, passes: int) -> EditPlan:
    """Blurs the heights of the ground's top within a box. Caves stay as they are."""
    addresses = region.addresses(grid)
    old = grid.ground.densities(addresses).reshape(region.shape)
    is_top = (depths_in(old > 0) == 0)[:-1]
    has_top = is_top.any(axis=0, keepdims=True)  # which it lacks where the ground goes on above
    levels = np.arange(len(old))[:, None, None]
    crossings = levels[:-1] + old[:-1] / np.where(is_top, old[:-1] - old[1:], 1)
    heights = before = (crossings * is_top).sum(axis=0, keepdims=True)
    weights = np.maximum(_blurred(has_top.astype(np.float64)), 1e-9)
    for _ in range(passes):
        heights = _blurred(heights * has_top) / weights
    lowest, highest = np.minimum(before, heights), np.maximum(before, heights)
    is_near = (levels > lowest - DEEPEST) & (levels < highest + DEEPEST)
    is_cave = (old <= 0) & (levels < before)
    moves = has_top & (highest - lowest > _LEAST_RISE) & is_near & ~is_cave
    wanted = (heights - levels).clip(-DEEPEST, DEEPEST)
    return _plan_blend(grid, region, addresses, wanted.ravel(), moves.ravel() * 1.0, HEIGHT)


def plan_painting(grid: Grid, brush: Brush, state: int) -> EditPlan:
    """Changes what the ground is made of, and leaves its shape."""
    addresses = brush.region.addresses(grid)
    is_inside = brush.depths(_samples(grid, addresses)) > 0
    is_ground = grid.ground.densities(addresses) > 0
    painted = addresses[is_inside & is_ground & may_sculpt(grid, addresses, None)]
    return EditPlan(painted, np.full(len(painted), grid.ground.soil_of(state), np.uint16))


def _samples(grid: Grid, addresses: I64x1) -> F64x2:
    return grid.cells_at(addresses).astype(np.float64) + grid.ground.sample


def _blurred(densities: F64x3) -> F64x3:
    """The mean of the 27 samples around each."""
    for axis in range(3):
        padded = np.pad(np.moveaxis(densities, axis, 0), ((1, 1), (0, 0), (0, 0)), "edge")
        densities = np.moveaxis(padded[:-2] + padded[1:-1] + padded[2:], 0, axis) / 3
    return densities


def _plan_stroke(
    grid: Grid, brush: Brush, addresses: I64x1, wanted: F64x1, soil_reach: int
) -> EditPlan:
    """Moves the densities in a brush to some others, and less far toward its rim."""
    fade = grid.ground.brush_fade * brush.radius
    strength = (brush.depths(_samples(grid, addresses)) / fade).clip(0, 1)
    return _plan_blend(grid, brush.region, addresses, wanted, strength, soil_reach)


def _plan_blend(
    grid: Grid, region: Region, addresses: I64x1, wanted: F64x1, strength: F64x1, soil_reach: int
) -> EditPlan:
    """Moves each density in a region a share of the way to another. Cubes stay."""
    shape = region.shape
    old = grid.ground.densities(addresses)
    strength *= may_sculpt(grid, addresses, None) & ((old > 0) | is_soft(grid, addresses))
    new = old + (wanted - old) * strength

    old_states = grid.states_at(addresses)
    was_ground, is_ground = old.reshape(shape) > 0, new.reshape(shape) > 0
    states = _new_states(grid, old_states.reshape(shape), was_ground, is_ground, soil_reach).ravel()
    changed = (states != old_states) & (strength > 0)
    change = grid.ground.density_change(addresses[strength > 0], new[strength > 0])
    return EditPlan(addresses[changed], states[changed], change)


def _new_states(
    grid: Grid, states: U16x3, was_ground: Bool3, is_ground: Bool3, soil_reach: int
) -> U16x3:
    """New ground, and ground that is laid bare, take the soil that was on top: turf stays turf."""
    dug = was_ground & ~is_ground
    emptied = np.where(flooded(grid.blocks.tables, states, dug), grid.blocks.defaults["water"], AIR)
    added = is_ground & ~was_ground
    laid_bare = is_ground & _shifted_down(dug)
    topsoil = _topsoil(states, was_ground, soil_reach)
    new_states = np.where((added | laid_bare) & (topsoil != AIR), topsoil, states)
    if was_ground.any():
        new_states[added & (topsoil == AIR)] = np.bincount(states[was_ground]).argmax()
    return np.where(dug, emptied, new_states).astype(np.uint16)


def _shifted_down(cells: Bool3) -> Bool3:
    """For each cell of a box, the value of the one above it. The highest keep their own."""
    return np.concatenate((cells[1:], cells[-1:]))


def _topsoil(states: U16x3, is_ground: Bool3, reach: int) -> U16x3:
    """For each cell of a box, the nearest top of the ground within reach above or below, or air."""
    is_top = is_ground & ~_shifted_down(is_ground)
    levels = np.arange(len(states))[:, None, None]
    below = np.maximum.accumulate(np.where(is_top, levels, -2 * HEIGHT))
    above = np.minimum.accumulate(np.where(is_top, levels, 3 * HEIGHT)[::-1])[::-1]
    nearest = np.where(levels - below <= above - levels, below, above)
    soils = np.take_along_axis(states, nearest.clip(0, len(states) - 1), 0)
    return np.where(np.abs(nearest - levels) <= reach, soils, AIR)
