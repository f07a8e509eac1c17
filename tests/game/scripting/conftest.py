import pytest

from tests.game.scripting.support import ScriptedGame


@pytest.fixture
def scripted(open_game, caplog):
    """The spawn's cell is 0 64 0, and the player is there, facing +Z."""
    game = open_game(preset="flat", simulation_distance=32)
    game("setworldspawn 0.5 64 0.5", "tp 0.5 64 0.5 0 0")
    with ScriptedGame(game) as scripted:
        yield scripted
    assert [own.getMessage() for own in caplog.get_records("call") if own.exc_info] == []
