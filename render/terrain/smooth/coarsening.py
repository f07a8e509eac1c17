"""Makes a distant surface coarser, by merging the vertices that lie in each cube of a grid.

Pinned vertices stay as they are. So a section meets its neighbours without a crack, whatever their
scale, and need not be meshed again when that changes.
"""

import numpy as np

from voxelsea.render.terrain.smooth.contouring import average
from voxelsea.render.terrain.smooth.field import NORMAL, PINNED, VERTEX_SIZE, SurfaceMesh
from voxelsea.world.base.arrays import F64x1
from voxelsea.world.base.space import SIDE
from voxelsea.world.jit.kernels import helper, routine

_CLUSTERS = 2 * SIDE**3


@helper
def _cluster(vertex: F64x1, scale: int) -> int:
    """Returns a vertex's cluster. A floor never shares one with the ceiling beneath it."""
    cluster = int(vertex[NORMAL + 1] < -0.3)
    for axis in range(3):
        cluster = cluster * SIDE + min(int(vertex[axis]), SIDE - 1) // scale
    return cluster


@routine
def coarsen(surface: SurfaceMesh, scale: int) -> SurfaceMesh:
    old = surface.vertices
    count = 0
    new_indices = np.empty(len(old), np.int32)
    vertex_of_cluster = np.zeros(_CLUSTERS, np.int32)
    # Each new vertex has a linked list of its old ones, numbered from 1.
    heads = np.zeros(len(old), np.int32)
    links = np.empty(len(old), np.int32)
    for index in range(len(old)):
        cluster = 0 if old[index, PINNED] else _cluster(old[index], scale)
        if old[index, PINNED] or not vertex_of_cluster[cluster]:
            new_indices[index] = count
            count += 1
            vertex_of_cluster[cluster] = vertex_of_cluster[cluster] if old[index, PINNED] else count
        else:
            new_indices[index] = vertex_of_cluster[cluster] - 1
        links[index] = heads[new_indices[index]]
        heads[new_indices[index]] = index + 1

    vertices = np.empty((count, VERTEX_SIZE))
    members = np.empty((len(old), VERTEX_SIZE))
    for number in range(count):
        size = 0
        member = heads[number]
        while member:
            for column in range(VERTEX_SIZE):
                members[size, column] = old[member - 1, column]
            size += 1
            member = links[member - 1]
        average(members[:size], vertices[number])

    triangles = np.empty((len(surface.triangles), 3), np.int32)
    count = 0
    for triangle in surface.triangles:
        a = new_indices[triangle[0]]
        b = new_indices[triangle[1]]
        c = new_indices[triangle[2]]
        triangles[count, 0], triangles[count, 1], triangles[count, 2] = a, b, c
        count += a != b and b != c and c != a
    return SurfaceMesh(vertices, triangles[:count])
