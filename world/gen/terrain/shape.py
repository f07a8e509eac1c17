"""The shape of the land: density on a coarse lattice, and blocks wherever it is above zero."""

import math

import numpy as np

from voxelsea.world.base.arrays import F64x1, F64x2, F64x3, I64x1
from voxelsea.world.base.space import HEIGHT, SIDE
from voxelsea.world.gen.noise.fields import tabulate
from voxelsea.world.gen.noise.fractal import Octaves, sample_noise
from voxelsea.world.gen.noise.gradients import lerp
from voxelsea.world.gen.recipe import TerrainLayer, VolumeLayer
from voxelsea.world.gen.terrain.proto_column import (
    LEVEL_POINTS,
    LEVELS,
    NO_DENSITY,
    OVERHANG,
    PADDED_SIDE,
    RIM,
    STEP,
    ProtoColumn,
    lattice_indices,
    lattice_to_block,
    upsample,
)
from voxelsea.world.gen.terrain.smoothing import add_lattice_depths
from voxelsea.world.gen.terrain.stage import LayerContext, Stage
from voxelsea.world.jit.kernels import helper, kernel, routine

_VOLUME_DEPTH = 32  # turns a volume's noise into something like blocks below its surface


def terrain_stage(layer: TerrainLayer, context: LayerContext) -> Stage:
    height = context.fields.index(layer.height)
    roughness = context.fields.index(layer.roughness)
    squash = tabulate(layer.squash, range(-HEIGHT, HEIGHT + 2))
    noise = context.noise_3d(layer.noise)
    state = context.state(layer.block, "block")
    number = len(context.shapes)

    def shape(fields: F64x3, west: int, north: int) -> F64x3:
        return _terrain_density(fields[height], fields[roughness], noise, squash, west, north)

    def stage(proto: ProtoColumn) -> None:
        _fill_solid(proto, proto.shapes[number], state)
        add_lattice_depths(proto, proto.shapes[number])

    context.shapes.append(shape)
    return stage


def volume_stage(layer: VolumeLayer, context: LayerContext) -> Stage:
    noise = context.noise_3d(layer.noise)
    state = context.state(layer.block, "block")

    def stage(proto: ProtoColumn) -> None:
        density = _volume_density(proto, noise)
        _fill_solid(proto, density, state)
        add_lattice_depths(proto, density)

    return stage


@routine
def lattice_noise(proto: ProtoColumn, noise: Octaves, indices: I64x1) -> F64x1:
    """Samples a 3D noise at some points of the flattened lattice."""
    points = np.empty((3, len(indices)))
    for p in range(len(indices)):
        j, k, i = lattice_indices(indices[p])
        points[0, p] = proto.west + lattice_to_block(i)
        points[1, p] = j * STEP
        points[2, p] = proto.north + lattice_to_block(k)
    return sample_noise(noise, points)


@helper
def squash_at(squash: F64x1, above: float) -> float:
    """The strength of the 3D noise at a height `above` the surface, from the tabulated curve."""
    position = max(0.0, min(above + HEIGHT, 2.0 * HEIGHT))
    below = math.floor(position)
    return lerp(squash[below], squash[below + 1], position - below)


@helper
def _spread_support(raw: F64x1, supported: F64x1, supports: F64x1) -> None:
    """Raises each point's supported density toward its raw one, as far as its support allows."""
    for point in range(len(supported)):
        supported[point] = max(supported[point], min(raw[point], supports[point]))


@routine
def _remove_floating(raw: F64x2, row: int) -> F64x2:
    """Returns density, by [level, point], without the rock that would float or reach too far.

    Support spreads up from the bottom, and then sideways for OVERHANG steps, up and down again
    after each. A point takes the least density on its best path. The outermost points lack
    neighbours and come out wrong, which is why the lattice has a margin. A level has `row` points
    along x.
    """
    points = raw.shape[1]
    supported = np.full(raw.shape, NO_DENSITY)
    _spread_support(raw[0], supported[0], raw[0])
    for j in range(1, LEVELS):
        _spread_support(raw[j], supported[j], supported[j - 1])
    any_unsupported = False
    for j in range(LEVELS):
        for xz in range(points):
            any_unsupported |= supported[j, xz] != raw[j, xz]
    if not any_unsupported:
        return supported
    for _ in range(OVERHANG):
        for j in range(LEVELS):
            before = supported[j].copy()
            start, end = row, points - row  # all but the outer rows
            for step in (-row, -1, 1, row):
                beside = before[start + step : end + step]
                _spread_support(raw[j, start:end], supported[j, start:end], beside)
        for j in range(1, LEVELS):
            _spread_support(raw[j], supported[j], supported[j - 1])
        for j in range(LEVELS - 2, -1, -1):
            _spread_support(raw[j], supported[j], supported[j + 1])
    return supported


