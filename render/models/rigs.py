"""The bones and motions of declared models, as the arrays that the posing kernel reads."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from voxelsea.render.models.declared import motions_of
from voxelsea.render.models.skeleton import Skeleton
from voxelsea.world.content.models import ANIMATIONS, ModelEntry, WaveName

NO_BONE = -1
WAVES: tuple[WaveName, ...] = get_args(WaveName)

_RIG = np.dtype(
    [
        ("bones", np.int64, 2),  # the first, and one past the last
        ("motions", np.int64, 2),
        ("head", np.int64),  # like all indices of bones here, it counts from the rig's first
        ("hand", np.int64),
        ("texel", float),  # in blocks
        ("stride", float),  # in blocks
        ("tilt", float),  # the share of its entity's pitch that it shows
    ]
)
_BONE = np.dtype([("parent", np.int64), ("pivot", float, 3)])
_MOTION = np.dtype(
    [
        ("animation", np.int64),
        ("bone", np.int64),
        ("wave", np.int64),
        ("rate", float),
        ("phase", float),
        ("amounts", float, 7),  # pitch, yaw and roll in radians; x, y and z; growth
    ]
)
RigArray = Annotated[NDArray[np.void], _RIG, 1]
_BoneArray = Annotated[NDArray[np.void], _BONE, 1]
_MotionArray = Annotated[NDArray[np.void], _MOTION, 1]


class Rigs(NamedTuple):
    """A rig for each of some models, and the bones and motions of them all."""

    rigs: RigArray
    bones: _BoneArray
    motions: _MotionArray


def build_rigs(models: Sequence[tuple[ModelEntry, Skeleton]]) -> Rigs:
    rigs = []
    bones: list[tuple[object, ...]] = []
    motions: list[tuple[object, ...]] = []
    for entry, skeleton in models:
        first_bone, first_motion = len(bones), len(motions)
        index = skeleton.index
        bones += [(index.get(bone.parent, NO_BONE), bone.pivot) for bone in skeleton.bones]
        for name, motion in motions_of(entry):
            angles = np.radians((motion.pitch, motion.yaw, motion.roll))
            amounts = *angles, motion.x, motion.y, motion.z, motion.grow
            timing = WAVES.index(motion.wave), motion.rate, motion.phase
            motions.append((ANIMATIONS.index(name), index[motion.bone], *timing, amounts))
        spans = (first_bone, len(bones)), (first_motion, len(motions))
        named = index.get("head", NO_BONE), index.get("hand", NO_BONE)
        rigs.append((*spans, *named, skeleton.texel, entry.stride * skeleton.texel, entry.tilt))
    return Rigs(np.array(rigs, _RIG), np.array(bones, _BONE), np.array(motions, _MOTION))
