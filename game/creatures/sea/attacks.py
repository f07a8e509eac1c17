"""The goals by which a swimmer attacks. ../goals.py explains what a goal is."""

from voxelsea.game.creatures.agents import Action, Agent, distance, feet_of, go_to, middle_of, put
from voxelsea.game.creatures.angles import heading
from voxelsea.game.creatures.sea.cruising import home_of
from voxelsea.game.creatures.species import Goal
from voxelsea.world.base.space import Point
from voxelsea.world.base.vectors import plus, point_of
from voxelsea.world.grid.creature_state import NOBODY, Activity
from voxelsea.world.jit.kernels import helper

WARNING_TICKS = 26
_LOCKED_TICKS = 6  # at the end of the warning, in which it no longer follows its target
_LUNGE_TICKS, _REST_TICKS, _STING_TICKS = 14, 40, 20
_LUNGE_FROM = 6.5
_LUNGE_SPEED = 0.6
_LEASH = 2.0  # times the radius of its territory, beyond which it lets a target go
_BITE = 0.15  # how far it reaches across the gap between two bodies


@helper
def _target_middle(agent: Agent) -> Point:
    x, y, z = point_of(agent["target_feet"][:])
    return x, y + agent["target_height"] / 2, z


@helper
def _touches_target(agent: Agent, middle: Point) -> bool:
    """Whether its box would, with its middle at a point."""
    x, y, z = _target_middle(agent)
    level_gap = max(abs(x - middle[0]), abs(z - middle[2]))
    level_gap -= (agent["width"] + agent["target_width"]) / 2
    upright_gap = abs(y - middle[1]) - (agent["height"] + agent["target_height"]) / 2
    return bool(max(level_gap, upright_gap) < _BITE and agent["unseen_ticks"] == 0)


@helper
def sting(agent: Agent) -> bool:
    """It hurts a target that touches it, and so never takes the place of another goal."""
    is_ready = agent["target"] != NOBODY and agent["cooldown"] == 0
    if is_ready and _touches_target(agent, middle_of(agent)):
        agent["action"] = Action.STRIKE
        agent["cooldown"] = _STING_TICKS
    return False


@helper
def _lunge(agent: Agent) -> None:
    """It shoots straight ahead, and bites what its jaws meet."""
    species = agent["species"]
    agent["state"]["activity"] = Activity.LUNGING
    agent["pace"] = _LUNGE_SPEED / species["swim_speed"]
    ahead = heading(agent["yaw"], agent["pitch"])
    jaws = plus(middle_of(agent), ahead, (species["length"] - agent["width"]) / 2)
    has_bitten = _touches_target(agent, jaws)
    if has_bitten:
        agent["action"] = Action.STRIKE
    if has_bitten or agent["stage_ticks"] >= WARNING_TICKS + _LUNGE_TICKS:
        agent["cooldown"] = _REST_TICKS
        agent["stage_ticks"] = 0


@helper
def charge(agent: Agent) -> bool:
    """It closes in, hangs still with its jaws wide, and lunges. Then it swims off for a while.

    It gives the lunge up if it loses sight of its target, and goes to where it last saw that.
    """
    if agent["target"] == NOBODY or agent["cooldown"]:
        return False
    species = agent["species"]
    target = _target_middle(agent)
    if 0 < _LEASH * species["territory"] < distance(target, home_of(agent)):
        return False
    is_seen = agent["unseen_ticks"] == 0
    is_near = distance(middle_of(agent), target) < _LUNGE_FROM + species["length"] / 2
    if agent["stage_ticks"] >= WARNING_TICKS:
        agent["stage_ticks"] += 1
        _lunge(agent)
    elif is_seen and (is_near or agent["stage_ticks"]):
        agent["stage_ticks"] += 1
        agent["state"]["activity"] = Activity.AIMING
        agent["faces_focus"] = True
        if agent["stage_ticks"] <= WARNING_TICKS - _LOCKED_TICKS:
            put(agent["focus"][:], target)
    else:
        if is_seen:
            put(agent["focus"][:], target)
        elif agent["goal"] != Goal.CHARGE:
            return False
        x, y, z = point_of(agent["focus"][:])
        last_seen = x, y - agent["height"] / 2, z
        agent["stage_ticks"] = 0
        agent["state"]["activity"] = Activity.CHASING
        go_to(agent, last_seen, 0.0, 1.0)
        return bool(is_seen or distance(feet_of(agent), last_seen) > 1)
    return True
