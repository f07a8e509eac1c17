import contextlib

import pytest

from tests.game.simulation.support import Server


@pytest.fixture
def open_server(home):
    with contextlib.ExitStack() as stack:
        yield lambda **options: stack.enter_context(Server(home, **options))


@pytest.fixture
def server(open_server):
    return open_server()
