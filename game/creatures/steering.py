"""Takes creatures toward their destinations: it plans paths, and turns bodies and heads."""

import math

from voxelsea.game.creatures.agents import (
    Agent,
    Agents,
    distance,
    eye_of,
    feet_of,
    put,
)
from voxelsea.game.creatures.angles import level_distance, pitch_toward, within, wrapped, yaw_toward
from voxelsea.game.creatures.paths import (
    Search,
    Walker,
    can_walk_straight,
    distance_left,
    new_search,
    search_path,
    write_path,
)
from voxelsea.game.creatures.terrain import Terrain, span_of
from voxelsea.world.base.space import Point
from voxelsea.world.base.vectors import point_of
from voxelsea.world.grid.creature_state import NOBODY
from voxelsea.world.jit.kernels import helper, quick_kernel

NODES_IN_A_TICK = 400  # the budget of all searches together
_CHASE_NODES, _STROLL_NODES = 400, 80  # of one search
_STRAIGHT_LINE_NODES = 10  # what the test of one counts for
_LONGEST_LINE = 16.0
_SOONEST, _LATEST = 10, 60  # ticks after which it may plan again, and does
_STUCK_TICKS = 30
_ARRIVED = 0.3  # at a waypoint
_TURN, _HEAD_TURN = 0.35, 0.3  # the most in a tick, in radians
_NECK = 1.2  # how far a head turns from the body


def plan_paths(agents: Agents, terrain: Terrain) -> int:
    """Plans for those that need it, within the budget, and returns how much of it was used.

    Each tick starts at another creature, and those that are left go on along their old paths.
    """
    return _plan_paths(agents, terrain)


def steer(agents: Agents) -> None:
    """Turns each creature toward its next waypoint, and sets its `drive` and its gaze."""
    _steer(agents)


@helper
def _wants_to_walk(agent: Agent, feet: Point) -> bool:
    if agent["pace"] == 0 or agent["is_swimming"]:
        return False
    return bool(distance(feet, point_of(agent["destination"][:])) > agent["near_enough"])


@helper
def _needs_path(agent: Agent) -> bool:
    if not agent["is_planned"]:
        return True
    destination = point_of(agent["destination"][:])
    away = distance(feet_of(agent), destination)  # the further that is, the less a change matters
    has_moved = distance(destination, point_of(agent["planned_for"][:])) > 1 + away / 4
    has_ended = agent["waypoint"] >= agent["path_length"]
    has_more = agent["path_arrives"] or agent["path_length"] == len(agent["path"])
    if has_ended and has_more:
        return bool(agent["path_length"] or agent["path_age"] >= _SOONEST)
    return bool(agent["path_age"] >= (_SOONEST + away if has_moved else _LATEST))


@helper
def _plan(agent: Agent, terrain: Terrain, search: Search) -> int:
    """Returns the nodes that it cost."""
    walker = Walker(feet_of(agent), agent["width"], agent["height"])
    end = point_of(agent["destination"][:])
    put(agent["planned_for"][:], end)
    agent["is_planned"] = True
    agent["path_age"] = agent["waypoint"] = 0
    is_near = distance(walker.feet, end) < _LONGEST_LINE
    if is_near and can_walk_straight(terrain, walker, end):
        put(agent["path"][0], end)
        agent["path_length"] = 1
        agent["path_arrives"] = True
        return _STRAIGHT_LINE_NODES
    span = span_of(walker.width)
    near_enough = max(agent["near_enough"] - _ARRIVED, 0.75 * span)
    most = _STROLL_NODES if agent["target"] == NOBODY and not agent["has_focus"] else _CHASE_NODES
    last, expanded = search_path(terrain, search, walker, end, near_enough, most)
    agent["path_length"] = write_path(search, last, span, agent["path"][:])
    agent["path_arrives"] = distance_left(search, last, span, end) <= near_enough
    return _STRAIGHT_LINE_NODES + expanded


