"""A box of density samples, and where the surface crosses the edges between them."""

import math
from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import F64x1, F64x2, I32x1, I32x2
from voxelsea.world.base.space import Cell, Point
from voxelsea.world.grid.hermite import HermiteData
from voxelsea.world.jit.kernels import helper, routine

# The columns of a crossing or a vertex: where it is, in cells from sample 0, 0, 0; its normal; the
# samples inside and outside the ground that give it its soil and light; and whether it is on a
# brush's exact surface.
NORMAL = 3
SOLID = 6
OPEN = 7
SHARP = 8
VERTEX_SIZE = 9
# Positions are whole steps. Their differences are then exact, so two fields that share a cube give
# it the same vertex, to the last bit.
STEPS = 512


class DensityField(NamedTuple):
    """A box of density samples, with any exact crossings from brushes."""

    densities: F64x1  # indexed by `sample`
    origin: int  # the index of sample 0, 0, 0
    strides: Cell  # of x, y and z
    hermite: HermiteData  # an edge's number is `sample << 2 | axis`
    hermite_at: I32x1  # [edge]: its index in `hermite`, plus one. It is empty if that is


class SurfaceMesh(NamedTuple):
    """A triangle mesh of some smooth ground."""

    vertices: F64x2
    triangles: I32x2  # anticlockwise from the open air


@routine
def density_field(densities: F64x1, low: Cell, high: Cell, hermite: HermiteData) -> DensityField:
    """Wraps the samples from `low` to just short of `high`, which are in the order y, z, x."""
    row = high[0] - low[0]
    plane = row * (high[2] - low[2])
    origin = -(low[0] + low[1] * plane + low[2] * row)
    hermite_at = np.zeros(4 * len(densities) if len(hermite) else 0, np.int32)
    for index in range(len(hermite)):
        hermite_at[hermite[index]["edge"]] = index + 1
    return DensityField(densities, origin, (1, plane, row), hermite, hermite_at)


@helper
def sample(field: DensityField, x: int, y: int, z: int) -> int:
    """Returns the index of a sample."""
    return field.origin + x + y * field.strides[1] + z * field.strides[2]


@helper
def corner_of(x: int, y: int, z: int, corner: int, scale: int) -> Cell:
    """Returns one of a cube's eight samples. A cube is named by the lowest of them."""
    return x + scale * (corner & 1), y + scale * (corner >> 1 & 1), z + scale * (corner >> 2)


@helper
def case_of(field: DensityField, x: int, y: int, z: int, scale: int) -> int:
    """Returns a bit for each solid corner of a cube."""
    case = 0
    for corner in range(8):
        i, j, k = corner_of(x, y, z, corner, scale)
        case |= (field.densities[sample(field, i, j, k)] > 0) << corner
    return case


@helper
def in_steps(length: float) -> float:
    return math.floor(length * STEPS + 0.5) / STEPS


@helper
def normalise(vertex: F64x1) -> None:
    length = math.sqrt(vertex[NORMAL] ** 2 + vertex[NORMAL + 1] ** 2 + vertex[NORMAL + 2] ** 2)
    for axis in range(3):
        vertex[NORMAL + axis] = vertex[NORMAL + axis] / length if length > 1e-9 else axis == 1


@helper
def is_crossed(field: DensityField, at: int, axis: int, scale: int) -> bool:
    end = at + scale * field.strides[axis]
    return bool((field.densities[at] > 0) != (field.densities[end] > 0))


@helper
def find_crossing(field: DensityField, x: int, y: int, z: int, axis: int, vertex: F64x1) -> None:
    """Fills `vertex` with the first crossing from a sample onward along an axis.

    So a coarse surface has its vertices on the fine one.
    """
    densities = field.densities
    at = sample(field, x, y, z)
    step = field.strides[axis]
    vertex[0], vertex[1], vertex[2] = x, y, z
    while not is_crossed(field, at, axis, 1):
        at += step
        vertex[axis] += 1
    share = densities[at] / (densities[at] - densities[at + step])
    rising = densities[at] <= 0
    exact = field.hermite_at[at << 2 | axis] if len(field.hermite) else 0
    for component in range(3):
        near = at - field.strides[component]
        far = at + field.strides[component]
        here = densities[near] - densities[far]
        there = densities[near + step] - densities[far + step]
        gradient = here + (there - here) * share
        vertex[NORMAL + component] = (
            field.hermite[exact - 1]["normal"][component] if exact else gradient
        )
    if vertex[NORMAL + axis] * (1 - 2 * rising) < 0:  # as it can be beside a thin wall
        vertex[NORMAL + axis] = (densities[at] - densities[at + step]) / 2
    normalise(vertex)
    vertex[axis] += in_steps(field.hermite[exact - 1]["share"] if exact else share)
    vertex[SOLID] = at + step * rising
    vertex[OPEN] = at + step * (not rising)
    vertex[SHARP] = exact != 0


@helper
def corner_near(field: DensityField, point: Point, corner: int) -> tuple[int, float]:
    """Returns one of the eight samples around a point, and its weight there."""
    x, y, z = corner_of(math.floor(point[0]), math.floor(point[1]), math.floor(point[2]), corner, 1)
    weight = (1 - abs(point[0] - x)) * (1 - abs(point[1] - y)) * (1 - abs(point[2] - z))
    return sample(field, x, y, z), weight
