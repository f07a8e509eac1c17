"""Collapses one node of an octree to a single vertex, if the surface stays much the same."""

from typing import NamedTuple

import numpy as np

from voxelsea.render.terrain.smooth.octree import Octree, is_in_a_seam, is_known_to
from voxelsea.render.terrain.smooth.prisms import is_over, prism_of, project, strays
from voxelsea.render.terrain.smooth.shading import OPENNESS, SOIL, WATER_LEVEL, ShadedMesh
from voxelsea.world.base.arrays import F64x2, I32x1, I32x2
from voxelsea.world.base.space import Point
from voxelsea.world.base.vectors import cross, dot, face_normal, minus, point_of
from voxelsea.world.jit.kernels import helper
from voxelsea.world.smooth.dual_contouring import place_vertex
from voxelsea.world.smooth.field import NORMAL

NO_VERTEX = -1
_FROM_PLANES = 3.0  # times the error. Only a node that is far out is then this far from a plane
_LEAST_FACING = 0.5  # the cosine between a triangle and the one of the full mesh that it replaces
_LIGHT_ERROR = 0.6  # in levels, near the eye
_OPENNESS_ERROR = 2.0


class Corners(NamedTuple):
    """The triangles around each vertex of the full mesh."""

    firsts: I32x1  # [leaf]: where its share of the other two starts, and last of all their length
    others: I32x2  # the two leaves that follow it in a triangle
    normals: F64x2  # of that triangle


class Collapses(NamedTuple):
    """A section's surface, part of the way through its collapses."""

    octree: Octree
    corners: Corners
    mesh: ShadedMesh  # the full mesh, whose vertices are followed by those of collapsed nodes
    spans: I32x2  # [vertex]: the first leaf that it stands for, and one past the last
    vertex_of: I32x1  # [leaf]: the vertex that now stands for it
    following: I32x1  # [vertex]: scratch, for the next on the ring around a node


class Bounds(NamedTuple):
    """How far one collapse may change the surface."""

    error: float  # in blocks
    growth: int  # times what is allowed near the eye
    may_mix_soils: bool


@helper
def _is_uniform(state: Collapses, first: int, end: int, column: int) -> bool:
    """Returns whether a node and the leaves around it agree in one column of their shading."""
    shading = state.mesh.shading
    for corner in range(state.corners.firsts[first], state.corners.firsts[end]):
        if shading[state.corners.others[corner, 0], column] != shading[first, column]:
            return False
    return True


@helper
def _is_one_sheet(state: Collapses, first: int, end: int, vertex: int, error: float) -> bool:
    """Returns whether the triangles that touch a node all face its vertex's way, and pass near it.

    Then the node has no tunnel, island or thin wall to lose.
    """
    corners = state.corners
    vertices = state.mesh.vertices
    apex = point_of(vertices[vertex])
    up = point_of(vertices[vertex, NORMAL:])
    for leaf in range(first, end):
        a = point_of(vertices[leaf])
        for corner in range(corners.firsts[leaf], corners.firsts[leaf + 1]):
            normal = point_of(corners.normals[corner])
            facing = dot(up, normal)
            distance = abs(dot(minus(apex, a), normal))
            if facing < 0 or distance > _FROM_PLANES * error:
                return False
            if distance > facing * error:
                b = point_of(vertices[corners.others[corner, 0]])
                c = point_of(vertices[corners.others[corner, 1]])
                if is_over(project(prism_of((a, b, c), up), apex)):
                    return False
    return True


@helper
def _merge_shading(shading: I32x2, first: int, end: int, vertex: int) -> None:
    """Gives a node its leaves' mean light, and their soil by Boyer and Moore's majority vote."""
    for column in range(OPENNESS + 1):
        total = 0
        for leaf in range(first, end):
            total += shading[leaf, column]
        shading[vertex, column] = total / (end - first) + 0.5
    shading[vertex, WATER_LEVEL] = shading[first, WATER_LEVEL]
    votes = 0
    for leaf in range(first, end):
        if votes == 0:
            shading[vertex, SOIL] = shading[leaf, SOIL]
        votes += 1 if shading[leaf, SOIL] == shading[vertex, SOIL] else -1


@helper
def _looks_alike(
    shading: I32x2, leaf: int, triangle: tuple[int, int, int], weights: Point, growth: int
) -> bool:
    """Returns whether a triangle has a leaf's soil at some corner, and its light at its place."""
    a, b, c = triangle
    for column in range(OPENNESS + 1):
        corners = float(shading[a, column]), float(shading[b, column]), float(shading[c, column])
        allowed = _OPENNESS_ERROR if column == OPENNESS else _LIGHT_ERROR
        if abs(dot(weights, corners) - shading[leaf, column]) > allowed * growth:
            return False
    return shading[leaf, SOIL] in (shading[a, SOIL], shading[b, SOIL], shading[c, SOIL])