@helper
def _fill_level(proto: ProtoColumn, below: F64x2, above: F64x2, j: int, state: int) -> None:
    """Fills the solid cells between levels `j` and `j + 1` of the lattice."""
    ground = proto.ground
    states = proto.states
    for y in range(j * STEP, (j + 1) * STEP):
        t = y % STEP / STEP
        for z in range(PADDED_SIDE):
            for x in range(PADDED_SIDE):
                solid = lerp(below[z, x], above[z, x], t) > 0
                ground[z, x] = max(ground[z, x], y if solid else -1)
        for z in range(SIDE):
            for x in range(SIDE):
                solid = lerp(below[z + RIM, x + RIM], above[z + RIM, x + RIM], t) > 0
                states[y, z, x] = state if solid else states[y, z, x]


@kernel
def _fill_solid(proto: ProtoColumn, density: F64x3, state: int) -> None:
    """Fills the cells where the interpolated density is above zero, and updates the ground."""
    new = density.ravel()
    old = proto.density.ravel()
    for point in range(len(new)):
        old[point] = max(old[point], new[point])
    solid_points = np.zeros(LEVELS + 1, np.int64)
    for j in range(LEVELS):
        for point in range(LEVEL_POINTS):
            solid_points[j] += new[j * LEVEL_POINTS + point] > 0
    for j in range(LEVELS - 1):
        if solid_points[j] == solid_points[j + 1] == solid_points[j + 2] == LEVEL_POINTS:
            proto.states[j * STEP : (j + 1) * STEP].ravel()[:] = state
        elif solid_points[j] or solid_points[j + 1]:
            _fill_level(proto, upsample(density[j]), upsample(density[j + 1]), j, state)


@routine
def _points_between(lows: I64x1, ends: I64x1, count: int, row: int, west: int, north: int) -> F64x2:
    """The x, y and z of the lattice points from a low level to an end, in each stack."""
    points = np.empty((3, count))
    p = 0
    for xz in range(len(lows)):
        x = west + xz % row * STEP
        z = north + xz // row * STEP
        for j in range(lows[xz], ends[xz]):
            points[0, p] = x
            points[1, p] = j * STEP
            points[2, p] = z
            p += 1
    return points


@kernel
def _terrain_density(
    heights: F64x2, roughnesses: F64x2, noise: Octaves, squash: F64x1, west: int, north: int
) -> F64x3:
    """The density of a terrain layer, on a lattice whose first point is at `west` and `north`."""
    rows, row = heights.shape
    height = heights.ravel()
    roughness = roughnesses.ravel()
    density = np.empty((LEVELS, len(height)))
    for j in range(LEVELS):
        for xz in range(len(height)):
            density[j, xz] = height[xz] - j * STEP
    # Far from the surface the noise cannot change the sign, so it is not sampled.
    lows = np.empty(len(height), np.int64)
    ends = np.empty(len(height), np.int64)
    count = 0
    for xz in range(len(height)):
        reach = abs(roughness[xz]) + 2 * STEP
        lows[xz] = max(0, math.ceil((height[xz] - reach) / STEP))
        ends[xz] = min(math.ceil((height[xz] + reach) / STEP), LEVELS)
        count += max(ends[xz] - lows[xz], 0)
    values = sample_noise(noise, _points_between(lows, ends, count, row, west, north))
    p = 0
    for xz in range(len(height)):
        for j in range(lows[xz], ends[xz]):
            density[j, xz] += roughness[xz] * squash_at(squash, -density[j, xz]) * values[p]
            p += 1
    return _remove_floating(density, row).reshape(LEVELS, rows, row)


@kernel
def _volume_density(proto: ProtoColumn, noise: Octaves) -> F64x3:
    """The density of a volume layer, which is above zero wherever its 3D noise is."""
    density = _VOLUME_DEPTH * lattice_noise(proto, noise, np.arange(LEVELS * LEVEL_POINTS))
    return density.reshape(proto.density.shape)
