import contextlib
import logging

import pytest

from tests.game.net.support import Party


@pytest.fixture(autouse=True)
def _no_faults(caplog):
    """A server outlives its own faults, so only its log shows them."""
    yield
    records = caplog.get_records("call")
    assert [record.getMessage() for record in records if record.levelno >= logging.ERROR] == []


@pytest.fixture
def open_party(home):
    with contextlib.ExitStack() as stack:
        yield lambda **options: stack.enter_context(Party(home, **options))


@pytest.fixture
def party(open_party):
    return open_party()


@pytest.fixture
def survival(open_party):
    return open_party(mode="survival")
