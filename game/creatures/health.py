"""What the surroundings and the passing of time do to a creature's body."""

import math

from voxelsea.game.core.hazards import (
    DROWNING_DAMAGE,
    FIRE_BURN_TICKS,
    FULL_BREATH,
    LAVA_BURN_TICKS,
    LAVA_DAMAGE,
    PANG_TICKS,
    SAFE_FALL,
    Hazard,
    is_suffocating,
    worst_hazard,
    wound,
)
from voxelsea.game.creatures.agents import Agent, Agents, eye_of, feet_of, put
from voxelsea.game.creatures.terrain import Terrain, is_water, light_at
from voxelsea.game.creatures.walking import box_at
from voxelsea.world.base.space import Bounds
from voxelsea.world.content.block_types import DRY, WATER
from voxelsea.world.grid.creature_state import NOBODY
from voxelsea.world.jit.kernels import helper, quick_kernel
from voxelsea.world.physics.collision import snap, swept


def update_bodies(agents: Agents, terrain: Terrain, *, is_day: bool) -> None:
    """One tick of each creature's timers, its growth, and the damage of what it is in or on."""
    _update_bodies(agents, terrain, is_day)


@helper
def _shift_to_fit(terrain: Terrain, box: Bounds, axis: int, growth: float) -> float:
    """How far a box must move to grow by so much at both ends of an axis. NaN if it cannot."""
    ahead = behind = 0.0
    for sign in (1.0, -1.0):
        behind = ahead
        ahead = abs(swept(terrain.cells, terrain.blocks, box, axis, sign * 2 * growth, True))
    if ahead + behind < 2 * growth:
        return math.nan
    return max(growth - ahead, 0.0) - max(growth - behind, 0.0)


@helper
def _grow_up(agent: Agent, terrain: Terrain) -> bool:
    """Gives it its full size, away from any wall. False if there is no room for that."""
    species = agent["species"]
    x, y, z = feet_of(agent)
    x0, y0, z0, x1, y1, z1 = box_at((x, snap(y), z), agent["width"], agent["height"])
    growth = snap(species["width"] / 2) - (x1 - x0) / 2
    rise = snap(species["height"]) - (y1 - y0)
    blocks, cells = terrain.blocks, terrain.cells
    if swept(cells, blocks, (x0, y0, z0, x1, y1, z1), 1, rise, True) < rise:
        return False
    for axis in (0, 2):
        shift = _shift_to_fit(terrain, (x0, y0, z0, x1, y1 + rise, z1), axis, growth)
        if math.isnan(shift):
            return False
        if axis == 0:
            x0, x1 = x0 + shift - growth, x1 + shift + growth
        else:
            z0, z1 = z0 + shift - growth, z1 + shift + growth
    agent["width"], agent["height"] = species["width"], species["height"]
    put(agent["feet"][:], ((x0 + x1) / 2, y, (z0 + z1) / 2))
    return True


@helper
def _is_due_to_grow(agent: Agent) -> bool:
    """Its youth is over, or an addition has changed the size of its kind."""
    species = agent["species"]
    has_its_size = agent["width"] == species["width"] and agent["height"] == species["height"]
    return bool(agent["state"]["age"] >= -1 and not has_its_size)


@helper
def _count_down(agent: Agent) -> None:
    state = agent["state"]
    state["hurt_ticks"] -= state["hurt_ticks"] > 0
    state["love_ticks"] -= state["love_ticks"] > 0
    if state["age"] > 0:
        state["age"] -= 1
    elif state["age"] < -1:
        state["age"] += 1


@helper
def _burn(agent: Agent, hazard: int, is_sunlit: bool) -> int:
    """Sets it alight or puts it out, and returns the damage of burning."""
    state = agent["state"]
    is_sunburnt = is_sunlit and agent["species"]["burns_in_sunlight"]
    if agent["fluid"] == WATER:
        state["burn_ticks"] = 0
    elif hazard == Hazard.LAVA:
        state["burn_ticks"] = LAVA_BURN_TICKS
    elif (hazard == Hazard.FIRE or is_sunburnt) and not state["burn_ticks"]:
        state["burn_ticks"] = FIRE_BURN_TICKS
    elif state["burn_ticks"]:
        state["burn_ticks"] -= 1
        return int(state["burn_ticks"] % PANG_TICKS == 0)
    return 0


@helper
def _can_breathe(agent: Agent, terrain: Terrain) -> bool:
    """A swimmer never drowns, but one that cannot walk must stay wet."""
    species = agent["species"]
    if species["swim_speed"]:
        return bool(agent["fluid"] == WATER or not species["only_swims"])
    x, y, z = eye_of(agent)
    return not (agent["fluid"] == WATER and is_water(terrain, x, y, z))


@helper
def _suffer(agent: Agent, terrain: Terrain, is_day: bool) -> None:
    state = agent["state"]
    eye = eye_of(agent)
    box = box_at(feet_of(agent), agent["width"], agent["height"])
    hazard = worst_hazard(terrain.cells, terrain.blocks, terrain.hazards, box)
    damage = _burn(agent, hazard, is_day and light_at(terrain.cells, eye)[0] == 15)
    if hazard != Hazard.NONE or is_suffocating(terrain.cells, terrain.blocks, eye):
        damage = LAVA_DAMAGE if hazard == Hazard.LAVA else 1

    state["airless_ticks"] = 0 if _can_breathe(agent, terrain) else state["airless_ticks"] + 1
    if state["airless_ticks"] >= FULL_BREATH + PANG_TICKS:
        state["airless_ticks"] = FULL_BREATH
        damage = DROWNING_DAMAGE

    if agent["fluid"] != DRY or agent["species"]["glides"]:
        state["fall_distance"] = 0
    elif agent["on_ground"]:
        fall = math.floor(state["fall_distance"] + 1e-3 - SAFE_FALL)
        state["fall_distance"] = 0
        if fall > 0:
            wound(state, fall, NOBODY)
    if damage and not state["hurt_ticks"]:
        wound(state, damage, NOBODY)


@quick_kernel
def _update_bodies(agents: Agents, terrain: Terrain, is_day: bool) -> None:
    for index in range(len(agents)):
        agent = agents[index]
        _count_down(agent)
        if _is_due_to_grow(agent) and _grow_up(agent, terrain):
            agent["state"]["age"] = max(agent["state"]["age"], 0)
        if agent["state"]["health"] > 0:
            _suffer(agent, terrain, is_day)
