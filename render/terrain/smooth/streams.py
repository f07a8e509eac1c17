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
from voxelsea.world.grid.density import DEEPEST, SAMPLE, crossing_between
from voxelsea.world.jit.kernels import helper

# A draped quad has one light, and in place of the others a byte for the height of each vertex.
DRAPED = 1 << 28
_STEPS = 36  # of such a height, in a block; 128 is the cell's floor. See include/quad.glsl

_REACH = 2.25  # a vertex that is any higher above the ground is part of a waterfall
# By how many of the four columns at a vertex are wet. So a diagonal outline is nearly straight.
_DEPTHS = (-0.3, -0.3, 0.15, 0.13, 0.28)
_BANK = 0.3  # of density
_BURIED = 0.3  # the foot of a stream's side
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
def _wetness(ground: SmoothSnapshot, blocks: BlockTables, x: int, height: float, z: int) -> int:
    """Returns 1 if a column has flowing liquid near some height, and 4 if it has a source."""
    wetness = 0
    for y in range(max(math.floor(height) - 2, -1), math.floor(height) + 3):
        state = state_in(ground, x, y, z)
        if blocks.fluid[state] != DRY:
            wetness = max(wetness, 4 if blocks.level[state] == SOURCE else 1)
    return wetness


@helper
def _bed_density(ground: SmoothSnapshot, blocks: BlockTables, cell: Cell, wet: int) -> float:
    """Returns the mean density of the four cells at a corner, given a bit for each wet column.

    A dry one counts for little more than the wet ones, or a stream would climb the wall beside it.
    """
    x, y, z = cell
    most = -DEEPEST if wet else DEEPEST
    for near in range(4):
        if wet >> near & 1:
            most = max(most, density_in(ground, blocks, x - (near & 1), y, z - (near >> 1)))
    total = 0.0
    for near in range(4):
        total += min(density_in(ground, blocks, x - (near & 1), y, z - (near >> 1)), most + _BANK)
    return total / 4


@helper
def _top_of_the_bed(ground: SmoothSnapshot, blocks: BlockTables, cell: Cell, wet: int) -> float:
    """Returns where the ground ends above a corner that is in it, or NaN if that is not near."""
    x, first, z = cell
    for y in range(first, first + 3):
        high = _bed_density(ground, blocks, (x, y + 1, z), wet)
        if high <= 0:
            low = _bed_density(ground, blocks, (x, y, z), wet)
            return y + SAMPLE[1] + crossing_between(low, high)
    return math.nan


@helper
def _depth_at(ground: SmoothSnapshot, blocks: BlockTables, x: int, bed: float, z: int) -> float:
    wetness = 0
    for near in range(4):
        wetness += _wetness(ground, blocks, x - (near & 1), bed, z - (near >> 1))
    return _DEPTHS[min(wetness, 4)]


@helper
def _bed_and_depth(
    ground: SmoothSnapshot, blocks: BlockTables, x: int, height: float, z: int
) -> tuple[float, float]:
    """Returns the height of the ground or lake that a vertex lies on, and the stream's depth.

    The first is NaN if the vertex stays where it is.
    """
    level = math.ceil(height) - 1
    wet = 0
    for near in range(4):
        wet |= (_wetness(ground, blocks, x - (near & 1), level, z - (near >> 1)) > 0) << near
    for y in range(level, max(level - 4, -1), -1):
        for near in range(4):
            i, k = x - (near & 1), z - (near >> 1)
            if is_still(ground, blocks, i, y, k):  # the mesher raises a lake to what lies on it
                return y + 1.0 if y < level else math.nan, 0.0
            state = state_in(ground, i, y, k)
            is_flooded = blocks.fluid[state_in(ground, i, y + 1, k)] != DRY
            if is_flooded and blocks.collides[state] and not blocks.smooth[state]:
                return math.nan, 0.0  # on a cube, liquid keeps its own height
        if _bed_density(ground, blocks, (x, y, z), wet) > 0:
            bed = _top_of_the_bed(ground, blocks, (x, y, z), wet)
            if not height - bed < _REACH:
                break
            return bed, _depth_at(ground, blocks, x, bed, z)
    return math.nan, 0.0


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
        bed, depth = _bed_and_depth(ground, blocks, x + east, height, z + south)
        if not math.isnan(bed):
            height = bed - _BURIED if is_on_ground and not up else bed + depth
            faces_more_liquid &= _wetness(ground, blocks, front_x, bed, front_z) > 0
            moved += 1
        packed |= max(0, min(round((height - y) * _STEPS) + 128, 255)) << 8 * vertex
    if moved:
        quad[0] |= DRAPED
        quad[1] = max(max(quad[1] & 0xFFFF, quad[1] >> 16), max(quad[2] & 0xFFFF, quad[2] >> 16))
        quad[2] = packed
    is_step = side == DOWN or faces_more_liquid or not is_on_ground
    return side == UP or moved < 4 or not is_step
