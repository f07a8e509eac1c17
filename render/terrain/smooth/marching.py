"""Marching cubes: a vertex on each edge that the surface crosses, and triangles in each cube."""

import numpy as np

from voxelsea.render.terrain.smooth.cases import CASE_EDGES, CASE_LENGTHS
from voxelsea.world.base.arrays import I32x1
from voxelsea.world.base.space import SIDE
from voxelsea.world.jit.kernels import helper, routine
from voxelsea.world.smooth.field import (
    VERTEX_SIZE,
    DensityField,
    SurfaceMesh,
    case_of,
    corner_of,
    find_crossing,
    sample,
)

_MAX_VERTICES = 3 * (SIDE + 1) ** 3
_MAX_TRIANGLES = 5 * SIDE**3


@helper
def _march(
    field: DensityField, scale: int, vertex_at: I32x1, surface: SurfaceMesh
) -> tuple[int, int]:
    vertices = corners = 0
    for y in range(0, SIDE, scale):
        for z in range(0, SIDE, scale):
            for x in range(0, SIDE, scale):
                case = case_of(field, x, y, z, scale)
                for nth in range(CASE_LENGTHS[case]):
                    corner, axis = divmod(CASE_EDGES[case, nth], 3)
                    start = corner_of(x, y, z, corner, scale)
                    edge = 3 * sample(field, start[0], start[1], start[2]) + axis
                    if not vertex_at[edge]:
                        vertex = surface.vertices[vertices]
                        find_crossing(field, start[0], start[1], start[2], axis, vertex)
                        vertices += 1
                        vertex_at[edge] = vertices
                    surface.triangles[corners // 3, corners % 3] = vertex_at[edge] - 1
                    corners += 1
    return vertices, corners // 3


@routine
def march_cubes(field: DensityField, scale: int) -> SurfaceMesh:
    """Returns a section's surface."""
    scratch = SurfaceMesh(
        np.empty((_MAX_VERTICES, VERTEX_SIZE)), np.empty((_MAX_TRIANGLES, 3), np.int32)
    )
    vertices, triangles = _march(
        field, scale, np.zeros(3 * len(field.densities), np.int32), scratch
    )
    return SurfaceMesh(scratch.vertices[:vertices], scratch.triangles[:triangles])
