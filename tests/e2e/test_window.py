import signal
import subprocess

import pytest
from PIL import Image

from tests.e2e.conftest import hotbar_of, until

KEY_W, KEY_T, KEY_3 = "25", "28", "12"  # X11 key codes, which no layout changes


def test_look_walk_jump_break_place_quit_and_reopen(desktop, open_game):
    desktop.prepare("fill -9 64 -9 -2 64 9 clay", "fill -9 65 -9 -6 69 9 clay")
    desktop.play()
    desktop.xdo(*["mousemove_relative", 200, 0, "sleep", 0.2] * 3)
    assert desktop.player()["yaw"] == pytest.approx(90, abs=1)

    desktop.hold("w", 1.2)
    assert desktop.player()["position"][:2] == pytest.approx([-0.7, 64])  # against the step
    desktop.xdo("keydown", "w", "key", "space", "sleep", 2.5, "keyup", "w")
    assert desktop.player()["position"][:2] == pytest.approx([-4.7, 65])  # and against the wall

    desktop.xdo("click", 1, "sleep", 0.4, "key", "4", "click", 3, "sleep", 0.4)
    desktop.quit()
    with open_game() as game:
        assert game.block(-6, 66, 0) == "oak_planks"

    desktop.play()
    desktop.xdo("key", "1", "click", 2)
    progress = desktop.progress()
    assert progress["player"]["position"][0] == pytest.approx(-4.7)
    assert progress["inventory"]["selected"] == 3  # the planks are there to be picked


def test_lighting_tnt_and_quitting_in_mid_fuse(desktop, open_game):
    desktop.prepare("setblock 0 65 4 tnt", "give flint_and_steel")
    desktop.play()
    desktop.xdo("click", 3, "sleep", 0.4)
    desktop.quit()
    game = open_game()
    assert game("tick 80", "block 0 63 4")["block"] == "air"


def test_leaving_and_coming_back_with_w_held(desktop):
    desktop.play()
    root = desktop.xdo("search", "--maxdepth", 0, "--name", "").split()[0]
    desktop.xdo("keydown", "w", "sleep", 0.4, "windowfocus", root, "sleep", 0.3)
    desktop.xdo("keyup", "w", "mousemove", 30, 40, "sleep", 0.3)
    desktop.focus()
    first, second = desktop.player(), desktop.player()
    assert first["position"][2] > 1
    assert second["position"] == pytest.approx(first["position"], abs=1e-3)
    assert (first["yaw"], first["pitch"]) == pytest.approx((0, 0), abs=1)
    desktop.hold("w", 0.5)
    assert desktop.player()["position"][2] > first["position"][2] + 1


@pytest.mark.parametrize("layout", ["fr", "ru"])
def test_the_same_physical_keys_work_in_any_layout(desktop, layout):
    desktop.xdo("key", "Shift_L")  # the first key would otherwise reset the layout
    desktop.run("setxkbmap", layout)
    assert f"layout:     {layout}" in desktop.run("setxkbmap", "-query")
    desktop.play()
    desktop.hold(KEY_W, 0.6)
    desktop.xdo("keydown", "Shift_L", "key", KEY_3, "keyup", "Shift_L")
    progress = desktop.progress()
    assert progress["player"]["position"][2] > 1.5
    assert progress["inventory"]["selected"] == 2
    desktop.xdo("key", "10", "key", KEY_3)
    assert desktop.progress()["inventory"]["selected"] == 2  # the key did not stick


def test_the_console_runs_commands_while_the_player_stands_still(desktop):
    desktop.play()
    desktop.xdo("key", KEY_T, "keydown", "w", "keydown", "space", "sleep", 0.6)
    desktop.xdo("keyup", "w", "keyup", "space", "key", "Escape")
    desktop.command("time stop")
    desktop.command("nonsense")
    desktop.command("/time set 1234")
    progress = desktop.progress()
    assert (progress["player"]["position"], progress["clock"]["time"]) == ([0.5, 64, 0.5], 1234)


def test_double_taps_the_wheel_the_palette_and_f2(desktop, home):
    desktop.play()
    desktop.xdo("key", "space", "keydown", "space", "sleep", 0.6, "keyup", "space", "click", 5)
    desktop.xdo("key", "e", "sleep", 0.3, "mousemove", 400, 260, "click", 1, "key", "e", "F3", "F2")
    progress = desktop.progress()
    assert progress["player"]["flying"]
    assert progress["inventory"]["selected"] == 1
    assert hotbar_of(progress)[1] != "stone"
    (path,) = (home / "screenshots").iterdir()
    assert Image.open(path).size == (800, 600)


