"""Makes a distant surface coarser, by merging the vertices that lie in each cube of a grid.

Pinned vertices stay as they are. So a section meets its neighbours without a crack, whatever their
scale, and need not be meshed again when that changes.
"""

import numpy as np

from voxelsea.render.terrain.smooth.contouring import average
from voxelsea.render.terrain.smooth.field import NORMAL, PINNED, VERTEX_SIZE, Surface
from voxelsea.world.base.arrays import F64x1
from voxelsea.world.base.space import SIDE
from voxelsea.world.jit.kernels import helper, routine

_CLUSTERS = 2 * SIDE**3


@helper
def _cluster(vertex: F64x1, scale: int) -> int:
    """A floor never merges with the ceiling beneath it."""
    cluster = int(vertex[NORMAL + 1] < -0.3)
    for axis in range(3):
        cluster = cluster * SIDE + min(int(vertex[axis]), SIDE - 1) // scale
    return cluster


@routine
def coarsened(surface: Surface, scale: int) -> Surface:
    old, count = surface.vertices, 0
    numbers, known = np.empty(len(old), np.int32), np.zeros(_CLUSTERS, np.int32)
    lasts, earlier = np.zeros(len(old), np.int32), np.empty(len(old), np.int32)  # lists, from 1
    for index in range(len(old)):
        cluster = 0 if old[index, PINNED] else _cluster(old[index], scale)
        if old[index, PINNED] or not known[cluster]:
            numbers[index], count = count, count + 1
            known[cluster] = known[cluster] if old[index, PINNED] else count
        else:
            numbers[index] = known[cluster] - 1
        earlier[index], lasts[numbers[index]] = lasts[numbers[index]], index + 1

    vertices, members = np.empty((count, VERTEX_SIZE)), np.empty((len(old), VERTEX_SIZE))
    for number in range(count):
        size, member = 0, lasts[number]
        while member:
            for column in range(VERTEX_SIZE):
                members[size, column] = old[member - 1, column]
            size, member = size + 1, earlier[member - 1]
        average(members[:size], vertices[number])

    triangles, count = np.empty((len(surface.triangles), 3), np.int32), 0
    for triangle in surface.triangles:
        a, b, c = numbers[triangle[0]], numbers[triangle[1]], numbers[triangle[2]]
        triangles[count, 0], triangles[count, 1], triangles[count, 2] = a, b, c
        count += a != b and b != c and c != a
    return Surface(vertices, triangles[:count])
