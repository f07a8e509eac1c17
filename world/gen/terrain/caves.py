"""Carves caves. Each place has a cave *radius*, and is open if a ridge is nearer than that.

A *ridge* is the surface on which a 3D noise is zero, and a tunnel runs where the ridges of two
noises cross. Caverns have no ridges, so they open wherever their noise lifts the radius above zero.
Distances are in units of noise. The noises are interpolated before they are folded into ridges,
which keeps a tunnel round though it is barely wider than a lattice step.
"""

import math
from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import F64x1, F64x3, I64x1, I64x2
from voxelsea.world.base.space import HEIGHT
from voxelsea.world.content.block_types import AIR
from voxelsea.world.gen.noise.fields import tabulate
from voxelsea.world.gen.noise.fractal import NO_NOISE, Octaves, steepness
from voxelsea.world.gen.noise.gradients import lerp
from voxelsea.world.gen.recipe import CavesLayer
from voxelsea.world.gen.terrain.proto_column import (
    KEEP_CUBES,
    LATTICE_SIDE,
    LEVEL_POINTS,
    LEVELS,
    MARGIN,
    OVERHANG,
    RIM,
    STEP,
    ProtoColumn,
    bilinear,
    cube_range,
    flat_index,
    in_column,
    lattice_indices,
    lattice_to_block,
)
from voxelsea.world.gen.terrain.shape import lattice_noise
from voxelsea.world.gen.terrain.stage import LayerContext, Stage
from voxelsea.world.grid.density import DEEPEST
from voxelsea.world.jit.kernels import helper, kernel, routine

_PINCH = 0.02  # the radius lost for each block by which a cave would thin its roof
_CLOSED = -0.05  # the radius where no cave may open
_FIRST, _END = OVERHANG, LATTICE_SIDE - OVERHANG  # the lattice points under the column and its rim


class _CaveConfig(NamedTuple):
    """A caves layer, compiled for the kernel."""

    size: F64x1  # [level]: the radius before noise
    noise: Octaves
    swell: float  # how much the noise adds to the radius
    ridges: tuple[Octaves, Octaves, Octaves]  # the first crosses each of the others
    roof: int  # the index of the field of the least thickness of rock over a cave
    sea_level: int
    slope: float  # about how much the noise changes over one block
    margin: float  # how far outside a cave smooth ground needs its depth, in units of noise


def caves_stage(layer: CavesLayer, context: LayerContext) -> Stage:
    ridges = [NO_NOISE, NO_NOISE, NO_NOISE]
    for index, name in enumerate(layer.ridges):
        ridges[index] = context.noise_3d(name)
    noise = context.noise_3d(layer.noise)
    swell = layer.swell if layer.noise else 0.0
    slope = steepness(ridges[0]) or swell * steepness(noise) or _PINCH
    config = _CaveConfig(
        size=tabulate(layer.size, range(0, HEIGHT + 1, STEP)),
        noise=noise,
        swell=swell,
        ridges=(ridges[0], ridges[1], ridges[2]),
        roof=context.fields.index(layer.roof),
        sea_level=context.sea_level,
        slope=slope,
        margin=min(DEEPEST * slope, -0.99 * _CLOSED) if context.smooth else 0.0,
    )
    return lambda proto: _carve_caves(proto, config)


@routine
def _surface_levels(density: F64x3) -> tuple[I64x2, I64x2]:
    """For each k and i: the lowest open level and the highest solid one, within one step.

    It reads one ring beyond the rim. Floating rock is not wholly removed there, but that never
    moves the lowest open level, and the highest solid one only saves work.
    """
    lowest = np.full((LATTICE_SIDE, LATTICE_SIDE), LEVELS)
    highest = np.zeros((LATTICE_SIDE, LATTICE_SIDE), np.int64)
    for k in range(_FIRST - 1, _END + 1):
        for i in range(_FIRST - 1, _END + 1):
            first_open = 0
            last_solid = LEVELS - 1
            while first_open < LEVELS and density[first_open, k, i] > 0:
                first_open += 1
            while last_solid > 0 and density[last_solid, k, i] <= 0:
                last_solid -= 1
            for near in range(9):
                z, x = k + near // 3 - 1, i + near % 3 - 1
                lowest[z, x] = min(lowest[z, x], first_open)
                highest[z, x] = max(highest[z, x], last_solid)
    return lowest, highest