@quick_kernel
def _plan_paths(agents: Agents, terrain: Terrain) -> int:
    search = new_search()
    used = 0
    for turn in range(len(agents)):
        agent = agents[(agents[0]["seed"] + turn) % len(agents)]
        agent["path_age"] += 1
        has_hold = agent["on_ground"] or agent["fluid"]
        is_due = _wants_to_walk(agent, feet_of(agent)) and _needs_path(agent)
        if is_due and has_hold and used < NODES_IN_A_TICK:
            used += _plan(agent, terrain, search)
    return used


@helper
def _next_point(agent: Agent, feet: Point, climbs: bool) -> Point:
    """Where it heads now. With nowhere to go, that is where it is."""
    if not _wants_to_walk(agent, feet):
        if agent["pace"]:
            agent["waypoint"] = agent["path_length"] = 0
            agent["is_planned"] = agent["path_arrives"] = True
        return feet
    if not agent["is_planned"]:
        return feet
    destination = point_of(agent["destination"][:])
    is_straight = agent["path_length"] == 1 and agent["path_arrives"] and agent["waypoint"] == 0
    if is_straight and distance(destination, point_of(agent["path"][0])) < 2:
        put(agent["path"][0], destination)
    while agent["waypoint"] < agent["path_length"]:
        waypoint = point_of(agent["path"][agent["waypoint"]])
        if level_distance(feet, waypoint) > _ARRIVED:
            return waypoint
        agent["waypoint"] += 1
    # It is in the last cell, or it goes up whatever is in the way.
    is_close = agent["path_arrives"] and level_distance(feet, destination) < 2
    goes_on = is_close or (climbs and agent["target"] != NOBODY)
    return destination if goes_on and level_distance(feet, destination) > _ARRIVED else feet


@helper
def _give_up_if_stuck(agent: Agent) -> None:
    """One that gets nowhere stands still until it plans again."""
    velocity = agent["velocity"]
    is_stuck = agent["is_blocked"] and math.hypot(velocity[0], velocity[2]) < 0.01
    agent["stuck_ticks"] = agent["stuck_ticks"] + 1 if is_stuck else 0
    if agent["stuck_ticks"] > _STUCK_TICKS:
        agent["stuck_ticks"] = agent["path_age"] = agent["waypoint"] = agent["path_length"] = 0
        agent["path_arrives"] = False


@helper
def _turn_body(agent: Agent) -> None:
    feet = feet_of(agent)
    _give_up_if_stuck(agent)
    ahead = _next_point(agent, feet, agent["species"]["climbs"])
    is_walking = ahead != feet
    if not is_walking and agent["faces_focus"]:
        ahead = point_of(agent["focus"][:])
    agent["drive"] = 0.0
    if level_distance(feet, ahead) > _ARRIVED:
        error = wrapped(yaw_toward(feet, ahead) - agent["yaw"])
        turn = within(error, _TURN)
        agent["yaw"] = wrapped(agent["yaw"] + turn)
        # It walks only as far as it faces the right way, and so never circles a waypoint.
        agent["drive"] = is_walking * agent["pace"] * max(math.cos(error - turn), 0.0) ** 3


@helper
def _turn_head(agent: Agent) -> None:
    gaze = agent["state"]["gaze"]
    yaw = pitch = 0.0
    if agent["has_focus"]:
        eye, focus = eye_of(agent), point_of(agent["focus"][:])
        yaw = wrapped(yaw_toward(eye, focus) - agent["yaw"])
        pitch = pitch_toward(eye, focus)
        if abs(yaw) > 2 * _NECK:  # it is behind, and the head would flick from side to side
            yaw = pitch = 0.0
    gaze[0] += within(within(yaw, _NECK) - gaze[0], _HEAD_TURN)
    gaze[1] += within(within(pitch, 0.8) - gaze[1], _HEAD_TURN)


@quick_kernel
def _steer(agents: Agents) -> None:
    for index in range(len(agents)):
        agent = agents[index]
        if not agent["is_swimming"]:
            _turn_body(agent)
        _turn_head(agent)
