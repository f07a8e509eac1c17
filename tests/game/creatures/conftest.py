import pytest


@pytest.fixture(params=["blocks", "smooth"])
def style(request):
    return request.param


@pytest.fixture
def arena(open_game):
    """Flat ground at night, in survival on normal, with the player at 0.5 64 0.5."""

    def open_arena(style="blocks", name="test"):
        game = open_game(name, preset="flat", mode="survival", style=style, simulation_distance=32)
        game("time set midnight", "time stop", "tick 5")
        return game

    return open_arena


@pytest.fixture
def game(arena):
    return arena()
