"""One tick of every body. Speeds are in blocks a tick."""

import math

import numpy as np

from game.simulation.bodies import DEBRIS, FALLING_BLOCK, TNT, Body, BodyArray
from world.arrays import I64x1
from world.blocks import DRY, LAVA, BlockTables
from world.cells import NOWHERE, Cells, locate, state_at, state_of, step
from world.collision import GRAIN, swept
from world.grid import Grid
from world.jit import helper, kernel
from world.liquids import current, surface_height
from world.matter import Matter
from world.space import UP
from world.updates import Area, is_simulated

GRAVITY, KEEP = 0.04, 0.98
FASTEST = 8.0  # along each axis
DEBRIS_TICKS, FADING_TICKS = 600, 20  # the longest that it lasts, and the end of that
_LYING_TICKS, _FLOATING_TICKS = 70, 200  # that it has left once it lies still, or floats
_KEEP_SLIDING, _KEEP_IN_LIQUID = 0.7, 0.8
_LEAST_BOUNCE = 0.04  # slower than this is none
_STILL = 0.003
_QUARTER_TURN = math.pi / 2

# What a tick can end in, other than the address of the cell that a body would become.
MOVING, CRUMBLED = -1, -2


def step_bodies(grid: Grid, bodies: BodyArray, area: Area) -> I64x1:
    """Returns each body's outcome."""
    return _step(grid.cells, grid.blocks.tables, grid.matter, bodies, area)


@helper
def _snapped(value: float) -> float:
    return math.floor(value / GRAIN + 0.5) * GRAIN


@helper
def _float(cells: Cells, matter: Matter, body: Body) -> None:
    """Buoyancy, drag and the current, by the share of a body that is under the surface."""
    bottom, velocity = body["position"][1] - body["size"] / 2, body["velocity"]
    x, y, z = math.floor(body["position"][0]), math.floor(bottom), math.floor(body["position"][2])
    state, above = state_at(cells, x, y, z), state_at(cells, x, y + 1, z)
    surface = y + surface_height(matter.level[state])
    if matter.fluid[above] == matter.fluid[state]:
        deeper = matter.fluid[state_at(cells, x, y + 2, z)] == matter.fluid[state]
        surface = y + 1 + (1.0 if deeper else surface_height(matter.level[above]))
    share = min((surface - bottom) / body["size"], 1.0)
    body["fluid"] = matter.fluid[state] if share > 0 else DRY
    if body["fluid"] == DRY:
        return
    east, south = current(cells, matter, x, y, z)
    velocity[0] += east
    velocity[2] += south
    if body["kind"] == DEBRIS:  # TNT and sand drop as in air, which is what cannons rely on
        velocity[1] += GRAVITY * share / matter.density[body["state"]]
        for axis in range(3):
            velocity[axis] *= _KEEP_IN_LIQUID
        body["spin"][0] *= _KEEP_IN_LIQUID
        body["spin"][1] *= _KEEP_IN_LIQUID


@helper
def _move(cells: Cells, blocks: BlockTables, body: Body, bounce: float) -> bool:
    """Returns whether it met the ground."""
    at, velocity, half, grounded = (
        body["position"],
        body["velocity"],
        _snapped(body["size"] / 2),
        False,
    )
    for axis in (1, 0, 2):
        speed = _snapped(max(-FASTEST, min(velocity[axis], FASTEST)))
        x, y, z = _snapped(at[0]), _snapped(at[1]), _snapped(at[2])
        box = (x - half, y - half, z - half, x + half, y + half, z + half)
        moved = swept(cells, blocks, box, axis, speed) if speed else 0.0
        at[axis] = _snapped(at[axis]) + moved
        if moved != speed:
            grounded |= axis == 1 and speed < 0
            speed = -speed * bounce if abs(speed) * bounce > _LEAST_BOUNCE else 0.0
        velocity[axis] = speed * KEEP if abs(speed) > _STILL or axis == 1 else 0.0
    if grounded:
        velocity[0] *= _KEEP_SLIDING
        velocity[2] *= _KEEP_SLIDING
    return grounded


@helper
def _tumble(body: Body, grounded: bool) -> None:
    turn, spin = body["turn"], body["spin"]
    if grounded:  # it tips onto the nearest face
        spin[0] *= _KEEP_SLIDING
        tilt = turn[1] - math.floor(turn[1] / _QUARTER_TURN + 0.5) * _QUARTER_TURN
        spin[1] = (spin[1] - tilt) / 2
    turn[0] += spin[0]
    turn[1] += spin[1]


@helper
def _age(matter: Matter, body: Body, resting: bool) -> None:
    floats = body["fluid"] != DRY and matter.density[body["state"]] < 1
    left = _LYING_TICKS if resting else _FLOATING_TICKS if floats else DEBRIS_TICKS
    body["timer"] = min(body["timer"] - 1, FADING_TICKS if body["fluid"] == LAVA else left)


@helper
def _cell_to_become(cells: Cells, blocks: BlockTables, matter: Matter, body: Body) -> int:
    """Where another block has got there first, it goes on top. On a torch or a slab it cannot."""
    x, y, z = body["position"][0], body["position"][1] - body["size"] / 2, body["position"][2]
    address = locate(cells, math.floor(x), math.floor(y + 0.01), math.floor(z))
    while address != NOWHERE and not matter.replaceable[state_of(cells, address)]:
        if not blocks.opaque[state_of(cells, address)]:
            return CRUMBLED
        address = step(cells, address, UP)
    return CRUMBLED if address == NOWHERE else address


@helper
def _row_of(cells: Cells, body: Body) -> int:
    return locate(cells, math.floor(body["position"][0]), 0, math.floor(body["position"][2])) >> 16


@kernel
def _step(
    cells: Cells, blocks: BlockTables, matter: Matter, bodies: BodyArray, area: Area
) -> I64x1:
    outcomes = np.full(len(bodies), MOVING, np.int64)
    for index in range(len(bodies)):
        body, velocity = bodies[index], bodies[index]["velocity"]
        for axis in range(3):
            body["position_before"][axis] = body["position"][axis]
        body["turn_before"][0], body["turn_before"][1] = body["turn"][0], body["turn"][1]
        waiting = body["kind"] == TNT and body["timer"] == 0  # for its turn to go off
        if waiting or not is_simulated(cells, _row_of(cells, body), area):
            continue
        velocity[1] -= GRAVITY
        _float(cells, matter, body)
        bounce = matter.bounce[body["state"]] if body["kind"] == DEBRIS else 0.0
        grounded = _move(cells, blocks, body, bounce)
        _tumble(body, grounded)
        resting = grounded and velocity[0] == velocity[1] == velocity[2] == 0
        if body["kind"] == TNT:
            body["timer"] -= 1
        elif body["kind"] == DEBRIS:
            _age(matter, body, resting)
        landed = grounded if body["kind"] == FALLING_BLOCK else resting and body["kind"] == DEBRIS
        if landed and is_simulated(cells, _row_of(cells, body), area):
            outcomes[index] = _cell_to_become(cells, blocks, matter, body)
    return outcomes
