import pytest

from tests.e2e.desktop import Desktop


@pytest.fixture
def desktop(home):
    with Desktop(home) as desktop:
        yield desktop
