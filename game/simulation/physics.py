"""One tick of every body. Speeds are in blocks a tick."""

import math

import numpy as np

from voxelsea.game.simulation.bodies import DEBRIS, DROP, FALLING_BLOCK, TNT, Body, BodyArray
from voxelsea.world.base.arrays import I64x1
from voxelsea.world.base.space import HEIGHT, NORMALS, SIDEWAYS, UP, Cell
from voxelsea.world.content.block_physics import BlockPhysics
from voxelsea.world.content.blocks import DRY, LAVA, BlockTables
from voxelsea.world.grid.cells import Cells, locate, state_at
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.scheduled_ticks import Area, is_simulated
from voxelsea.world.jit.kernels import helper, kernel
from voxelsea.world.physics.collision import snap, swept
from voxelsea.world.physics.liquids import current, surface_height

GRAVITY, KEEP = 0.04, 0.98
FASTEST = 8.0  # along each axis
DEBRIS_TICKS, FADING_TICKS = 600, 20  # the longest that it lasts, and the end of that
_LYING_TICKS, _FLOATING_TICKS = 70, 200  # that it has left once it lies still, or floats
_KEEP_SLIDING, _KEEP_IN_LIQUID = 0.7, 0.8
_DROP_IN_WATER, _DROP_IN_LAVA = 1.3, 0.5  # densities: it sinks slowly, but rides on lava
_OLDEST = 1 << 29
_LEAST_BOUNCE = 0.04  # slower than this is none
_TIPPING = 0.08
_STILL = 0.003
_WAYS_OUT = (*SIDEWAYS, UP)  # so that it makes heaps, not towers
_QUARTER_TURN = math.pi / 2

# What a tick can end in, other than the address of the cell that a body would become.
MOVING, CRUMBLED, SPENT = -1, -2, -3


def step_bodies(grid: Grid, bodies: BodyArray, area: Area) -> I64x1:
    """Returns each body's outcome."""
    return _step(grid.cells, grid.blocks.tables, grid.physics, bodies, area)


@helper
def _float(cells: Cells, physics: BlockPhysics, body: Body) -> None:
    """Buoyancy, drag and the current, by the share of a body that is under the surface."""
    bottom, velocity = body["position"][1] - body["size"] / 2, body["velocity"]
    x, y, z = math.floor(body["position"][0]), math.floor(bottom), math.floor(body["position"][2])
    state, above = state_at(cells, x, y, z), state_at(cells, x, y + 1, z)
    surface = y + surface_height(physics.level[state])
    if physics.fluid[above] == physics.fluid[state]:
        deeper = physics.fluid[state_at(cells, x, y + 2, z)] == physics.fluid[state]
        surface = y + 1 + (1.0 if deeper else surface_height(physics.level[above]))
    share = min((surface - bottom) / body["size"], 1.0)
    body["fluid"] = physics.fluid[state] if share > 0 else DRY
    if body["fluid"] == DRY:
        return
    if not body["keeping"]:  # what a player has lost stays where it is
        east, south = current(cells, physics, x, y, z)
        velocity[0] += east
        velocity[2] += south
    density = physics.density[body["state"]]
    if body["kind"] == DROP:
        density = _DROP_IN_LAVA if body["fluid"] == LAVA else _DROP_IN_WATER
    # TNT and sand drop as in air, which is what cannons rely on.
    if body["kind"] == DEBRIS or body["kind"] == DROP:
        velocity[1] += GRAVITY * share / density
        for axis in range(3):
            velocity[axis] *= _KEEP_IN_LIQUID
        body["spin"][0] *= _KEEP_IN_LIQUID
        body["spin"][1] *= _KEEP_IN_LIQUID


@helper
def _move(cells: Cells, blocks: BlockTables, body: Body, bounce: float) -> bool:
    """Returns whether it met the ground."""
    at, velocity = body["position"], body["velocity"]
    half, grounded = snap(body["size"] / 2), False
    for axis in (1, 0, 2):
        speed = snap(max(-FASTEST, min(velocity[axis], FASTEST)))
        x, y, z = snap(at[0]), snap(at[1]), snap(at[2])
        box = (x - half, y - half, z - half, x + half, y + half, z + half)
        moved = swept(cells, blocks, box, axis, speed) if speed else 0.0
        at[axis] = snap(at[axis]) + moved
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
def _age(physics: BlockPhysics, body: Body, resting: bool) -> None:
    floats = body["fluid"] != DRY and physics.density[body["state"]] < 1
    left = _LYING_TICKS if resting else _FLOATING_TICKS if floats else DEBRIS_TICKS
    body["timer"] = min(body["timer"] - 1, FADING_TICKS if body["fluid"] == LAVA else left)


