"""The shape of the land: density on a coarse lattice, and blocks wherever it is above zero."""

import math

import numpy as np

from voxelsea.world.base.arrays import F64x1, F64x2, F64x3, I64x1
from voxelsea.world.base.space import HEIGHT, SIDE
from voxelsea.world.gen.noise.fields import tabulate
from voxelsea.world.gen.noise.fractal import Octaves, sample_noise
from voxelsea.world.gen.noise.gradients import lerp
from voxelsea.world.gen.recipe import Terrain, Volume
from voxelsea.world.gen.terrain.proto_column import (
    AREA,
    LEVELS,
    OVERHANG,
    PATCH,
    RIM,
    SHEET,
    STEP,
    VOID,
    ProtoColumn,
    block_of,
    by_block,
)
from voxelsea.world.gen.terrain.smoothing import add_lattice
from voxelsea.world.gen.terrain.stage import Kit, Stage
from voxelsea.world.jit.kernels import helper, kernel, routine

_VOLUME_DEPTH = 32  # turns a volume's noise into something like blocks below its surface


def terrain_stage(layer: Terrain, kit: Kit) -> Stage:
    height, roughness = kit.fields.index(layer.height), kit.fields.index(layer.roughness)
    squash = tabulate(layer.squash, range(-HEIGHT, HEIGHT + 2))
    noise, state = kit.volume(layer.noise), kit.state(layer.block, "block")
    return lambda draft: add_lattice(
        draft, _raise_terrain(draft, height, roughness, noise, squash, state)
    )


def volume_stage(layer: Volume, kit: Kit) -> Stage:
    noise, state = kit.volume(layer.noise), kit.state(layer.block, "block")
    return lambda draft: add_lattice(draft, _fill_volume(draft, noise, state))


@routine
def lattice_noise(draft: ProtoColumn, noise: Octaves, chosen: I64x1) -> F64x1:
    """At some points of the lattice, given by their places in it when flattened."""
    points = np.empty((3, len(chosen)))
    for p in range(len(chosen)):
        points[0, p] = draft.west + block_of(chosen[p] % PATCH)
        points[1, p] = chosen[p] // SHEET * STEP
        points[2, p] = draft.north + block_of(chosen[p] // PATCH % PATCH)
    return sample_noise(noise, points)


@helper
def squashing(squash: F64x1, above: float) -> float:
    place = max(0.0, min(above + HEIGHT, 2.0 * HEIGHT))
    below = math.floor(place)
    return lerp(squash[below], squash[below + 1], place - below)


@helper
def _hold(raw: F64x1, held: F64x1, holders: F64x1) -> None:
    for point in range(len(held)):
        held[point] = max(held[point], min(raw[point], holders[point]))


@routine
def supported(raw: F64x2) -> F64x2:
    """Density, by [level, point], less any rock that would float or reach out too far.

    Support spreads up from the bottom, and then sideways for OVERHANG steps, up and down again
    after each. A point takes the least density on its best path. The outer points come out wrong,
    for want of neighbours, which is what the margin is for.
    """
    held = np.full(raw.shape, VOID)
    _hold(raw[0], held[0], raw[0])
    for j in range(1, LEVELS):
        _hold(raw[j], held[j], held[j - 1])
    unheld = False
    for j in range(LEVELS):
        for spot in range(SHEET):
            unheld |= held[j, spot] != raw[j, spot]
    for _ in range(OVERHANG if unheld else 0):
        for j in range(LEVELS):
            before, end = held[j].copy(), SHEET - PATCH
            for step in (-PATCH, -1, 1, PATCH):
                _hold(raw[j, PATCH:end], held[j, PATCH:end], before[PATCH + step : end + step])
        for j in range(1, LEVELS):
            _hold(raw[j], held[j], held[j - 1])
        for j in range(LEVELS - 2, -1, -1):
            _hold(raw[j], held[j], held[j + 1])
    return held


@helper
def _fill_level(draft: ProtoColumn, below: F64x2, above: F64x2, j: int, state: int) -> None:
    """The cells between two levels of the lattice."""
    ground, states = draft.ground, draft.states
    for y in range(j * STEP, (j + 1) * STEP):
        rise = y % STEP / STEP
        for z in range(AREA):
            for x in range(AREA):
                solid = lerp(below[z, x], above[z, x], rise) > 0
                ground[z, x] = max(ground[z, x], y if solid else -1)
        for z in range(SIDE):
            for x in range(SIDE):
                solid = lerp(below[z + RIM, x + RIM], above[z + RIM, x + RIM], rise) > 0
                states[y, z, x] = state if solid else states[y, z, x]


@routine
def fill_solid(draft: ProtoColumn, density: F64x3, state: int) -> None:
    """Sets the cells in which the interpolated density is above zero, and maps the ground."""
    new, old = density.ravel(), draft.density.ravel()
    for point in range(len(new)):
        old[point] = max(old[point], new[point])
    solid_points = np.zeros(LEVELS + 1, np.int64)
    for j in range(LEVELS):
        for point in range(SHEET):
            solid_points[j] += new[j * SHEET + point] > 0
    for j in range(LEVELS - 1):
        if solid_points[j] == solid_points[j + 1] == solid_points[j + 2] == SHEET:
            draft.states[j * STEP : (j + 1) * STEP].ravel()[:] = state
        elif solid_points[j] or solid_points[j + 1]:
            _fill_level(draft, by_block(density[j]), by_block(density[j + 1]), j, state)


@kernel
def _raise_terrain(
    draft: ProtoColumn, height: int, roughness: int, noise: Octaves, squash: F64x1, state: int
) -> F64x3:
    heights, roughnesses = draft.fields[height].ravel(), draft.fields[roughness].ravel()
    density, chosen, count = np.empty((LEVELS, SHEET)), np.empty(LEVELS * SHEET, np.int64), 0
    for j in range(LEVELS):
        for spot in range(SHEET):
            density[j, spot] = heights[spot] - j * STEP
    # Far from the surface the noise cannot change the sign, so it is not sampled.
    for spot in range(SHEET):
        reach = abs(roughnesses[spot]) + 2 * STEP
        low, high = (heights[spot] - reach) / STEP, (heights[spot] + reach) / STEP
        for j in range(max(0, math.ceil(low)), min(math.ceil(high), LEVELS)):
            chosen[count] = j * SHEET + spot
            count += 1
    for p, value in enumerate(lattice_noise(draft, noise, chosen[:count])):
        j, spot = chosen[p] // SHEET, chosen[p] % SHEET
        density[j, spot] += roughnesses[spot] * squashing(squash, -density[j, spot]) * value
    held = supported(density).reshape(draft.density.shape)
    fill_solid(draft, held, state)
    return held


@kernel
def _fill_volume(draft: ProtoColumn, noise: Octaves, state: int) -> F64x3:
    density = _VOLUME_DEPTH * lattice_noise(draft, noise, np.arange(LEVELS * SHEET))
    lattice = density.reshape(draft.density.shape)
    fill_solid(draft, lattice, state)
    return lattice
