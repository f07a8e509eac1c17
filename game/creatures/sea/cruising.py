"""The goals by which a swimmer gets about. ../goals.py explains what a goal is."""

import math

from voxelsea.game.creatures.agents import (
    ABSENT,
    Action,
    Agent,
    Agents,
    chance,
    distance,
    feet_of,
    find_agent,
    go_to,
    is_its_turn,
    middle_of,
)
from voxelsea.game.creatures.angles import heading, level_distance, yaw_toward
from voxelsea.game.creatures.players import Players, player_feet
from voxelsea.game.creatures.sea.water import berth_of, is_open_water, water_ends
from voxelsea.game.creatures.species import Goal
from voxelsea.game.creatures.terrain import Terrain, is_water
from voxelsea.world.base.space import Point
from voxelsea.world.base.vectors import plus, point_of
from voxelsea.world.content.block_types import WATER
from voxelsea.world.grid.creature_state import NOBODY
from voxelsea.world.jit.kernels import helper

CRUISE, _HURRY, _FLEE = 0.5, 1.2, 1.7  # paces
_TRIES = 8  # at picking a place to go, each further round from straight ahead
_LONGEST_LEG = 300  # in ticks
_CRAMPED = 0.5  # with less room ahead, though it has had time to turn, it picks another
_LEAST_DEPTH = 1.4  # of the water that it heads for, as a share of its length
_FISH_CHANCE = 0.6
_VISIT_TICKS, _VISIT_GAP = 400, 3.0
_POD_REACH, _POD_TICKS = 24.0, 10


@helper
def home_of(agent: Agent) -> Point:
    state = agent["state"]
    return state["home_x"] + 0.5, state["home_y"] + 0.5, state["home_z"] + 0.5


@helper
def _is_abroad(agent: Agent, place: Point) -> bool:
    return bool(0 < agent["species"]["territory"] < distance(place, home_of(agent)))


@helper
def _height_at(agent: Agent, terrain: Terrain, place: Point, climb: float) -> float:
    """A height for its feet, near `climb` above a place. It is -1 if it would not swim there."""
    species = agent["species"]
    if _is_abroad(agent, place) or not is_open_water(terrain, place):
        return -1.0
    bed, surface = water_ends(terrain, place, -1), water_ends(terrain, place, 1)
    if surface - bed < _LEAST_DEPTH * species["length"]:
        return -1.0
    y = min(max(place[1] + climb, surface - species["deepest"]), surface - species["shallowest"])
    y = max(min(y, surface - berth_of(agent)), bed + berth_of(agent) + 0.3)
    return float(y - agent["height"] / 2)


@helper
def _pick_place(agent: Agent, terrain: Terrain) -> Point:
    """A place for its feet: at a depth that it likes, ahead if it can be, and in its territory."""
    species = agent["species"]
    middle = middle_of(agent)
    if _is_abroad(agent, middle):
        return home_of(agent)
    leg = 3.0 + 2 * species["length"] + 40 * species["swim_speed"]
    for attempt in range(_TRIES):
        aside = (2 * chance(agent, 10 + attempt) - 1) * (0.9 + 0.4 * attempt)
        length = leg * (1 - 0.6 * attempt / _TRIES)
        place = plus(middle, heading(agent["yaw"] + aside, 0.0), length)
        height = _height_at(agent, terrain, place, (chance(agent, 20) - 0.5) * length * 0.7)
        if height >= 0:
            return place[0], height, place[2]
    # In a narrow place it heads any way, and its feelers find the passage.
    return plus(feet_of(agent), heading(math.tau * chance(agent, 21), 0.0), 0.6 * leg)