@helper
def _cell_of(body: Body) -> Cell:
    """That of the middle of its underside."""
    at = body["position"]
    return math.floor(at[0]), math.floor(at[1] - body["size"] / 2 + 0.01), math.floor(at[2])


@helper
def _climb_out(cells: Cells, blocks: BlockTables, physics: BlockPhysics, body: Body) -> None:
    """Where another block has landed first, it goes aside or else on top, if there is room."""
    (x, y, z), at = _cell_of(body), body["position"]
    if blocks.opaque[state_at(cells, x, y, z)] and not blocks.smooth[state_at(cells, x, y, z)]:
        for side in _WAYS_OUT:
            i, j, k = x + NORMALS[side, 0], y + NORMALS[side, 1], z + NORMALS[side, 2]
            roomy = side == UP or physics.replaceable[state_at(cells, i, j + 1, k)]
            if roomy and physics.replaceable[state_at(cells, i, j, k)]:
                at[0], at[1], at[2] = i + 0.5, j + body["size"] / 2, k + 0.5
                return


@helper
def _tip_off_ledge(cells: Cells, blocks: BlockTables, body: Body) -> None:
    """A piece with nothing under its middle slides off what holds its edge."""
    x, y, z = _cell_of(body)
    if not (
        blocks.collides[state_at(cells, x, y, z)] or blocks.collides[state_at(cells, x, y - 1, z)]
    ):
        body["velocity"][0] += _TIPPING * (x + 0.5 - body["position"][0])
        body["velocity"][2] += _TIPPING * (z + 0.5 - body["position"][2])


@helper
def _cell_to_become(cells: Cells, blocks: BlockTables, physics: BlockPhysics, body: Body) -> int:
    x, y, z = _cell_of(body)
    y += blocks.smooth[state_at(cells, x, y, z)]  # the surface may lie within a cell of ground
    fits = y < HEIGHT and physics.replaceable[state_at(cells, x, y, z)]
    return locate(cells, x, y, z) if fits else CRUMBLED


@helper
def _in_area(cells: Cells, body: Body, area: Area) -> bool:
    x, _, z = _cell_of(body)
    return is_simulated(cells, locate(cells, x, 0, z) >> 16, area)


@helper
def _advance(cells: Cells, blocks: BlockTables, physics: BlockPhysics, body: Body) -> bool:
    """Returns whether it has landed for good."""
    kind, velocity = body["kind"], body["velocity"]
    if kind != TNT:
        _climb_out(cells, blocks, physics, body)
    velocity[1] -= GRAVITY
    _float(cells, physics, body)
    grounded = _move(cells, blocks, body, physics.bounce[body["state"]] if kind == DEBRIS else 0.0)
    _tumble(body, grounded)
    if kind == FALLING_BLOCK:
        return grounded
    if kind == TNT:
        body["timer"] -= 1
        return False
    if kind == DROP:
        body["timer"] = min(body["timer"] + 1, _OLDEST)
        return False
    if grounded:
        _tip_off_ledge(cells, blocks, body)
    resting: bool = grounded and velocity[0] == velocity[1] == velocity[2] == 0
    _age(physics, body, resting)
    return resting


@kernel
def _step(
    cells: Cells, blocks: BlockTables, physics: BlockPhysics, bodies: BodyArray, area: Area
) -> I64x1:
    outcomes = np.full(len(bodies), MOVING, np.int64)
    for index in range(len(bodies)):
        body, landed = bodies[index], False
        for axis in range(3):
            body["position_before"][axis] = body["position"][axis]
        body["turn_before"][0], body["turn_before"][1] = body["turn"][0], body["turn"][1]
        if _in_area(cells, body, area):
            landed = _advance(cells, blocks, physics, body)
        spent = body["kind"] == TNT and body["timer"] <= 0
        if (landed or spent) and _in_area(cells, body, area):
            outcomes[index] = SPENT if spent else _cell_to_become(cells, blocks, physics, body)
    return outcomes
