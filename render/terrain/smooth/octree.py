"""A section's Hermite data as a linear octree: its crossed cubes, sorted by Morton code.

A node is then a run of leaves whose codes start alike, and needs no storage of its own.

The cubes that lie between two sections are a *seam*. Each side, edge and corner of a section has a
seam, with a root of its own. Every section that meets a seam builds the same tree for it.
"""

import itertools
from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import I32x1, I32x2, I32x3
from voxelsea.world.base.space import SIDE
from voxelsea.world.jit.kernels import helper, routine
from voxelsea.world.jit.memo import memoised_on_disk
from voxelsea.world.smooth.dual_contouring import CrossedCubes, crossed_cubes
from voxelsea.world.smooth.field import DensityField

LEVELS = 4  # above the leaves
LOWEST = -2  # one cube beyond the seams, so that all the triangles around them are known
# Above its Morton code, a leaf's code has two bits for each axis: for the low seam and the high.
_ROOT_SHIFT = 3 * LEVELS
_BETWEEN_COLUMNS = 0b11_00_11
BEYOND = 1 << _ROOT_SHIFT + 6  # the code of every cube beyond the seams
_SPAN = range(LOWEST, SIDE + 1)


class Octree(NamedTuple):
    """The cubes of a section that its surface crosses, and their places in the tree."""

    leaves: CrossedCubes
    codes: I32x1  # [leaf]


@helper
def is_in_a_seam(along: int) -> bool:
    """Returns whether the cubes at some x, y or z lie between two sections."""
    return along % SIDE == SIDE - 1


def _code(cube: tuple[int, ...]) -> int:
    if min(cube) < -1 or max(cube) >= SIDE:
        return BEYOND
    code = 0
    for axis, along in enumerate(cube):
        if is_in_a_seam(along):
            code |= 1 << _ROOT_SHIFT + 2 * axis + (along > 0)
        else:
            code |= sum((along >> bit & 1) << 3 * bit + axis for bit in range(LEVELS))
    return code


def _rank(cube: tuple[int, ...]) -> tuple[int, int]:
    """Corners come first, then edges, sides, the inside, and what is beyond."""
    code = _code(cube)
    return 1 if code == BEYOND else -(code >> _ROOT_SHIFT).bit_count(), code


@memoised_on_disk()
def _cubes_and_codes() -> tuple[I32x2, I32x3]:
    """The cubes in the tree's order, and the code of each by its place."""
    cubes = list(itertools.product(_SPAN, repeat=3))
    codes = np.array(list(map(_code, cubes)), np.int32)
    return np.array(sorted(cubes, key=_rank), np.int32), codes.reshape((len(_SPAN),) * 3)


_CUBES, _CODES = _cubes_and_codes()


@routine
def build_octree(field: DensityField) -> Octree:
    leaves = crossed_cubes(field, _CUBES.copy(), 1)
    codes = np.empty(len(leaves.cubes), np.int32)
    for leaf, cube in enumerate(leaves.cubes):
        codes[leaf] = _CODES[cube[0] - LOWEST, cube[1] - LOWEST, cube[2] - LOWEST]
    return Octree(leaves, codes)


@helper
def node_end(codes: I32x1, first: int, bits: int) -> int:
    """Returns where a run of leaves ends, whose codes differ only in so many of their last bits.

    Three bits make a level of the tree.
    """
    end = first + 1
    while end < len(codes) and codes[end] >> bits == codes[first] >> bits:
        end += 1
    return end


@helper
def is_between_columns(code: int) -> bool:
    return code >> _ROOT_SHIFT & _BETWEEN_COLUMNS != 0


@helper
def is_known_to(code: int, other: int) -> bool:
    """Returns whether every section that has one leaf also has the whole tree of another."""
    return (code & ~other) >> _ROOT_SHIFT == 0
