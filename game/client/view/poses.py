"""The players' animation: from how each body moves to the angles of its bones.

Each stance adds its own angles, weighted by how far the body has taken it. A limb hangs down, so a
negative pitch swings it forward.
"""

import numpy as np

from voxelsea.game.client.view.bodies import TREADING_SINK, Motions
from voxelsea.render.models.player import LEG_TEXELS, SKELETON
from voxelsea.render.models.skeleton import PITCH, ROLL, YAW
from voxelsea.world.base.arrays import F64x1, F64x2, F64x4

_HIP_HEIGHT = LEG_TEXELS * SKELETON.texel
_DIVING_HEIGHT = 1.3  # of the hips: the head then stays near the camera
_FLYING_SPEED = 1.1  # in blocks a tick, at which one leans furthest


def hip_positions(motions: Motions) -> F64x2:
    """Returns where the origin of each model is."""
    positions: F64x2 = motions["position"].copy()
    positions[:, 1] += _HIP_HEIGHT + (_DIVING_HEIGHT - _HIP_HEIGHT) * motions["dive"]
    positions[:, 1] -= TREADING_SINK * motions["tread"]
    return positions


def bone_matrices(motions: Motions, seconds: F64x1) -> F64x4:
    """Returns [body, bone] matrices. `seconds` differ for each, so that no two idle in step."""
    pose = _Pose(len(motions))
    on_foot = np.clip(1 - motions["tread"] - motions["dive"] - motions["fly"], 0, 1)
    _idle(pose, motions, seconds)
    _walk(pose, motions, on_foot)
    _sneak(pose, motions["sneak"])
    _tread(pose, motions, seconds)
    _dive(pose, motions, seconds)
    _fly(pose, motions, seconds)
    _sit(pose, motions)
    _swing(pose, motions)
    _look(pose, motions)
    return SKELETON.matrices(pose.angles, pose.shifts)


class _Pose:
    """The angles and the shifts of the bones of many bodies, which the stances add to."""

    def __init__(self, count: int) -> None:
        self.angles = np.zeros((count, len(SKELETON.bones), 3))
        self.shifts = np.zeros_like(self.angles)

    def angle(self, bone: str, axis: int) -> F64x1:
        return self.angles[:, SKELETON.index[bone], axis]

    def turn(self, bone: str, axis: int, radians: F64x1 | float) -> None:
        self.angles[:, SKELETON.index[bone], axis] += radians

    def shift(self, bone: str, up: F64x1 | float, forward: F64x1 | float = 0) -> None:
        self.shifts[:, SKELETON.index[bone], 1] += up
        self.shifts[:, SKELETON.index[bone], 2] += forward

    def swing(self, limb: str, together: F64x1 | float, opposed: F64x1 | float = 0) -> None:
        """Pitches a pair of limbs."""
        self.turn(f"right_{limb}", PITCH, together + opposed)
        self.turn(f"left_{limb}", PITCH, together - opposed)

    def spread(self, limb: str, radians: F64x1) -> None:
        """Rolls a pair of limbs away from the body."""
        self.turn(f"right_{limb}", ROLL, -radians)
        self.turn(f"left_{limb}", ROLL, radians)


def _idle(pose: _Pose, motions: Motions, seconds: F64x1) -> None:
    pose.spread("arm", 0.06 + 0.035 * np.sin(1.7 * seconds))
    pose.swing("arm", 0, 0.04 * np.sin(1.1 * seconds))
    pose.turn("right_arm", PITCH, -0.35 * motions["hold"] * (1 - motions["dive"]))


def _walk(pose: _Pose, motions: Motions, weight: F64x1) -> None:
    stride = weight * motions["pace"] ** 0.7 * np.sin(np.pi * motions["steps"])
    running = weight * np.clip((motions["pace"] - 1.05) * 4, 0, 1)
    pose.swing("leg", 0, 0.75 * stride)
    pose.turn("left_arm", PITCH, (0.7 + 0.25 * running) * stride)
    pose.turn("right_arm", PITCH, -(0.7 + 0.25 * running) * (1 - 0.55 * motions["hold"]) * stride)
    pose.turn("torso", PITCH, 0.17 * running)
    pose.turn("torso", YAW, 0.07 * stride)
    pose.shift("hips", -1.3 * stride**2)  # so that the feet stay near the ground


def _sneak(pose: _Pose, weight: F64x1) -> None:
    pose.shift("hips", -0.4 * weight, -4 * weight)
    pose.shift("torso", -2 * weight, -0.6 * weight)
    pose.shift("head", -1 * weight)
    pose.turn("torso", PITCH, 0.55 * weight)
    pose.swing("leg", -0.22 * weight)
    pose.swing("arm", -0.3 * weight)


