"""Skeletons, and the matrices that put their bones in a pose.

A model faces +Z, with +Y up, so its left side is toward +X. Its lengths are in texels.
"""

from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import F32x3, F64x2, F64x3, F64x4, I64x2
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

    def __repr__(self) -> str:
        return f"Skeleton{self.texel, *self.bones}"

    def chain(self, first: str, last: str) -> list[int]:
        """The bones from one down to another that it carries."""
        chain = [self.index[last]]
        while chain[0] != self.index[first]:
            chain.insert(0, self.index[self.bones[chain[0]].parent])
        return chain

    def pivots(self, bones: list[int]) -> F64x2:
        return np.array([self.bones[bone].pivot for bone in bones], float)

    def skinning(self, chain: list[int], points: F32x3) -> tuple[I64x2, I64x2, F64x2]:
        """For each point, the two bones of a chain that move it, and the second one's share.

        That is a half at the joint between them, and fades smoothly toward the middle of each.
        """
        places = np.zeros(points.shape[:-1])
        if len(chain) > 1:
            pivots = self.pivots(chain)
            way = pivots[-1] - pivots[0]
            root, *joints = pivots @ way
            before_last = [root, *joints][-2]
            knots = [(root + joints[0]) / 2, *joints, 1.5 * joints[-1] - before_last / 2]
            numbers = [0, *np.arange(len(joints)) + 0.5, len(joints)]
            places = np.interp(points @ way, knots, numbers)
        shares = places % 1
        bones = np.array(chain)[np.floor(places).astype(int)]
        next_bones = np.array(chain)[np.ceil(places).astype(int)]
        return bones, next_bones, shares * shares * (3 - 2 * shares)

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
