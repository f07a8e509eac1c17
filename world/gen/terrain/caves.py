"""Cuts caves. A cell is open where there is *room*, and it is no further than that from a ridge.

Caverns have no ridges, so they are wherever their noise makes room. A tunnel runs where the ridge
(the zero) of one noise crosses that of another. The noises are interpolated before they are folded
into ridges, which keeps a tunnel round though it is barely wider than the lattice.
"""

import math
from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import F64x1, F64x3, I64x1, I64x2
from voxelsea.world.base.space import HEIGHT
from voxelsea.world.content.blocks import AIR
from voxelsea.world.gen.noise.fields import tabulate
from voxelsea.world.gen.noise.fractal import SILENCE, Octaves, steepness
from voxelsea.world.gen.noise.gradients import lerp
from voxelsea.world.gen.recipe import Caves
from voxelsea.world.gen.terrain.proto_column import (
    CUBES,
    LEVELS,
    MARGIN,
    OVERHANG,
    PATCH,
    RIM,
    SHEET,
    STEP,
    ProtoColumn,
    block_of,
    extremes,
    inside,
    on_sheet,
)
from voxelsea.world.gen.terrain.shape import lattice_noise
from voxelsea.world.gen.terrain.stage import Kit, Stage
from voxelsea.world.grid.density import DEEPEST
from voxelsea.world.jit.kernels import helper, kernel, routine

_PINCH = 0.02  # the room lost for each block by which a cave would thin its roof
_SHUT = -0.05
_FIRST, _END = OVERHANG, PATCH - OVERHANG  # the lattice points under the column and its rim


class _Plan(NamedTuple):
    size: F64x1  # by level
    noise: Octaves
    swell: float
    ridges: tuple[Octaves, Octaves, Octaves]  # the first crosses each of the others
    roof: int
    sea_level: int
    slope: float  # of its noise, for each block
    margin: float  # smooth ground must know of a cave from this far off, as the noise measures


def caves_stage(layer: Caves, kit: Kit) -> Stage:
    first, second, third, *_ = *map(kit.volume, layer.ridges), SILENCE, SILENCE, SILENCE
    swell = layer.swell if layer.noise else 0.0
    slope = steepness(first) or swell * steepness(kit.volume(layer.noise)) or _PINCH
    plan = _Plan(
        tabulate(layer.size, range(0, HEIGHT + 1, STEP)),
        kit.volume(layer.noise),
        swell,
        (first, second, third),
        kit.fields.index(layer.roof),
        kit.sea_level,
        slope,
        min(DEEPEST * slope, -0.99 * _SHUT) * kit.smooth,
    )
    return lambda draft: _cut_caves(draft, plan)


@routine
def _crust(density: F64x3) -> tuple[I64x2, I64x2]:
    """At each lattice point: the lowest open level, and the highest solid one, within one step.

    It reads one ring beyond the rim. Support is unfinished there, but that never moves the lowest
    open level, and the highest solid one only saves work.
    """
    lowest, highest = np.full((PATCH, PATCH), LEVELS), np.zeros((PATCH, PATCH), np.int64)
    for k in range(_FIRST - 1, _END + 1):
        for i in range(_FIRST - 1, _END + 1):
            first_open, last_solid = 0, LEVELS - 1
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
def _plan_room(draft: ProtoColumn, plan: _Plan) -> tuple[F64x3, I64x1]:
    """Room on the lattice, and the points that have some.

    In the rim only the surface matters, for what is planted on it.
    """
    room, chosen = np.full(LEVELS * SHEET, _SHUT), np.empty(LEVELS * SHEET, np.int64)
    (lowest, highest), count = _crust(draft.density), 0
    for k in range(_FIRST, _END):
        for i in range(_FIRST, _END):
            own = min(i, k) >= MARGIN and max(i, k) < PATCH - MARGIN
            wet = lowest[k, i] * STEP < plan.sea_level + STEP
            for j in range(0 if own else max(lowest[k, i] - 1, 0), min(highest[k, i] + 2, LEVELS)):
                # Any cube that holds sea is shut at all its corners, so no cave touches it.
                if not (wet and j >= lowest[k, i] - 1 and j * STEP < plan.sea_level + STEP):
                    thin = max(0.0, draft.fields[plan.roof, k, i] - draft.density[j, k, i])
                    if plan.size[j] - _PINCH * thin + plan.swell > _SHUT:
                        chosen[count] = j * SHEET + k * PATCH + i
                        room[chosen[count]] = plan.size[j] - _PINCH * thin
                        count += 1
    roomy = 0
    for p, value in enumerate(lattice_noise(draft, plan.noise, chosen[:count])):
        room[chosen[p]] += plan.swell * value
        chosen[roomy] = chosen[p]
        roomy += room[chosen[p]] > -plan.margin
    return room.reshape(draft.density.shape), chosen[:roomy]


