"""Gives a surface its light and its soils, and packs it. terrain/ground.vert unpacks a vertex:

0  x (14 bits), z (14), how open to the sky it lies (4)
1  y (18), the column's slot on the GPU (14)
2  its light (16), its normal, folded onto an octahedron (2 x 8)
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
    Field,
    Surface,
    corner_near,
)
from voxelsea.world.base.arrays import F64x1, F64x2, I32x1, I32x2, I64x1, U8x1, U16x1, U32x1, U32x2
from voxelsea.world.base.space import SIDE, Point
from voxelsea.world.content.blocks import BlockTables
from voxelsea.world.grid.density import SAMPLE
from voxelsea.world.jit.kernels import helper, routine

STEPS, MARGIN = 512, 8  # of a position in a block, and the blocks by which it may be negative
MOST_RECORDS = 1 << 16
_PROBE = 1.3  # how far off the surface its openness is judged
_CREASE = 0.97  # the cosine past which a brush's edge is lit as one


class Looks(NamedTuple):
    """By sample, like a field."""

    states: U16x1
    lights: U16x1
    depths: U8x1
    bottom: int  # the section's y
    slot: int
    first_soil: int  # the state of soil 0


@helper
def _light(field: Field, looks: Looks, blocks: BlockTables, point: Point, own: int) -> int:
    sky = red = green = blue = total = 0.0
    for corner in range(8):
        at, weight = corner_near(field, point, corner)
        weight, light = weight * (not blocks.opaque[looks.states[at]]), looks.lights[at]
        sky, red = sky + weight * (light >> 12), red + weight * (light >> 8 & 15)
        green, blue = green + weight * (light >> 4 & 15), blue + weight * (light & 15)
        total += weight
    if total < 1e-3:
        return own
    light = 0
    for channel in (sky, red, green, blue):
        light = light << 4 | int(channel / total + 0.5)
    return light


@helper
def _openness(field: Field, point: Point) -> int:
    """In a hollow, other ground is nearer to a point off the surface than its own is."""
    density = 0.0
    for corner in range(8):
        at, weight = corner_near(field, point, corner)
        density += weight * field.densities[at]
    return int(15 * max(0.0, min(-density / (0.8 * _PROBE), 1.0)))


@helper
def _folded(x: float, y: float, z: float) -> int:
    length = abs(x) + abs(y) + abs(z) + 1e-12
    u, v = x / length, z / length
    if y < 0:
        u, v = np.copysign(1 - abs(v), u), np.copysign(1 - abs(u), v)
    return int(127 * u + 127.5) | int(127 * v + 127.5) << 8


@helper
def _off(vertex: F64x1, far: float) -> Point:
    x, y, z = far * vertex[NORMAL], far * vertex[NORMAL + 1], far * vertex[NORMAL + 2]
    return vertex[0] + x, vertex[1] + y, vertex[2] + z


@helper
def _pack(field: Field, looks: Looks, blocks: BlockTables, vertex: F64x1, record: U32x1) -> None:
    x = int((vertex[0] + SAMPLE[0] + MARGIN) * STEPS + 0.5)
    y = int((vertex[1] + SAMPLE[1] + MARGIN) * STEPS + 0.5) + looks.bottom * STEPS
    z = int((vertex[2] + SAMPLE[2] + MARGIN) * STEPS + 0.5)
    open_at, side = int(vertex[OPEN]), SIDE + 2 * field.rim
    light = _light(field, looks, blocks, _off(vertex, 0.5), looks.lights[open_at])
    over_sample = vertex[1] - (open_at // (side * side) - field.rim)
    depth = looks.depths[open_at] - 1 - over_sample if looks.depths[open_at] else 0.0
    soil = looks.states[int(vertex[SOLID])] - looks.first_soil
    record[0] = x | z << 14 | _openness(field, _off(vertex, _PROBE)) << 28
    record[1] = y | looks.slot << 18
    record[2] = light | _folded(vertex[NORMAL], vertex[NORMAL + 1], vertex[NORMAL + 2]) << 16
    record[3] = soil * 0x4081 | max(0, min(int(4 * depth + 0.5), 511)) << 23


@helper
def _facing(a: F64x1, b: F64x1, c: F64x1) -> Point:
    ux, uy, uz, vx, vy, vz = (
        b[0] - a[0],
        b[1] - a[1],
        b[2] - a[2],
        c[0] - a[0],
        c[1] - a[1],
        c[2] - a[2],
    )
    x, y, z = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
    length = (x * x + y * y + z * z) ** 0.5 + 1e-12
    return x / length, y / length, z / length


@helper
def _is_creased(vertex: F64x1, facing: Point) -> bool:
    x, y, z = facing
    cosine = vertex[NORMAL] * x + vertex[NORMAL + 1] * y + vertex[NORMAL + 2] * z
    return bool(vertex[SHARP] and cosine < _CREASE and max(abs(x), abs(y), abs(z)) > 0.999)


@helper
def _unshare(vertices: F64x2, triangle: I32x1, records: U32x2, count: int) -> int:
    """A triangle of several soils, or one beside a sharp edge, needs vertices of its own."""
    facing, soils, creased = (
        _facing(vertices[triangle[0]], vertices[triangle[1]], vertices[triangle[2]]),
        0,
        False,
    )
    for corner in range(3):
        soils |= (records[triangle[corner], 3] & 127) << 7 * corner
        creased |= _is_creased(vertices[triangle[corner]], facing)
    if not creased and soils == (soils & 127) * 0x4081:
        return count
    for corner in range(3):
        shared, own = records[triangle[corner]], records[count + corner]
        own[0], own[1], own[2] = shared[0], shared[1], shared[2]
        if creased:
            own[2] = shared[2] & 0xFFFF | _folded(facing[0], facing[1], facing[2]) << 16
        own[3] = shared[3] >> 23 << 23 | corner << 21 | soils
        triangle[corner] = count + corner
    return count + 3


@helper
def _group(vertices: F64x2, triangle: I32x1, records: U32x2) -> int:
    wet = fringe = False
    for number in triangle:
        wet |= records[number, 3] >> 23 != 0
        for axis in range(3):
            fringe |= not 0 <= vertices[number, axis] + SAMPLE[axis] <= SIDE
    return wet + 2 * fringe


@routine
def pack_surface(
    field: Field, looks: Looks, blocks: BlockTables, surface: Surface, out: U32x2, counts: I32x1
) -> None:
    """Fills the start of `out`, and `counts` with the records of each group."""
    vertices, triangles = surface.vertices, surface.triangles
    records, count = np.empty((len(vertices) + triangles.size, 4), np.uint32), len(vertices)
    for number in range(count):
        _pack(field, looks, blocks, vertices[number], records[number])
    groups, sizes = np.empty(len(triangles), np.int64), np.zeros(GROUND_GROUPS, np.int64)
    for index in range(len(triangles)):
        groups[index] = _group(vertices, triangles[index], records)
        sizes[groups[index]] += 3
        if count + triangles.size // 8 < MOST_RECORDS - 16:  # only sheer noise comes to so many
            count = _unshare(vertices, triangles[index], records, count)
    _lay_out(
        triangles, groups, sizes, records[:count], out, out.reshape(-1).view(np.uint16), counts
    )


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
