"""Adaptive dual contouring: collapses each node of an octree that one vertex can stand for.

A collapse only renames vertices, so the mesh stays closed. What becomes of a seam depends on
nothing but the cubes around it, so the sections that share it agree without asking each other.
"""

import numpy as np

from voxelsea.render.terrain.smooth.collapsing import (
    NO_VERTEX,
    Bounds,
    Collapses,
    Corners,
    try_collapse,
)
from voxelsea.render.terrain.smooth.octree import (
    BEYOND,
    LEVELS,
    Octree,
    is_between_columns,
    node_end,
)
from voxelsea.render.terrain.smooth.shading import SHADING_SIZE, ShadedMesh
from voxelsea.world.base.arrays import F64x2, I32x1, I32x2
from voxelsea.world.base.space import SIDE
from voxelsea.world.base.vectors import face_normal, point_of
from voxelsea.world.jit.kernels import helper, routine
from voxelsea.world.smooth.field import VERTEX_SIZE

_MOST_ERROR = 1.0  # in blocks, at any distance
_MOST_JOINED = 8  # a node that still has more vertices is too rough to be worth trying


@helper
def _list_corners(vertices: F64x2, triangles: I32x2, corners: Corners) -> None:
    """A counting sort of the triangles' corners, by their vertices."""
    firsts, others, normals = corners
    for index in range(len(triangles)):
        for corner in range(3):
            firsts[triangles[index, corner]] += 1
    for vertex in range(1, len(firsts)):
        firsts[vertex] += firsts[vertex - 1]
    for index in range(len(triangles)):
        a, b, c = triangles[index, 0], triangles[index, 1], triangles[index, 2]
        normal = face_normal(point_of(vertices[a]), point_of(vertices[b]), point_of(vertices[c]))
        for vertex, second, third in ((a, b, c), (b, c, a), (c, a, b)):
            firsts[vertex] -= 1
            at = firsts[vertex]
            others[at, 0], others[at, 1] = second, third
            normals[at, 0], normals[at, 1], normals[at, 2] = normal


@helper
def _copy_vertex(source: ShadedMesh, index: int, target: ShadedMesh, place: int) -> None:
    for column in range(VERTEX_SIZE):
        target.vertices[place, column] = source.vertices[index, column]
    for column in range(SHADING_SIZE):
        target.shading[place, column] = source.shading[index, column]


@routine
def _with_room(vertices: int, triangles: I32x2) -> ShadedMesh:
    shading = np.empty((vertices, SHADING_SIZE), np.int32)
    return ShadedMesh(np.empty((vertices, VERTEX_SIZE)), shading, triangles)


@routine
def _before_collapsing(octree: Octree, full: ShadedMesh) -> Collapses:
    leaves = len(octree.codes)
    corners = Corners(
        np.zeros(leaves + 1, np.int32),
        np.empty((full.triangles.size, 2), np.int32),
        np.empty((full.triangles.size, 3)),
    )
    _list_corners(full.vertices, full.triangles, corners)
    room = 2 * leaves  # each collapse joins at least two vertices, and adds one
    state = Collapses(
        octree,
        corners,
        _with_room(room, full.triangles),
        spans=np.empty((room, 2), np.int32),
        vertex_of=np.empty(leaves, np.int32),
        following=np.full(room, NO_VERTEX, np.int32),
    )
    for leaf in range(leaves):
        _copy_vertex(full, leaf, state.mesh, leaf)
        state.spans[leaf, 0], state.spans[leaf, 1] = leaf, leaf + 1
        state.vertex_of[leaf] = leaf
    return state


@helper
def _count_vertices(state: Collapses, first: int, end: int) -> int:
    count = 0
    while first < end:
        first = state.spans[state.vertex_of[first], 1]
        count += 1
    return count


@helper
def _collapse_all(state: Collapses, error: float, growth: int) -> None:
    """Goes up each tree in turn. If a node may not collapse, its halves or quarters still may."""
    codes = state.octree.codes
    unused = len(codes)
    root = 0
    while root < len(codes) and codes[root] != BEYOND:
        root_end = node_end(codes, root, 3 * LEVELS)
        # The column beyond a seam may be at another distance, so there the bounds do not grow.
        times = 1 if is_between_columns(codes[root]) else growth
        for level in range(1, LEVELS + 1):
            bounds = Bounds(min(error * times, _MOST_ERROR), times, 1 << level <= times)
            for bits in range(3 * level, 3 * level - 3, -1):
                first = root
                while first < root_end:
                    end = node_end(codes, first, bits)
                    if 1 < _count_vertices(state, first, end) <= _MOST_JOINED:
                        unused += try_collapse(state, first, end, unused, bounds)
                    first = end
        root = root_end


@helper
def _gather(state: Collapses, numbers: I32x1, kept: ShadedMesh) -> tuple[int, int]:
    """Copies the section's own triangles that still have three vertices, and those vertices.

    `numbers` is scratch. Returns how many vertices and triangles there are.
    """
    vertices = triangles = 0
    for index, triangle in enumerate(state.mesh.triangles):
        first_of_its_quad = state.mesh.triangles[index - index % 2]
        x, y, z = state.octree.leaves.cubes[first_of_its_quad[0]]
        a = state.vertex_of[triangle[0]]
        b = state.vertex_of[triangle[1]]
        c = state.vertex_of[triangle[2]]
        if min(x, y, z) < 0 or max(x, y, z) >= SIDE or a in (b, c) or b == c:
            continue
        for corner, vertex in enumerate((a, b, c)):
            if numbers[vertex] == NO_VERTEX:
                _copy_vertex(state.mesh, vertex, kept, vertices)
                numbers[vertex] = vertices
                vertices += 1
            kept.triangles[triangles, corner] = numbers[vertex]
        triangles += 1
    return vertices, triangles


@routine
def simplify(octree: Octree, full: ShadedMesh, error: float, growth: int) -> ShadedMesh:
    """Returns a section's surface within `error * growth` blocks of the full mesh of its octree.

    `growth` is 1 near the eye, and is the same for all of a column.
    """
    state = _before_collapsing(octree, full)
    if error > 0:
        _collapse_all(state, error, growth)
    kept = _with_room(len(full.vertices), np.empty_like(full.triangles))
    vertices, triangles = _gather(state, np.full(len(state.spans), NO_VERTEX, np.int32), kept)
    return ShadedMesh(kept.vertices[:vertices], kept.shading[:vertices], kept.triangles[:triangles])
