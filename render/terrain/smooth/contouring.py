"""Dual contouring: a vertex in each cube that the surface crosses, and a quad around each edge."""

import numpy as np

from voxelsea.render.terrain.smooth.field import (
    MOST_TRIANGLES,
    MOST_VERTICES,
    NORMAL,
    OPEN,
    PINNED,
    SHARP,
    SOLID,
    VERTEX_SIZE,
    Field,
    Surface,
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

_ROUNDS = 12


@helper
def _gather(field: Field, cube: Cell, scale: int, crossings: F64x2) -> int:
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
    """It takes the looks of the one that faces most upward, so that a meadow stays green."""
    top = 0
    for column in range(VERTEX_SIZE):
        vertex[column] = 0
    for index in range(len(members)):
        for column in range(NORMAL + 3):
            vertex[column] += members[index, column] / len(members)
        vertex[SHARP] = max(vertex[SHARP], members[index, SHARP])
        top = index if members[index, NORMAL + 1] > members[top, NORMAL + 1] else top
    vertex[SOLID], vertex[OPEN] = members[top, SOLID], members[top, OPEN]
    normalise(vertex)


@helper
def _settle(crossings: F64x2, cube: Cell, scale: int, vertex: F64x1) -> None:
    """Moves it toward where the crossings' planes meet, and never out of its cube.

    Each round goes downhill on the sum of its squared distances from them, to the lowest point on
    that line. Along an edge or a flat nothing pulls, so there it stays in the middle.
    """
    for _ in range(_ROUNDS):
        x = y = z = bend = 0.0
        for plane in crossings:
            off = 0.0
            for axis in range(3):
                off += (plane[axis] - vertex[axis]) * plane[NORMAL + axis]
            x, y, z = (
                x + off * plane[NORMAL],
                y + off * plane[NORMAL + 1],
                z + off * plane[NORMAL + 2],
            )
        for plane in crossings:
            bend += (x * plane[NORMAL] + y * plane[NORMAL + 1] + z * plane[NORMAL + 2]) ** 2
        pull = x * x + y * y + z * z
        if pull < 1e-4:
            return
        for axis, way in enumerate((x, y, z)):
            vertex[axis] = max(
                cube[axis], min(vertex[axis] + way * pull / bend, cube[axis] + scale)
            )


@helper
def _add_quad(
    field: Field, at: int, axis: int, scale: int, numbers: I32x1, surface: Surface, count: int
) -> None:
    u, v = scale * stride(field, (axis + 1) % 3), scale * stride(field, (axis + 2) % 3)
    if field.densities[at] <= 0:
        u, v = v, u
    for nth, cube in enumerate((at, at - u, at - u - v, at - u - v, at - v, at)):
        surface.triangles[count + nth // 3, nth % 3] = numbers[cube]


@helper
def _contour(
    field: Field, scale: int, numbers: I32x1, crossings: F64x2, surface: Surface
) -> tuple[int, int]:
    vertices = triangles = 0
    for y in range(-scale, SIDE, scale):
        for z in range(-scale, SIDE, scale):
            for x in range(-scale, SIDE, scale):
                if case_of(field, x, y, z, scale) in (0, 255):
                    continue
                vertex, at = surface.vertices[vertices], sample(field, x, y, z)
                own = crossings[: _gather(field, (x, y, z), scale, crossings)]
                average(own, vertex)
                _settle(own, (x, y, z), scale, vertex)
                vertex[PINNED] = min(x, y, z) < 0 or max(x, y, z) == SIDE - scale
                numbers[at], vertices = vertices, vertices + 1
                for axis in range(3 if min(x, y, z) >= 0 else 0):
                    if is_crossed(field, at, axis, scale):
                        _add_quad(field, at, axis, scale, numbers, surface, triangles)
                        triangles += 2
    return vertices, triangles


@routine
def contour_dually(field: Field, scale: int) -> Surface:
    """The vertices that it shares with other sections are pinned."""
    room = Surface(np.empty((MOST_VERTICES, VERTEX_SIZE)), np.empty((MOST_TRIANGLES, 3), np.int32))
    numbers, crossings = np.empty(len(field.densities), np.int32), np.empty((12, VERTEX_SIZE))
    vertices, triangles = _contour(field, scale, numbers, crossings, room)
    return Surface(room.vertices[:vertices], room.triangles[:triangles])
