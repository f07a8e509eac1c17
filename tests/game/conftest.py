import pytest


@pytest.fixture
def game(open_game):
    """The player stands at 0.5 64 0.5, and looks along +Z."""
    game = open_game(preset="flat", mode="survival", simulation_distance=32)
    game("tp 0.5 64 0.5 0 0")
    return game