def assert_picture_crosshair_and_clicks_agree(desktop, size):
    """A small dark block far ahead lies behind the crosshair, and a click picks it."""
    desktop.xdo("key", "1", "sleep", 0.5)
    picture = desktop.picture()
    assert picture.shape[1::-1] == size
    x, y = size[0] // 2, size[1] // 2
    assert picture[y - 1 : y + 1, x - 1 : x + 1].max(axis=(0, 1)).min() == 255
    assert picture[[y - 14, y + 14], [x - 14, x + 14]].max() < 110
    assert picture[:20].argmax(axis=2).min() == 2  # the sky reaches both top corners
    desktop.xdo("click", 2)
    assert hotbar_of(desktop.progress())[0] == "obsidian"
    desktop.command("give dirt")


@pytest.mark.parametrize("dpi", [96, 192])
def test_resizing(desktop, tmp_path, dpi):
    desktop.prepare("setblock 0 65 4 obsidian", "tp 0.5 64 0.5 0 2")
    (tmp_path / ".Xdefaults").write_text(f"Xft.dpi: {dpi}\n")
    desktop.run("xrdb", "-nocpp", tmp_path / ".Xdefaults")
    desktop.play(f"interface_scale={dpi // 96}")
    desktop.xdo("windowsize", "--sync", desktop.window, 800, 483)
    desktop.focus()
    assert_picture_crosshair_and_clicks_agree(desktop, (800, 483))
    desktop.focus()  # lets the console close first
    desktop.xdo("mousemove_relative", 100, 0)
    assert desktop.player()["yaw"] == pytest.approx(15, abs=1)
    save_and_quit = (400, 483 // 2 + 34 * dpi // 96)
    desktop.xdo("key", "Escape", "sleep", 0.3)
    desktop.xdo("mousemove", "--window", desktop.window, *save_and_quit, "click", 1)
    desktop.finish()


def toggle_fullscreen(desktop, size):
    def has_size():
        desktop.find("Voxelsea - test")
        return "Geometry: {}x{}".format(*size) in desktop.xdo("getwindowgeometry", desktop.window)

    desktop.xdo("key", "F11")
    until(has_size)


def test_minimising_fullscreen_and_closing(desktop):
    desktop.prepare("setblock 0 65 4 obsidian", "tp 0.5 64 0.5 0 2")
    desktop.start(["openbox"], stderr=subprocess.DEVNULL)
    until(lambda: desktop.xdo("get_num_desktops"))
    desktop.play()
    desktop.xdo("windowsize", "--sync", desktop.window, 500, 400)
    desktop.xdo("windowminimize", "--sync", desktop.window, "sleep", 0.5)
    desktop.xdo("windowactivate", "--sync", desktop.window, "sleep", 0.5)
    desktop.focus()
    toggle_fullscreen(desktop, (800, 600))
    desktop.focus()
    assert_picture_crosshair_and_clicks_agree(desktop, (800, 600))
    toggle_fullscreen(desktop, (500, 400))
    desktop.xdo("key", "alt+F4")
    desktop.finish()


@pytest.mark.parametrize("how", ["close", "interrupt"])
def test_the_loading_screen_moves_and_can_be_left_while_kernels_compile(desktop, tmp_path, how):
    desktop.start(["openbox"], stderr=subprocess.DEVNULL)
    until(lambda: desktop.xdo("get_num_desktops"))
    desktop.launch(XDG_CACHE_HOME=str(tmp_path / "cold"))
    desktop.find("Voxelsea")
    until(lambda: desktop.picture().max() == 255)
    first = desktop.picture()
    until(lambda: (desktop.picture() != first).any())
    if how == "close":
        desktop.xdo("key", "alt+F4")
    else:
        desktop.game.send_signal(signal.SIGINT)
    desktop.finish()
    assert desktop.saved() is None  # it left before there was a player


def test_old_opengl_gets_one_message(desktop):
    desktop.launch(MESA_GL_VERSION_OVERRIDE="2.1")
    assert desktop.game.wait(30) == 1
    (line,) = desktop.game.stderr.readlines()
    assert "needs OpenGL 3.3" in line
