"""Dual contouring: a vertex in each cube that the surface crosses, and a quad around each edge."""

from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import F64x1, F64x2, I32x1, I32x2
from voxelsea.world.base.space import Cell
from voxelsea.world.base.vectors import dot, face_normal, point_of
from voxelsea.world.jit.kernels import helper, routine
from voxelsea.world.smooth.field import (
    NORMAL,
    OPEN,
    SHARP,
    SOLID,
    VERTEX_SIZE,
    DensityField,
    SurfaceMesh,
    case_of,
    corner_of,
    find_crossing,
    in_steps,
    is_crossed,
    normalise,
    sample,
)
from voxelsea.world.smooth.quadrics import nearest_to_planes


class CrossedCubes(NamedTuple):
    """The cubes that a surface passes through, each with the Hermite data on its edges."""

    cubes: I32x2  # [cube]: the x, y and z of its lowest sample
    firsts: I32x1  # [cube]: where its share of `edges` starts, and last of all their length
    edges: I32x1  # indices into `crossings`
    crossings: F64x2  # a row like a vertex's for each edge that is crossed


@routine
def cubes_between(low: Cell, high: Cell, scale: int) -> I32x2:
    """Lists the cubes from `low` to just short of `high`."""
    volume = (high[0] - low[0]) * (high[1] - low[1]) * (high[2] - low[2])
    cubes = np.empty((volume // scale**3, 3), np.int32)
    count = 0
    for y in range(low[1], high[1], scale):
        for z in range(low[2], high[2], scale):
            for x in range(low[0], high[0], scale):
                cubes[count, 0], cubes[count, 1], cubes[count, 2] = x, y, z
                count += 1
    return cubes


@helper
def _find_crossed(
    field: DensityField, candidates: I32x2, scale: int, crossing_at: I32x1, found: CrossedCubes
) -> tuple[int, int]:
    """Fills in `found`. Returns how many cubes and crossings it has."""
    cubes = edges = crossings = 0
    found.firsts[0] = 0
    for index in range(len(candidates)):
        x, y, z = candidates[index, 0], candidates[index, 1], candidates[index, 2]
        case = case_of(field, x, y, z, scale)
        if case in (0, 255):
            continue
        for corner in range(8):
            for axis in range(3):
                if (case >> corner ^ case >> (corner | 1 << axis)) & 1:
                    i, j, k = corner_of(x, y, z, corner, scale)
                    edge = 3 * sample(field, i, j, k) + axis
                    if not crossing_at[edge]:
                        find_crossing(field, i, j, k, axis, found.crossings[crossings])
                        crossings += 1
                        crossing_at[edge] = crossings
                    found.edges[edges] = crossing_at[edge] - 1
                    edges += 1
        found.cubes[cubes, 0], found.cubes[cubes, 1], found.cubes[cubes, 2] = x, y, z
        cubes += 1
        found.firsts[cubes] = edges
    return cubes, crossings


@routine
def crossed_cubes(field: DensityField, candidates: I32x2, scale: int) -> CrossedCubes:
    """Returns those of some cubes that the surface crosses, in the same order."""
    crossing_at = np.zeros(3 * len(field.densities), np.int32)  # its index, plus one
    found = CrossedCubes(
        np.empty((len(candidates), 3), np.int32),
        np.empty(len(candidates) + 1, np.int32),
        np.empty(12 * len(candidates), np.int32),
        np.empty((len(crossing_at), VERTEX_SIZE)),
    )
    cubes, crossings = _find_crossed(field, candidates, scale, crossing_at, found)
    return CrossedCubes(
        found.cubes[:cubes],
        found.firsts[: cubes + 1],
        found.edges[: found.firsts[cubes]],
        found.crossings[:crossings],
    )


@helper
def _bounds(cubes: I32x2, axis: int, scale: int) -> tuple[int, int]:
    """Returns where some cubes start along an axis, and how far they reach from there."""
    low = high = cubes[0, axis]
    for index in range(len(cubes)):
        low = min(low, cubes[index, axis])
        high = max(high, cubes[index, axis])
    return low, high + scale - low


@helper
def place_vertex(crossed: CrossedCubes, first: int, end: int, scale: int, vertex: F64x1) -> None:
    """Fills in the one vertex of a run of cubes.

    It takes the soil of the crossing that faces most upward, so that a meadow stays green.
    """
    crossings = crossed.crossings
    chosen = crossed.edges[crossed.firsts[first] : crossed.firsts[end]]
    west, width = _bounds(crossed.cubes[first:end], 0, scale)
    bottom, height = _bounds(crossed.cubes[first:end], 1, scale)
    north, length = _bounds(crossed.cubes[first:end], 2, scale)
    low = west, bottom, north
    point = nearest_to_planes(crossings, chosen, low, (width, height, length))
    for axis in range(3):
        vertex[axis] = low[axis] + in_steps(point[axis])
        vertex[NORMAL + axis] = 0
    vertex[SHARP] = False
    top = chosen[0]
    for index in chosen:
        for axis in range(3):
            vertex[NORMAL + axis] += crossings[index, NORMAL + axis]
        vertex[SHARP] = max(vertex[SHARP], crossings[index, SHARP])
        if crossings[index, NORMAL + 1] > crossings[top, NORMAL + 1]:
            top = index
    normalise(vertex)
    vertex[SOLID] = crossings[top, SOLID]
    vertex[OPEN] = crossings[top, OPEN]


@helper
def _flatness(vertices: F64x2, a: int, b: int, c: int, d: int) -> float:
    """Returns the cosine between the halves of a quad that is split from `a` to `c`."""
    start, end = point_of(vertices[a]), point_of(vertices[c])
    first = face_normal(start, point_of(vertices[b]), end)
    return dot(first, face_normal(start, end, point_of(vertices[d])))


@helper
def _add_quad(surface: SurfaceMesh, count: int, a: int, b: int, c: int, d: int) -> None:
    """Splits a quad along the diagonal that folds it less."""
    is_first = _flatness(surface.vertices, a, b, c, d) >= _flatness(surface.vertices, b, c, d, a)
    for nth, corner in enumerate((a, b, c, a, c, d) if is_first else (a, b, d, b, c, d)):
        surface.triangles[count + nth // 3, nth % 3] = corner


@helper
def _join(
    field: DensityField, cubes: I32x2, low: Cell, scale: int, vertex_at: I32x1, surface: SurfaceMesh
) -> int:
    """Adds a quad around each crossed edge that starts at a cube's corner. Counts the triangles."""
    count = 0
    for cube in cubes:
        at = sample(field, cube[0], cube[1], cube[2])
        has_all_four = cube[0] > low[0] and cube[1] > low[1] and cube[2] > low[2]
        for axis in range(3):
            if has_all_four and is_crossed(field, at, axis, scale):
                u = scale * field.strides[(axis + 1) % 3]
                v = scale * field.strides[(axis + 2) % 3]
                if field.densities[at] <= 0:
                    u, v = v, u
                a, b, c, d = (
                    vertex_at[at],
                    vertex_at[at - u],
                    vertex_at[at - u - v],
                    vertex_at[at - v],
                )
                _add_quad(surface, count, a, b, c, d)
                count += 2
    return count


@routine
def dual_contour(field: DensityField, crossed: CrossedCubes, low: Cell, scale: int) -> SurfaceMesh:
    """Returns the surface in a box of cubes that starts at `low`, with a vertex for each in turn.

    Each pair of triangles belongs to the cube of its first vertex. The box's low sides have none.
    """
    cubes = crossed.cubes
    vertices = np.empty((len(cubes), VERTEX_SIZE))
    vertex_at = np.empty(len(field.densities), np.int32)
    for index in range(len(cubes)):
        place_vertex(crossed, index, index + 1, scale, vertices[index])
        vertex_at[sample(field, cubes[index, 0], cubes[index, 1], cubes[index, 2])] = index
    surface = SurfaceMesh(vertices, np.empty((6 * len(cubes), 3), np.int32))
    count = _join(field, cubes, low, scale, vertex_at, surface)
    return SurfaceMesh(vertices, surface.triangles[:count])
