"""The flow of water and lava: what a cell's liquid should become, and which way it pushes.

Liquid goes down first. Sideways it loses depth with each step, and enters a dry cell only on the
shortest way to a drop, if there is one near. A cell that nothing feeds dries up.
"""

import math

import numpy as np

from voxelsea.world.base.space import DOWN, EAST, NORMALS, NORTH, SIDEWAYS, SOUTH, UP, WEST
from voxelsea.world.content.block_physics import BlockPhysics
from voxelsea.world.content.block_types import AIR, DRY, FALLING, LAVA, SOURCE, WATER
from voxelsea.world.content.shapes import WHOLE_SIDE
from voxelsea.world.grid.cells import NOWHERE, Cells, locate, state_beside, state_of, step
from voxelsea.world.jit.kernels import helper, routine

# These are indexed by fluid.
STEP_TICKS = (0, 5, 30)
_LEVELS_PER_STEP = (0, 1, 2)
_DROP_SEARCH_STEPS = (0, 4, 2)  # counted from the cell that the liquid would enter
_PUSH = (0.0, 0.014, 0.0023)  # a current's acceleration, in blocks per tick per tick

_NO_LEVEL = FALLING + 1
_MAX_SEARCHED_CELLS = 61  # the cells within five steps


@helper
def surface_height(level: int) -> float:
    """How high a liquid stands in its cell when there is none above."""
    return (FALLING - level % FALLING) / 9


@helper
def _open_between(physics: BlockPhysics, state: int, side: int, neighbour: int) -> bool:
    """Whether two neighbouring blocks leave a gap in the face that they share."""
    return bool(physics.cover[state, side] | physics.cover[neighbour, side ^ 1] != WHOLE_SIDE)


@helper
def _touches_fluid(
    cells: Cells, physics: BlockPhysics, address: int, side: int, fluid: int
) -> bool:
    """Whether the neighbour on one side holds this fluid, with no wall between."""
    neighbour = state_beside(cells, address, side)
    same = physics.fluid[neighbour] == fluid
    return same and _open_between(physics, state_of(cells, address), side, neighbour)


@helper
def _is_drop(cells: Cells, physics: BlockPhysics, address: int, fluid: int) -> bool:
    """Whether the fluid could flow down from a cell."""
    floods = physics.floods[state_beside(cells, address, DOWN)]
    return floods or _touches_fluid(cells, physics, address, DOWN, fluid)


@helper
def _lets_through(physics: BlockPhysics, state: int, fluid: int) -> bool:
    """Whether the fluid can flow through a block: it floods, and is not already a source."""
    source = physics.fluid[state] == fluid and physics.level[state] == SOURCE
    return bool(physics.floods[state] and not source)


@routine
def _steps_to_drop(
    cells: Cells, physics: BlockPhysics, start: int, fluid: int, max_steps: int
) -> int:
    """The steps to the nearest drop other than `start`, or `max_steps` + 1 for none.

    A breadth-first search. Only the latest rings can hold a cell that is reached again.
    """
    found = np.empty(_MAX_SEARCHED_CELLS, np.int64)
    found[0] = start
    count = 1
    previous_ring = ring = 0  # where each starts in `found`
    for steps in range(1, max_steps + 1):
        next_ring = count
        for index in range(ring, next_ring):
            for side in SIDEWAYS:
                neighbour = step(cells, found[index], side)
                state = state_beside(cells, found[index], side)
                if not _lets_through(physics, state, fluid):
                    continue
                if not _open_between(physics, state_of(cells, found[index]), side, state):
                    continue
                new = True
                for earlier in range(previous_ring, count):
                    new &= found[earlier] != neighbour
                if new:
                    if _is_drop(cells, physics, neighbour, fluid):
                        return steps
                    found[count] = neighbour
                    count += 1
        previous_ring = ring
        ring = next_ring
    return max_steps + 1


