"""Chooses what each creature does.

A goal is a function that says whether it applies now. If it does, it also sets where the creature
wants to go and to look. A creature follows the first of its kind's goals that applies.
"""

from voxelsea.game.creatures import attack_goals, peaceful_goals
from voxelsea.game.creatures.agents import (
    Action,
    Agent,
    Agents,
    chance,
    go_to,
)
from voxelsea.game.creatures.players import Players
from voxelsea.game.creatures.sea import attacks, cruising, surface_goals
from voxelsea.game.creatures.species import Goal
from voxelsea.game.creatures.terrain import Terrain
from voxelsea.world.base.vectors import point_of
from voxelsea.world.grid.creature_state import Activity
from voxelsea.world.jit.kernels import helper, quick_kernel

_LAYING = 1 / 9000  # its chance in a tick
_NEAR_ENOUGH = 0.6  # to where a mod's goal sends it


def follow_goals(agents: Agents, players: Players, terrain: Terrain, *, is_day: bool) -> None:
    """Sets each creature's goal, destination, focus, activity and action."""
    _follow_goals(agents, players, terrain, is_day)


@helper
def _applies_to_swimmer(
    agent: Agent, agents: Agents, players: Players, terrain: Terrain, goal: int, is_day: bool
) -> bool:
    if goal == Goal.CHARGE:
        return attacks.charge(agent)
    if goal == Goal.STING:
        return attacks.sting(agent)
    if goal == Goal.RACE:
        return surface_goals.race(agent, players, terrain)
    if goal == Goal.GO_ASHORE:
        return surface_goals.go_ashore(agent, terrain, is_day)
    if goal == Goal.BREATHE:
        return surface_goals.breathe(agent, terrain)
    if goal == Goal.SCHOOL:
        return cruising.school(agent, agents)
    if goal == Goal.VISIT:
        return cruising.visit(agent, players, terrain)
    if goal == Goal.PANIC:
        return cruising.flee(agent)
    return cruising.cruise(agent, terrain)


@helper
def _applies(
    agent: Agent, agents: Agents, players: Players, terrain: Terrain, goal: int, is_day: bool
) -> bool:
    if goal >= Goal.CHARGE or (goal == Goal.PANIC and agent["is_swimming"]):
        return _applies_to_swimmer(agent, agents, players, terrain, goal, is_day)
    if goal == Goal.SIT:
        return peaceful_goals.sit(agent, players)
    if goal == Goal.EXPLODE:
        return attack_goals.explode(agent)
    if goal == Goal.SHOOT:
        return attack_goals.shoot(agent)
    if goal == Goal.LEAP:
        return attack_goals.leap(agent)
    if goal == Goal.MELEE:
        return attack_goals.melee(agent)
    if goal == Goal.FOLLOW_OWNER:
        return peaceful_goals.follow_owner(agent, players)
    if goal == Goal.BREED:
        return peaceful_goals.breed(agent, agents)
    if goal == Goal.FOLLOW_FOOD:
        return peaceful_goals.follow_food(agent, players)
    if goal == Goal.FOLLOW_PARENT:
        return peaceful_goals.follow_parent(agent, agents)
    if goal == Goal.GRAZE:
        return peaceful_goals.graze(agent)
    if goal == Goal.WATCH:
        return peaceful_goals.watch(agent, players)
    return peaceful_goals.roam(agent, agents, terrain, goal)


@helper
def _choose(agent: Agent, agents: Agents, players: Players, terrain: Terrain, is_day: bool) -> int:
    goals = agent["species"]["goals"]
    for rank in range(len(goals)):
        if agent["mod_pace"] and agent["mod_rank"] == rank:
            go_to(agent, point_of(agent["mod_destination"][:]), _NEAR_ENOUGH, agent["mod_pace"])
            return Goal.OF_A_MOD.value
        goal = goals[rank]
        if goal == Goal.NONE or _applies(agent, agents, players, terrain, goal, is_day):
            return int(goal)
    return Goal.NONE.value


@quick_kernel
def _follow_goals(agents: Agents, players: Players, terrain: Terrain, is_day: bool) -> None:
    for index in range(len(agents)):
        agent = agents[index]
        state = agent["state"]
        species = agent["species"]
        agent["pace"] = 0.0
        agent["has_focus"] = agent["faces_focus"] = agent["wants_to_leap"] = False
        agent["cooldown"] = max(agent["cooldown"] - 1, 0)
        agent["goal_ticks"] += 1
        agent["action"] = Action.NONE
        state["activity"] = Activity.NONE
        if state["health"] <= 0:
            continue
        if species["lays"] and state["age"] >= 0 and chance(agent, 0) < _LAYING:
            agent["action"] = Action.LAY
        chosen = _choose(agent, agents, players, terrain, is_day)
        if chosen != agent["goal"]:
            agent["goal"] = chosen
            agent["goal_ticks"] = agent["stage_ticks"] = 0
            agent["is_planned"] = False
