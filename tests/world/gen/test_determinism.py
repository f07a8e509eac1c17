from game.tools.hash import hash_terrain
from game.worlds import WorldOptions, generator_of
from tests.support import voxelsea


def generator(seed):
    return generator_of(WorldOptions(seed).origin("test"))


def test_order_workers_and_a_fresh_process_change_nothing():
    expected = hash_terrain(generator(1), (0, 0), 2, workers=1, shuffle=0)
    assert hash_terrain(generator(1), (0, 0), 2, workers=4, shuffle=5) == expected
    assert voxelsea("hash", "--seed=1", "--radius=2").stdout.strip() == expected
    assert hash_terrain(generator(2), (0, 0), 2, workers=1, shuffle=0) != expected
