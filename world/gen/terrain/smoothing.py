"""Carries a smooth world's density through generation, beside the blocks that it explains."""

import functools

import numpy as np

from voxelsea.world.base.arrays import Bool1, F64x2, F64x3, U16x1, U16x3
from voxelsea.world.base.space import HEIGHT, SIDE
from voxelsea.world.content.blocks import AIR, BlockRegistry
from voxelsea.world.gen.noise.gradients import lerp
from voxelsea.world.gen.terrain.proto_column import (
    CUBES,
    LEVELS,
    MARGIN,
    PATCH,
    RIM,
    STEP,
    ProtoColumn,
    by_block,
)
from voxelsea.world.grid.density import DEEPEST, GRAINS, SAMPLE, TOUCHING
from voxelsea.world.jit.kernels import kernel, routine

_GENTLEST = 0.25  # a slope of density; any less would blow up its rounding


def add_lattice(draft: ProtoColumn, density: F64x3) -> None:
    if len(draft.depths):
        _add_lattice(draft, density)


def add_band(draft: ProtoColumn, low: int, high: int) -> None:
    """Its top and bottom are those of its cubes. Ground that it rests on is deep beneath it."""
    if len(draft.depths):
        heights = np.arange(HEIGHT)[:, None, None] + SAMPLE[1]
        resting = draft.depths[low - 1] > 0 if low else True
        underside = np.where(resting & (draft.depths > 0), HEIGHT, heights - low if low else HEIGHT)
        np.maximum(draft.depths, np.minimum(high + 1 - heights, underside), out=draft.depths)


def finish_smooth(draft: ProtoColumn, blocks: BlockRegistry, nearness: U16x3) -> None:
    """Turns the draft's rock and soil into smooth ground, and fills in its nearness."""
    snow = blocks.defaults["snow"], int(blocks.smoothed[blocks.defaults["snow_block"]])
    _finish(draft, blocks.smoothed, blocks.tables.opaque, _trunks(blocks), snow, nearness)


@functools.cache
def _trunks(blocks: BlockRegistry) -> Bool1:
    return np.array([state.properties.get("axis") == "y" for state in blocks.states])


@routine
def _slopes(density: F64x3, j: int) -> F64x2:
    """How steeply the density changes, at one level of the lattice."""
    slopes, low, high = np.ones((PATCH, PATCH)), max(j - 1, 0), min(j + 1, LEVELS - 1)
    for k in range(MARGIN, PATCH - MARGIN):
        for i in range(MARGIN, PATCH - MARGIN):
            east = density[j, k, i + 1] - density[j, k, i - 1]
            south = density[j, k + 1, i] - density[j, k - 1, i]
            up = density[high, k, i] - density[low, k, i]
            slopes[k, i] = max(np.sqrt(east**2 + south**2 + up**2) / (2 * STEP), _GENTLEST)
    return by_block(slopes)


@kernel
def _add_lattice(draft: ProtoColumn, density: F64x3) -> None:
    """Dividing by its slope turns density into something like distance."""
    above, steep_above = by_block(density[0]), _slopes(density, 0)
    for j in range(LEVELS - 1):
        below, steep_below = above, steep_above
        above, steep_above = by_block(density[j + 1]), _slopes(density, j + 1)
        for y in range(j * STEP, (j + 1) * STEP):
            rise = y % STEP / STEP
            for z in range(RIM, RIM + SIDE):
                for x in range(RIM, RIM + SIDE):
                    slope = lerp(steep_below[z, x], steep_above[z, x], rise)
                    depth = lerp(below[z, x], above[z, x], rise) / slope
                    draft.depths[y, z - RIM, x - RIM] = max(
                        draft.depths[y, z - RIM, x - RIM], depth
                    )


@kernel
def _finish(
    draft: ProtoColumn,
    smoothed: U16x1,
    opaque: Bool1,
    trunks: Bool1,
    snow: tuple[int, int],
    nearness: U16x3,
) -> None:
    states, depths = draft.states.reshape(HEIGHT, -1), draft.depths.reshape(HEIGHT, -1)
    for y in range(HEIGHT):
        near = nearness[y].ravel()
        for spot in range(SIDE * SIDE):
            state, depth = states[y, spot], depths[y, spot]
            above = states[y + 1, spot] if y + 1 < HEIGHT else AIR
            smooth = smoothed[state] != state and depth != CUBES
            if smooth and above == snow[0]:  # a sheet of it could not follow a slope
                states[y, spot], states[y + 1, spot] = snow[1], AIR
            elif smooth and trunks[above]:
                states[y, spot], smooth = above, False  # a root, or a trunk would overhang a slope
            elif smooth:
                states[y, spot] = smoothed[state]
            if smooth == (depth > 0):
                near[spot] = min(round(max(DEEPEST - abs(depth), 0.0) * GRAINS), TOUCHING)
            else:
                near[spot] = TOUCHING if opaque[state] and not smooth else GRAINS
