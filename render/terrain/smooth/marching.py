"""Marching cubes: a vertex on each edge that the surface crosses, and triangles in each cube."""

import numpy as np

from voxelsea.render.terrain.smooth.cases import CASE_EDGES, CASE_LENGTHS
from voxelsea.render.terrain.smooth.field import (
    MAX_TRIANGLES,
    MAX_VERTICES,
    PINNED,
    VERTEX_SIZE,
    DensityField,
    SurfaceMesh,
    find_crossing,
    sample,
)
from voxelsea.world.base.arrays import I32x1
from voxelsea.world.base.space import SIDE, Cell
from voxelsea.world.jit.kernels import helper, routine


@helper
def corner_of(x: int, y: int, z: int, corner: int, scale: int) -> Cell:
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
                        u, v = start[(axis + 1) % 3], start[(axis + 2) % 3]
                        vertex[PINNED] = u % SIDE == 0 or v % SIDE == 0
                        vertices += 1
                        vertex_at[edge] = vertices
                    surface.triangles[corners // 3, corners % 3] = vertex_at[edge] - 1
                    corners += 1
    return vertices, corners // 3


@routine
def march_cubes(field: DensityField, scale: int) -> SurfaceMesh:
    """Returns a section's surface. The vertices that it shares with other sections are pinned."""
    scratch = SurfaceMesh(
        np.empty((MAX_VERTICES, VERTEX_SIZE)), np.empty((MAX_TRIANGLES, 3), np.int32)
    )
    vertices, triangles = _march(
        field, scale, np.zeros(3 * len(field.densities), np.int32), scratch
    )
    return SurfaceMesh(scratch.vertices[:vertices], scratch.triangles[:triangles])
