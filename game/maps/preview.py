"""What a world would look like around its spawn."""

from game.maps.built import built_picture, is_underground
from game.maps.terrain import terrain_picture
from game.worlds import WorldOptions, generator_of
from world.arrays import U8x3
from world.gen.spawn import find_spawn
from world.grid import Grid
from world.space import column_of, square

_PIXELS, _SPACING = 288, 5
_CAVE_RADIUS = 6  # in columns, which have to be generated


def preview_picture(options: WorldOptions) -> U8x3:
    generator = generator_of(options.origin("Preview"))
    (x, y, z), grid = find_spawn(generator)[0], Grid(generator.blocks)
    eye, centre = (x, y + 1, z), column_of((x, y, z))
    grid.add(centre, generator.column(centre))
    if not is_underground(grid, eye):
        return terrain_picture(generator, (int(x), int(z)), _SPACING, _PIXELS)
    for key in {*square(centre, _CAVE_RADIUS)} - {centre}:
        grid.add(key, generator.column(key))
    return built_picture(grid, eye, _CAVE_RADIUS)
