import pytest

import voxelsea
from tests.game.scripting.support import ScriptedGame


@pytest.fixture
def opened():
    with voxelsea.open("test", seed=1, preset="flat") as world:
        world.run("set simulation_distance 32")
        world.run("tp 0.5 64 0.5 0 0")
        yield world


@pytest.fixture
def connected(open_game):
    game = open_game(preset="flat", simulation_distance=32)
    game("tp 0.5 64 0.5 0 0")
    with ScriptedGame(game) as scripted, voxelsea.connect(scripted.number) as world:
        yield world


@pytest.fixture(params=["opened", "connected"])
def world(request):
    """The same tests hold for both."""
    return request.getfixturevalue(request.param)
