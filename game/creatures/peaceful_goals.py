"""The goals of a creature that is attacking nobody. goals.py explains what a goal is."""

import math

from voxelsea.game.creatures.agents import (
    ABSENT,
    Action,
    Agent,
    Agents,
    chance,
    distance,
    eye_of,
    feet_of,
    find_agent,
    go_to,
    is_its_turn,
    put,
)
from voxelsea.game.creatures.players import Players, find_player, player_eye, player_feet
from voxelsea.game.creatures.species import Goal
from voxelsea.game.creatures.terrain import Terrain, footing, is_water
from voxelsea.world.base.space import Point
from voxelsea.world.base.vectors import point_of
from voxelsea.world.grid.creature_state import NOBODY, Activity
from voxelsea.world.jit.kernels import helper

_STROLL, _TROT, _RUN = 0.5, 0.9, 1.4  # paces
_FOOD_REACH, _KIN_REACH, _HERD_REACH, _WATCH_REACH = 10.0, 10.0, 20.0, 7.0
_HEEL, _STRAYED, _LOST = 2.5, 7.0, 16.0  # distances from an owner
_HERD_SPREAD = 5.0
_COURTING_TICKS, _GRAZING_TICKS, _LONGEST_WALK = 60, 50, 200
_KIN_TICKS = 10  # between looks for a mate or a parent
# The chances that it begins each, in a tick.
_WANDERING, _GRAZING, _GRAZING_SHEARED, _WATCHING = 1 / 110, 1 / 260, 1 / 120, 1 / 50
_TRIES = 6  # at picking a place to go
_ANY, _MATE, _GROWN = range(3)  # which of its kind it looks for


@helper
def _look(agent: Agent, focus: Point) -> None:
    put(agent["focus"][:], focus)
    agent["has_focus"] = True


@helper
def _has_stopped(agent: Agent) -> bool:
    """Whether it has come to the end of its path, or has found none."""
    return bool(agent["is_planned"] and agent["waypoint"] >= agent["path_length"])


@helper
def _nearest_kin(agent: Agent, agents: Agents, which: int, reach: float) -> int:
    nearest = ABSENT
    for index in range(len(agents)):
        other = agents[index]
        if other["kind"] != agent["kind"] or other["id"] == agent["id"]:
            continue
        state = other["state"]
        is_fit = which == _ANY or (state["love_ticks"] if which == _MATE else state["age"] >= 0)
        away = distance(feet_of(agent), feet_of(other))
        if away < reach and is_fit and state["health"] > 0:
            nearest = index
            reach = away
    return nearest


@helper
def _companion(agent: Agent, agents: Agents, goal: int, which: int) -> int:
    """The one of its kind that it is following for a goal. Now and then it chooses again."""
    if not is_its_turn(agent, _KIN_TICKS):
        return find_agent(agents, agent["companion"]) if agent["goal"] == goal else ABSENT
    index = _nearest_kin(agent, agents, which, _KIN_REACH)
    agent["companion"] = NOBODY if index == ABSENT else agents[index]["id"]
    return index


@helper
def _pick_place(agent: Agent, terrain: Terrain, centre: Point, radius: float) -> bool:
    """Sets its destination to a random place to stand, and a dry one unless it is swimming."""
    x, y, z = feet_of(agent)
    height = agent["height"]
    has_place = False
    for attempt in range(_TRIES):
        i = math.floor(centre[0] + radius * (2 * chance(agent, 10 + attempt) - 1)) + 0.5
        k = math.floor(centre[2] + radius * (2 * chance(agent, 20 + attempt) - 1)) + 0.5
        floor = footing(terrain, math.floor(i), math.floor(k), y + attempt % 2, 1, height)
        if floor < 0 or math.hypot(i - x, k - z) < 1:
            continue
        is_dry = not is_water(terrain, i, floor, k)
        if is_dry or is_water(terrain, x, y, z):
            put(agent["destination"][:], (i, floor, k))
            agent["is_planned"] = False
            has_place = True
        if is_dry:
            break
    return has_place


@helper
def sit(agent: Agent, players: Players) -> bool:
    state = agent["state"]
    if not state["is_sitting"]:
        return False
    state["activity"] = Activity.SITTING
    owner = find_player(players, state["owner"])
    if owner != ABSENT and distance(feet_of(agent), player_feet(players[owner])) < _STRAYED:
        _look(agent, player_eye(players[owner]))
    return True


