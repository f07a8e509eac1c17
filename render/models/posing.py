"""Poses declared models: from how far each animation plays to the matrices of the bones."""

import math
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from voxelsea.render.models.rigs import NO_BONE, WAVES, Rigs
from voxelsea.render.models.skeleton import PITCH, ROLL, YAW
from voxelsea.world.base.arrays import F64x1, F64x2, F64x3, I64x1
from voxelsea.world.base.rng import roll
from voxelsea.world.base.space import Point
from voxelsea.world.content.models import ANIMATIONS
from voxelsea.world.jit.kernels import helper, quick_kernel

# How a model is at one moment. All are floats, so that it can be interpolated as a whole.
POSE = np.dtype(
    [
        ("position", float, 3),  # at which it is lit
        ("depth", float),  # of its origin beneath that
        ("angles", float, 3),  # pitch, yaw and roll in radians, as a bone has them
        ("gaze", float, 2),  # the pitch and the yaw of its head
        ("scale", float),
        ("strides", float),
        ("seed", float),  # a whole number, which puts it out of step with the others
        ("weights", float, len(ANIMATIONS)),  # how far each animation plays, from 0 to 1
        # Those of `turn` and `dive` go down to -1, for a turn to the right and for a climb.
    ]
)
Pose = Annotated[np.void, POSE]
Poses = Annotated[NDArray[np.void], POSE, 1]

_WALK, _STROKE = map(ANIMATIONS.index, ("walk", "stroke"))
_HOP, _TWITCH = WAVES.index("hop"), WAVES.index("twitch")
_TWITCH_SECONDS = 0.4
_SHIFT, _GROWTH, _CHANNELS = 3, 6, 7  # a bone's channels begin with its angles


class Posed(NamedTuple):
    """The bones of some posed models, end to end."""

    bones: F64x3  # 4x4 matrices, from a model at rest to blocks from its pose's position
    first_bones: I64x1
    flags: I64x1  # a bit for each animation that is more than half on


def pose_models(rigs: Rigs, which: I64x1, poses: Poses, seconds: float) -> Posed:
    """`which` is the index of each pose's rig."""
    return Posed(*_pose_models(rigs, which, poses, float(seconds)))


def poses_between(before: Poses, now: Poses, blend: float) -> Poses:
    """Both must be contiguous."""
    start, end = before.view(float), now.view(float)
    poses: Poses = (start + (end - start) * blend).view(POSE)
    return poses


