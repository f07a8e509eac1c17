"""Leaves out those of the horizon's quads that the columns hide. It is for a software renderer."""

import numpy as np

from voxelsea.render.horizon.vertices import QUARTERS
from voxelsea.render.terrain.meshing.depth_culling import DepthTiles, is_box_hidden
from voxelsea.world.base.arrays import I32x2, U32x1
from voxelsea.world.base.space import HEIGHT, Point
from voxelsea.world.jit.kernels import helper, kernel

GROUND, TREES, SEA = range(3)  # what some quads are; boxes count as ground
_Box = tuple[Point, Point]  # its middle, and half its size


@helper
def _span(vertices: I32x2, quad: U32x1, axis: int) -> tuple[float, float]:
    """The middle of a quad along an axis, and half its size."""
    a, b = vertices[quad[0] >> 2, axis], vertices[quad[1] >> 2, axis]
    c, d = vertices[quad[2] >> 2, axis], vertices[quad[4] >> 2, axis]
    low, high = min(a, b, c, d), max(a, b, c, d)
    return (low + high) / (2 * QUARTERS), (high - low + 1) / (2 * QUARTERS)


@helper
def _box_around(vertices: I32x2, quad: U32x1, kind: int, sea_level: int) -> _Box:
    x, half_x = _span(vertices, quad, 0)
    y, half_y = _span(vertices, quad, 1)
    z, half_z = _span(vertices, quad, 2)
    if kind == TREES:  # see shaders/terrain/horizon_tree.vert
        sizes = vertices[quad[0] >> 2, 7]
        radius = (sizes & 0xFFFF) / QUARTERS
        height = (sizes >> 16) / QUARTERS
        reach = radius + height / 2
        return (x, y + height / 2, z), (reach, reach, reach)
    if kind == SEA:
        return (x, float(sea_level), z), (half_x, 0.5, half_z)
    drop = HEIGHT / 2 if quad[0] & 3 else 0.0  # a skirt
    return (x, y - drop, z), (half_x, half_y + drop, half_z)


@kernel
def unhidden_triangles(
    indices: U32x1, kind: int, vertices: I32x2, sea_level: int, eye: Point, tiles: DepthTiles
) -> U32x1:
    """Takes indices from `choose_triangles`, which are six to a quad."""
    kept = np.empty_like(indices)
    count = 0
    for first in range(0, len(indices), 6):
        (x, y, z), half = _box_around(vertices, indices[first : first + 6], kind, sea_level)
        if not is_box_hidden(tiles, (x - eye[0], y - eye[1], z - eye[2]), half):
            for index in range(first, first + 6):
                kept[count] = indices[index]
                count += 1
    return kept[:count]
