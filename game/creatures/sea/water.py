"""The water as a swimmer judges it: how deep it is, and where there is room."""

import math

from voxelsea.game.creatures.agents import Agent, middle_of
from voxelsea.game.creatures.angles import heading
from voxelsea.game.creatures.terrain import Terrain
from voxelsea.world.base.space import Point
from voxelsea.world.base.vectors import plus
from voxelsea.world.content.block_types import UNKNOWN, WATER
from voxelsea.world.grid.cells import state_at
from voxelsea.world.jit.kernels import helper

_FEELER_STEP = 0.6
_FEELER_SPREAD = 0.6  # they fan out from its middle, so that one beside a wall can leave that
_BERTH = 0.15  # the share of its length that it keeps clear around it


@helper
def _state(terrain: Terrain, point: Point) -> int:
    return state_at(terrain.cells, math.floor(point[0]), math.floor(point[1]), math.floor(point[2]))


@helper
def is_solid(terrain: Terrain, point: Point) -> bool:
    state = _state(terrain, point)
    return bool(terrain.tops[state] > 0 or state == UNKNOWN)


@helper
def is_open_water(terrain: Terrain, point: Point) -> bool:
    state = _state(terrain, point)
    return bool(terrain.blocks.fluid[state] == WATER and terrain.tops[state] == 0)


@helper
def water_ends(terrain: Terrain, point: Point, step: int) -> float:
    """The height at which the water over a point ends, or with a step of -1, that under it."""
    y = math.floor(point[1])
    while is_open_water(terrain, (point[0], float(y + step), point[2])):
        y += step
    return float(y + (step > 0))


@helper
def berth_of(agent: Agent) -> float:
    """How far it keeps its middle from the bed."""
    return float(agent["height"] / 2 + _BERTH * agent["species"]["length"])


@helper
def room_toward(agent: Agent, terrain: Terrain, yaw: float, pitch: float, reach: float) -> float:
    """The share of a straight swim that is clear, by one feeler ahead and four around that."""
    point = middle_of(agent)
    ahead, aside = heading(yaw, pitch), heading(yaw + math.pi / 2, 0.0)
    widest = agent["width"] / 2 + _BERTH * agent["species"]["length"]
    steps = math.ceil(reach / _FEELER_STEP)
    for step in range(steps):
        length = reach * (step + 1) / steps
        onward = plus(point, ahead, reach / steps)
        if not (is_open_water(terrain, onward) or is_solid(terrain, onward)):
            onward = plus(point, heading(yaw, 0.0), reach / steps)  # along under the surface
        point = onward
        is_clear = is_open_water(terrain, point)
        for feeler in range(4):
            way = aside if feeler < 2 else (0.0, 1.0, 0.0)
            spread = min(widest if feeler < 2 else berth_of(agent), _FEELER_SPREAD * length)
            is_clear &= not is_solid(terrain, plus(point, way, spread if feeler % 2 else -spread))
        if not is_clear:
            return step / steps
    return 1.0