def copy_of(poses: Poses, rows: I64x1 | slice = slice(None)) -> Poses:
    """Copies all or some of them, far faster than numpy does field by field."""
    floats = poses.view(float).reshape(len(poses), POSE.itemsize // 8)
    copies: Poses = np.array(floats[rows]).view(POSE)[:, 0]
    return copies


@helper
def _wave(wave: int, cycles: float, rate: float, seed: int) -> float:
    if wave == _HOP:
        return abs(math.sin(math.pi * cycles))
    if wave == _TWITCH:  # one flick, at a random moment of each cycle
        length = min(_TWITCH_SECONDS * rate, 1.0)
        start = roll(seed, math.floor(cycles), 0, 0) * (1 - length)
        share = (cycles % 1 - start) / length
        return math.sin(math.pi * share) ** 2 if 0 < share < 1 else 0.0
    return math.sin(2 * math.pi * cycles)


@helper
def _animate(rigs: Rigs, index: int, pose: Pose, seconds: float, channels: F64x2) -> None:
    """Adds up what the motions and the gaze do to each bone."""
    rig = rigs.rigs[index]
    seed = int(pose["seed"])
    own_seconds = seconds + 100 * roll(seed, 0, 0, 0)
    for bone in range(rig["bones"][1] - rig["bones"][0]):
        for channel in range(_CHANNELS):
            channels[bone, channel] = 0
    for number in range(rig["motions"][0], rig["motions"][1]):
        motion = rigs.motions[number]
        weight = pose["weights"][motion["animation"]]
        if weight == 0:
            continue
        if motion["rate"]:
            is_by_distance = motion["animation"] == _WALK or motion["animation"] == _STROKE
            clock = pose["strides"] if is_by_distance else own_seconds
            cycles = clock * motion["rate"] + motion["phase"]
            weight *= _wave(motion["wave"], cycles, motion["rate"], seed)
        for channel in range(_CHANNELS):
            channels[motion["bone"], channel] += weight * motion["amounts"][channel]
    if rig["head"] != NO_BONE:
        channels[rig["head"], PITCH] += pose["gaze"][PITCH]
        channels[rig["head"], YAW] += pose["gaze"][YAW]


@helper
def _set_turn(matrix: F64x2, pitch: float, yaw: float, tilt: float, scale: float) -> None:
    """Sets the 3x3 part: a roll, then a pitch, then a yaw."""
    sin_p, cos_p = math.sin(pitch), math.cos(pitch)
    sin_y, cos_y = math.sin(yaw), math.cos(yaw)
    sin_r, cos_r = scale * math.sin(tilt), scale * math.cos(tilt)
    matrix[0, 0] = cos_y * cos_r + sin_y * sin_p * sin_r
    matrix[0, 1] = sin_y * sin_p * cos_r - cos_y * sin_r
    matrix[0, 2] = scale * sin_y * cos_p
    matrix[1, 0] = cos_p * sin_r
    matrix[1, 1] = cos_p * cos_r
    matrix[1, 2] = -scale * sin_p
    matrix[2, 0] = cos_y * sin_p * sin_r - sin_y * cos_r
    matrix[2, 1] = sin_y * sin_r + cos_y * sin_p * cos_r
    matrix[2, 2] = scale * cos_y * cos_p


@helper
def _set_joint(matrix: F64x2, own: F64x1, pivot: Point) -> None:
    """Sets the matrix that turns and grows a bone about its pivot, and shifts it."""
    _set_turn(matrix, own[PITCH], own[YAW], own[ROLL], 1 + own[_GROWTH])
    for row in range(3):
        matrix[row, 3] = own[_SHIFT + row] + pivot[row]
        for axis in range(3):
            matrix[row, 3] -= matrix[row, axis] * pivot[axis]


@helper
def _multiply(outer: F64x2, inner: F64x2, product: F64x2) -> None:
    for row in range(3):
        x, y, z = outer[row, 0], outer[row, 1], outer[row, 2]
        for column in range(4):
            product[row, column] = x * inner[0, column] + y * inner[1, column]
            product[row, column] += z * inner[2, column]
        product[row, 3] += outer[row, 3]
        product[3, row] = 0
    product[3, 3] = 1


@helper
def _chain(rigs: Rigs, index: int, pose: Pose, channels: F64x2, spare: F64x3, bones: F64x3) -> None:
    """Sets the matrices of one model's bones, each from its parent's."""
    rig = rigs.rigs[index]
    whole, joint = spare[0], spare[1]
    angles = pose["angles"]
    _set_turn(whole, angles[PITCH], angles[YAW], angles[ROLL], pose["scale"] * rig["texel"])
    for row in range(3):  # it turns about its middle
        whole[row, 3] = -pose["depth"] * whole[row, 1] / (pose["scale"] * rig["texel"])
    for number in range(rig["bones"][1] - rig["bones"][0]):
        bone = rigs.bones[rig["bones"][0] + number]
        pivot = bone["pivot"]
        _set_joint(joint, channels[number], (pivot[0], pivot[1], pivot[2]))
        parent = whole if bone["parent"] == NO_BONE else bones[bone["parent"]]
        _multiply(parent, joint, bones[number])


@quick_kernel
def _pose_models(
    rigs: Rigs, which: I64x1, poses: Poses, seconds: float
) -> tuple[F64x3, I64x1, I64x1]:
    first_bones = np.empty(len(poses), np.int64)
    flags = np.zeros(len(poses), np.int64)
    total = 0
    for row in range(len(poses)):
        first_bones[row] = total
        span = rigs.rigs[which[row]]["bones"]
        total += span[1] - span[0]
    bones = np.empty((total, 4, 4))
    channels = np.empty((len(rigs.bones), _CHANNELS))
    spare = np.zeros((2, 4, 4))
    for row in range(len(poses)):
        pose = poses[row]
        _animate(rigs, which[row], pose, seconds, channels)
        _chain(rigs, which[row], pose, channels, spare, bones[first_bones[row] :])
        for animation in range(len(pose["weights"])):
            flags[row] |= (pose["weights"][animation] > 0.5) << animation
    return bones, first_bones, flags
