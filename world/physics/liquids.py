"""What a cell's liquid should be, going by its neighbours, and which way it flows.

Liquid goes down first. Sideways it loses depth with each step, and enters a dry cell only on the
shortest way to a drop, if there is one near. A cell that nothing feeds dries up.
"""

import math

import numpy as np

from voxelsea.world.base.space import DOWN, EAST, NORMALS, NORTH, SIDEWAYS, SOUTH, UP, WEST
from voxelsea.world.content.block_physics import BlockPhysics
from voxelsea.world.content.blocks import AIR, DRY, FALLING, LAVA, SOURCE, WATER
from voxelsea.world.content.shapes import WHOLE_SIDE
from voxelsea.world.grid.cells import NOWHERE, Cells, locate, state_beside, state_of, step
from voxelsea.world.jit.kernels import helper, routine

# These are indexed by fluid.
STEP_TICKS = (0, 5, 30)
_LEVELS_PER_STEP = (0, 1, 2)
_SEEKS = (0, 4, 2)  # how far it looks for a drop, from the cell that it would enter
_PUSH = (0.0, 0.014, 0.0023)  # blocks a tick, each tick

_UNFED = FALLING + 1
_MOST_SOUGHT = 61  # the cells within five steps


@helper
def surface_height(level: int) -> float:
    """How high a liquid stands in its cell when there is none above."""
    return (FALLING - level % FALLING) / 9


@helper
def _open_between(physics: BlockPhysics, state: int, side: int, neighbour: int) -> bool:
    return bool(physics.cover[state, side] | physics.cover[neighbour, side ^ 1] != WHOLE_SIDE)


@helper
def _meets(cells: Cells, physics: BlockPhysics, address: int, side: int, fluid: int) -> bool:
    neighbour = state_beside(cells, address, side)
    same = physics.fluid[neighbour] == fluid
    return same and _open_between(physics, state_of(cells, address), side, neighbour)


@helper
def _is_drop(cells: Cells, physics: BlockPhysics, address: int, fluid: int) -> bool:
    floods = physics.floods[state_beside(cells, address, DOWN)]
    return floods or _meets(cells, physics, address, DOWN, fluid)


@helper
def _lets_through(physics: BlockPhysics, state: int, fluid: int) -> bool:
    source = physics.fluid[state] == fluid and physics.level[state] == SOURCE
    return bool(physics.floods[state] and not source)


@routine
def _steps_to_drop(cells: Cells, physics: BlockPhysics, start: int, fluid: int, most: int) -> int:
    """Searches outward, ring by ring, for a drop other than `start`. With none, `most` + 1."""
    found = np.empty(_MOST_SOUGHT, np.int64)
    found[0], inner, ring, count = start, 0, 0, 1
    for steps in range(1, most + 1):
        outer = count
        for index in range(ring, outer):
            for side in SIDEWAYS:
                near = step(cells, found[index], side)
                state = state_beside(cells, found[index], side)
                new = _lets_through(physics, state, fluid)
                new = new and _open_between(physics, state_of(cells, found[index]), side, state)
                for earlier in range(inner, count if new else 0):
                    new &= found[earlier] != near
                if new and _is_drop(cells, physics, near, fluid):
                    return steps
                if new:
                    found[count] = near
                    count += 1
        inner, ring = ring, outer
    return most + 1


@helper
def _spills_into(
    cells: Cells, physics: BlockPhysics, feeder: int, address: int, fluid: int
) -> bool:
    """Whether a liquid spreads to the dry cell beside it."""
    if physics.level[state_of(cells, feeder)] == SOURCE:
        below = state_beside(cells, feeder, DOWN)
        dry = physics.floods[below] and physics.fluid[below] == DRY
        if dry and _open_between(physics, state_of(cells, feeder), DOWN, below):
            return False
    elif _is_drop(cells, physics, feeder, fluid):
        return False
    if _is_drop(cells, physics, address, fluid):
        return True
    nearest = _steps_to_drop(cells, physics, feeder, fluid, _SEEKS[fluid] + 1)
    if nearest > _SEEKS[fluid] + 1:
        return True
    return _steps_to_drop(cells, physics, address, fluid, nearest - 1) < nearest


@helper
def _level_fed(cells: Cells, physics: BlockPhysics, address: int, fluid: int) -> int:
    """The level that a cell's neighbours give it."""
    level, sources, fed = _UNFED, 0, physics.fluid[state_of(cells, address)] == fluid
    for side in SIDEWAYS:
        if _meets(cells, physics, address, side, fluid):
            theirs = physics.level[state_beside(cells, address, side)]
            sources += theirs == SOURCE
            level = min(level, theirs % FALLING + _LEVELS_PER_STEP[fluid])
    if fluid == WATER and sources >= 2:
        below = state_beside(cells, address, DOWN)
        if not _lets_through(physics, below, WATER):
            return SOURCE
    if _meets(cells, physics, address, UP, fluid):
        return FALLING
    if level >= FALLING:
        return _UNFED
    for side in SIDEWAYS:
        if not fed and _meets(cells, physics, address, side, fluid):
            feeder = step(cells, address, side)
            deep = physics.level[state_of(cells, feeder)] % FALLING + _LEVELS_PER_STEP[fluid]
            fed = deep < FALLING and _spills_into(cells, physics, feeder, address, fluid)
    return level if fed else _UNFED


@helper
def next_liquid(cells: Cells, physics: BlockPhysics, address: int) -> tuple[int, int]:
    """The state that liquids give a cell, and the ticks that they take over it."""
    state = state_of(cells, address)
    own, floods = physics.fluid[state], physics.floods[state]
    if own == LAVA:
        for side in (UP, WEST, EAST, NORTH, SOUTH):
            if _meets(cells, physics, address, side, WATER):
                return physics.hardened[state], 1
    if own == WATER and floods and _meets(cells, physics, address, UP, LAVA):
        return physics.hardened[state], STEP_TICKS[LAVA]
    if own != DRY and physics.level[state] == SOURCE:
        return state, 0
    for fluid in (WATER, LAVA):
        level = _level_fed(cells, physics, address, fluid) if own in (DRY, fluid) else _UNFED
        if level == SOURCE:
            return physics.waterlogged[state], STEP_TICKS[fluid]
        if level != _UNFED and floods:
            return physics.liquids[fluid, level], STEP_TICKS[fluid]
    return state if own == DRY else AIR, STEP_TICKS[own]


@helper
def current(cells: Cells, physics: BlockPhysics, x: int, y: int, z: int) -> tuple[float, float]:
    """The push of the liquid in a cell, east and south: toward where it is shallower."""
    address, east, south = locate(cells, x, y, z), 0.0, 0.0
    state = AIR if address == NOWHERE else state_of(cells, address)
    fluid = physics.fluid[state]
    if fluid == DRY:
        return east, south
    for side in SIDEWAYS:
        neighbour, fall = state_beside(cells, address, side), 0
        if physics.fluid[neighbour] == fluid:
            fall = int(physics.level[neighbour]) % FALLING - int(physics.level[state]) % FALLING
        elif physics.floods[neighbour] and _meets(
            cells, physics, step(cells, address, side), DOWN, fluid
        ):
            fall = FALLING
        east, south = east + fall * NORMALS[side, 0], south + fall * NORMALS[side, 2]
    scale = _PUSH[fluid] / max(math.hypot(east, south), 1)
    return east * scale, south * scale
