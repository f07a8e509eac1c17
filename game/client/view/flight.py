"""How birds, butterflies, bats and fireflies fly: each circles a home, and may rest on a perch."""

import math
from enum import IntEnum
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from voxelsea.render.models.posing import Pose, Poses
from voxelsea.render.models.skeleton import PITCH, ROLL, YAW
from voxelsea.world.base.arrays import I64x1
from voxelsea.world.base.rng import roll
from voxelsea.world.base.space import Point
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.content.block_types import DRY
from voxelsea.world.content.models import ANIMATIONS
from voxelsea.world.grid.cells import Cells, state_at
from voxelsea.world.grid.density import density_at, is_smooth
from voxelsea.world.jit.kernels import helper, quick_kernel


class Species(IntEnum):
    """The kinds of small life."""

    BIRD = 0
    BUTTERFLY = 1
    BAT = 2
    FIREFLY = 3


class Stage(IntEnum):
    """What a flyer is doing."""

    CIRCLING = 0
    LANDING = 1
    RESTING = 2
    LEAVING = 3
    GONE = 4


FLYER = np.dtype(
    [
        ("species", np.int64),
        ("stage", np.int64),
        ("ticks_left", np.int64),  # of that stage
        ("flock", np.int64),  # a seed that those who fly together share
        ("velocity", float, 3),
        ("home", float, 3),
        ("perch", float, 3),
        ("has_perch", np.bool_),
    ],
    align=True,
)
_Flyer = Annotated[np.void, FLYER]
Flyers = Annotated[NDArray[np.void], FLYER, 1]

# By species: its speed, the share of that by which it steers in a tick, the radius of its circle,
# how far it strays from that, the ticks between its swerves, and how near it lets a player come.
_HABITS = np.array(
    [
        (0.3, 0.08, 9.0, 2.5, 50, 5.0),
        (0.075, 0.3, 1.2, 1.1, 6, 1.5),
        (0.24, 0.25, 3.0, 2.2, 7, 0.0),
        (0.028, 0.08, 1.5, 0.9, 30, 0.0),
    ]
)
_SPEED, _AGILITY, _RADIUS, _STRAY, _SWERVE_TICKS, _SHYNESS = range(6)
_IDLE, _FLY, _SIT = map(ANIMATIONS.index, ("idle", "fly", "sit"))
_CIRCLING_TICKS, _LANDING_TICKS, _RESTING_TICKS, _LEAVING_TICKS = 200, 240, 260, 160
_GROWTH = 0.08  # in a tick: it grows from nothing and shrinks to it, so as not to pop
_FORESIGHT_TICKS = 8
_CLEARANCE = 0.15  # in blocks, around its middle
_LEAVING_CLIMB = 0.35
_BANK = 7.0  # its roll for each radian that it turns in a tick
_GLIDE_TICKS = 16


@helper
def _is_blocked(cells: Cells, blocks: BlockTables, x: float, y: float, z: float) -> bool:
    """Whether a point is in a block, a liquid or smooth ground, or is not loaded."""
    state = state_at(cells, math.floor(x), math.floor(y), math.floor(z))
    if blocks.fluid[state] != DRY:
        return True
    if blocks.collides[state] and not blocks.smooth[state]:
        for box in range(blocks.box_count[state]):
            if y % 1 * 16 < blocks.boxes[state, box, 4]:
                return True
    return is_smooth(cells) and density_at(cells, blocks, (x, y, z)) > 0


@helper
def _is_blocked_ahead(
    cells: Cells, blocks: BlockTables, flyer: _Flyer, pose: Pose, ticks: float
) -> bool:
    at, velocity = pose["position"], flyer["velocity"]
    x, y, z = at[0] + velocity[0] * ticks, at[1] + velocity[1] * ticks, at[2] + velocity[2] * ticks
    return _is_blocked(cells, blocks, x, y, z)


@helper
def _begin(flyer: _Flyer, stage: int, ticks: int, seed: int) -> None:
    flyer["stage"] = stage
    flyer["ticks_left"] = int(ticks * (0.6 + 0.8 * roll(seed, flyer["flock"], stage, 0)))


@helper
def _change_stage(flyer: _Flyer, is_welcome: bool, is_startled: bool, tick: int) -> None:
    stage = flyer["stage"]
    flyer["ticks_left"] -= 1
    is_over = flyer["ticks_left"] <= 0
    is_bird = flyer["species"] == Species.BIRD
    if stage == Stage.LEAVING:
        return
    if not is_welcome or (stage == Stage.CIRCLING and is_over and not flyer["has_perch"]):
        _begin(flyer, Stage.LEAVING.value, _LEAVING_TICKS if is_bird else 0, tick)
    elif stage == Stage.CIRCLING and is_over:
        _begin(flyer, Stage.LANDING.value, _LANDING_TICKS, tick)
    elif stage != Stage.CIRCLING and (is_over or is_startled):
        flyer["has_perch"] = not is_bird  # a bird circles once more, and is off
        flyer["velocity"][1] = _HABITS[flyer["species"], _SPEED]
        _begin(flyer, Stage.CIRCLING.value, _CIRCLING_TICKS, tick)


