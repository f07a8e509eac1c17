"""A map of the loaded blocks from above, with all that has been built and blasted in them."""

import numpy as np

from voxelsea.game.client.maps.chart import surface_colours
from voxelsea.render.packs.pack import NO_PACK, ResourcePack
from voxelsea.world.base.arrays import I64x3, U8x3
from voxelsea.world.base.space import HEIGHT, SIDE, Point, cell_of, column_of, square
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.content.block_types import AIR, LAVA, TINTS, WATER
from voxelsea.world.grid.cells import NOWHERE, Cells, locate, state_of
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.light import channels
from voxelsea.world.jit.kernels import kernel

_SOLID_ROCK = (26, 28, 38)


def is_underground(grid: Grid, eye: Point) -> bool:
    """Returns whether a point is loaded and gets no skylight."""
    return column_of(eye) in grid.rows and channels(grid.light(cell_of(eye)))[0] == 0


def built_picture(grid: Grid, eye: Point, radius: int, pack: ResourcePack = NO_PACK) -> U8x3:
    """Draws the columns around an eye as RGBA. Underground, it is a slice at the eye's height."""
    centre = column_of(eye)
    top = cell_of(eye)[1] if is_underground(grid, eye) else HEIGHT
    side = (2 * radius + 1) * SIDE
    west, north = ((along - radius) * SIDE for along in centre)
    states, heights, depths = surfaces(grid, west, north, side, min(top, HEIGHT - 1))

    tints = np.full((len(TINTS), side, side, 3), 255, np.uint8)
    for x, z in grid.climates.keys() & square(centre, radius):
        i = x * SIDE - west
        k = z * SIDE - north
        tints[:, k : k + SIDE, i : i + SIDE] = grid.climates[x, z].tints[..., :3]

    colours = surface_colours(grid.blocks, states, tints, depths, np.gradient(heights / 2), pack)
    colours[heights == top] = _SOLID_ROCK
    alpha = np.where(states == AIR, 0, 255)
    return np.dstack((colours.clip(0, 255), alpha)).astype(np.uint8)


def surfaces(grid: Grid, west: int, north: int, side: int, top: int) -> I64x3:
    """Finds the first solid block or lava from `top` down, in a square of the world.

    Returns three [z, x] planes: its state, its height, and the depth of the water above it.
    """
    return _surfaces(grid.cells, grid.blocks.tables, west, north, side, top)


@kernel
def _surfaces(
    cells: Cells, blocks: BlockTables, west: int, north: int, side: int, top: int
) -> I64x3:
    found = np.zeros((3, side, side), np.int64)
    for k in range(side):
        for i in range(side):
            bottom = locate(cells, west + i, 0, north + k)
            if bottom == NOWHERE:
                continue
            for y in range(top, -1, -1):
                state = state_of(cells, bottom | y << 8)
                if blocks.collides[state] or blocks.fluid[state] == LAVA:
                    found[0, k, i] = state
                    found[1, k, i] = y
                    break
                if blocks.fluid[state] == WATER:
                    found[2, k, i] += 1
    return found
