"""Packs a smooth surface for the GPU.

A vertex is four 32-bit words, which shaders/terrain/ground.vert unpacks:

0  x (14 bits), z (14), its ambient occlusion (4)
1  y (18), the column's slot on the GPU (14)
2  its light (16), its normal, octahedrally encoded (2 x 8)
3  the soils at its triangle's corners (3 x 7), which of those it is (2), the depth of water (9)

The triangles go before the vertices in the same buffer, as eight 16-bit indices to a record. Each
counts from the start of its own group.
"""

from typing import NamedTuple

import numpy as np

from voxelsea.render.terrain.meshing.groups import GROUND_GROUPS
from voxelsea.render.terrain.smooth.shading import OPENNESS, SOIL, WATER_LEVEL, ShadedMesh
from voxelsea.world.base.arrays import F64x1, F64x2, I32x1, I32x2, I64x1, U16x1, U32x1, U32x2
from voxelsea.world.base.space import SIDE, Point
from voxelsea.world.base.vectors import dot, face_normal, minus, point_of
from voxelsea.world.grid.density import SAMPLE
from voxelsea.world.jit.kernels import helper, routine
from voxelsea.world.smooth.field import NORMAL, SHARP, STEPS

MARGIN = 8  # the blocks by which a position may be negative
MAX_RECORDS = 1 << 16
_CREASE = 0.97  # the cosine below which a brush's edge is shaded as sharp
_LONG = 2.5  # blocks: only a collapse makes a triangle's side so long


class Placement(NamedTuple):
    """What the GPU needs to know of a section, beside its mesh."""

    bottom: int  # the section's y
    slot: int
    first_soil: int  # the state of soil 0


@helper
def _encode_normal(normal: Point) -> int:
    x, y, z = normal
    length = abs(x) + abs(y) + abs(z) + 1e-12
    u, v = x / length, z / length
    if y < 0:
        u, v = np.copysign(1 - abs(v), u), np.copysign(1 - abs(u), v)
    return int(127 * u + 127.5) | int(127 * v + 127.5) << 8


@helper
def _pack_vertex(vertex: F64x1, shading: I32x1, placement: Placement, record: U32x1) -> None:
    x = int((vertex[0] + SAMPLE[0] + MARGIN) * STEPS)
    y = int((vertex[1] + SAMPLE[1] + MARGIN + placement.bottom) * STEPS)
    z = int((vertex[2] + SAMPLE[2] + MARGIN) * STEPS)
    light = shading[0] << 12 | shading[1] << 8 | shading[2] << 4 | shading[3]
    depth = shading[WATER_LEVEL] - vertex[1]
    soil = shading[SOIL] - placement.first_soil
    record[0] = x | z << 14 | shading[OPENNESS] << 28
    record[1] = y | placement.slot << 18
    record[2] = light | _encode_normal(point_of(vertex[NORMAL:])) << 16
    record[3] = soil * 0x4081 | max(0, min(int(4 * depth + 0.5), 511)) << 23


@helper
def _creased_corners(vertices: F64x2, triangle: I32x1, normal: Point) -> int:
    """Returns a bit for each corner of a triangle whose own normal would round off a sharp edge."""
    is_flat = max(abs(normal[0]), abs(normal[1]), abs(normal[2])) > 0.999
    creased = 0
    for corner in range(3):
        vertex = vertices[triangle[corner]]
        side = minus(point_of(vertex), point_of(vertices[triangle[corner - 1]]))
        is_flat |= dot(side, side) > _LONG**2
        if vertex[SHARP] and dot(point_of(vertex[NORMAL:]), normal) < _CREASE:
            creased |= 1 << corner
    return creased if is_flat else 0


@helper
def _unshare(vertices: F64x2, triangle: I32x1, records: U32x2, count: int) -> int:
    """Copies a triangle's vertices if it has several soils or a sharp edge. Returns the count."""
    a, b, c = vertices[triangle[0]], vertices[triangle[1]], vertices[triangle[2]]
    normal = face_normal(point_of(a), point_of(b), point_of(c))
    creased = _creased_corners(vertices, triangle, normal)
    soils = 0
    for corner in range(3):
        soils |= (records[triangle[corner], 3] & 127) << 7 * corner
    if not creased and soils == (soils & 127) * 0x4081:
        return count
    for corner in range(3):
        shared = records[triangle[corner]]
        copy = records[count + corner]
        copy[0] = shared[0]
        copy[1] = shared[1]
        copy[2] = shared[2]
        if creased >> corner & 1:
            copy[2] = shared[2] & 0xFFFF | _encode_normal(normal) << 16
        copy[3] = shared[3] >> 23 << 23 | corner << 21 | soils
        triangle[corner] = count + corner
    return count + 3


@helper
def _group(vertices: F64x2, triangle: I32x1, records: U32x2) -> int:
    wet = overhangs = False
    for number in triangle:
        wet |= records[number, 3] >> 23 != 0
        for axis in range(3):
            overhangs |= not 0 <= vertices[number, axis] + SAMPLE[axis] <= SIDE
    return wet + 2 * overhangs


@routine
def pack_surface(surface: ShadedMesh, placement: Placement, out: U32x2, counts: I32x1) -> None:
    """Fills the start of `out`, and `counts` with the records of each group."""
    vertices = surface.vertices
    triangles = surface.triangles
    records = np.empty((len(vertices) + triangles.size, 4), np.uint32)
    count = len(vertices)
    for number in range(count):
        _pack_vertex(vertices[number], surface.shading[number], placement, records[number])
    groups = np.empty(len(triangles), np.int64)
    sizes = np.zeros(GROUND_GROUPS, np.int64)
    for index in range(len(triangles)):
        groups[index] = _group(vertices, triangles[index], records)
        sizes[groups[index]] += 3
        if count + triangles.size // 8 < MAX_RECORDS - 16:  # only sheer noise comes to so many
            count = _unshare(vertices, triangles[index], records, count)
    indices = out.reshape(-1).view(np.uint16)
    _lay_out(triangles, groups, sizes, records[:count], out, indices, counts)


@helper
def _lay_out(
    triangles: I32x2,
    groups: I64x1,
    sizes: I64x1,
    records: U32x2,
    out: U32x2,
    indices: U16x1,
    counts: I32x1,
) -> None:
    """Writes the indices of each group, and then the vertices."""
    first_vertex = start = 0
    for group in range(GROUND_GROUPS - 1):
        counts[group] = (sizes[group] + 7) // 8
        first_vertex += counts[group]
    for group in range(GROUND_GROUPS - 1):
        place = 8 * start
        for index in range(len(groups)):
            for corner in range(3 if groups[index] == group else 0):
                indices[place] = triangles[index, corner] + first_vertex - start
                place += 1
        start += counts[group]
        for spare in range(place, 8 * start):  # a triangle with no area, or a part of one
            indices[spare] = indices[place - 1]
    counts[GROUND_GROUPS - 1] = len(records)
    for number in range(len(records)):
        for word in range(4):
            out[first_vertex + number, word] = records[number, word]