def _tread(pose: _Pose, motions: Motions, seconds: F64x1) -> None:
    weight = motions["tread"]
    phase = 3.2 * seconds + 0.6 * np.pi * motions["steps"]
    pose.turn("hips", PITCH, weight * (0.08 + 3 * _forward_speeds(motions).clip(-0.1, 0.2)))
    pose.spread("arm", weight * (0.85 + 0.25 * np.sin(phase)))
    pose.swing("arm", weight * (-0.45 + 0.4 * np.cos(phase)))
    pose.swing("leg", -0.1 * weight, 0.4 * weight * np.sin(1.5 * phase))
    pose.swing("fin", 0.9 * weight, 0.3 * weight * np.cos(1.5 * phase))


def _dive(pose: _Pose, motions: Motions, seconds: F64x1) -> None:
    """Breaststroke with the arms, and a flutter kick."""
    weight = motions["dive"]
    phase = 1.5 * seconds + 0.35 * np.pi * motions["steps"]
    pull = (0.5 + 0.5 * np.sin(phase)) ** 2
    pose.turn("hips", PITCH, weight * (np.pi / 2 - 0.1 + np.radians(motions["pitch"])))
    pose.spread("arm", weight * (2.85 - 2.2 * pull))
    pose.swing("arm", 0.3 * weight * np.cos(phase))
    pose.swing("leg", 0, 0.35 * weight * np.sin(3 * phase))
    pose.swing("fin", 1.35 * weight, -0.3 * weight * np.cos(3 * phase))


def _fly(pose: _Pose, motions: Motions, seconds: F64x1) -> None:
    weight = motions["fly"]
    lean = weight * np.clip(_forward_speeds(motions) / _FLYING_SPEED, -0.3, 1)
    drift = weight * np.sin(1.9 * seconds)
    pose.turn("hips", PITCH, 0.9 * lean)
    pose.shift("hips", 0.5 * drift)
    pose.spread("arm", 0.3 * weight + 0.05 * drift)
    pose.swing("arm", 0.4 * lean)
    pose.spread("leg", 0.05 * weight)
    pose.swing("leg", 0.15 * weight + 0.15 * lean, 0.16 * weight + 0.06 * drift)
    pose.swing("fin", 0.6 * weight)


def _sit(pose: _Pose, motions: Motions) -> None:
    """In a boat, where a rower leans into each stroke. A hand that holds a rod has left its oar."""
    sitting = motions["sit"]
    rowing = motions["row"]
    left, right = motions["reaches"].T
    pose.swing("leg", -1.3 * sitting)
    pose.turn("right_leg", YAW, -0.3 * (sitting - rowing) - 0.06 * sitting)
    pose.turn("left_leg", YAW, 0.3 * (sitting - rowing) + 0.06 * sitting)
    pose.swing("arm", -0.45 * (sitting - rowing))
    pose.turn("torso", PITCH, rowing * 0.11 * (left + right))
    pose.turn("torso", YAW, rowing * 0.15 * (right - left))
    pose.turn("left_arm", PITCH, rowing * (-1.0 - 0.5 * left))
    pose.turn("left_arm", YAW, rowing * -0.3)
    on_its_oar = rowing * (1 - motions["fish"])
    pose.turn("right_arm", PITCH, on_its_oar * (-1.0 - 0.5 * right + 0.35 * motions["hold"]))
    pose.turn("right_arm", YAW, on_its_oar * 0.3)
    pose.turn("right_arm", PITCH, -0.45 * motions["fish"] * (1 - sitting + rowing))


def _swing(pose: _Pose, motions: Motions) -> None:
    """The right arm rises quickly toward where the head looks, and chops down."""
    progress = np.clip(motions["swing"], 0, 1) ** 0.65
    reach = np.sin(np.pi * progress)
    twist = np.sin(2 * np.pi * progress)
    aim = -1.55 - 0.45 * twist + 0.7 * np.radians(motions["pitch"]) - pose.angle("hips", PITCH)
    pose.turn("right_arm", PITCH, reach * (aim - pose.angle("right_arm", PITCH)))
    pose.turn("right_arm", ROLL, -reach * pose.angle("right_arm", ROLL))
    pose.turn("torso", YAW, 0.2 * reach - 0.12 * twist)
    pose.turn("left_arm", PITCH, 0.3 * reach)


def _look(pose: _Pose, motions: Motions) -> None:
    """Points the head where the player looks, however the body leans, as far as a neck allows."""
    lean = pose.angle("hips", PITCH) + pose.angle("torso", PITCH)
    twist = np.radians(motions["yaw"] - motions["body_yaw"]) * (1 - motions["dive"])
    pose.turn("hips", YAW, twist - np.radians(motions["yaw"]))
    pose.turn("head", YAW, -twist - pose.angle("torso", YAW))
    pose.turn("head", PITCH, np.clip(np.radians(motions["pitch"]) - lean, -1.2, 1.2))


def _forward_speeds(motions: Motions) -> F64x1:
    yaws = np.radians(motions["body_yaw"])
    east, _, south = motions["velocity"].T
    speeds: F64x1 = south * np.cos(yaws) - east * np.sin(yaws)
    return speeds
