import pytest


@pytest.fixture
def open_pool(arena):
    """Flat ground with a pool 49 blocks square and 16 deep. The player stands east of it."""

    def opened(style="blocks"):
        game = arena(style)
        game("set simulation_distance 64")
        game("tp 28.5 64 0.5", "fill -24 48 -24 24 63 24 water", "time set noon", "tick 1")
        return game

    return opened


@pytest.fixture
def pool(open_pool):
    return open_pool()


@pytest.fixture
def open_sea(open_game):
    """The player hovers in the deep ocean of seed 3."""

    def opened(style="blocks"):
        game = open_game(seed=3, style=style, simulation_distance=64)
        game("gamerule spawn_creatures false", "time set noon", "time stop", "fly on")
        game("tp -399.5 86 32.5", "tick 1")
        return game

    return opened
