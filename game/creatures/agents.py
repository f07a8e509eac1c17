"""Agents: a record for each simulated creature, with all that its kernels read and write.

The body is copied from the entity table at the start of each tick, and back at its end. The rest
is kept from tick to tick, and is never saved.
"""

import math
from enum import IntEnum
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from voxelsea.game.creatures.species import SPECIES, SpeciesTable
from voxelsea.world.base.arrays import F64x1, I64x1
from voxelsea.world.base.rng import roll
from voxelsea.world.base.space import Point
from voxelsea.world.grid.creature_state import CREATURE_STATE
from voxelsea.world.grid.entities import Entities
from voxelsea.world.jit.kernels import helper, quick_kernel

ABSENT = -1  # in place of an index
EYE_SHARE = 0.85  # of the height
MOST_WAYPOINTS = 16  # at their end it plans again


class Action(IntEnum):
    """What a creature does in a tick that is beyond the kernels."""

    NONE = 0
    STRIKE = 1
    SHOOT = 2
    EXPLODE = 3
    MATE = 4
    EAT_GRASS = 5
    LAY = 6
    JOIN_OWNER = 7
    FIND_FISH = 8


# A kernel passes one of these arrays to a helper as a slice, such as `agent["focus"][:]`.
AGENT = np.dtype(
    [
        ("id", np.int64),
        ("seed", np.int64),  # of this tick
        ("turn", np.int64),  # the tick, plus an offset of its own
        # Its body
        ("species", SPECIES),
        ("state", CREATURE_STATE),
        ("feet", np.float64, 3),
        ("velocity", np.float64, 3),
        *((key, np.float64) for key in ("yaw", "pitch", "width", "height")),
        *((key, np.int32) for key in ("kind", "fluid", "fuse", "column_row")),
        ("on_ground", np.bool_),
        # What it senses
        ("target", np.int64),  # like `attacker` in its state
        ("target_feet", np.float64, 3),  # where that is now
        ("target_width", np.float64),
        ("target_height", np.float64),
        ("threat", np.float64, 3),  # where it was last hurt from
        ("unseen_ticks", np.int32),  # since it last saw its target
        ("panic_ticks", np.int32),
        # What its goal wants
        ("companion", np.int64),  # its mate or its parent
        ("destination", np.float64, 3),
        ("near_enough", np.float64),  # to that
        ("pace", np.float64),  # as a share of its speed. At 0 it stands
        ("focus", np.float64, 3),  # the point that it looks at
        ("goal_ticks", np.int32),  # since it took up its goal
        ("cooldown", np.int32),  # until it can attack again
        ("goal", np.uint8),
        ("action", np.uint8),
        ("has_focus", np.bool_),
        ("faces_focus", np.bool_),  # with its body too
        # What a mod's goal wants, which Python has worked out
        ("mod_destination", np.float64, 3),
        ("mod_pace", np.float64),  # 0 if no such goal applies
        ("mod_rank", np.int32),  # how many of its kind's goals come first
        # How it gets there
        ("path", np.float64, (MOST_WAYPOINTS, 3)),
        ("planned_for", np.float64, 3),
        ("path_age", np.int32),  # in ticks
        ("stuck_ticks", np.int32),
        ("path_length", np.int32),
        ("waypoint", np.int32),  # the next
        ("is_planned", np.bool_),
        ("path_arrives", np.bool_),  # it ends near enough
        ("drive", np.float64),  # the share of its speed with which it walks ahead in this tick
        ("is_blocked", np.bool_),  # it walked into something in the last
        # How it swims
        ("course", np.float64, 2),  # the yaw and the pitch that it is turning to
        ("turning", np.float64, 2),  # how fast
        ("room", np.float64),  # the share of its look ahead that is open water
        ("swim_speed", np.float64),
        ("leader", np.int64),  # of its pod
        ("stage_ticks", np.int32),  # of a charge, or of a breath
        ("is_swimming", np.bool_),  # and not walking or floating
        ("wants_to_leap", np.bool_),
    ],
    align=True,
)
Agent = Annotated[np.void, AGENT]
Agents = Annotated[NDArray[np.void], AGENT, 1]  # in order of id
NO_AGENTS: Agents = np.zeros(0, AGENT)


