"""Plays the Windows build in its real window. Only `make test-windows` runs this file.

These tests run on Linux, and open there the worlds that Windows saved.
"""

import numpy as np
import pytest
from PIL import Image

from tests.e2e.desktop import PLAY, until
from voxelsea.world.base.paths import ROOT

WINE = ROOT / ".ci/wine"


@pytest.fixture
def wine(desktop):
    desktop.run("wineserver", "--wait")  # Wine keeps to one display for as long as it runs
    desktop.start_window_manager()
    return desktop


def launch(wine, opengl):
    command = [WINE, "python", "main.py", *PLAY, "--set=volume=0"]
    glsl = opengl.replace(".", "") + "0"
    wine.game = wine.start(
        command, MESA_GL_VERSION_OVERRIDE=opengl, MESA_GLSL_VERSION_OVERRIDE=glsl
    )


def play(wine, opengl):
    launch(wine, opengl)
    wine.find("Voxelsea - test")
    wine.xdo("windowactivate", "--sync", wine.window)


def photograph(wine):
    """Presses F2, which also waits for the keys before it. Xvfb shows Wine's OpenGL as black."""
    before = set(wine.home.glob("screenshots/*"))
    wine.xdo("key", "F2")
    (path,) = until(lambda: set(wine.home.glob("screenshots/*")) - before)
    until(lambda: b"IEND" in path.read_bytes()[-12:])
    return np.array(Image.open(path).convert("RGB")).astype(int)


def test_walking_a_command_a_picture_and_quitting(wine, open_game):
    play(wine, opengl="3.3")
    wine.xdo("key", "t", "type", "setblock 0 70 0 clay\r")
    wine.xdo("key", "3", "keydown", "w")
    picture = photograph(wine)
    until(lambda: (photograph(wine)[-150:] != picture[-150:]).mean() > 0.3)  # the ground has moved
    wine.xdo("keyup", "w")
    wine.quit()

    assert len(np.unique(picture.reshape(-1, 3), axis=0)) > 1000
    assert picture[:20].mean(axis=(0, 1)).argmax() == 2  # the sky
    assert picture[-150:-100].mean(axis=(0, 1)).argmax() == 1  # the grass
    assert wine.saved()["inventory"]["selected"] == 2
    assert wine.saved()["player"]["position"][2] > 0.5
    assert open_game().block(0, 70, 0) == "clay"


def test_logging_off_saves(wine):
    play(wine, opengl="4.5")
    wine.xdo("key", "5")
    for _ in range(2):  # so that a tick has taken the key
        photograph(wine)
    wine.run(WINE, "wineboot", "--end-session")
    wine.exit_status()
    assert wine.saved()["inventory"]["selected"] == 4


def test_old_opengl_gets_one_message(wine):
    launch(wine, opengl="2.1")
    assert wine.exit_status() == 1
    (line,) = wine.game.stderr.readlines()
    assert "needs OpenGL 3.3, and found 2.1" in line