@helper
def cruise(agent: Agent, terrain: Terrain) -> bool:
    """It swims from place to place without a stop. One that scares fish also visits them."""
    if agent["fluid"] != WATER:
        return False
    species = agent["species"]
    destination = point_of(agent["destination"][:])
    near_enough = max(1.5 * agent["swim_speed"] / species["turn"], 1.5)
    has_arrived = distance(feet_of(agent), destination) < near_enough
    is_thwarted = agent["room"] < _CRAMPED and agent["goal_ticks"] * species["turn"] > math.tau
    is_done = has_arrived or is_thwarted or agent["goal_ticks"] > _LONGEST_LEG
    if agent["goal"] != Goal.CRUISE or is_done:
        destination = _pick_place(agent, terrain)
        agent["goal_ticks"] = 0
        if species["scares_fish"] and chance(agent, 6) < _FISH_CHANCE:
            agent["action"] = Action.FIND_FISH
    go_to(agent, destination, 0.0, CRUISE)
    return True


@helper
def visit(agent: Agent, players: Players, terrain: Terrain) -> bool:
    """For three spells in four, it circles a player who is in the water or afloat on it."""
    if agent["fluid"] != WATER or (agent["turn"] // _VISIT_TICKS + agent["id"]) % 4 == 0:
        return False
    middle = middle_of(agent)
    radius = _VISIT_GAP + agent["species"]["length"] / 2
    for index in range(len(players)):
        x, y, z = feet = player_feet(players[index])
        away = level_distance(middle, feet)
        if away > agent["species"]["sight"] or not is_water(terrain, x, y - 0.8, z):
            continue
        # Along the circle's tangent, or outward from within it.
        aside = math.asin(radius / away) if away > radius else math.pi * (1 - away / radius / 2)
        place = plus(middle, heading(yaw_toward(middle, feet) + aside, 0.0), radius)
        height = _height_at(agent, terrain, place, y + 1 - middle[1])
        if height >= 0:
            go_to(agent, (place[0], height, place[2]), 0.0, CRUISE)
            return True
    return False


@helper
def flee(agent: Agent) -> bool:
    """It darts away from what has hurt it, and a little downward."""
    if not agent["panic_ticks"]:
        return False
    feet = feet_of(agent)
    away = heading(yaw_toward(point_of(agent["threat"][:]), feet), 0.15)
    go_to(agent, plus(feet, away, 8.0 + agent["species"]["length"]), 0.0, _FLEE)
    return True


@helper
def _find_leader(agent: Agent, agents: Agents) -> int:
    """The id of the eldest of its kind that is near, unless that is itself."""
    for index in range(len(agents)):
        other = agents[index]
        if other["id"] == agent["id"]:
            break
        is_kin = other["kind"] == agent["kind"] and other["fluid"] == WATER
        if is_kin and distance(feet_of(agent), feet_of(other)) < _POD_REACH:
            return int(other["id"])
    return NOBODY


@helper
def keep_station(agent: Agent, station: Point, velocity: Point, fastest: float) -> None:
    """It matches the velocity of a moving place, and closes on that."""
    x, y, z = feet = feet_of(agent)
    gap = station[0] - x, station[1] - y, station[2] - z
    wanted = plus(velocity, gap, 0.04)
    speed = max(distance(wanted, (0.0, 0.0, 0.0)), 1e-6)
    pace = min(speed / agent["species"]["swim_speed"], fastest)
    go_to(agent, plus(feet, wanted, 8.0 / speed), 0.0, pace)


@helper
def school(agent: Agent, agents: Agents) -> bool:
    """It swims beside the leader of its pod, in a place of its own."""
    if is_its_turn(agent, _POD_TICKS):
        agent["leader"] = _find_leader(agent, agents)
    index = find_agent(agents, agent["leader"])
    if index == ABSENT or agent["fluid"] != WATER:
        return False
    leader = agents[index]
    rank = (agent["id"] - leader["id"] - 1) % 6
    bearing = leader["yaw"] + (2.1 if rank % 2 else -2.1)
    apart = (1.5 * agent["width"] + 0.3 * agent["species"]["length"]) * (1 + rank // 2)
    x, y, z = plus(feet_of(leader), heading(bearing, 0.0), apart)
    station = x, y - 0.4 * (rank % 3), z
    velocity = plus((0.0, 0.0, 0.0), heading(leader["yaw"], 0.0), leader["swim_speed"])
    keep_station(agent, station, velocity, _HURRY)
    return True
