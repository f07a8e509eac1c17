"""Derives a figure's pose, and what it has just done, from the changes in its entity."""

import math
from enum import IntEnum
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from voxelsea.game.creatures.angles import within
from voxelsea.render.models.posing import Pose, Poses
from voxelsea.render.models.rigs import RigArray
from voxelsea.render.models.skeleton import PITCH, YAW
from voxelsea.world.base.arrays import I64x1
from voxelsea.world.base.rng import roll
from voxelsea.world.content.block_types import DRY
from voxelsea.world.content.models import ANIMATIONS
from voxelsea.world.grid.creature_state import (
    BABY_SCALE,
    FUSE_TICKS,
    HURT_TICKS,
    NOBODY,
    Activity,
    CreatureState,
)
from voxelsea.world.grid.entities import Entities
from voxelsea.world.jit.kernels import helper, quick_kernel


class News(IntEnum):
    """What can have just happened to a figure. Each is a bit."""

    STEPPED = 1
    HURT = 2
    DIED = 4
    TAMED = 8
    BORN = 16
    SPLASHED = 32  # into the water, or out of it
    AIMED = 64
    BLEW = 128


FIGURE = np.dtype(
    [
        ("id", np.int64),
        ("look", np.int64),
        ("is_creature", np.bool_),
        ("fastest_turn", float),  # of a swimmer, in radians a tick. Others have 0
        ("news", np.int64),  # it gathers until it is cleared
        # Its entity, as it was last seen.
        ("report", float, 3),
        ("hurt_ticks", np.int64),
        ("swings", np.int64),
        ("activity", np.int64),
        ("fluid", np.int64),
        ("strike_ticks", np.int64),  # that are left of a blow
    ],
    align=True,
)
_Figure = Annotated[np.void, FIGURE]
Figures = Annotated[NDArray[np.void], FIGURE, 1]

_IDLE, _WALK, _SWELL, _FALL, _SWIM = map(
    ANIMATIONS.index, ("idle", "walk", "swell", "fall", "swim")
)
_STRIKE, _HURT, _DIE, _BLINK = map(ANIMATIONS.index, ("strike", "hurt", "die", "blink"))
_LOVE, _YOUNG, _TAME, _SHEARED = map(ANIMATIONS.index, ("love", "young", "tame", "sheared"))
_STROKE, _TURN, _DIVE, _FLOP = map(ANIMATIONS.index, ("stroke", "turn", "dive", "flop"))
# Each activity that has an animation, and that animation.
_STANCES = np.array(
    [
        (Activity.GRAZING, ANIMATIONS.index("graze")),
        (Activity.SITTING, ANIMATIONS.index("sit")),
        (Activity.CHASING, ANIMATIONS.index("chase")),
        (Activity.AIMING, ANIMATIONS.index("aim")),
        (Activity.CLIMBING, ANIMATIONS.index("climb")),
        (Activity.LUNGING, ANIMATIONS.index("lunge")),
        (Activity.BLOWING, ANIMATIONS.index("blow")),
    ]
)
_STANCE_EASING, _TURN_EASING = 0.25, 0.45  # the share of the way that is gone in a tick
_FULL_PACE, _FASTEST_PACE = 0.11, 0.25  # in strides a tick
_STRIKE_TICKS, _TOPPLE_TICKS, _BLINK_TICKS = 6, 9, 3
_BLINK_CHANCE = 0.04
_TELEPORT_BLOCKS = 6
_BEND_EASING = 0.12
_SPLASHING_SPEED = 0.14  # up or down, in blocks a tick
_FULL_STROKE = 0.012  # in strides a tick


@helper
def _eased(value: float, wanted: float, easing: float) -> float:
    """It ends exactly at what is wanted, since an animation with no weight costs nothing."""
    return wanted if abs(wanted - value) < 0.002 else value + (wanted - value) * easing


