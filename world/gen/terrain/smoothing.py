"""The extra work of a smooth world: each cell's depth within the ground, kept beside its block."""

import numpy as np

from voxelsea.world.base.arrays import Bool1, F64x2, F64x3, U16x1, U16x3
from voxelsea.world.base.space import HEIGHT, SIDE
from voxelsea.world.content.block_types import AIR
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.gen.noise.gradients import lerp
from voxelsea.world.gen.terrain.proto_column import (
    KEEP_CUBES,
    LATTICE_SIDE,
    LEVELS,
    MARGIN,
    RIM,
    STEP,
    ProtoColumn,
    upsample,
)
from voxelsea.world.grid.density import DEEPEST, GRAINS, SAMPLE, TOUCHING
from voxelsea.world.jit.kernels import kernel, routine

_MIN_SLOPE = 0.25  # of the density; dividing by less would magnify its rounding errors


def add_lattice_depths(proto: ProtoColumn, density: F64x3) -> None:
    """Adds a layer's density to the depths. Does nothing in a blocky world."""
    if len(proto.depths):
        _add_lattice_depths(proto, density)


def add_band_depths(proto: ProtoColumn, low: int, high: int) -> None:
    """Adds a band to the depths, with its surfaces on those of its cubes.

    It has no underside where it rests on other ground, or on the bottom of the world.
    """
    if not len(proto.depths):
        return
    heights = np.arange(HEIGHT)[:, None, None] + SAMPLE[1]
    depths = high + 1 - heights
    if low > 0:
        resting = (proto.depths[low - 1] > 0) & (proto.depths > 0)
        depths = np.minimum(depths, np.where(resting, HEIGHT, heights - low))
    np.maximum(proto.depths, depths, out=proto.depths)


def finish_smooth(proto: ProtoColumn, blocks: BlockRegistry, nearness: U16x3) -> None:
    """Turns a proto-column's rock and soil into smooth ground, and fills in its nearness."""
    snow = blocks.defaults["snow"], int(blocks.smoothed[blocks.defaults["snow_block"]])
    _make_smooth(proto, blocks.smoothed, blocks.tables.opaque, blocks.upright_logs, snow, nearness)


@routine
def _slopes(density: F64x3, j: int) -> F64x2:
    """The length of the density's gradient at one level of the lattice, for every block."""
    slopes = np.ones((LATTICE_SIDE, LATTICE_SIDE))
    low, high = max(j - 1, 0), min(j + 1, LEVELS - 1)
    for k in range(MARGIN, LATTICE_SIDE - MARGIN):
        for i in range(MARGIN, LATTICE_SIDE - MARGIN):
            east = density[j, k, i + 1] - density[j, k, i - 1]
            south = density[j, k + 1, i] - density[j, k - 1, i]
            up = density[high, k, i] - density[low, k, i]
            slopes[k, i] = max(np.sqrt(east**2 + south**2 + up**2) / (2 * STEP), _MIN_SLOPE)
    return upsample(slopes)


@kernel
def _add_lattice_depths(proto: ProtoColumn, density: F64x3) -> None:
    """Divides density by its slope, which makes it about a distance, and keeps the deeper."""
    depths = proto.depths
    above = upsample(density[0])
    slopes_above = _slopes(density, 0)
    for j in range(LEVELS - 1):
        below = above
        slopes_below = slopes_above
        above = upsample(density[j + 1])
        slopes_above = _slopes(density, j + 1)
        for y in range(j * STEP, (j + 1) * STEP):
            t = y % STEP / STEP
            for z in range(RIM, RIM + SIDE):
                for x in range(RIM, RIM + SIDE):
                    slope = lerp(slopes_below[z, x], slopes_above[z, x], t)
                    depth = lerp(below[z, x], above[z, x], t) / slope
                    depths[y, z - RIM, x - RIM] = max(depths[y, z - RIM, x - RIM], depth)


@kernel
def _make_smooth(
    proto: ProtoColumn,
    smoothed: U16x1,
    opaque: Bool1,
    trunks: Bool1,
    snow: tuple[int, int],
    nearness: U16x3,
) -> None:
    """Swaps each block for its smooth twin, and encodes its depth as nearness.

    `snow` is the state of a snow layer, and that of the smooth snow that replaces it.
    """
    snow_layer, smooth_snow = snow
    states = proto.states.reshape(HEIGHT, -1)
    depths = proto.depths.reshape(HEIGHT, -1)
    for y in range(HEIGHT):
        near = nearness[y].ravel()
        for xz in range(SIDE * SIDE):
            state = states[y, xz]
            depth = depths[y, xz]
            above = states[y + 1, xz] if y + 1 < HEIGHT else AIR
            smooth = smoothed[state] != state and depth != KEEP_CUBES
            if smooth and above == snow_layer:  # a flat layer could not follow a slope
                states[y, xz] = smooth_snow
                states[y + 1, xz] = AIR
            elif smooth and trunks[above]:  # extend the trunk down, or it would overhang a slope
                states[y, xz] = above
                smooth = False
            elif smooth:
                states[y, xz] = smoothed[state]
            if smooth == (depth > 0):
                near[xz] = min(round(max(DEEPEST - abs(depth), 0.0) * GRAINS), TOUCHING)
            else:
                near[xz] = TOUCHING if opaque[state] and not smooth else GRAINS
