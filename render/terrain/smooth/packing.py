"""Gives a smooth surface its light and its soils, and packs it for the GPU.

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
from voxelsea.render.terrain.smooth.field import (
    NORMAL,
    OPEN,
    SHARP,
    SOLID,
    DensityField,
    SurfaceMesh,
    corner_near,
)
from voxelsea.world.base.arrays import F64x1, F64x2, I32x1, I32x2, I64x1, U8x1, U16x1, U32x1, U32x2
from voxelsea.world.base.space import SIDE, Point
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.grid.density import SAMPLE
from voxelsea.world.jit.kernels import helper, routine

STEPS = 512  # of a position, in a block
MARGIN = 8  # the blocks by which a position may be negative
MAX_RECORDS = 1 << 16
_OCCLUSION_PROBE = 1.3  # how far off the surface ambient occlusion is sampled
_CREASE = 0.97  # the cosine below which a brush's edge is shaded as sharp


class ShadingSamples(NamedTuple):
    """What a section's vertices are shaded from. The arrays are indexed like its densities."""

    states: U16x1
    lights: U16x1
    depths: U8x1
    bottom: int  # the section's y
    slot: int
    first_soil: int  # the state of soil 0


@helper
def _light_at(
    field: DensityField, shading: ShadingSamples, blocks: BlockTables, point: Point, fallback: int
) -> int:
    sky = red = green = blue = total = 0.0
    for corner in range(8):
        at, weight = corner_near(field, point, corner)
        weight *= not blocks.opaque[shading.states[at]]
        light = shading.lights[at]
        sky += weight * (light >> 12)
        red += weight * (light >> 8 & 15)
        green += weight * (light >> 4 & 15)
        blue += weight * (light & 15)
        total += weight
    if total < 1e-3:
        return fallback
    light = 0
    for channel in (sky, red, green, blue):
        light = light << 4 | int(channel / total + 0.5)
    return light


@helper
def _openness(field: DensityField, point: Point) -> int:
    """Returns ambient occlusion, with 15 for none, from the density a little off the surface."""
    density = 0.0
    for corner in range(8):
        at, weight = corner_near(field, point, corner)
        density += weight * field.densities[at]
    return int(15 * max(0.0, min(-density / (0.8 * _OCCLUSION_PROBE), 1.0)))


@helper
def _encode_normal(x: float, y: float, z: float) -> int:
    length = abs(x) + abs(y) + abs(z) + 1e-12
    u, v = x / length, z / length
    if y < 0:
        u, v = np.copysign(1 - abs(v), u), np.copysign(1 - abs(u), v)
    return int(127 * u + 127.5) | int(127 * v + 127.5) << 8


@helper
def _along_normal(vertex: F64x1, distance: float) -> Point:
    x = distance * vertex[NORMAL]
    y = distance * vertex[NORMAL + 1]
    z = distance * vertex[NORMAL + 2]
    return vertex[0] + x, vertex[1] + y, vertex[2] + z


@helper
def _pack_vertex(
    field: DensityField, shading: ShadingSamples, blocks: BlockTables, vertex: F64x1, record: U32x1
) -> None:
    x = int((vertex[0] + SAMPLE[0] + MARGIN) * STEPS + 0.5)
    y = int((vertex[1] + SAMPLE[1] + MARGIN) * STEPS + 0.5) + shading.bottom * STEPS
    z = int((vertex[2] + SAMPLE[2] + MARGIN) * STEPS + 0.5)
    open_at = int(vertex[OPEN])
    side = SIDE + 2 * field.rim
    light = _light_at(field, shading, blocks, _along_normal(vertex, 0.5), shading.lights[open_at])
    over_sample = vertex[1] - (open_at // (side * side) - field.rim)
    depth = shading.depths[open_at] - 1 - over_sample if shading.depths[open_at] else 0.0
    soil = shading.states[int(vertex[SOLID])] - shading.first_soil
    record[0] = x | z << 14 | _openness(field, _along_normal(vertex, _OCCLUSION_PROBE)) << 28
    record[1] = y | shading.slot << 18
    record[2] = light | _encode_normal(vertex[NORMAL], vertex[NORMAL + 1], vertex[NORMAL + 2]) << 16
    record[3] = soil * 0x4081 | max(0, min(int(4 * depth + 0.5), 511)) << 23


@helper
def _face_normal(a: F64x1, b: F64x1, c: F64x1) -> Point:
    ux, uy, uz = b[0] - a[0], b[1] - a[1], b[2] - a[2]
    vx, vy, vz = c[0] - a[0], c[1] - a[1], c[2] - a[2]
    x, y, z = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
    length = (x * x + y * y + z * z) ** 0.5 + 1e-12
    return x / length, y / length, z / length


@helper
def _is_creased(vertex: F64x1, normal: Point) -> bool:
    x, y, z = normal
    cosine = vertex[NORMAL] * x + vertex[NORMAL + 1] * y + vertex[NORMAL + 2] * z
    return bool(vertex[SHARP] and cosine < _CREASE and max(abs(x), abs(y), abs(z)) > 0.999)


@helper
def _unshare(vertices: F64x2, triangle: I32x1, records: U32x2, count: int) -> int:
    """Copies a triangle's vertices if it has several soils or a sharp edge. Returns the count."""
    normal = _face_normal(vertices[triangle[0]], vertices[triangle[1]], vertices[triangle[2]])
    soils = 0
    creased = False
    for corner in range(3):
        soils |= (records[triangle[corner], 3] & 127) << 7 * corner
        creased |= _is_creased(vertices[triangle[corner]], normal)
    if not creased and soils == (soils & 127) * 0x4081:
        return count
    for corner in range(3):
        shared = records[triangle[corner]]
        copy = records[count + corner]
        copy[0] = shared[0]
        copy[1] = shared[1]
        copy[2] = shared[2]
        if creased:
            copy[2] = shared[2] & 0xFFFF | _encode_normal(normal[0], normal[1], normal[2]) << 16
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
def pack_surface(
    field: DensityField,
    shading: ShadingSamples,
    blocks: BlockTables,
    surface: SurfaceMesh,
    out: U32x2,
    counts: I32x1,
) -> None:
    """Fills the start of `out`, and `counts` with the records of each group."""
    vertices = surface.vertices
    triangles = surface.triangles
    records = np.empty((len(vertices) + triangles.size, 4), np.uint32)
    count = len(vertices)
    for number in range(count):
        _pack_vertex(field, shading, blocks, vertices[number], records[number])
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