@routine
def _sample_radii(proto: ProtoColumn, config: _CaveConfig) -> tuple[F64x3, I64x1]:
    """Returns the cave radius at each lattice point, and the points at which a cave may open.

    In the rim only the surface is sampled, because only what is planted on it matters.
    """
    radii = np.full(LEVELS * LEVEL_POINTS, _CLOSED)
    points = np.empty(LEVELS * LEVEL_POINTS, np.int64)
    count = 0
    lowest, highest = _surface_levels(proto.density)
    for k in range(_FIRST, _END):
        for i in range(_FIRST, _END):
            in_rim = min(i, k) < MARGIN or max(i, k) >= LATTICE_SIDE - MARGIN
            under_sea = lowest[k, i] * STEP < config.sea_level + STEP
            start = max(lowest[k, i] - 1, 0) if in_rim else 0
            for j in range(start, min(highest[k, i] + 2, LEVELS)):
                # Any cube that holds sea is closed at all its corners, so no cave touches it.
                if under_sea and j >= lowest[k, i] - 1 and j * STEP < config.sea_level + STEP:
                    continue
                missing_roof = max(0.0, proto.fields[config.roof, k, i] - proto.density[j, k, i])
                radius = config.size[j] - _PINCH * missing_roof
                if radius + config.swell > _CLOSED:
                    points[count] = flat_index(j, k, i)
                    radii[points[count]] = radius
                    count += 1
    kept = 0
    for p, value in enumerate(lattice_noise(proto, config.noise, points[:count])):
        radii[points[p]] += config.swell * value
        points[kept] = points[p]
        kept += radii[points[p]] > -config.margin
    return radii.reshape(proto.density.shape), points[:kept]


@routine
def _dilated(points: I64x1, direction: int) -> I64x1:
    """Adds the points one step from these along any of the axes, as far as the rim.

    A cube is named by its lowest corner. So direction -1 turns points into the cubes that they are
    corners of, and direction 1 turns cubes into their corners.
    """
    seen = np.zeros(LEVELS * LEVEL_POINTS, np.bool_)
    found = np.empty(8 * len(points), np.int64)
    count = 0
    # A cube's lowest corner is never the last point along an axis.
    end = _END - 1 if direction < 0 else _END
    top = LEVELS - 1 if direction < 0 else LEVELS
    for point in points:
        j, k, i = lattice_indices(point)
        for corner in range(8):
            y = j + direction * (corner >> 2)
            z = k + direction * (corner >> 1 & 1)
            x = i + direction * (corner & 1)
            if 0 <= y < top and min(x, z) >= _FIRST and max(x, z) < end:
                neighbour = flat_index(y, z, x)
                found[count] = neighbour
                count += not seen[neighbour]
                seen[neighbour] = True
    return found[:count]


@routine
def _sample_ridge(proto: ProtoColumn, noise: Octaves, points: I64x1) -> F64x3:
    """Returns a lattice with a noise sampled at some points. The others are uninitialised."""
    lattice = np.empty(LEVELS * LEVEL_POINTS)
    for p, value in enumerate(lattice_noise(proto, noise, points)):
        lattice[points[p]] = value
    return lattice.reshape(proto.density.shape)


@helper
def _ridge_distance(ridge: F64x3, j: int, k: int, i: int) -> float:
    """The nearest that a noise comes to zero within a lattice cube."""
    least, greatest = cube_range(ridge, j, k, i)
    return max(least, -greatest, 0.0)


@helper
def _below_and_above(lattice: F64x3, j: int, x: int, z: int) -> tuple[float, float]:
    """The values at an x and z on levels `j` and `j + 1` of a lattice."""
    return bilinear(lattice[j], x, z), bilinear(lattice[j + 1], x, z)