@helper
def _heading(flyer: _Flyer, pose: Pose, tick: int) -> Point:
    """The offset to where it wants to be."""
    at, home, habits = pose["position"], flyer["home"], _HABITS[flyer["species"]]
    if flyer["stage"] == Stage.LANDING:
        perch = flyer["perch"]
        east, south = perch[0] - at[0], perch[2] - at[2]
        approach = min(math.hypot(east, south) / 2, home[1] - perch[1])  # it comes from above
        return east, perch[1] + approach - at[1], south
    turn = 2 * math.pi * roll(flyer["flock"], 0, 0, 0)
    if flyer["stage"] == Stage.LEAVING:
        return 9 * math.cos(turn), 9 * _LEAVING_CLIMB, 9 * math.sin(turn)
    turn += tick * 0.8 * habits[_SPEED] / habits[_RADIUS]
    seed, swerve = int(pose["seed"]), tick // int(habits[_SWERVE_TICKS])
    stray = 2 * habits[_STRAY]
    x = home[0] + habits[_RADIUS] * math.cos(turn) + stray * (roll(seed, swerve, 0, 0) - 0.5)
    y = home[1] + stray * (roll(seed, swerve, 1, 0) - 0.5)
    z = home[2] + habits[_RADIUS] * math.sin(turn) + stray * (roll(seed, swerve, 2, 0) - 0.5)
    return x - at[0], y - at[1], z - at[2]


@helper
def _steer(cells: Cells, blocks: BlockTables, flyer: _Flyer, pose: Pose, tick: int) -> None:
    habits, velocity = _HABITS[flyer["species"]], flyer["velocity"]
    heading = _heading(flyer, pose, tick)
    distance = math.sqrt(heading[0] ** 2 + heading[1] ** 2 + heading[2] ** 2) + 1e-9
    speed, agility = habits[_SPEED], habits[_AGILITY]
    if flyer["stage"] == Stage.LANDING:
        speed, agility = min(speed, distance / 4), 0.35
        if distance < _CLEARANCE / 2:
            _begin(flyer, Stage.RESTING.value, _RESTING_TICKS, tick)
    elif _is_blocked_ahead(cells, blocks, flyer, pose, _FORESIGHT_TICKS):
        velocity[1] += agility * speed * (2 if flyer["species"] == Species.BIRD else 0.5)
    for axis in range(3):
        velocity[axis] += (heading[axis] / distance * speed - velocity[axis]) * agility


@helper
def _move(cells: Cells, blocks: BlockTables, flyer: _Flyer, pose: Pose) -> None:
    """It goes along each axis in turn, and bounces off what it would come too near."""
    at, velocity = pose["position"], flyer["velocity"]
    margin = 0.0 if flyer["stage"] == Stage.LANDING else _CLEARANCE
    for axis in range(3):
        start = at[axis]
        at[axis] = start + velocity[axis] + math.copysign(margin, velocity[axis])
        is_clear = not _is_blocked(cells, blocks, at[0], at[1], at[2])
        at[axis] = start + velocity[axis]
        if not is_clear or _is_blocked(cells, blocks, at[0], at[1], at[2]):
            at[axis] = start
            velocity[axis] *= -0.5


@helper
def _animate(flyer: _Flyer, pose: Pose, tick: int) -> None:
    velocity, angles, weights = flyer["velocity"], pose["angles"], pose["weights"]
    is_flying = flyer["stage"] != Stage.RESTING
    level_speed = math.hypot(velocity[0], velocity[2])
    turn = (math.atan2(velocity[0], velocity[2]) - angles[YAW] + math.pi) % (2 * math.pi) - math.pi
    turn *= 0.5 * is_flying
    angles[YAW] += turn
    angles[ROLL] += (max(min(-_BANK * turn, 0.7), -0.7) - angles[ROLL]) * 0.2
    angles[PITCH] += (-0.5 * math.atan2(velocity[1], level_speed) * is_flying - angles[PITCH]) * 0.3
    glides = flyer["species"] == Species.BIRD and velocity[1] < 0.03 and level_speed > 0.15
    glides = glides and roll(int(pose["seed"]), tick // _GLIDE_TICKS, 3, 0) < 0.5
    weights[_IDLE] = 1
    weights[_FLY] += ((is_flying and not glides) - weights[_FLY]) * 0.4
    weights[_SIT] += ((not is_flying) - weights[_SIT]) * 0.4


@quick_kernel
def fly(
    cells: Cells,
    blocks: BlockTables,
    flyers: Flyers,
    poses: Poses,
    limits: I64x1,
    eye: Point,
    reach: float,
    tick: int,
) -> None:
    """Moves all the flyers through a tick. Those beyond the limit of their species leave."""
    counts = np.zeros(len(limits), np.int64)
    for row in range(len(flyers)):
        flyer, pose = flyers[row], poses[row]
        at = pose["position"]
        distance = math.sqrt((at[0] - eye[0]) ** 2 + (at[1] - eye[1]) ** 2 + (at[2] - eye[2]) ** 2)
        is_startled = distance < _HABITS[flyer["species"], _SHYNESS]
        if flyer["stage"] == Stage.RESTING and flyer["species"] == Species.BIRD:
            is_startled |= not _is_blocked(cells, blocks, at[0], at[1] - 2 * _CLEARANCE, at[2])
        species = flyer["species"]
        counts[species] += flyer["stage"] != Stage.LEAVING
        _change_stage(flyer, counts[species] <= limits[species], is_startled, tick)
        if flyer["stage"] != Stage.RESTING:
            _steer(cells, blocks, flyer, pose, tick)
            _move(cells, blocks, flyer, pose)
        _animate(flyer, pose, tick)
        has_left = flyer["stage"] == Stage.LEAVING and flyer["ticks_left"] <= 0
        growth = -_GROWTH if has_left or distance > reach else _GROWTH
        pose["scale"] = min(pose["scale"] + growth, 1.0)
        if pose["scale"] <= 0 or _is_blocked(cells, blocks, at[0], at[1], at[2]):
            flyer["stage"] = Stage.GONE.value