@helper
def roam(agent: Agent, agents: Agents, terrain: Terrain, goal: int) -> bool:
    """WANDER strolls now and then, and back toward its herd. PANIC runs from what has hurt it."""
    is_afraid = goal == Goal.PANIC
    if is_afraid and not agent["panic_ticks"]:
        return False
    is_walking = agent["goal"] == goal and agent["goal_ticks"] < _LONGEST_WALK
    if not is_walking or _has_stopped(agent):
        x, y, z = centre = feet_of(agent)
        is_swimming = is_water(terrain, x, y, z) and not agent["species"]["sinks"]
        if is_afraid:
            away = 6 / max(distance(centre, point_of(agent["threat"][:])), 0.01)
            centre = (x + (x - agent["threat"][0]) * away, y, z + (z - agent["threat"][2]) * away)
        elif chance(agent, 2) > _WANDERING * (10 if is_swimming else 1):
            return False
        elif not agent["species"]["is_monster"]:
            kin = _nearest_kin(agent, agents, _ANY, _HERD_REACH)
            if kin != ABSENT and distance(centre, feet_of(agents[kin])) > _HERD_SPREAD:
                centre = feet_of(agents[kin])
        if not _pick_place(agent, terrain, centre, 10.0 if is_swimming else 6.0):
            return is_afraid
        agent["goal_ticks"] = 0
    go_to(agent, point_of(agent["destination"][:]), 0.5, _RUN if is_afraid else _STROLL)
    return True


@helper
def follow_owner(agent: Agent, players: Players) -> bool:
    owner = find_player(players, agent["state"]["owner"])
    if owner == ABSENT:
        return False
    away = distance(feet_of(agent), player_feet(players[owner]))
    if away < (_HEEL + 0.5 if agent["goal"] == Goal.FOLLOW_OWNER else _STRAYED):
        return False
    go_to(agent, player_feet(players[owner]), _HEEL, _RUN)
    _look(agent, player_eye(players[owner]))
    if away > _LOST and is_its_turn(agent, _KIN_TICKS):
        agent["action"] = Action.JOIN_OWNER
    return True


@helper
def breed(agent: Agent, agents: Agents) -> bool:
    if not agent["state"]["love_ticks"]:
        return False
    mate = _companion(agent, agents, Goal.BREED.value, _MATE)
    if mate == ABSENT or not agents[mate]["state"]["love_ticks"]:
        return False
    width = agent["width"]
    go_to(agent, feet_of(agents[mate]), width + 1.0, _TROT)
    _look(agent, eye_of(agents[mate]))
    agent["faces_focus"] = True
    is_beside = distance(feet_of(agent), feet_of(agents[mate])) < width + 1.8
    if is_beside and agent["goal"] == Goal.BREED and agent["goal_ticks"] >= _COURTING_TICKS:
        agent["action"] = Action.MATE
    return True


@helper
def follow_food(agent: Agent, players: Players) -> bool:
    kind = agent["kind"]
    reach = _FOOD_REACH
    for player in range(len(players)):
        away = distance(feet_of(agent), player_feet(players[player]))
        if players[player]["tempts"][kind] and away < reach:
            reach = away
            go_to(agent, player_feet(players[player]), 2.0, _TROT)
            _look(agent, player_eye(players[player]))
            agent["faces_focus"] = True
    return reach < _FOOD_REACH


@helper
def follow_parent(agent: Agent, agents: Agents) -> bool:
    if agent["state"]["age"] >= 0:
        return False
    parent = _companion(agent, agents, Goal.FOLLOW_PARENT.value, _GROWN)
    if parent == ABSENT:
        return False
    away = distance(feet_of(agent), feet_of(agents[parent]))
    if away < (2.0 if agent["goal"] == Goal.FOLLOW_PARENT else 3.5):
        return False
    go_to(agent, feet_of(agents[parent]), 1.5, _TROT)
    return True


@helper
def graze(agent: Agent) -> bool:
    state = agent["state"]
    if agent["goal"] != Goal.GRAZE:
        is_idle = agent["goal"] == Goal.NONE and agent["on_ground"]
        likelihood = _GRAZING_SHEARED if state["is_sheared"] else _GRAZING
        if not is_idle or chance(agent, 3) > likelihood:
            return False
    elif agent["goal_ticks"] > _GRAZING_TICKS:
        return False
    elif agent["goal_ticks"] == _GRAZING_TICKS and state["is_sheared"]:
        agent["action"] = Action.EAT_GRASS
    state["activity"] = Activity.GRAZING
    return True


@helper
def watch(agent: Agent, players: Players) -> bool:
    """For a few seconds it looks at a player who is near, or else somewhere about it."""
    x, y, z = eye_of(agent)
    if agent["goal"] != Goal.WATCH:
        if chance(agent, 4) > _WATCHING:
            return False
        yaw = agent["yaw"] + 2 * chance(agent, 5) - 1
        put(agent["focus"][:], (x - math.sin(yaw), y, z + math.cos(yaw)))
    elif agent["goal_ticks"] > 40 + agent["id"] % 40:
        return False
    agent["has_focus"] = True
    for player in range(len(players)):
        if distance((x, y, z), player_eye(players[player])) < _WATCH_REACH:
            _look(agent, player_eye(players[player]))
    return True