@helper
def _carve_stack(
    proto: ProtoColumn,
    config: _CaveConfig,
    radii: F64x3,
    ridges: tuple[F64x3, F64x3, F64x3],
    j: int,
    x: int,
    z: int,
) -> None:
    """Carves the cells at one x and z between levels `j` and `j + 1` of the lattice."""
    end_radii = _below_and_above(radii, j, x, z)
    a = _below_and_above(ridges[0], j, x, z)
    if max(min(a), -max(a), 0.0) >= max(end_radii) + config.margin:
        return
    b = _below_and_above(ridges[1], j, x, z)
    c = _below_and_above(ridges[2], j, x, z)
    ground = proto.ground[z + RIM, x + RIM]
    for y in range(j * STEP, min((j + 1) * STEP, ground + 1)):
        t = y % STEP / STEP
        radius = lerp(*end_radii, t)
        first = lerp(*a, t)
        other = min(abs(lerp(*b, t)), abs(lerp(*c, t)))
        if config.margin and in_column(x, z) and proto.depths[y, z, x] != KEEP_CUBES:
            depth = (math.sqrt(first * first + other * other) - radius) / config.slope
            proto.depths[y, z, x] = min(proto.depths[y, z, x], depth)
        if radius > 0 and first * first + other * other < radius * radius:
            proto.ground_carved[z + RIM, x + RIM] |= y == ground
            if in_column(x, z):
                proto.states[y, z, x] = AIR


@helper
def _holds_ground(proto: ProtoColumn, j: int, k: int, i: int) -> bool:
    """Whether the top of the ground is within a lattice cube."""
    holds = False
    for z in range(lattice_to_block(k), lattice_to_block(k + 1)):
        for x in range(lattice_to_block(i), lattice_to_block(i + 1)):
            holds |= proto.ground[z + RIM, x + RIM] // STEP == j
    return holds


@routine
def _cubes_that_matter(proto: ProtoColumn, cubes: I64x1) -> I64x1:
    """Keeps the cubes of the column, and those of its rim in which a cave could open the ground."""
    kept = np.empty_like(cubes)
    count = 0
    for cube in cubes:
        j, k, i = lattice_indices(cube)
        kept[count] = cube
        is_own = in_column(lattice_to_block(i), lattice_to_block(k))
        count += is_own or _holds_ground(proto, j, k, i)
    return kept[:count]


@routine
def _cubes_near_ridges(
    cubes: I64x1, radii: F64x3, ridge: F64x3, other: F64x3, margin: float
) -> I64x1:
    """Keeps the cubes in which either of two ridges may come within the cave radius."""
    kept = np.empty_like(cubes)
    count = 0
    for cube in cubes:
        j, k, i = lattice_indices(cube)
        kept[count] = cube
        nearest = min(_ridge_distance(ridge, j, k, i), _ridge_distance(other, j, k, i))
        count += nearest < cube_range(radii, j, k, i)[1] + margin
    return kept[:count]


@kernel
def _carve_caves(proto: ProtoColumn, config: _CaveConfig) -> None:
    """Narrows down the cubes that may hold a cave, so that each noise is sampled at few points."""
    radii, points = _sample_radii(proto, config)
    cubes = _cubes_that_matter(proto, _dilated(points, -1))
    a = _sample_ridge(proto, config.ridges[0], _dilated(cubes, 1))
    cubes = _cubes_near_ridges(cubes, radii, a, a, config.margin)
    corners = _dilated(cubes, 1)
    b = _sample_ridge(proto, config.ridges[1], corners)
    c = _sample_ridge(proto, config.ridges[2], corners) if len(config.ridges[2]) else b
    cubes = _cubes_near_ridges(cubes, radii, b, c, config.margin)
    # With no margin, so that the caves of a smooth world are lined like those of a blocky one.
    for cube in _cubes_near_ridges(_cubes_near_ridges(cubes, radii, a, a, 0.0), radii, b, c, 0.0):
        proto.near_caves[lattice_indices(cube)] = True
    for cube in cubes:
        j, k, i = lattice_indices(cube)
        for z in range(lattice_to_block(k), lattice_to_block(k + 1)):
            for x in range(lattice_to_block(i), lattice_to_block(i + 1)):
                if in_column(x, z) or proto.ground[z + RIM, x + RIM] // STEP == j:
                    _carve_stack(proto, config, radii, (a, b, c), j, x, z)
