"""A column in the making, with what it must know of the land around it.

Within a draft, x and z count from the column's corner, and are negative to its west and north.
Noise is sampled on a lattice that reaches MARGIN points beyond the column, and the ground is
mapped for RIM blocks beyond it, so that a tree rooted next door can reach in.
"""

from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import Bool2, Bool3, F64x1, F64x2, F64x3, I64x2, U8x2, U16x3
from voxelsea.world.base.space import HEIGHT, SIDE
from voxelsea.world.gen.noise.gradients import lerp
from voxelsea.world.jit.kernels import helper, routine

STEP = 4  # blocks between lattice points
RIM = 8
OVERHANG = 2  # in lattice steps: how far rock may reach out from what holds it up
MARGIN = RIM // STEP + OVERHANG
PATCH = SIDE // STEP + 1 + 2 * MARGIN  # lattice points across
SHEET = PATCH * PATCH
LEVELS = HEIGHT // STEP + 1  # lattice points upward
AREA = SIDE + 2 * RIM  # blocks across
VOID = -1e9  # the density where no layer has put anything
CUBES = 1e9  # the depth of blocks that are to stay cubes among smooth ground


class ProtoColumn(NamedTuple):
    west: int
    north: int
    fields: F64x3  # [field, k, i] on the lattice
    density: F64x3  # [j, k, i]: about the depth below the surface, before caves are cut
    biomes: U8x2  # [z + RIM, x + RIM], like the next two
    ground: I64x2  # the y of the highest solid cell, before caves are cut
    undermined: Bool2  # a cave has taken that cell
    erased: Bool3  # [y, z + RIM, x + RIM]: by a painted layer, if there is any
    states: U16x3
    springs: U8x2  # [z, x]: the y of a source that is to run, or 0
    depths: F64x3  # like `states`, for smooth ground: about how far within it. Otherwise empty


@helper
def block_of(point: int) -> int:
    """The x or z of a lattice point."""
    return (point - MARGIN) * STEP


@helper
def on_sheet(sheet: F64x2, x: int, z: int) -> float:
    """A field, or one level of a lattice, between its points."""
    i, k = x // STEP + MARGIN, z // STEP + MARGIN
    near = lerp(sheet[k, i], sheet[k, i + 1], x % STEP / STEP)
    far = lerp(sheet[k + 1, i], sheet[k + 1, i + 1], x % STEP / STEP)
    return lerp(near, far, z % STEP / STEP)


@helper
def _stretch(points: F64x1, row: F64x1) -> None:
    for cell in range(AREA // STEP):
        west, east = points[OVERHANG + cell], points[OVERHANG + cell + 1]
        for x in range(STEP):
            row[cell * STEP + x] = lerp(west, east, x / STEP)


@routine
def by_block(sheet: F64x2) -> F64x2:
    """`on_sheet` for all of a column and its rim at once: [z + RIM, x + RIM]."""
    rows, blocks = np.empty((AREA // STEP + 1, AREA)), np.empty((AREA, AREA))
    for k in range(len(rows)):
        _stretch(sheet[OVERHANG + k], rows[k])
    for z in range(AREA):
        for x in range(AREA):
            blocks[z, x] = lerp(rows[z // STEP, x], rows[z // STEP + 1, x], z % STEP / STEP)
    return blocks


@helper
def in_lattice(lattice: F64x3, x: int, y: int, z: int) -> float:
    below, above = on_sheet(lattice[y // STEP], x, z), on_sheet(lattice[y // STEP + 1], x, z)
    return lerp(below, above, y % STEP / STEP)


@helper
def extremes(lattice: F64x3, j: int, k: int, i: int) -> tuple[float, float]:
    """The least and greatest value in the cube whose lowest corner is that point."""
    least = greatest = lattice[j, k, i]
    for corner in range(1, 8):
        value = lattice[j + (corner >> 2), k + (corner >> 1 & 1), i + (corner & 1)]
        least, greatest = min(least, value), max(greatest, value)
    return least, greatest


@helper
def inside(x: int, z: int) -> bool:
    return 0 <= x < SIDE and 0 <= z < SIDE


@helper
def is_steep(draft: ProtoColumn, x: int, z: int, steep: float) -> bool:
    """Whether the ground rises by more than `steep` for each block."""
    east = draft.ground[z + RIM, x + RIM + 2] - draft.ground[z + RIM, x + RIM - 2]
    south = draft.ground[z + RIM + 2, x + RIM] - draft.ground[z + RIM - 2, x + RIM]
    return bool(east * east + south * south > 16 * steep * steep)
