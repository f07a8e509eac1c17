"""The proto-column, which is a column while it is being generated, and its noise lattice.

Within a proto-column, x and z count blocks from the column's corner, and are negative to its west
and north. The ground is mapped for a *rim* of RIM blocks around the column, so that a tree rooted
next door can reach in.

Noise is sampled on a *lattice* of points STEP blocks apart, which reaches MARGIN points beyond the
column, and is interpolated between them. A point's indices are i, j and k, for x, y and z.
"""

from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import Bool2, Bool3, F64x1, F64x2, F64x3, F64x4, I64x2, U8x2, U16x3
from voxelsea.world.base.space import HEIGHT, SIDE
from voxelsea.world.gen.noise.gradients import lerp
from voxelsea.world.jit.kernels import helper, routine

STEP = 4  # blocks between lattice points
RIM = 8  # blocks around the column for which the ground and the biomes are known
OVERHANG = 2  # in lattice steps: how far rock may reach out from what holds it up
MARGIN = RIM // STEP + OVERHANG  # lattice points beyond each side of the column
LATTICE_SIDE = SIDE // STEP + 1 + 2 * MARGIN  # lattice points across
LEVEL_POINTS = LATTICE_SIDE * LATTICE_SIDE  # lattice points in one level
LEVELS = HEIGHT // STEP + 1  # lattice points upward
PADDED_SIDE = SIDE + 2 * RIM  # blocks across the column and its rim
NO_DENSITY = -1e9  # where no layer has put anything
KEEP_CUBES = 1e9  # in `depths`, marks blocks that stay cubes among smooth ground


class ProtoColumn(NamedTuple):
    """A column that is being generated: its blocks so far, and what layers tell later layers."""

    west: int
    north: int
    fields: F64x3  # [field, k, i] on the lattice
    shapes: F64x4  # [terrain layer, j, k, i]: the density that it is to add
    density: F64x3  # [j, k, i]: about the depth below the surface, before caves are carved
    biomes: U8x2  # [z + RIM, x + RIM]
    ground: I64x2  # [z + RIM, x + RIM]: the y of the highest solid cell, before caves are carved
    ground_carved: Bool2  # [z + RIM, x + RIM]: whether a cave has removed that cell
    trunks: Bool2  # [z + RIM, x + RIM]: whether a tree is rooted there, if it could reach in
    near_caves: Bool3  # [j, k, i]: whether the lattice cube may hold a part of a dry cave
    erased: Bool3  # [y, z + RIM, x + RIM]: removed by a CSG layer. Empty if the recipe has none
    states: U16x3  # [y, z, x]
    springs: U8x2  # [z, x]: the y of a spring that has yet to flow, or 0
    depths: F64x3  # [y, z, x]: about the distance within smooth ground. Empty in a blocky world


@helper
def lattice_to_block(point: int) -> int:
    """Converts a lattice index, i or k, to an x or z."""
    return (point - MARGIN) * STEP


@helper
def bilinear(plane: F64x2, x: int, z: int) -> float:
    """Interpolates a field, or one level of the lattice, at a block."""
    i, k = x // STEP + MARGIN, z // STEP + MARGIN
    north = lerp(plane[k, i], plane[k, i + 1], x % STEP / STEP)
    south = lerp(plane[k + 1, i], plane[k + 1, i + 1], x % STEP / STEP)
    return lerp(north, south, z % STEP / STEP)


@helper
def _upsample_row(points: F64x1, row: F64x1) -> None:
    for cell in range(PADDED_SIDE // STEP):
        west, east = points[OVERHANG + cell], points[OVERHANG + cell + 1]
        for x in range(STEP):
            row[cell * STEP + x] = lerp(west, east, x / STEP)


@routine
def upsample(plane: F64x2) -> F64x2:
    """Interpolates a plane at every block of the column and its rim, as [z + RIM, x + RIM]."""
    rows = np.empty((PADDED_SIDE // STEP + 1, PADDED_SIDE))
    blocks = np.empty((PADDED_SIDE, PADDED_SIDE))
    for k in range(len(rows)):
        _upsample_row(plane[OVERHANG + k], rows[k])
    for z in range(PADDED_SIDE):
        for x in range(PADDED_SIDE):
            blocks[z, x] = lerp(rows[z // STEP, x], rows[z // STEP + 1, x], z % STEP / STEP)
    return blocks


@helper
def trilinear(lattice: F64x3, x: int, y: int, z: int) -> float:
    """Interpolates the lattice at a block."""
    below = bilinear(lattice[y // STEP], x, z)
    above = bilinear(lattice[y // STEP + 1], x, z)
    return lerp(below, above, y % STEP / STEP)


@helper
def cube_range(lattice: F64x3, j: int, k: int, i: int) -> tuple[float, float]:
    """The least and greatest values at the corners of the lattice cube that starts at a point."""
    least = greatest = lattice[j, k, i]
    for corner in range(1, 8):
        value = lattice[j + (corner >> 2), k + (corner >> 1 & 1), i + (corner & 1)]
        least = min(least, value)
        greatest = max(greatest, value)
    return least, greatest


@helper
def flat_index(j: int, k: int, i: int) -> int:
    """The index of a point in the flattened lattice."""
    return j * LEVEL_POINTS + k * LATTICE_SIDE + i


@helper
def lattice_indices(point: int) -> tuple[int, int, int]:
    """The j, k and i of a point in the flattened lattice."""
    return point // LEVEL_POINTS, point // LATTICE_SIDE % LATTICE_SIDE, point % LATTICE_SIDE


@helper
def in_column(x: int, z: int) -> bool:
    return 0 <= x < SIDE and 0 <= z < SIDE


@helper
def is_steep(proto: ProtoColumn, x: int, z: int, steep: float) -> bool:
    """Whether the slope of the ground, in blocks up for each block along, is over `steep`."""
    east = proto.ground[z + RIM, x + RIM + 2] - proto.ground[z + RIM, x + RIM - 2]
    south = proto.ground[z + RIM + 2, x + RIM] - proto.ground[z + RIM - 2, x + RIM]
    return bool(east * east + south * south > 16 * steep * steep)
