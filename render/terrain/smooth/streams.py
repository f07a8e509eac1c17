"""Drapes shallow, flowing liquid over smooth ground, so that a stream lies on its slope.

Each vertex that is near the ground moves up or down to just above it. Where it goes depends only on
where it was, so quads that met still meet, and the steps between them shrink to nothing.
"""

import math

import numpy as np

from voxelsea.render.terrain.meshing.liquid_heights import STILL
from voxelsea.render.terrain.meshing.models import CORNER_SIGNS, SIDE_AXES
from voxelsea.render.terrain.smooth.snapshot import SmoothSnapshot, density_in, state_in
from voxelsea.world.base.arrays import U32x1
from voxelsea.world.base.space import DOWN, NORMALS, SIDEWAYS, UP, Cell
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.content.block_types import DRY, SOURCE
from voxelsea.world.grid.density import SAMPLE, crossing_between
from voxelsea.world.jit.kernels import helper
from voxelsea.world.physics.liquids import surface_height

# A draped quad has one light, and in place of the others a byte for the height of each vertex.
DRAPED = 1 << 28
_STEPS = 36  # of such a height, in a block; 128 is the cell's floor. See include/quad.glsl

_REACH = 2.25  # a vertex that is any higher above the ground is part of a waterfall
_DEPTHS = (-0.2, -0.08, 0.14, 0.24, 0.3)  # by how many of the four columns at a vertex are wet
_BURIED = 0.2  # the foot of a stream's side
_STILL_HEIGHT = surface_height(SOURCE)
# [side, vertex]: its corner of the cell
_CORNERS = np.array(
    [
        [(1 + NORMALS[side] + a * NORMALS[right] + b * NORMALS[up]) // 2 for a, b in CORNER_SIGNS]
        for side, (right, up) in sorted(SIDE_AXES.items())
    ]
)


@helper
def is_still(ground: SmoothSnapshot, blocks: BlockTables, x: int, y: int, z: int) -> bool:
    """Returns whether a cell is a source that spills on no side, as in a lake."""
    state = state_in(ground, x, y, z)
    if blocks.fluid[state] == DRY or blocks.level[state] != SOURCE:
        return False
    for side in SIDEWAYS:
        near = state_in(ground, x + NORMALS[side, 0], y, z + NORMALS[side, 2])
        is_source = blocks.fluid[near] != DRY and blocks.level[near] == SOURCE
        if not (is_source or blocks.collides[near]):
            return False
    return True


@helper
def _is_wet(ground: SmoothSnapshot, blocks: BlockTables, x: int, bed: float, z: int) -> bool:
    """Returns whether a column has liquid near some height."""
    wet = False
    for y in range(max(math.floor(bed) - 1, -1), math.floor(bed) + 3):
        wet |= blocks.fluid[state_in(ground, x, y, z)] != DRY
    return wet


@helper
def _density_at_corner(
    ground: SmoothSnapshot, blocks: BlockTables, x: int, y: int, z: int
) -> float:
    total = 0.0
    for near in range(4):
        total += density_in(ground, blocks, x - (near & 1), y, z - (near >> 1))
    return total / 4


@helper
def _bed_under(ground: SmoothSnapshot, blocks: BlockTables, x: int, height: float, z: int) -> float:
    """Returns the height of the ground or lake that a vertex lies on, or NaN if it stays."""
    level = math.ceil(height) - 1
    for y in range(level + 2, max(level - 4, -1), -1):
        is_open = _density_at_corner(ground, blocks, x, y + 1, z) <= 0
        for near in range(4 if y <= level else 0):
            i, k = x - (near & 1), z - (near >> 1)
            if is_still(ground, blocks, i, y, k):
                return y + _STILL_HEIGHT if y < level else math.nan
            state = state_in(ground, i, y, k)
            is_flooded = blocks.fluid[state_in(ground, i, y + 1, k)] != DRY
            if is_flooded and blocks.collides[state] and not blocks.smooth[state]:
                return math.nan  # on a cube, liquid keeps its own height
        low = _density_at_corner(ground, blocks, x, y, z)
        if is_open and low > 0:
            high = _density_at_corner(ground, blocks, x, y + 1, z)
            bed = y + SAMPLE[1] + crossing_between(low, high)
            return bed if height - bed < _REACH else math.nan
    return math.nan


@helper
def _depth_at(ground: SmoothSnapshot, blocks: BlockTables, x: int, bed: float, z: int) -> float:
    """Returns how deep a stream is at a vertex. At a corner of its outline, it meets the ground."""
    wet = 0
    for near in range(4):
        wet += _is_wet(ground, blocks, x - (near & 1), bed, z - (near >> 1))
    return _DEPTHS[wet]


@helper
def _own_height(codes: int, east: int, south: int) -> float:
    """Returns the height of a liquid's corner in its cell, as the block mesher has it."""
    code = codes >> 4 * (east + 2 * south) & 15
    return (code + 1 + max(code - STILL + 1, 0)) / 18


@helper
def drape(ground: SmoothSnapshot, blocks: BlockTables, cell: Cell, side: int, quad: U32x1) -> bool:
    """Moves the vertices of a liquid's quad. Returns whether it is still to be drawn."""
    x, y, z = cell
    is_on_ground = blocks.smooth[state_in(ground, x, y - 1, z)]
    front_x, front_z = x + NORMALS[side, 0], z + NORMALS[side, 2]
    packed = moved = 0
    faces_more_liquid = True
    for vertex in range(4):
        east, up, south = _CORNERS[side, vertex]
        height = y + up * _own_height(quad[3] >> 16, east, south)
        bed = _bed_under(ground, blocks, x + east, height, z + south)
        if not math.isnan(bed):
            is_foot = is_on_ground and not up
            height = bed + (
                -_BURIED if is_foot else _depth_at(ground, blocks, x + east, bed, z + south)
            )
            faces_more_liquid &= _is_wet(ground, blocks, front_x, bed, front_z)
            moved += 1
        packed |= max(0, min(round((height - y) * _STEPS) + 128, 255)) << 8 * vertex
    if moved:
        quad[0] |= DRAPED
        quad[1] = max(max(quad[1] & 0xFFFF, quad[1] >> 16), max(quad[2] & 0xFFFF, quad[2] >> 16))
        quad[2] = packed
    is_step = side == DOWN or faces_more_liquid or not is_on_ground
    return side == UP or moved < 4 or not is_step