@helper
def _turn(pose: Pose, entities: Entities, index: int, tilt: float, easing: float) -> None:
    """An entity's yaw is to the right, and a bone's to the left."""
    angles = pose["angles"]
    short_way = (math.pi - entities.rotation[index, 0] - angles[YAW]) % (2 * math.pi) - math.pi
    angles[YAW] += short_way * easing
    angles[PITCH] = _eased(angles[PITCH], tilt * entities.rotation[index, 1], easing)
    gaze = entities.creature[index]["gaze"]
    pose["gaze"][YAW] = _eased(pose["gaze"][YAW], -gaze[0], easing)
    pose["gaze"][PITCH] = _eased(pose["gaze"][PITCH], gaze[1], easing)


@helper
def _take_stances(pose: Pose, state: CreatureState, timer: int, easing: float) -> None:
    weights = pose["weights"]
    is_alive = state["dying_ticks"] == 0
    for stance in range(len(_STANCES)):
        wanted = is_alive and state["activity"] == _STANCES[stance, 0]
        weights[_STANCES[stance, 1]] = _eased(weights[_STANCES[stance, 1]], wanted, easing)
    is_swelling = is_alive and state["activity"] == Activity.SWELLING
    swell = min(timer / FUSE_TICKS, 1.0) * is_swelling
    weights[_SWELL] = _eased(weights[_SWELL], swell, min(2 * easing, 1.0))
    weights[_LOVE] = _eased(weights[_LOVE], state["love_ticks"] > 0, easing)
    weights[_YOUNG] = _eased(weights[_YOUNG], state["age"] < 0, easing)
    weights[_IDLE] = 1
    weights[_TAME] = state["owner"] != NOBODY
    weights[_SHEARED] = state["is_sheared"]
    weights[_HURT] = state["hurt_ticks"] / HURT_TICKS
    weights[_DIE] = min(state["dying_ticks"] / _TOPPLE_TICKS, 1.0) ** 2
    pose["scale"] = 1 + (BABY_SCALE - 1) * weights[_YOUNG]


@helper
def _note_changes(figure: _Figure, pose: Pose, state: CreatureState) -> None:
    """It compares the state with the pose, and so comes before that changes."""
    if state["dying_ticks"] and not pose["weights"][_DIE]:
        figure["news"] |= News.DIED.value
    elif state["hurt_ticks"] > figure["hurt_ticks"] and not state["dying_ticks"]:
        figure["news"] |= News.HURT.value
    if state["owner"] != NOBODY and not pose["weights"][_TAME]:
        figure["news"] |= News.TAMED.value
    if state["activity"] != figure["activity"]:
        figure["news"] |= News.AIMED.value * (state["activity"] == Activity.AIMING)
        figure["news"] |= News.BLEW.value * (state["activity"] == Activity.BLOWING)
    is_new_blow = state["swings"] != figure["swings"]
    figure["strike_ticks"] = _STRIKE_TICKS if is_new_blow else max(figure["strike_ticks"] - 1, 0)
    left = figure["strike_ticks"] / (_STRIKE_TICKS + 1)
    pose["weights"][_STRIKE] = math.sin(math.pi * left**1.5)


@helper
def _stroke(pose: Pose, strides: float, is_wet: bool, is_adrift: bool) -> None:
    """A swimmer's strokes keep time with its speed. On land it flops, until it is wet again."""
    weights = pose["weights"]
    effort = min(strides / _FULL_STROKE, 1.0) * weights[_SWIM]
    weights[_STROKE] = _eased(weights[_STROKE], effort, _BEND_EASING)
    is_stranded = not (is_wet or weights[_DIE]) and (weights[_FLOP] > 0.2 or not is_adrift)
    weights[_FLOP] = _eased(weights[_FLOP], is_stranded, _STANCE_EASING)
    if is_adrift:
        weights[_WALK] = _eased(weights[_WALK], 0.0, _STANCE_EASING)
        pose["strides"] += min(strides, _FASTEST_PACE)


@helper
def _bend(pose: Pose, animation: int, share_of_fastest_turn: float) -> None:
    wanted = within(share_of_fastest_turn, 1.0)
    pose["weights"][animation] = _eased(pose["weights"][animation], wanted, _BEND_EASING)


