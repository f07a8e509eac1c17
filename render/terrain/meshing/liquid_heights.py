"""The height of a liquid's surface at each corner of a cell, which the cells around it share."""

from voxelsea.render.terrain.meshing.snapshot import PLANE, ROW, Snapshot
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.content.block_types import SOURCE
from voxelsea.world.jit.kernels import helper
from voxelsea.world.physics.liquids import surface_height

# Codes 0 to 13 stand for 1 to 14 eighteenths of a block. shaders/water/liquid.glsl reads them.
STILL = 14
FULL = 15


@helper
def _corner_height(snapshot: Snapshot, blocks: BlockTables, at: int, east: int, south: int) -> int:
    states = snapshot.states
    fluid = blocks.fluid[snapshot.states[at]]
    # Liquids that touch only at an edge have nothing to do with each other.
    joined = blocks.fluid[states[at + east]] == fluid or blocks.fluid[states[at + south]] == fluid
    total = 0.0
    count = 0
    still = False
    for cell in (at, at + east, at + south, at + east + south):
        if cell == at + east + south and not joined:
            break
        if blocks.fluid[states[cell]] != fluid:
            count += not blocks.collides[states[cell]]
        elif blocks.fluid[states[cell + PLANE]] == fluid:
            return FULL
        else:
            total += surface_height(blocks.level[states[cell]])
            count += 1
            still |= blocks.level[states[cell]] == SOURCE
    return STILL if still else max(0, min(int(18 * total / count - 0.49), STILL - 1))


@helper
def corner_heights(snapshot: Snapshot, blocks: BlockTables, at: int) -> int:
    """Returns four bits each for the north-west, north-east, south-west and south-east."""
    heights = 0
    for corner in range(4):
        east, south = 1 if corner & 1 else -1, ROW if corner & 2 else -ROW
        heights |= _corner_height(snapshot, blocks, at, east, south) << 4 * corner
    return heights
