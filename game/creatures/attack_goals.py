"""The goals by which a creature attacks its target. goals.py explains what a goal is."""

import math

from voxelsea.game.creatures.agents import (
    EYE_SHARE,
    Action,
    Agent,
    chance,
    distance,
    feet_of,
    put,
)
from voxelsea.world.base.vectors import point_of
from voxelsea.world.grid.creature_state import FUSE_TICKS, NOBODY, Activity
from voxelsea.world.jit.kernels import helper

FUSE_STARTS, FUSE_STOPS = 3.0, 7.0  # within and beyond these distances
_STRIKE_TICKS, _AIMING_TICKS, _RELOAD_TICKS = 20, 30, 25
_ARM = 0.8  # how far a blow reaches across the gap between two bodies
_BOW_RANGE, _BOW_STAND = 15.0, 10.0
_LEAP_FROM, _LEAP_TO, _LEAP_CHANCE = 2.0, 4.0, 0.1
_LEAP_SPEED, _LEAP_RISE = 0.4, 0.38


@helper
def _approach(agent: Agent, near_enough: float) -> None:
    x, y, z = point_of(agent["target_feet"][:])
    rise = (agent["target_height"] - agent["height"]) / 2 * agent["species"]["only_swims"]
    put(agent["destination"][:], (x, y + rise, z))
    agent["near_enough"] = near_enough
    agent["pace"] = 1.0
    put(agent["focus"][:], (x, y + EYE_SHARE * agent["target_height"], z))
    agent["has_focus"] = agent["faces_focus"] = True


@helper
def _distance_to_target(agent: Agent) -> float:
    return distance(feet_of(agent), point_of(agent["target_feet"][:]))


@helper
def melee(agent: Agent) -> bool:
    """It chases its target, and strikes it once a second."""
    if agent["target"] == NOBODY:
        return False
    state = agent["state"]
    x, y, z = feet_of(agent)
    i, j, k = point_of(agent["target_feet"][:])
    touching = (agent["width"] + agent["target_width"]) / 2
    _approach(agent, touching + _ARM / 2 if agent["unseen_ticks"] == 0 else touching)
    state["activity"] = Activity.CHASING
    is_level = y < j + agent["target_height"] and j < y + agent["height"]
    is_in_reach = is_level and math.hypot(i - x, k - z) < touching + _ARM
    if is_in_reach and agent["unseen_ticks"] == 0 and agent["cooldown"] == 0:
        agent["action"] = Action.STRIKE
        agent["cooldown"] = _STRIKE_TICKS
    return True


@helper
def leap(agent: Agent) -> bool:
    """It springs at a target that is a few blocks off. That takes it one tick."""
    if agent["target"] == NOBODY or agent["unseen_ticks"] or not agent["on_ground"]:
        return False
    away = _distance_to_target(agent)
    is_unhindered = agent["is_planned"] and agent["path_arrives"] and agent["path_length"] == 1
    if not (is_unhindered and _LEAP_FROM < away < _LEAP_TO):
        return False
    if chance(agent, 1) > _LEAP_CHANCE:
        return False
    x, _, z = feet_of(agent)
    i, _, k = point_of(agent["target_feet"][:])
    speed = _LEAP_SPEED / away
    put(agent["velocity"][:], ((i - x) * speed, _LEAP_RISE, (k - z) * speed))
    agent["on_ground"] = False
    _approach(agent, 0.0)
    agent["state"]["activity"] = Activity.CHASING
    return True


@helper
def shoot(agent: Agent) -> bool:
    """It comes within range, draws for as long as its target stays in sight, and lets fly."""
    if agent["target"] == NOBODY:
        return False
    state = agent["state"]
    is_seen = agent["unseen_ticks"] == 0
    _approach(agent, _BOW_STAND if is_seen else 0.0)
    state["activity"] = Activity.CHASING
    if not is_seen or agent["cooldown"] or _distance_to_target(agent) > _BOW_RANGE:
        agent["goal_ticks"] = 0
        return True
    state["activity"] = Activity.AIMING
    if agent["goal_ticks"] >= _AIMING_TICKS:
        agent["action"] = Action.SHOOT
        agent["cooldown"] = _RELOAD_TICKS
    return True


@helper
def explode(agent: Agent) -> bool:
    """It creeps up to its target, and stands while its fuse burns. A stopped fuse runs back."""
    state = agent["state"]
    limit = FUSE_STOPS if agent["fuse"] else FUSE_STARTS
    has_target = agent["target"] != NOBODY
    if has_target:
        _approach(agent, 0.0)
        state["activity"] = Activity.CHASING
    if has_target and agent["unseen_ticks"] == 0 and _distance_to_target(agent) < limit:
        agent["pace"] = 0.0
        state["activity"] = Activity.SWELLING
        agent["fuse"] += 1
        if agent["fuse"] >= FUSE_TICKS:
            agent["action"] = Action.EXPLODE
    else:
        agent["fuse"] = max(agent["fuse"] - 1, 0)
    return bool(has_target)