@helper
def _walk(figure: _Figure, pose: Pose, entities: Entities, index: int, stride: float) -> None:
    """A slow walk has short strides, so that the feet keep pace with the ground at any speed."""
    weights = pose["weights"]
    state = entities.creature[index]
    east = entities.position[index, 0] - pose["position"][0]
    up = entities.position[index, 1] - pose["position"][1]
    south = entities.position[index, 2] - pose["position"][2]
    is_climbing = state["activity"] == Activity.CLIMBING
    is_adrift = not (entities.on_ground[index] or is_climbing or state["dying_ticks"] > 0)
    is_wet = entities.fluid[index] != DRY
    is_falling = is_adrift and not is_wet and up != 0
    weights[_FALL] = _eased(weights[_FALL], is_falling, _STANCE_EASING)
    weights[_SWIM] = _eased(weights[_SWIM], is_adrift and is_wet, _STANCE_EASING)

    speed = math.sqrt(east * east + south * south + up * up * is_climbing)
    if speed > _TELEPORT_BLOCKS or state["dying_ticks"]:
        speed = 0.0
    if figure["fastest_turn"]:
        if entities.fluid[index] != figure["fluid"] and abs(up) > _SPLASHING_SPEED:
            figure["news"] |= News.SPLASHED.value
        _stroke(pose, math.hypot(speed, up) / (stride * pose["scale"]), is_wet, is_adrift)
        if is_adrift:
            return
    strides = max(speed / (stride * pose["scale"]), weights[_SWIM] * _FULL_PACE / 2)
    pace = min(math.sqrt(strides / _FULL_PACE), 1.0)
    weights[_WALK] = _eased(weights[_WALK], pace * (1 - weights[_FALL] / 2), _TURN_EASING)
    steps = math.floor(2 * pose["strides"])
    if pace:
        pose["strides"] += min(strides / pace, _FASTEST_PACE)
    if math.floor(2 * pose["strides"]) != steps and entities.on_ground[index]:
        figure["news"] |= News.STEPPED.value


@quick_kernel
def follow_entities(
    entities: Entities,
    indices: I64x1,
    rigs: RigArray,
    figures: Figures,
    poses: Poses,
    rows: I64x1,
    tick: int,
    at_once: bool,
) -> None:
    """Moves some figures through a tick, or `at_once` puts them as their entities are."""
    for row in rows:
        figure, pose, index = figures[row], poses[row], indices[row]
        state = entities.creature[index]
        is_creature = figure["is_creature"]
        if not at_once:
            _note_changes(figure, pose, state)
            _walk(figure, pose, entities, index, rigs[figure["look"]]["stride"])
        yaw, pitch = pose["angles"][YAW], pose["angles"][PITCH]
        easing = _TURN_EASING if is_creature and not at_once else 1.0
        _turn(pose, entities, index, rigs[figure["look"]]["tilt"], easing)
        if figure["fastest_turn"] and not at_once:
            _bend(pose, _TURN, (pose["angles"][YAW] - yaw) / figure["fastest_turn"])
            _bend(pose, _DIVE, (pose["angles"][PITCH] - pitch) / figure["fastest_turn"])
        _take_stances(pose, state, entities.timer[index], 1.0 if at_once else _STANCE_EASING)
        blinks = roll(figure["id"], tick // _BLINK_TICKS, 0, 0) < _BLINK_CHANCE
        pose["weights"][_BLINK] = blinks or state["dying_ticks"] > 0
        pose["seed"] = figure["id"]
        pose["depth"] = entities.height[index] / 2 * is_creature
        for axis in range(3):
            pose["position"][axis] = figure["report"][axis] = entities.position[index, axis]
        figure["hurt_ticks"] = state["hurt_ticks"]
        figure["swings"] = state["swings"]
        figure["activity"] = state["activity"]
        figure["fluid"] = entities.fluid[index]
