"""The few window tests that every run of the suite includes. The rest are marked slow."""

import pytest

from tests.e2e.desktop import PLAY


def test_main_py_opens_a_world_takes_a_command_and_saves(desktop, open_game):
    desktop.launch_plain(*PLAY, "--set=horizon_distance=1024")
    desktop.find("Voxelsea - test")
    desktop.xdo("windowfocus", "--sync", desktop.window)
    desktop.xdo("key", "t", "type", "setblock 0 70 0 clay\r")
    desktop.quit()
    assert open_game().block(0, 70, 0) == "clay"


@pytest.mark.slow
def test_look_walk_jump_break_place_quit_and_reopen(desktop, open_game):
    desktop.prepare("fill -9 64 -9 -2 64 9 clay", "fill -9 65 -9 -6 69 9 clay")
    desktop.play()
    for _ in range(3):
        desktop.send("mousemove_relative", 200, 0)
    assert desktop.player()["yaw"] == pytest.approx(90, abs=1)

    desktop.hold("w", ticks=12)
    assert desktop.player()["position"][:2] == pytest.approx([-0.7, 64])  # against the step
    desktop.send("keydown", "w", "key", "space")
    desktop.hold("w", ticks=40)
    assert desktop.player()["position"][:2] == pytest.approx([-4.7, 65])  # and against the wall

    desktop.send("click", 1)
    desktop.send("key", "4", "click", 3)
    desktop.quit()
    with open_game() as game:
        assert game.block(-6, 66, 0) == "oak_planks"

    desktop.play()
    desktop.send("key", "1", "click", 2)
    progress = desktop.progress()
    assert progress["player"]["position"][0] == pytest.approx(-4.7)
    assert progress["inventory"]["selected"] == 3  # the planks are there to be picked


@pytest.mark.slow
def test_a_mouse_that_lies_still_leaves_the_focus_to_the_keys(desktop):
    """Each closing of the console warps the pointer, which X11 reports after the frame's keys."""
    desktop.play()
    desktop.send("key", "t", "Escape", "t", "Escape", "Escape", "Down", "Down", "Down", "Down")
    desktop.wait_for(screen="PauseMenu")
    desktop.xdo("key", "Return")
    desktop.finish()


def test_old_opengl_gets_one_message(desktop):
    desktop.launch_plain(*PLAY, MESA_GL_VERSION_OVERRIDE="2.1")
    assert desktop.exit_status() == 1
    (line,) = desktop.game.stderr.readlines()
    assert "needs OpenGL 3.3" in line
