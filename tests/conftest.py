import os

import platformdirs

# numba, Mesa and pyglet read these on import, and the programs that tests start inherit them.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
os.environ["NUMBA_CACHE_DIR"] = str(platformdirs.user_cache_path("voxelsea") / "bounds-checked")
os.environ["MESA_GL_VERSION_OVERRIDE"] = "3.3"
os.environ["MESA_GLSL_VERSION_OVERRIDE"] = "330"
os.environ["PYGLET_DEBUG_GL"] = "1"
os.environ["ALSOFT_DRIVERS"] = "null"
os.environ.pop("DISPLAY", None)

import contextlib

import pytest
from hypothesis import HealthCheck, settings

from tests.support import Game, own_content
from voxelsea.world.content.registry import load_content
from voxelsea.world.jit.warmup import compile_all

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")
_sampled = set()  # the tests whose first case has been collected


def pytest_itemcollected(item):
    if item.get_closest_marker("sampled"):
        if item.function in _sampled:
            item.add_marker("slow")
        _sampled.add(item.function)


@pytest.fixture(scope="session", autouse=True)
def _kernels():
    """Compiles on every core, and before any test that waits on the game."""
    compile_all()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("VOXELSEA_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def _shared_content(home, monkeypatch):
    """A world with no additions gets the shared content."""

    def load(remembered="{}", additions=None):
        has_additions = any(home.glob("*.toml")) or (home / "textures").exists()
        if has_additions or remembered != "{}" or (additions and additions.files):
            return load_content(remembered, additions)
        return own_content()

    for module in ("game.mods.content", "world.storage.file"):
        monkeypatch.setattr(f"voxelsea.{module}.load_content", load)
    monkeypatch.setattr("voxelsea.game.worlds.load_blocks", lambda text="{}": load(text).blocks)


@pytest.fixture
def blocks():
    return own_content().blocks


@pytest.fixture
def open_game(home):
    with contextlib.ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(Game(home, *args, **options))


@pytest.fixture
def flat(open_game):
    return open_game(preset="flat")
