"""The map on the new-world screen."""

import numpy as np

from voxelsea.game.client.maps.built import built_picture, is_underground
from voxelsea.game.client.maps.terrain import terrain_picture
from voxelsea.game.worlds import WorldOptions, generator_of
from voxelsea.render.packs.pack import NO_PACK, ResourcePack
from voxelsea.world.base.arrays import U8x3
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import column_of, square
from voxelsea.world.gen.search.spawn import find_spawn
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.blocky_ground import BlockyGround

_PIXELS = 288
_BLOCKS_PER_PIXEL = 5
_CAVE_RADIUS = 6  # in columns, which have to be generated


def preview_picture(options: WorldOptions, pack: ResourcePack = NO_PACK) -> U8x3:
    """Draws the land around a world's spawn, or the caves if the spawn is underground."""
    try:
        generator = generator_of(options.info("Preview"))
    except (GameError, OSError):  # a mistake in the additions, which making the world will name
        return np.zeros((1, 1, 4), np.uint8)
    (x, y, z), _ = find_spawn(generator)
    eye = (x, y + 1, z)
    centre = column_of(eye)
    grid = Grid(generator.blocks, BlockyGround)
    grid.add(centre, generator.column(centre))
    if not is_underground(grid, eye):
        return terrain_picture(generator, (int(x), int(z)), _BLOCKS_PER_PIXEL, _PIXELS, pack=pack)
    for key in {*square(centre, _CAVE_RADIUS)} - {centre}:
        grid.add(key, generator.column(key))
    return built_picture(grid, eye, _CAVE_RADIUS, pack)