@helper
def _covers(state: Collapses, triangle: tuple[int, int, int], error: float, growth: int) -> bool:
    """Returns whether a triangle can stand for the part of the full mesh that lies under it.

    That is among its corners' leaves and their edges, seen along its first corner's normal.
    """
    corners = state.corners
    vertices = state.mesh.vertices
    a = point_of(vertices[triangle[0]])
    b = point_of(vertices[triangle[1]])
    c = point_of(vertices[triangle[2]])
    up = point_of(vertices[triangle[0], NORMAL:])
    if dot(cross(minus(b, a), minus(c, a)), up) <= 0:
        return False
    prism = prism_of((a, b, c), up)
    codes = state.octree.codes
    for vertex in triangle:
        first = state.spans[vertex, 0]
        if not is_known_to(codes[state.spans[triangle[0], 0]], codes[first]):
            continue  # the section beyond the seam may not have all its edges
        for leaf in range(first, state.spans[vertex, 1]):
            start = project(prism, point_of(vertices[leaf]))
            weights = 1 - start[0] - start[1], start[0], start[1]
            shading = state.mesh.shading
            if is_over(start) and not _looks_alike(shading, leaf, triangle, weights, growth):
                return False
            for corner in range(corners.firsts[leaf], corners.firsts[leaf + 1]):
                end = project(prism, point_of(vertices[corners.others[corner, 0]]))
                if strays(start, end, error):
                    return False
    return True


@helper
def _vertex_beside(state: Collapses, leaf: int, other: int) -> int:
    """Returns a neighbouring leaf's vertex, without the collapses that a seam cannot know of."""
    is_known = is_known_to(state.octree.codes[leaf], state.octree.codes[other])
    return int(state.vertex_of[other]) if is_known else other


@helper
def _may_move_unseen(state: Collapses, leaf: int, other: int) -> bool:
    """Returns whether a seam's neighbour is in another seam, and neither knows of the other."""
    if is_known_to(state.octree.codes[leaf], state.octree.codes[other]):
        return False
    cubes = state.octree.leaves.cubes
    found = False
    for axis in range(3):
        found |= is_in_a_seam(cubes[other, axis]) and not is_in_a_seam(cubes[leaf, axis])
    return found


@helper
def _unlink_ring(following: I32x1, start: int, links: int) -> bool:
    """Clears some links between vertices. Returns whether they made a single ring."""
    steps = 0
    at = start
    while at != NO_VERTEX and following[at] != NO_VERTEX:
        after = following[at]
        following[at] = NO_VERTEX
        at = after
        steps += 1
    if steps < links:
        following[:] = NO_VERTEX
    return at == start and steps == links and links >= 3


@helper
def _has_a_good_fan(state: Collapses, first: int, end: int, vertex: int, bounds: Bounds) -> bool:
    """Returns whether the triangles that outlast a collapse are one fan, true to the full mesh."""
    corners = state.corners
    vertices = state.mesh.vertices
    start = NO_VERTEX
    links = 0
    is_good = True
    for corner in range(corners.firsts[first], corners.firsts[end]):
        second, third = corners.others[corner, 0], corners.others[corner, 1]
        b = _vertex_beside(state, first, second)
        c = _vertex_beside(state, first, third)
        if first <= second < end or first <= third < end or b == c:
            continue
        normal = face_normal(
            point_of(vertices[vertex]), point_of(vertices[b]), point_of(vertices[c])
        )
        is_shared = _may_move_unseen(state, first, second) or _may_move_unseen(state, first, third)
        error = bounds.error / 2 if is_shared else bounds.error
        is_good = (
            state.following[b] == NO_VERTEX
            and dot(normal, point_of(corners.normals[corner])) > _LEAST_FACING
            and _covers(state, (vertex, b, c), error, bounds.growth)
        )
        if not is_good:
            break
        state.following[b] = c
        start = b
        links += 1
    return _unlink_ring(state.following, start, links) and is_good


@helper
def try_collapse(state: Collapses, first: int, end: int, vertex: int, bounds: Bounds) -> bool:
    """Collapses a run of leaves to an unused vertex, if it may. Returns whether it has."""
    if not _is_uniform(state, first, end, WATER_LEVEL):  # or a shore would part from its water
        return False
    if not (bounds.may_mix_soils or _is_uniform(state, first, end, SOIL)):
        return False
    place_vertex(state.octree.leaves, first, end, 1, state.mesh.vertices[vertex])
    if not _is_one_sheet(state, first, end, vertex, bounds.error):
        return False
    _merge_shading(state.mesh.shading, first, end, vertex)
    state.spans[vertex, 0], state.spans[vertex, 1] = first, end
    if not _has_a_good_fan(state, first, end, vertex, bounds):
        return False
    state.vertex_of[first:end] = np.int32(vertex)
    return True
