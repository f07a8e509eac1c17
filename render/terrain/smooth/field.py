"""One section's density with a rim, and where its surface crosses the edges between samples."""

import math
from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import F64x1, F64x2, I32x1, I32x2
from voxelsea.world.base.space import SIDE, Point
from voxelsea.world.grid.hermite import HermiteData
from voxelsea.world.jit.kernels import helper, routine

# A vertex's columns: where it is, in cells from the section's first sample; its normal; the
# samples inside and outside the ground that give it its soil and light; and two flags, for a vertex
# on a brush's exact surface, and one that coarsening must not move.
NORMAL = 3
SOLID = 6
OPEN = 7
SHARP = 8
PINNED = 9
VERTEX_SIZE = 10
MAX_VERTICES = 3 * (SIDE + 2) ** 3
MAX_TRIANGLES = 6 * SIDE**3


class DensityField(NamedTuple):
    """The density samples of one section and its rim, with any exact crossings from brushes."""

    densities: F64x1  # indexed by `sample`
    rim: int  # the samples beyond the section, on each side
    hermite: HermiteData  # an edge's number is `sample << 2 | axis`
    hermite_at: I32x1  # [edge]: its index in `hermite`, plus one. It is empty if that is


class SurfaceMesh(NamedTuple):
    """A triangle mesh of the ground in one section."""

    vertices: F64x2
    triangles: I32x2  # anticlockwise from the open air


@helper
def rim_for(scale: int) -> int:
    return scale + 2


@helper
def sample(field: DensityField, x: int, y: int, z: int) -> int:
    """Returns the index of a sample."""
    side = SIDE + 2 * field.rim
    return ((y + field.rim) * side + z + field.rim) * side + x + field.rim


@helper
def stride(field: DensityField, axis: int) -> int:
    side = SIDE + 2 * field.rim
    return 1 if axis == 0 else side * side if axis == 1 else side


@routine
def density_field(densities: F64x1, rim: int, hermite: HermiteData) -> DensityField:
    hermite_at = np.zeros(4 * len(densities) if len(hermite) else 0, np.int32)
    for index in range(len(hermite)):
        hermite_at[hermite[index]["edge"]] = index + 1
    return DensityField(densities, rim, hermite, hermite_at)


@helper
def normalise(vertex: F64x1) -> None:
    length = math.sqrt(vertex[NORMAL] ** 2 + vertex[NORMAL + 1] ** 2 + vertex[NORMAL + 2] ** 2)
    for axis in range(3):
        vertex[NORMAL + axis] = vertex[NORMAL + axis] / length if length > 1e-9 else axis == 1


@helper
def is_crossed(field: DensityField, at: int, axis: int, scale: int) -> bool:
    end = at + scale * stride(field, axis)
    return bool((field.densities[at] > 0) != (field.densities[end] > 0))


@helper
def find_crossing(field: DensityField, x: int, y: int, z: int, axis: int, vertex: F64x1) -> None:
    """Fills `vertex` with the first crossing from a sample onward along an axis.

    So a coarse surface has its vertices on the fine one.
    """
    densities = field.densities
    at = sample(field, x, y, z)
    step = stride(field, axis)
    vertex[0], vertex[1], vertex[2] = x, y, z
    while not is_crossed(field, at, axis, 1):
        at += step
        vertex[axis] += 1
    share = densities[at] / (densities[at] - densities[at + step])
    rising = densities[at] <= 0
    exact = field.hermite_at[at << 2 | axis] if len(field.hermite) else 0
    for component in range(3):
        near = at - stride(field, component)
        far = at + stride(field, component)
        here = densities[near] - densities[far]
        there = densities[near + step] - densities[far + step]
        gradient = here + (there - here) * share
        vertex[NORMAL + component] = (
            field.hermite[exact - 1]["normal"][component] if exact else gradient
        )
    if vertex[NORMAL + axis] * (1 - 2 * rising) < 0:  # as it can be beside a thin wall
        vertex[NORMAL + axis] = (densities[at] - densities[at + step]) / 2
    normalise(vertex)
    vertex[axis] += field.hermite[exact - 1]["share"] if exact else share
    vertex[SOLID] = at + step * rising
    vertex[OPEN] = at + step * (not rising)
    vertex[SHARP] = exact != 0
    vertex[PINNED] = False


@helper
def corner_near(field: DensityField, point: Point, corner: int) -> tuple[int, float]:
    """Returns one of the eight samples around a point, and its weight there."""
    x = math.floor(point[0]) + (corner & 1)
    y = math.floor(point[1]) + (corner >> 1 & 1)
    z = math.floor(point[2]) + (corner >> 2)
    weight = (1 - abs(point[0] - x)) * (1 - abs(point[1] - y)) * (1 - abs(point[2] - z))
    return sample(field, x, y, z), weight
