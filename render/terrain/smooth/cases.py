"""The triangles of marching cubes, derived from one rule for the sides of a cube.

A corner has a bit each for x, y and z. An edge is `corner * 3 + axis`, from its lower corner.
"""

import itertools

import numpy as np


def _edge(a: int, b: int) -> int:
    return min(a, b) * 3 + (a ^ b).bit_length() - 1


def _sides() -> list[list[int]]:
    """Returns the corners of each side of a cube, anticlockwise as seen from outside."""
    sides = []
    for axis, far in itertools.product(range(3), range(2)):
        u, v = 1 << (axis + 1) % 3, 1 << (axis + 2) % 3
        ring = [far << axis | offset for offset in (0, u, u | v, v)]
        sides.append(ring if far else ring[::-1])
    return sides


def _segments(case: int) -> dict[int, int]:
    """Returns the surface's segments on a cube's sides, each from an edge to an edge.

    One runs past each stretch of solid corners. That depends on the side alone, so the two cubes
    that share it agree, and leave no hole.
    """
    segments = {}
    for ring in _sides():
        for start in range(4):
            if case >> ring[start] & 1 and not case >> ring[start - 1] & 1:
                end = next(n for n in itertools.count(start) if not case >> ring[n % 4] & 1)
                leaving = _edge(ring[(end - 1) % 4], ring[end % 4])
                segments[_edge(ring[start - 1], ring[start])] = leaving
    return segments


def _triangles(case: int) -> list[int]:
    """Joins the segments into loops, and returns the edges of a fan of triangles for each."""
    segments = _segments(case)
    edges = []
    while segments:
        loop = [min(segments)]
        while (following := segments.pop(loop[-1])) != loop[0]:
            loop.append(following)
        for second, third in itertools.pairwise(loop[1:]):
            edges += [loop[0], second, third]
    return edges


_CASES = [_triangles(case) for case in range(256)]
# By the bits of a cube's solid corners: three edges a triangle, anticlockwise from the open air.
CASE_LENGTHS = np.array([len(edges) for edges in _CASES], np.uint8)
CASE_EDGES = np.array([edges + [0] * (15 - len(edges)) for edges in _CASES], np.uint8)