@routine
def _widened(points: I64x1, way: int) -> I64x1:
    """Adds the points that are a step along any of the axes, all one way, and within the rim."""
    taken, found, count = np.zeros(LEVELS * SHEET, np.bool_), np.empty(8 * len(points), np.int64), 0
    end = _END - 1 if way < 0 else _END  # a cube's lowest corner is never the last point
    for point in points:
        j, k, i = point // SHEET, point // PATCH % PATCH, point % PATCH
        for corner in range(8):
            y, z, x = j + way * (corner >> 2), k + way * (corner >> 1 & 1), i + way * (corner & 1)
            if 0 <= y < LEVELS - (way < 0) and min(x, z) >= _FIRST and max(x, z) < end:
                found[count] = near = y * SHEET + z * PATCH + x
                count += not taken[near]
                taken[near] = True
    return found[:count]


@routine
def _ridge(draft: ProtoColumn, noise: Octaves, points: I64x1) -> F64x3:
    """It holds rubbish at every other point."""
    lattice = np.empty(LEVELS * SHEET)
    for p, value in enumerate(lattice_noise(draft, noise, points)):
        lattice[points[p]] = value
    return lattice.reshape(draft.density.shape)


@helper
def _nearest(ridge: F64x3, j: int, k: int, i: int) -> float:
    least, greatest = extremes(ridge, j, k, i)
    return max(least, -greatest, 0.0)


@helper
def _stack(lattice: F64x3, j: int, x: int, z: int) -> tuple[float, float]:
    return on_sheet(lattice[j], x, z), on_sheet(lattice[j + 1], x, z)


@helper
def _cut_stack(
    draft: ProtoColumn,
    plan: _Plan,
    room: F64x3,
    ridges: tuple[F64x3, F64x3, F64x3],
    j: int,
    x: int,
    z: int,
) -> None:
    """The cells between two levels of the lattice."""
    wide, a = _stack(room, j, x, z), _stack(ridges[0], j, x, z)
    if max(min(a), -max(a), 0.0) >= max(wide) + plan.margin:
        return
    b, c = _stack(ridges[1], j, x, z), _stack(ridges[2], j, x, z)
    ground = draft.ground[z + RIM, x + RIM]
    for y in range(j * STEP, min((j + 1) * STEP, ground + 1)):
        rise = y % STEP / STEP
        radius, first = lerp(*wide, rise), lerp(*a, rise)
        other = min(abs(lerp(*b, rise)), abs(lerp(*c, rise)))
        if plan.margin and inside(x, z) and draft.depths[y, z, x] != CUBES:
            depth = (math.sqrt(first * first + other * other) - radius) / plan.slope
            draft.depths[y, z, x] = min(draft.depths[y, z, x], depth)
        if radius > 0 and first * first + other * other < radius * radius:
            draft.undermined[z + RIM, x + RIM] |= y == ground
            if inside(x, z):
                draft.states[y, z, x] = AIR


@routine
def _reaching(cubes: I64x1, room: F64x3, ridge: F64x3, other: F64x3, margin: float) -> I64x1:
    """The cubes in which either ridge may come within the room that there is."""
    kept, count = np.empty_like(cubes), 0
    for cube in cubes:
        j, k, i = cube // SHEET, cube // PATCH % PATCH, cube % PATCH
        kept[count] = cube
        nearest = min(_nearest(ridge, j, k, i), _nearest(other, j, k, i))
        count += nearest < extremes(room, j, k, i)[1] + margin
    return kept[:count]


@kernel
def _cut_caves(draft: ProtoColumn, plan: _Plan) -> None:
    room, roomy = _plan_room(draft, plan)
    cubes = _widened(roomy, -1)
    a = _ridge(draft, plan.ridges[0], _widened(cubes, 1))
    cubes = _reaching(cubes, room, a, a, plan.margin)  # most are far, and need no more noise
    corners = _widened(cubes, 1)
    b = _ridge(draft, plan.ridges[1], corners)
    c = _ridge(draft, plan.ridges[2], corners) if len(plan.ridges[2]) else b
    for cube in _reaching(cubes, room, b, c, plan.margin):
        j, k, i = cube // SHEET, cube // PATCH % PATCH, cube % PATCH
        for z in range(block_of(k), block_of(k + 1)):
            for x in range(block_of(i), block_of(i + 1)):
                if inside(x, z) or draft.ground[z + RIM, x + RIM] // STEP == j:
                    _cut_stack(draft, plan, room, (a, b, c), j, x, z)
