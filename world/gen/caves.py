"""Cuts caves. A cell is open where there is *room*, and it is no further than that from a ridge.

Caverns have no ridges, so they are wherever their noise makes room. A tunnel runs where the ridge
(the zero) of one noise crosses that of another. The noises are interpolated before they are folded
into ridges, which keeps a tunnel round though it is barely wider than the lattice.
"""

from typing import NamedTuple

import numpy as np

from world.arrays import F64x1, F64x3, I64x2
from world.blocks import AIR
from world.gen.draft import (
    LEVELS,
    MARGIN,
    OVERHANG,
    PATCH,
    RIM,
    STEP,
    Draft,
    block_of,
    extremes,
    inside,
    on_sheet,
)
from world.gen.fields import tabulate
from world.gen.gradients import lerp
from world.gen.noise import SILENCE, Octaves
from world.gen.recipe import Caves
from world.gen.shape import add_noise
from world.gen.stage import Kit, Stage
from world.jit import helper, kernel, routine
from world.space import HEIGHT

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


def caves_stage(layer: Caves, kit: Kit) -> Stage:
    first, second, third, *_ = *map(kit.volume, layer.ridges), SILENCE, SILENCE, SILENCE
    plan = _Plan(
        tabulate(layer.size, range(0, HEIGHT + 1, STEP)),
        kit.volume(layer.noise),
        layer.swell if layer.noise else 0.0,
        (first, second, third),
        kit.fields.index(layer.roof),
        kit.sea_level,
    )
    return lambda draft: _cut_caves(draft, plan)


@routine
def _crust(density: F64x3) -> tuple[I64x2, I64x2]:
    """At each lattice point: the lowest open level, and the highest solid one, within one step."""
    lowest, highest = np.full((PATCH, PATCH), LEVELS), np.zeros((PATCH, PATCH), np.int64)
    for k in range(_FIRST, _END):
        for i in range(_FIRST, _END):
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
def _plan_room(draft: Draft, plan: _Plan) -> F64x3:
    """Room on the lattice. In the rim only the surface matters, for what is planted on it."""
    room, swell = np.full((LEVELS, PATCH, PATCH), _SHUT), np.zeros((LEVELS, PATCH, PATCH))
    lowest, highest = _crust(draft.density)
    for k in range(_FIRST, _END):
        for i in range(_FIRST, _END):
            own = MARGIN <= min(i, k) and max(i, k) < PATCH - MARGIN
            wet = lowest[k, i] * STEP < plan.sea_level + STEP
            for j in range(0 if own else max(lowest[k, i] - 1, 0), min(highest[k, i] + 2, LEVELS)):
                # Any cube that holds sea is shut at all its corners, so no cave touches it.
                if not (wet and j >= lowest[k, i] - 1 and j * STEP < plan.sea_level + STEP):
                    thin = max(0.0, draft.fields[plan.roof, k, i] - draft.density[j, k, i])
                    if plan.size[j] - _PINCH * thin + plan.swell > _SHUT:
                        room[j, k, i], swell[j, k, i] = plan.size[j] - _PINCH * thin, plan.swell
    add_noise(draft, room, plan.noise, swell)
    return room


@helper
def _nearest(ridge: F64x3, j: int, k: int, i: int) -> float:
    least, greatest = extremes(ridge, j, k, i)
    return max(least, -greatest, 0.0)


@helper
def _stack(lattice: F64x3, j: int, x: int, z: int) -> tuple[float, float]:
    return on_sheet(lattice[j], x, z), on_sheet(lattice[j + 1], x, z)


@helper
def _cut_cube(
    draft: Draft, room: F64x3, ridges: tuple[F64x3, F64x3, F64x3], j: int, k: int, i: int
) -> None:
    for z in range(block_of(k), block_of(k + 1)):
        for x in range(block_of(i), block_of(i + 1)):
            wide, ground = _stack(room, j, x, z), draft.ground[z + RIM, x + RIM]
            a, b = _stack(ridges[0], j, x, z), _stack(ridges[1], j, x, z)
            c = _stack(ridges[2], j, x, z)
            for y in range(j * STEP, min((j + 1) * STEP, ground + 1)):
                rise = y % STEP / STEP
                radius, first = lerp(*wide, rise), lerp(*a, rise)
                other = min(abs(lerp(*b, rise)), abs(lerp(*c, rise)))
                if radius > 0 and first * first + other * other < radius * radius:
                    draft.undermined[z + RIM, x + RIM] |= y == ground
                    if inside(x, z):
                        draft.states[y, z, x] = AIR


@kernel
def _cut_caves(draft: Draft, plan: _Plan) -> None:
    room, needed = _plan_room(draft, plan), np.zeros((LEVELS, PATCH, PATCH))
    cubes, count = np.empty((LEVELS * PATCH * PATCH, 3), np.int64), 0
    for j in range(LEVELS - 1):
        for k in range(_FIRST, _END - 1):
            for i in range(_FIRST, _END - 1):
                if extremes(room, j, k, i)[1] > 0:
                    cubes[count, 0], cubes[count, 1], cubes[count, 2] = j, k, i
                    count += 1
                    for corner in range(8):
                        needed[j + (corner >> 2), k + (corner >> 1 & 1), i + (corner & 1)] = 1
    if not count:
        return
    a, b, c = np.zeros(room.shape), np.zeros(room.shape), np.zeros(room.shape)
    for index, ridge in enumerate((a, b, c)):
        if len(plan.ridges[index]):
            add_noise(draft, ridge, plan.ridges[index], needed)
    c = c if len(plan.ridges[2]) else b
    for cube in range(count):
        j, k, i = cubes[cube, 0], cubes[cube, 1], cubes[cube, 2]
        widest = extremes(room, j, k, i)[1]
        if max(_nearest(a, j, k, i), min(_nearest(b, j, k, i), _nearest(c, j, k, i))) < widest:
            _cut_cube(draft, room, (a, b, c), j, k, i)
