"""The loaded columns from above, with all that has been built and blasted in them."""

import numpy as np

from voxelsea.game.client.maps.chart import block_colour, flooded_and_shaded
from voxelsea.world.base.arrays import I64x3, U8x3
from voxelsea.world.base.space import HEIGHT, SIDE, Point, cell_of, column_of, square
from voxelsea.world.content.blocks import AIR, LAVA, TINTS, WATER, BlockTables
from voxelsea.world.grid.cells import NOWHERE, Cells, locate, state_of
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.light import channels
from voxelsea.world.jit.kernels import kernel

_ROCK = (26, 28, 38)
_CLEAR = dict.fromkeys(TINTS, np.ones(3))


def is_underground(grid: Grid, eye: Point) -> bool:
    return column_of(eye) in grid.rows and channels(grid.light(cell_of(eye)))[0] == 0


def built_picture(grid: Grid, eye: Point, radius: int) -> U8x3:
    """The columns around an eye, as RGBA. Underground, it is a cut at the eye's height."""
    centre, top = column_of(eye), cell_of(eye)[1] if is_underground(grid, eye) else HEIGHT
    side, west, north = (2 * radius + 1) * SIDE, *((along - radius) * SIDE for along in centre)
    states, heights, depths = surfaces(grid, west, north, side, min(top, HEIGHT - 1))
    tints = np.full((1 + len(TINTS), side, side, 3), 255, np.uint8)
    for x, z in grid.climates.keys() & square(centre, radius):
        i, k = x * SIDE - west, z * SIDE - north
        tints[1:, k : k + SIDE, i : i + SIDE] = grid.climates[x, z].tints[..., :3]
    palette, tint_of = np.zeros((states.max() + 1, 3)), np.zeros(states.max() + 1, np.intp)
    for state in np.flatnonzero(np.bincount(states.ravel())).tolist():
        palette[state] = block_colour(grid.blocks, state, _CLEAR)
        tint_of[state] = ("", *TINTS).index(grid.blocks[state].block.tint)
    ground = palette[states] * np.choose(tint_of[states][..., None], tints) / 255
    water = tints[1 + TINTS.index("water")]
    colours = flooded_and_shaded(ground, water, depths, np.gradient(heights / 2))
    colours[heights == top] = _ROCK
    return np.dstack((colours.clip(0, 255), 255 * (states != AIR))).astype(np.uint8)


def surfaces(grid: Grid, west: int, north: int, side: int, top: int) -> I64x3:
    """The first solid or lava from `top` down, by [z, x]: its state, height and depth of water."""
    return _surfaces(grid.cells, grid.blocks.tables, west, north, side, top)


@kernel
def _surfaces(
    cells: Cells, blocks: BlockTables, west: int, north: int, side: int, top: int
) -> I64x3:
    found = np.zeros((3, side, side), np.int64)
    for k in range(side):
        for i in range(side):
            foot = locate(cells, west + i, 0, north + k)
            for y in range(top if foot != NOWHERE else -1, -1, -1):
                state = state_of(cells, foot | y << 8)
                if blocks.collides[state] or blocks.fluid[state] == LAVA:
                    found[0, k, i], found[1, k, i] = state, y
                    break
                if blocks.fluid[state] == WATER:
                    found[2, k, i] += 1
    return found
