from game.worlds import WorldOptions, generator_of
from world.blocks import AIR
from world.gen.spawn import find_spawn
from world.space import cell_of, column_of


def test_every_spawn_is_on_dry_ground_under_the_sky(blocks):
    for seed in range(200):
        generator = generator_of(WorldOptions(seed).origin("test"))
        x, y, z = cell_of(spawn := find_spawn(generator))
        stack = generator.column(column_of(spawn)).states[:, z & 15, x & 15]
        assert blocks.tables.opaque[stack[y - 1]], seed
        assert (stack[y:] == AIR).all(), seed
