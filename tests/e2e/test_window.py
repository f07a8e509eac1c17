import signal

import psutil
import pytest
from PIL import Image

from tests.e2e.desktop import PLAY, hotbar_of, until

pytestmark = pytest.mark.slow

KEY_W, KEY_T, KEY_3 = "25", "28", "12"  # X11 key codes, which no layout changes


def test_lighting_tnt_and_quitting_in_mid_fuse(desktop, open_game):
    desktop.prepare("setblock 0 65 4 tnt", "give flint_and_steel")
    desktop.play()
    desktop.send("click", 3)
    desktop.quit()
    game = open_game()
    assert game("tick 80", "block 0 63 4")["block"] == "air"


def test_leaving_and_coming_back_with_w_held(desktop):
    desktop.play()
    root = desktop.xdo("search", "--maxdepth", 0, "--name", "").split()[0]
    desktop.send("keydown", "w")
    desktop.wait_ticks(8)
    desktop.send("windowfocus", root)
    desktop.wait_for(focused=False)
    desktop.send("keyup", "w", "mousemove", 30, 40)
    desktop.focus()
    desktop.wait_ticks(15)  # to slide to a stop
    first = desktop.player()
    desktop.wait_ticks(10)
    second = desktop.player()
    assert first["position"][2] > 1
    assert second["position"] == pytest.approx(first["position"], abs=1e-3)
    assert (first["yaw"], first["pitch"]) == pytest.approx((0, 0), abs=1)
    desktop.hold("w", ticks=10)
    assert desktop.player()["position"][2] > first["position"][2] + 1


@pytest.mark.parametrize("layout", ["fr", "ru"])
def test_the_same_physical_keys_work_in_any_layout(desktop, layout):
    desktop.xdo("key", "Shift_L")  # the first key would otherwise reset the layout
    desktop.run("setxkbmap", layout)
    assert f"layout:     {layout}" in desktop.run("setxkbmap", "-query")
    desktop.play()
    desktop.hold(KEY_W, ticks=12)
    desktop.send("keydown", "Shift_L", "key", KEY_3, "keyup", "Shift_L")
    progress = desktop.progress()
    assert progress["player"]["position"][2] > 1.5
    assert progress["inventory"]["selected"] == 2
    desktop.press("10", KEY_3)
    assert desktop.progress()["inventory"]["selected"] == 2  # the key did not stick


def test_the_console_runs_commands_while_the_player_stands_still(desktop):
    desktop.play()
    desktop.send("key", KEY_T, "keydown", "w", "keydown", "space")
    desktop.wait_ticks(12)
    desktop.send("keyup", "w", "keyup", "space", "key", "Escape")
    desktop.command("time stop")
    desktop.command("nonsense")
    desktop.command("/time set 1234")
    progress = desktop.progress()
    assert (progress["player"]["position"], progress["clock"]["time"]) == ([0.5, 64, 0.5], 1234)


def test_double_taps_the_wheel_the_palette_and_f2(desktop, home):
    desktop.play()
    desktop.send("key", "space", "keydown", "space")
    desktop.wait_ticks(12)
    desktop.send("keyup", "space", "click", 5)
    desktop.press("e")
    desktop.click(0, -20)
    desktop.press("e", "F3", "F2")
    progress = desktop.progress()
    assert progress["player"]["flying"]
    assert progress["inventory"]["selected"] == 1
    assert hotbar_of(progress)[1] != "stone"
    (path,) = (home / "screenshots").iterdir()
    assert Image.open(path).size == (800, 600)


def assert_picture_crosshair_and_clicks_agree(desktop, size):
    """A small dark block far ahead lies behind the crosshair, and a click picks it."""
    desktop.press("1")
    picture = desktop.picture()
    assert picture.shape[1::-1] == size
    x, y = size[0] // 2, size[1] // 2
    assert picture[y - 1 : y + 1, x - 1 : x + 1].max(axis=(0, 1)).min() == 255
    assert picture[[y - 14, y + 14], [x - 14, x + 14]].max() < 110
    assert picture[:20].argmax(axis=2).min() == 2  # the sky reaches both top corners
    desktop.send("click", 2)
    assert hotbar_of(desktop.progress())[0] == "obsidian"
    desktop.command("give dirt")


def resize(desktop, width, height):
    desktop.xdo("windowsize", "--sync", desktop.window, width, height)
    desktop.wait_for(size=[width, height])


@pytest.mark.parametrize("dpi", [96, 192])
def test_resizing(desktop, tmp_path, dpi):
    desktop.prepare("setblock 0 65 4 obsidian", "tp 0.5 64 0.5 0 2")
    (tmp_path / ".Xdefaults").write_text(f"Xft.dpi: {dpi}\n")
    desktop.run("xrdb", "-nocpp", tmp_path / ".Xdefaults")
    desktop.play(f"--set=interface_scale={dpi // 96}")
    resize(desktop, 800, 483)
    desktop.focus()
    assert_picture_crosshair_and_clicks_agree(desktop, (800, 483))
    desktop.focus()  # the console has let go of the mouse
    desktop.send("mousemove_relative", 100, 0)
    assert desktop.player()["yaw"] == pytest.approx(15, abs=1)
    save_and_quit = (400, 483 // 2 + 57 * dpi // 96)
    desktop.press("Escape")
    desktop.xdo("mousemove", "--window", desktop.window, *save_and_quit, "click", 1)
    desktop.finish()


def toggle_fullscreen(desktop, size):
    def has_size():
        desktop.find("Voxelsea - test")
        return "Geometry: {}x{}".format(*size) in desktop.xdo("getwindowgeometry", desktop.window)

    desktop.press("F11")
    until(has_size)
    desktop.wait_for(size=list(size))
    desktop.focus()


def test_minimising_fullscreen_and_closing(desktop):
    desktop.prepare("setblock 0 65 4 obsidian", "tp 0.5 64 0.5 0 2")
    desktop.start_window_manager()
    desktop.play()
    resize(desktop, 500, 400)
    desktop.xdo("windowminimize", "--sync", desktop.window)
    desktop.wait_for(hidden=True)
    desktop.xdo("windowactivate", "--sync", desktop.window)
    desktop.wait_for(hidden=False)
    desktop.focus()
    toggle_fullscreen(desktop, (800, 600))
    assert_picture_crosshair_and_clicks_agree(desktop, (800, 600))
    toggle_fullscreen(desktop, (500, 400))
    desktop.xdo("key", "alt+F4")
    desktop.finish()


def test_the_title_screen_answers_while_kernels_compile(desktop, tmp_path):
    desktop.launch(XDG_CACHE_HOME=str(tmp_path / "cold"))
    desktop.find("Voxelsea")
    desktop.wait_for(screen="TitleScreen")
    children = psutil.Process(desktop.game.pid).children()
    desktop.focus()
    desktop.click(0, 5)  # New world
    desktop.wait_for(screen="NewWorldMenu")
    assert children
    assert all(child.is_running() for child in children)
    desktop.game.send_signal(signal.SIGINT)
    desktop.finish()
    assert not any(child.is_running() for child in children)


@pytest.mark.parametrize("how", ["close", "interrupt"])
def test_the_loading_screen_moves_and_can_be_left_while_kernels_compile(desktop, tmp_path, how):
    desktop.start_window_manager()
    desktop.launch_plain(*PLAY, XDG_CACHE_HOME=str(tmp_path / "cold"))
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
