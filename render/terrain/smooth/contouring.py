"""Dual contouring: a vertex in each cube that the surface crosses, and a quad around each edge."""

import numpy as np

from voxelsea.render.terrain.smooth.field import (
    MAX_TRIANGLES,
    MAX_VERTICES,
    NORMAL,
    OPEN,
    PINNED,
    SHARP,
    SOLID,
    VERTEX_SIZE,
    DensityField,
    SurfaceMesh,
    find_crossing,
    is_crossed,
    normalise,
    sample,
    stride,
)
from voxelsea.render.terrain.smooth.marching import case_of, corner_of
from voxelsea.world.base.arrays import F64x1, F64x2, I32x1
from voxelsea.world.base.space import SIDE, Cell
from voxelsea.world.jit.kernels import helper, routine

_DESCENT_STEPS = 12


@helper
def _find_crossings(field: DensityField, cube: Cell, scale: int, crossings: F64x2) -> int:
    count = 0
    for edge in range(24):
        corner, axis = divmod(edge, 3)
        x, y, z = corner_of(cube[0], cube[1], cube[2], corner, scale)
        if not corner >> axis & 1 and is_crossed(field, sample(field, x, y, z), axis, scale):
            find_crossing(field, x, y, z, axis, crossings[count])
            count += 1
    return count


@helper
def average(members: F64x2, vertex: F64x1) -> None:
    """Sets `vertex` to the mean of `members`.

    It takes the soil of the one that faces most upward, so that a meadow stays green.
    """
    top = 0
    for column in range(VERTEX_SIZE):
        vertex[column] = 0
    for index in range(len(members)):
        for column in range(NORMAL + 3):
            vertex[column] += members[index, column] / len(members)
        vertex[SHARP] = max(vertex[SHARP], members[index, SHARP])
        top = index if members[index, NORMAL + 1] > members[top, NORMAL + 1] else top
    vertex[SOLID] = members[top, SOLID]
    vertex[OPEN] = members[top, OPEN]
    normalise(vertex)


@helper
def _minimise_error(crossings: F64x2, cube: Cell, scale: int, vertex: F64x1) -> None:
    """Moves a vertex toward where the crossings' planes meet, and never out of its cube.

    Each step goes downhill on the sum of its squared distances from them, to the lowest point on
    that line. Along an edge or a flat nothing pulls, so there it stays in the middle.
    """
    for _ in range(_DESCENT_STEPS):
        x = y = z = curvature = 0.0
        for plane in crossings:
            distance = 0.0
            for axis in range(3):
                distance += (plane[axis] - vertex[axis]) * plane[NORMAL + axis]
            x += distance * plane[NORMAL]
            y += distance * plane[NORMAL + 1]
            z += distance * plane[NORMAL + 2]
        for plane in crossings:
            curvature += (x * plane[NORMAL] + y * plane[NORMAL + 1] + z * plane[NORMAL + 2]) ** 2
        gradient_squared = x * x + y * y + z * z
        if gradient_squared < 1e-4:
            return
        for axis, downhill in enumerate((x, y, z)):
            vertex[axis] = max(
                cube[axis],
                min(vertex[axis] + downhill * gradient_squared / curvature, cube[axis] + scale),
            )


@helper
def _add_quad(
    field: DensityField,
    at: int,
    axis: int,
    scale: int,
    vertex_at: I32x1,
    surface: SurfaceMesh,
    count: int,
) -> None:
    u = scale * stride(field, (axis + 1) % 3)
    v = scale * stride(field, (axis + 2) % 3)
    if field.densities[at] <= 0:
        u, v = v, u
    for nth, cube in enumerate((at, at - u, at - u - v, at - u - v, at - v, at)):
        surface.triangles[count + nth // 3, nth % 3] = vertex_at[cube]


@helper
def _contour(
    field: DensityField, scale: int, vertex_at: I32x1, crossings: F64x2, surface: SurfaceMesh
) -> tuple[int, int]:
    vertices = triangles = 0
    for y in range(-scale, SIDE, scale):
        for z in range(-scale, SIDE, scale):
            for x in range(-scale, SIDE, scale):
                if case_of(field, x, y, z, scale) in (0, 255):
                    continue
                vertex = surface.vertices[vertices]
                at = sample(field, x, y, z)
                found = crossings[: _find_crossings(field, (x, y, z), scale, crossings)]
                average(found, vertex)
                _minimise_error(found, (x, y, z), scale, vertex)
                vertex[PINNED] = min(x, y, z) < 0 or max(x, y, z) == SIDE - scale
                vertex_at[at] = vertices
                vertices += 1
                for axis in range(3 if min(x, y, z) >= 0 else 0):
                    if is_crossed(field, at, axis, scale):
                        _add_quad(field, at, axis, scale, vertex_at, surface, triangles)
                        triangles += 2
    return vertices, triangles


@routine
def dual_contour(field: DensityField, scale: int) -> SurfaceMesh:
    """Returns a section's surface. The vertices that it shares with other sections are pinned."""
    scratch = SurfaceMesh(
        np.empty((MAX_VERTICES, VERTEX_SIZE)), np.empty((MAX_TRIANGLES, 3), np.int32)
    )
    vertex_at = np.empty(len(field.densities), np.int32)
    crossings = np.empty((12, VERTEX_SIZE))
    vertices, triangles = _contour(field, scale, vertex_at, crossings, scratch)
    return SurfaceMesh(scratch.vertices[:vertices], scratch.triangles[:triangles])
