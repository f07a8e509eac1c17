"""Slow, obvious geometry of triangle meshes, each an array of [triangle, corner, xyz]."""

from collections import Counter

import numpy as np


def unmatched_edges(triangles):
    """A surface is closed and wound alike if each edge is run as often one way as the other."""
    corners = np.round(triangles * 512).astype(int).tolist()
    edges = Counter((*t[n], *t[n - 1]) for t in corners for n in range(3))
    return [edge for edge, count in edges.items() if edges[edge[3:] + edge[:3]] != count]


def volume(triangles):
    return np.linalg.det(triangles).sum() / 6


def distances_to(triangles, points, within=1.5):
    """The distance from each point to the nearest triangle, or `within` if that is less."""
    low, high = triangles.min(axis=1) - within, triangles.max(axis=1) + within
    nearest = np.full(len(points), float(within))
    cubes, cube_of = np.unique(points // 2 * 2, axis=0, return_inverse=True)
    for number, cube in enumerate(cubes):
        near = triangles[((low < cube + 2) & (high > cube)).all(axis=1)]
        own = cube_of.ravel() == number
        nearest[own] = _distances(near, points[own, None]).min(axis=1, initial=within)
    return nearest


def _distances(triangles, points):
    """[point, triangle]: to its plane if the point is over it, and else to its nearest edge."""
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    areas = np.linalg.norm(normals, axis=1)
    is_over = areas > 0
    to_edges = np.inf
    for corner in range(3):
        offsets = points - triangles[:, corner - 1]
        edges = triangles[:, corner] - triangles[:, corner - 1]
        is_over = is_over & ((np.cross(normals, edges) * offsets).sum(axis=2) >= 0)
        along = (offsets * edges).sum(axis=2) / np.maximum((edges * edges).sum(axis=1), 1e-12)
        aside = offsets - along.clip(0, 1)[..., None] * edges
        to_edges = np.minimum(to_edges, np.linalg.norm(aside, axis=2))
    to_planes = np.abs((offsets * normals).sum(axis=2)) / np.maximum(areas, 1e-12)
    return np.where(is_over, to_planes, to_edges)


def points_on(triangles):
    """Their corners, the middles of their edges, and a seeded random point within each."""
    weights = np.random.default_rng(0).dirichlet((1, 1, 1), len(triangles))
    middles = (triangles + np.roll(triangles, 1, axis=1)) / 2
    within = np.einsum("tc,tcx->tx", weights, triangles)
    return np.unique(np.concatenate((*triangles, *middles, within)), axis=0)
