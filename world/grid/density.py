"""The density of smooth ground: about the depth beneath its surface, and negative outside it.

A cell stores only its *nearness*: how close the surface is, in fixed point. The sign comes from the
cell's block, so the two cannot disagree.
"""

import math

import numpy as np

from voxelsea.world.base.arrays import F64x1, U16x1
from voxelsea.world.base.space import HEIGHT, Point
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.grid.cells import NOWHERE, Cells, locate, state_of
from voxelsea.world.jit.kernels import helper

# Where in a cell its density is sampled: level with still water, so a shore is where water ends.
SAMPLE = (0.5, 0.875, 0.5)
DEEPEST = 2.0  # any further from the surface, a cell's nearness is 0
GRAINS = 1024  # units of nearness in one block
TOUCHING = int(DEEPEST * GRAINS) - 1  # the greatest nearness


def nearness_of(densities: F64x1) -> U16x1:
    """Encodes densities as nearness, dropping their signs."""
    nearness: U16x1 = np.clip(np.rint((DEEPEST - np.abs(densities)) * GRAINS), 0, TOUCHING)
    return nearness.astype(np.uint16)


@helper
def signed(nearness: int, smooth: bool) -> float:
    """Decodes a nearness to a density, which is positive if the cell's block is smooth ground."""
    return (DEEPEST - nearness / GRAINS) * (2 * smooth - 1)


@helper
def is_smooth(cells: Cells) -> bool:
    """Whether the world has smooth ground."""
    return len(cells.nearness_slots) > 0


@helper
def density_of(cells: Cells, blocks: BlockTables, address: int) -> float:
    nearness = cells.pool[cells.nearness_slots[address >> 12], address & 0xFFF]
    return signed(nearness, blocks.smooth[state_of(cells, address)])


@helper
def density_at(cells: Cells, blocks: BlockTables, point: Point) -> float:
    """The density at a point, interpolated between the eight samples around it."""
    x, y, z = point[0] - SAMPLE[0], point[1] - SAMPLE[1], point[2] - SAMPLE[2]
    total = 0.0
    for corner in range(8):
        i = math.floor(x) + (corner & 1)
        k = math.floor(z) + (corner >> 1 & 1)
        j = math.floor(y) + (corner >> 2)
        address = locate(cells, i, max(j, 0), k) if j < HEIGHT else NOWHERE
        density = -DEEPEST if address == NOWHERE else density_of(cells, blocks, address)
        total += density * (1 - abs(x - i)) * (1 - abs(y - j)) * (1 - abs(z - k))
    return total


@helper
def crossing_between(low: float, high: float) -> float:
    """How far above a sample the ground ends, from 0 to 1, by its density and the next one up."""
    if high > 0:
        return 1.0
    return low / (low - high) if low > 0 else 0.0
