import numpy as np
import pytest

from tests.e2e.desktop import SHORT_VIEW, until
from tests.support import Game, sql
from voxelsea.game.client.tuning.installing import install_command
from voxelsea.game.settings.file import read_settings
from voxelsea.world.gen.recipe_file import read_recipe
from voxelsea.world.storage.directory import SaveDirectory

pytestmark = pytest.mark.slow

HILLS = """
base = "flat"
noise.hills = { scale = [40, 40] }
splines.top = { input = "hills", points = [[-1, 50], [1, 80]] }
layers.land = { kind = "terrain", block = "sand", height = "top" }
"""


def test_the_panel_tunes_settings_and_previews_a_recipe_in_a_scratch_world(desktop, home, tmp_path):
    (tmp_path / "hills.toml").write_text(HILLS)
    with Game(home, recipe=tmp_path / "hills.toml", style="smooth") as game:
        game("fly on", "tp 0 90 0 0 50", "time set noon", "time stop", "save")
    (original,) = SaveDirectory(home).entries()
    desktop.launch("play", "test", *SHORT_VIEW, "--set=hints=off")
    desktop.wait_for_world("test")

    def differs(picture):
        """Looks beside the panel, and below the field guide's notices, which come and go."""
        return (np.abs(desktop.picture() - picture)[220:500, :300].sum(axis=2) > 12).mean() > 0.2

    def click(x, y):
        """Dear ImGui takes one step in each frame."""
        desktop.send("mousemove", x, y)
        desktop.send("mousedown", 1)
        desktop.send("mouseup", 1)

    before = desktop.picture()
    desktop.press("F4")
    until(lambda: desktop.picture()[30:400, 700:780].mean() < 70)
    click(470, 44)  # the height of waves
    assert not differs(before)
    click(500, 459)  # the scale of the noise
    until(lambda: differs(before))
    click(490, 574)
    (saved,) = until(lambda: list(home.glob("recipes/*.toml")))
    desktop.press("F4")
    until(lambda: not differs(before))
    desktop.quit()

    assert read_recipe(saved).noise["hills"].scale[0] < 30
    assert read_settings(home / "settings.toml")[0].wave_height < 0.5
    (path,) = home.glob("worlds/*.sqlite")
    assert [world.info for world in SaveDirectory(home).entries()] == [original.info]
    assert sql(path, "SELECT * FROM columns") == []


def test_without_imgui_the_key_says_how_to_get_it(desktop, tmp_path):
    (tmp_path / "imgui_bundle.py").write_text("raise ImportError")
    desktop.play(PYTHONPATH=str(tmp_path))

    desktop.press("F4")
    desktop.wait_for(screen="MissingPanel")
    desktop.press("Return")
    assert desktop.run("xclip", "-out", "-selection", "clipboard") == install_command()
    desktop.press("F4")
    desktop.hold("w", ticks=10)
    assert desktop.player()["position"][2] > 1
    (tmp_path / "imgui_bundle.py").unlink()  # as if it had been installed meanwhile
    desktop.press("F4")
    desktop.wait_for(screen="TuningPanel")


def test_the_wheel_sizes_the_brush(desktop, home):
    with Game(home, preset="flat", style="smooth") as game:
        game("fly on", "tp 0.5 75 0.5 0 90", "save")
    desktop.play()
    desktop.send("click", "--repeat", 3, "--delay", 1, 4)
    desktop.send("click", 1)
    desktop.quit()
    with Game(home) as game:
        assert [game.block(0, y, 0) == "air" for y in (60, 59)] == [True, False]  # a radius of 4
