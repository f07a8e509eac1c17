import contextlib
import os
import re
import shutil

import pytest

from tests.support import only_on_linux, voxelsea
from voxelsea.game.cli.doctor import examine
from voxelsea.render.gl import program
from voxelsea.render.gl.context import ensure_offscreen_context
from voxelsea.world.base.errors import GameError

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _shared_context(monkeypatch):
    """The renderer needs one context for the life of the process, and other tests have made it."""
    ensure_offscreen_context()
    monkeypatch.setattr("voxelsea.game.cli.doctor._graphics_context", contextlib.nullcontext)


@pytest.fixture
def logs(home):
    (home / "logs").mkdir(parents=True)
    return home / "logs"


@pytest.fixture
def edit_shader(tmp_path, monkeypatch):
    """Changes a copy of the shaders. Only the first style and quality are then tried."""
    from voxelsea.game.cli import doctor, doctor_scene

    shaders = shutil.copytree(program.SHADERS, tmp_path / "shaders")
    monkeypatch.setattr(program, "SHADERS", shaders)
    monkeypatch.setattr(doctor, "STYLES", ["blocks"])
    monkeypatch.setattr(doctor_scene, "trials", lambda own: {"fast": own})
    program._compiled.cache_clear()

    def edit(name, old, new):
        (shaders / name).write_text((shaders / name).read_text().replace(old, new))

    yield edit
    program._compiled.cache_clear()


def test_it_links_every_shader_finds_nothing_and_leaves_the_worlds_alone(
    open_game, home, logs, capsys, monkeypatch
):
    def files():
        return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}

    with open_game(preset="flat") as game:
        game("save")
    before = files()
    linked = set()
    shader_text = program.shader_text
    monkeypatch.setattr(
        program, "shader_text", lambda name, macros: linked.add(name) or shader_text(name, macros)
    )
    program._compiled.cache_clear()
    examine({}, logs)
    output = capsys.readouterr().out
    for fact in ("numba 0.", "OpenGL 3.3", "layers in", "(smooth, fancy): right", "No problems"):
        assert fact in output
    shaders = {f"{path.parent.name}/{path.name}" for path in program.SHADERS.glob("*/*")}
    unlinked = {name for name in shaders - linked if not name.endswith(".glsl")}
    # One needs OpenGL 4.3, and the others only stand in for a failure.
    assert unlinked == {"water/plant_pose.comp", "post/nothing.vert", "post/nothing.frag"}
    assert files() == before


def test_it_gives_the_drivers_words_on_a_shader_and_what_is_lost(edit_shader, logs, capsys):
    edit_shader("entities/fish.vert", "float aft", "flaot aft")
    with pytest.raises(GameError, match="found 2 problems"):
        examine({}, logs)
    output = capsys.readouterr().out
    assert re.search(r"Problem: .* rejected entities/fish\.vert .* It said: .*error", output)
    assert "these are off: fish" in output


def test_it_notices_a_wrong_picture_and_saves_it(edit_shader, logs, capsys):
    edit_shader("terrain/terrain.frag", "_pixel(colour.rgb", "_pixel(0.0 * colour.rgb")
    with pytest.raises(GameError, match="found 1 problem"):
        examine({}, logs)
    (picture,) = logs.glob("*.png")
    assert f"Problem: in {picture}, the wall of blocks has the wrong" in capsys.readouterr().out


def test_it_names_mistakes_in_the_settings_and_the_additions(home, logs, capsys):
    (home / "settings.toml").write_text("volume = 9")
    (home / "blocks.toml").write_text("a = { shape = 'blob' }")
    with pytest.raises(GameError, match="found 2 problems"):
        examine({}, logs)
    output = capsys.readouterr().out
    assert "volume must be" in output
    assert "unknown shape 'blob'" in output


@only_on_linux("it takes the driver away through Mesa's and EGL's variables")
@pytest.mark.parametrize(
    ("variables", "advice"),
    [
        ({"MESA_GL_VERSION_OVERRIDE": "2.1"}, "needs OpenGL 3.3"),
        ({"__EGL_VENDOR_LIBRARY_FILENAMES": os.devnull}, "update your graphics driver"),
    ],
)
def test_with_no_context_it_still_describes_the_system(variables, advice):
    result = voxelsea("doctor", env=os.environ | variables)
    assert result.returncode == 1
    assert result.stderr.splitlines()[-1].startswith("voxelsea: found 1 problem")
    assert "Python 3." in result.stdout
    assert re.search(f"Problem: .*{advice}", result.stdout)