def load_agents(
    earlier: Agents, entities: Entities, indices: I64x1, species: SpeciesTable, tick: int, seed: int
) -> Agents:
    """An agent for each of some creatures: its earlier one or a new one, with its present body."""
    agents = earlier
    if not np.array_equal(entities.id[indices], earlier["id"]):
        agents = np.zeros(len(indices), AGENT)
    _load(agents, earlier, entities, indices, species, tick, seed)
    return agents


def store_agents(agents: Agents, entities: Entities, indices: I64x1) -> None:
    """Copies the bodies back."""
    _store(agents, entities, indices)


@helper
def put(array: F64x1, point: Point) -> None:
    array[0], array[1], array[2] = point


@helper
def distance(a: Point, b: Point) -> float:
    return math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2)


@helper
def feet_of(agent: Agent) -> Point:
    return agent["feet"][0], agent["feet"][1], agent["feet"][2]


@helper
def middle_of(agent: Agent) -> Point:
    return agent["feet"][0], agent["feet"][1] + agent["height"] / 2, agent["feet"][2]


@helper
def eye_of(agent: Agent) -> Point:
    return agent["feet"][0], agent["feet"][1] + EYE_SHARE * agent["height"], agent["feet"][2]


@helper
def go_to(agent: Agent, destination: Point, near_enough: float, pace: float) -> None:
    put(agent["destination"][:], destination)
    agent["near_enough"] = near_enough
    agent["pace"] = pace


@helper
def chance(agent: Agent, purpose: int) -> float:
    """A random number from 0 up to 1, for one creature in this tick."""
    return roll(agent["seed"], agent["id"], purpose, 0)


@helper
def is_its_turn(agent: Agent, every: int) -> bool:
    """True once in so many ticks, so that the creatures take turns at what is slow."""
    return bool(agent["turn"] % every == 0)


@helper
def find_agent(agents: Agents, wanted_id: int) -> int:
    """The index of the one with an id, or ABSENT. It is a binary search."""
    low, high = 0, len(agents)
    while low < high:
        middle = (low + high) // 2
        if agents[middle]["id"] < wanted_id:
            low = middle + 1
        else:
            high = middle
    return low if low < len(agents) and agents[low]["id"] == wanted_id else ABSENT


@quick_kernel
def _load(
    agents: Agents,
    earlier: Agents,
    entities: Entities,
    indices: I64x1,
    species: SpeciesTable,
    tick: int,
    seed: int,
) -> None:
    for nth, index in enumerate(indices):
        agent = agents[nth]
        if agent["id"] != entities.id[index]:
            agent["id"] = entities.id[index]
            agent["species"] = species[entities.kind[index]]
            old = find_agent(earlier, agent["id"])
            if old != ABSENT:
                agents[nth] = earlier[old]
        agent["seed"] = seed
        agent["turn"] = tick + agent["id"]
        agent["state"] = entities.creature[index]
        for axis in range(3):
            agent["feet"][axis] = entities.position[index, axis]
            agent["velocity"][axis] = entities.velocity[index, axis]
        agent["feet"][1] -= entities.height[index] / 2
        agent["yaw"] = entities.rotation[index, 0]
        agent["pitch"] = entities.rotation[index, 1]
        agent["width"] = entities.size[index]
        agent["height"] = entities.height[index]
        agent["kind"] = entities.kind[index]
        agent["fluid"] = entities.fluid[index]
        agent["fuse"] = entities.timer[index]
        agent["on_ground"] = entities.on_ground[index]


@quick_kernel
def _store(agents: Agents, entities: Entities, indices: I64x1) -> None:
    for nth, index in enumerate(indices):
        agent = agents[nth]
        entities.creature[index] = agent["state"]
        for axis in range(3):
            entities.position[index, axis] = agent["feet"][axis]
            entities.velocity[index, axis] = agent["velocity"][axis]
        entities.position[index, 1] += agent["height"] / 2
        entities.rotation[index, 0] = agent["yaw"]
        entities.rotation[index, 1] = agent["pitch"]
        entities.size[index] = agent["width"]
        entities.height[index] = agent["height"]
        entities.fluid[index] = agent["fluid"]
        entities.timer[index] = agent["fuse"]
        entities.on_ground[index] = agent["on_ground"]
        entities.column_row[index] = agent["column_row"]
