"""One section's density with a rim, and where its surface crosses the edges between samples."""

import math
from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import F64x1, F64x2, I32x1, I32x2
from voxelsea.world.base.space import SIDE, Point
from voxelsea.world.grid.hermite import HermiteData
from voxelsea.world.jit.kernels import helper, routine

# A vertex's columns: where it is, in cells from the section's first sample; its normal; the
# samples inside and outside the ground that it takes its looks from; and two flags.
NORMAL, SOLID, OPEN, SHARP, PINNED = 3, 6, 7, 8, 9
VERTEX_SIZE = 10
MOST_VERTICES = 3 * (SIDE + 2) ** 3
MOST_TRIANGLES = 6 * SIDE**3


class Field(NamedTuple):
    densities: F64x1  # indexed by `sample`
    rim: int
    hermite: HermiteData  # an edge's number is `sample << 2 | axis`
    cut_at: I32x1  # [edge]: its place among the cuts, plus one. It is empty if they are


class Surface(NamedTuple):
    vertices: F64x2
    triangles: I32x2  # anticlockwise from the open air


@helper
def rim_for(scale: int) -> int:
    return scale + 2


@helper
def sample(field: Field, x: int, y: int, z: int) -> int:
    side = SIDE + 2 * field.rim
    return ((y + field.rim) * side + z + field.rim) * side + x + field.rim


@helper
def stride(field: Field, axis: int) -> int:
    side = SIDE + 2 * field.rim
    return 1 if axis == 0 else side * side if axis == 1 else side


@routine
def field_of(densities: F64x1, rim: int, hermite: HermiteData) -> Field:
    cut_at = np.zeros(4 * len(densities) if len(hermite) else 0, np.int32)
    for index in range(len(hermite)):
        cut_at[hermite[index]["edge"]] = index + 1
    return Field(densities, rim, hermite, cut_at)


@helper
def normalise(vertex: F64x1) -> None:
    length = math.sqrt(vertex[NORMAL] ** 2 + vertex[NORMAL + 1] ** 2 + vertex[NORMAL + 2] ** 2)
    for axis in range(3):
        vertex[NORMAL + axis] = vertex[NORMAL + axis] / length if length > 1e-9 else axis == 1


@helper
def is_crossed(field: Field, at: int, axis: int, scale: int) -> bool:
    end = at + scale * stride(field, axis)
    return bool((field.densities[at] > 0) != (field.densities[end] > 0))


@helper
def find_crossing(field: Field, x: int, y: int, z: int, axis: int, vertex: F64x1) -> None:
    """The first from a sample onward, so a coarse surface has its vertices on the fine one."""
    densities, at, step = field.densities, sample(field, x, y, z), stride(field, axis)
    vertex[0], vertex[1], vertex[2] = x, y, z
    while not is_crossed(field, at, axis, 1):
        at += step
        vertex[axis] += 1
    share, rising = densities[at] / (densities[at] - densities[at + step]), densities[at] <= 0
    cut = field.cut_at[at << 2 | axis] if len(field.hermite) else 0
    for way in range(3):
        near, far = at - stride(field, way), at + stride(field, way)
        here, there = (
            densities[near] - densities[far],
            densities[near + step] - densities[far + step],
        )
        vertex[NORMAL + way] = (
            field.hermite[cut - 1]["normal"][way] if cut else here + (there - here) * share
        )
    if vertex[NORMAL + axis] * (1 - 2 * rising) < 0:  # as it can be beside a thin wall
        vertex[NORMAL + axis] = (densities[at] - densities[at + step]) / 2
    normalise(vertex)
    vertex[axis] += field.hermite[cut - 1]["share"] if cut else share
    vertex[SOLID], vertex[OPEN] = at + step * rising, at + step * (not rising)
    vertex[SHARP], vertex[PINNED] = cut != 0, False


@helper
def corner_near(field: Field, point: Point, corner: int) -> tuple[int, float]:
    """One of the eight samples around a point, and its weight there."""
    x, y = math.floor(point[0]) + (corner & 1), math.floor(point[1]) + (corner >> 1 & 1)
    z = math.floor(point[2]) + (corner >> 2)
    weight = (1 - abs(point[0] - x)) * (1 - abs(point[1] - y)) * (1 - abs(point[2] - z))
    return sample(field, x, y, z), weight
