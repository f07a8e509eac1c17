"""Skeletons, and the matrices that put their bones in a pose.

A model faces +Z, with +Y up, so its left side is toward +X. Its lengths are in texels.
"""

from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import F64x3, F64x4
from voxelsea.world.base.space import Point

# The angles of a bone. A positive pitch tips its top forward, and a positive yaw turns it left.
PITCH, YAW, ROLL = range(3)


class Bone(NamedTuple):
    """A rigid part of a skeleton, which turns about a pivot and moves with its parent."""

    name: str
    pivot: Point  # in the model at rest
    parent: str = ""


class Skeleton:
    """A tree of bones, in which each comes after its parent."""

    def __init__(self, texel: float, *bones: Bone) -> None:
        self.texel = texel  # its size, in blocks
        self.bones = bones
        self.index = {bone.name: index for index, bone in enumerate(bones)}

    def matrices(self, angles: F64x3, shifts: F64x3) -> F64x4:
        """Poses many copies. Both arguments are [copy, bone, axis], in radians and in texels.

        Returns a 4x4 matrix for each copy and bone, from the model at rest to blocks.
        """
        pivots = np.array([bone.pivot for bone in self.bones])
        turns = _rotations(angles, YAW) @ _rotations(angles, PITCH) @ _rotations(angles, ROLL)
        matrices = np.zeros((*angles.shape[:2], 4, 4))
        matrices[..., :3, :3] = turns
        matrices[..., :3, 3] = shifts + pivots - (turns @ pivots[..., None])[..., 0]
        matrices[..., 3, 3] = 1
        for index, bone in enumerate(self.bones):
            if bone.parent:
                matrices[:, index] = matrices[:, self.index[bone.parent]] @ matrices[:, index]
        matrices[..., :3, :] *= self.texel
        return matrices


def _rotations(angles: F64x3, axis: int) -> F64x4:
    """Returns the 3x3 matrices that turn about one axis."""
    first, second = (axis + 1) % 3, (axis + 2) % 3
    sines = np.sin(angles[..., axis])
    matrices = np.zeros((*sines.shape, 3, 3))
    matrices[..., axis, axis] = 1
    matrices[..., first, first] = matrices[..., second, second] = np.cos(angles[..., axis])
    matrices[..., second, first] = sines
    matrices[..., first, second] = -sines
    return matrices