@helper
def _spills_into(
    cells: Cells, physics: BlockPhysics, feeder: int, address: int, fluid: int
) -> bool:
    """Whether the liquid in `feeder` spreads to the dry cell beside it, at `address`."""
    if physics.level[state_of(cells, feeder)] == SOURCE:
        below = state_beside(cells, feeder, DOWN)
        dry = physics.floods[below] and physics.fluid[below] == DRY
        if dry and _open_between(physics, state_of(cells, feeder), DOWN, below):
            return False
    elif _is_drop(cells, physics, feeder, fluid):
        return False
    if _is_drop(cells, physics, address, fluid):
        return True
    nearest = _steps_to_drop(cells, physics, feeder, fluid, _DROP_SEARCH_STEPS[fluid] + 1)
    if nearest > _DROP_SEARCH_STEPS[fluid] + 1:
        return True
    return _steps_to_drop(cells, physics, address, fluid, nearest - 1) < nearest


@helper
def _level_from_neighbours(cells: Cells, physics: BlockPhysics, address: int, fluid: int) -> int:
    """The level that a cell's neighbours give it, or _NO_LEVEL if none feeds it."""
    level = _NO_LEVEL
    sources = 0
    fed = physics.fluid[state_of(cells, address)] == fluid
    for side in SIDEWAYS:
        if _touches_fluid(cells, physics, address, side, fluid):
            theirs = physics.level[state_beside(cells, address, side)]
            sources += theirs == SOURCE
            level = min(level, theirs % FALLING + _LEVELS_PER_STEP[fluid])
    if fluid == WATER and sources >= 2:
        below = state_beside(cells, address, DOWN)
        if not _lets_through(physics, below, WATER):
            return SOURCE
    if _touches_fluid(cells, physics, address, UP, fluid):
        return FALLING
    if level >= FALLING:
        return _NO_LEVEL
    for side in SIDEWAYS:
        if not fed and _touches_fluid(cells, physics, address, side, fluid):
            feeder = step(cells, address, side)
            deep = physics.level[state_of(cells, feeder)] % FALLING + _LEVELS_PER_STEP[fluid]
            fed = deep < FALLING and _spills_into(cells, physics, feeder, address, fluid)
    return level if fed else _NO_LEVEL


@helper
def next_liquid(cells: Cells, physics: BlockPhysics, address: int) -> tuple[int, int]:
    """The state that flowing liquids give a cell next, and the delay in ticks."""
    state = state_of(cells, address)
    own = physics.fluid[state]
    floods = physics.floods[state]
    if own == LAVA:
        for side in (UP, WEST, EAST, NORTH, SOUTH):
            if _touches_fluid(cells, physics, address, side, WATER):
                return physics.hardened[state], 1
    if own == WATER and floods and _touches_fluid(cells, physics, address, UP, LAVA):
        return physics.hardened[state], STEP_TICKS[LAVA]
    if own != DRY and physics.level[state] == SOURCE:
        return state, 0
    for fluid in (WATER, LAVA):
        level = (
            _level_from_neighbours(cells, physics, address, fluid)
            if own in (DRY, fluid)
            else _NO_LEVEL
        )
        if level == SOURCE:
            return physics.waterlogged[state], STEP_TICKS[fluid]
        if level != _NO_LEVEL and floods:
            return physics.liquids[fluid, level], STEP_TICKS[fluid]
    return state if own == DRY else AIR, STEP_TICKS[own]


@helper
def current(cells: Cells, physics: BlockPhysics, x: int, y: int, z: int) -> tuple[float, float]:
    """The push of the liquid in a cell, east and south: toward where it is shallower."""
    address = locate(cells, x, y, z)
    east = south = 0.0
    state = AIR if address == NOWHERE else state_of(cells, address)
    fluid = physics.fluid[state]
    if fluid == DRY:
        return east, south
    for side in SIDEWAYS:
        neighbour = state_beside(cells, address, side)
        fall = 0
        if physics.fluid[neighbour] == fluid:
            fall = int(physics.level[neighbour]) % FALLING - int(physics.level[state]) % FALLING
        elif physics.floods[neighbour]:
            over_edge = step(cells, address, side)
            if _touches_fluid(cells, physics, over_edge, DOWN, fluid):
                fall = FALLING
        east += fall * NORMALS[side, 0]
        south += fall * NORMALS[side, 2]
    scale = _PUSH[fluid] / max(math.hypot(east, south), 1)
    return east * scale, south * scale
