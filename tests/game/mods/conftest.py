import pytest

from tests.game.mods.support import write_mod
from tests.game.net.conftest import open_party  # noqa: F401


@pytest.fixture
def with_mod(home, open_game):
    """Opens a flat world with a mod of some code. The player is at 0.5 64 0.5, facing +Z."""

    def open_with(code="", mode=None, style=None, **files):
        write_mod(home, code, **files)
        options = {"mode": mode, "style": style, "simulation_distance": 32}
        game = open_game(preset="flat", mods=["demo"], **options)
        game("tp 0.5 64 0.5 0 0")
        return game

    return open_with
