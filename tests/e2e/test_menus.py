import signal
import subprocess

import numpy as np
import pytest

from tests.e2e.conftest import hotbar_of, until
from tests.support import MAIN
from voxelsea.game.settings.file import read_settings
from voxelsea.world.base.paths import ROOT
from voxelsea.world.storage.directory import SaveDirectory

WHITE = 255


def open_title(desktop):
    desktop.game = desktop.start([*MAIN, "--set=view_distance=32"])
    await_title(desktop)


def await_title(desktop):
    """Its logo is higher up than that of the loading screen."""
    desktop.find("^Voxelsea$")
    until(lambda: desktop.picture()[100:130, :, 0].max() == WHITE)
    desktop.focus()


def await_world(desktop, name):
    desktop.world = name
    desktop.find("Voxelsea - ")
    desktop.focus()


def test_create_build_rebind_quit_continue_rename_and_delete(desktop, home, open_game):
    shelf = SaveDirectory(home)
    open_title(desktop)
    desktop.click(0, 5)  # New world
    desktop.xdo("type", "Hut\t7")
    for _ in range(2):
        desktop.click(-80, 11)  # from the default kind, past caverns, to flat
    desktop.click(-100, 103)  # Create and play
    await_world(desktop, "Hut")
    desktop.xdo("mousemove_relative", 0, 250, "sleep", 0.3, "key", "e", "type", "glowst\r")
    desktop.xdo("sleep", 0.3, "click", 3, "sleep", 0.4)

    desktop.xdo("key", "Escape", "Down", "Return")  # Settings
    desktop.click(30, -107)  # Keys
    desktop.click(-100, -81)  # Forward
    desktop.xdo("key", "i", "Escape")
    desktop.click(0, 34)  # Save and quit
    await_title(desktop)
    desktop.click(50, 77)  # Quit
    desktop.finish()
    assert read_settings(home / "settings.toml")[0].key_forward == "i"
    (entry,) = shelf.entries()
    assert (entry.name, entry.info.seed, entry.info.preset) == ("Hut", 7, "flat")
    assert entry.thumbnail

    open_title(desktop)
    desktop.xdo("key", "Return")  # Continue
    await_world(desktop, "Hut")
    desktop.hold("w", 0.4)
    assert desktop.player()["position"][2] == 0.5
    desktop.hold("i", 1)
    assert desktop.player()["position"][2] == pytest.approx(1.7)  # against what was built
    desktop.xdo("key", "Escape", "Down", "Down", "Return")
    await_title(desktop)

    desktop.xdo("key", "Down", "Return")  # Worlds
    desktop.click(115, -85)  # Rename
    (copied := home / "copied.txt").write_text("Bärchen 海 мир\n", encoding="utf-8")
    copier = ["xclip", "-selection", "clipboard", "-quiet", copied]
    desktop.start(copier, stderr=subprocess.DEVNULL)
    until(lambda: desktop.run("xclip", "-selection", "clipboard", "-o"))
    desktop.xdo("key", "ctrl+v", "Return")
    until(lambda: [entry.name for entry in shelf.entries()] == ["Bärchen 海 мир"])
    with open_game("Bärchen 海 мир", seed=7) as game:
        assert game.block(0, 64, 2) == "glowstone"

    desktop.click(165, -85)  # Delete
    desktop.xdo("key", "Return", "sleep", 0.5)  # which cancels
    assert shelf.entries()
    desktop.click(166, -85)
    desktop.xdo("key", "Left", "Return")
    until(lambda: not shelf.entries())
    desktop.game.send_signal(signal.SIGTERM)
    desktop.finish()


def test_settings_waypoints_and_completion(desktop, home):
    desktop.play()
    desktop.xdo("key", "e", "sleep", 0.3, "mousemove", 70, 150, "mousedown", 1, "sleep", 0.2)
    desktop.xdo("mousemove", 400, 570, "sleep", 0.2, "mouseup", 1, "key", "e")
    hotbar = hotbar_of(desktop.progress())
    assert (hotbar[0], hotbar[4]) == ("grass_block", "granite")  # dragged to the middle slot
    desktop.xdo("key", "t", "type", "set inv\t t\t\r")
    desktop.xdo("key", "m", "Tab", "Return", "type", "Camp\r")
    desktop.xdo("key", "m")
    desktop.command("tp 30 64 30")
    desktop.xdo("key", "t", "Up", "BackSpace", "Return", "sleep", 0.3)
    assert desktop.player()["position"] == [30, 64, 3]
    desktop.xdo("mousemove_relative", 0, 100)
    assert desktop.player()["pitch"] == pytest.approx(-15, abs=1)
    desktop.xdo("key", "m", "Tab", "Tab", "Tab", "Return")
    assert desktop.player()["position"] == [0.5, 64, 0.5]

    desktop.xdo("key", "Escape", "Down", "Return", "sleep", 0.3, "mousemove", 300, 182)
    desktop.xdo("mousedown", 1, "sleep", 0.2, "mousemove", 799, 300, "sleep", 0.2, "mouseup", 1)
    desktop.xdo("key", "Left", "Escape", "Escape")
    desktop.quit()
    settings, _ = read_settings(home / "settings.toml")
    assert (settings.invert_mouse, settings.field_of_view) == (True, 109)
    assert settings.view_distance == 192  # --set is not kept


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_saves_first(desktop, open_game, number):
    desktop.play()
    desktop.command("setblock 0 70 0 clay")
    desktop.xdo("sleep", 0.5)
    desktop.game.send_signal(number)
    desktop.finish()
    assert open_game().block(0, 70, 0) == "clay"


CRASHING = """
import sys
from voxelsea.game.cli import main as cli
from voxelsea.game.simulation.session import Session
Session.teleport = lambda *_: 1 / 0
sys.exit(cli.run(["play", "test", "--preset=flat", "--seed=1", "--set=view_distance=32"]))
"""


def test_a_crash_saves_first_and_the_next_title_tells_of_it(desktop, open_game, home):
    desktop.game = desktop.start([MAIN[0], "-c", CRASHING], PYTHONPATH=str(ROOT))
    await_world(desktop, "test")
    desktop.command("setblock 0 70 0 clay")
    desktop.command("home")
    assert desktop.game.wait(30) == 1
    (report,) = (home / "logs").glob("crash-*")
    assert str(report) in desktop.game.stderr.read()
    with open_game() as game:
        assert game.block(0, 70, 0) == "clay"
    desktop.game = desktop.start(MAIN)
    until(lambda: not (home / "logs" / "unseen-crash").exists())


def test_a_blast_to_the_right_reaches_the_sound_card(desktop, tmp_path):
    (tmp_path / "alsoft.conf").write_text(
        f"sample-type = int16\nchannels = stereo\n[wave]\nfile = {tmp_path}/heard.wav\n"
    )
    variables = {"ALSOFT_DRIVERS": "wave", "ALSOFT_CONF": str(tmp_path / "alsoft.conf")}
    desktop.launch("ambient_volume=0", **variables)
    await_world(desktop, "test")
    desktop.command("explode -25 63 0")
    desktop.xdo("sleep", 1.5)
    desktop.quit()
    samples = (tmp_path / "heard.wav").read_bytes().partition(b"data")[2][4:]
    left, right = np.abs(np.frombuffer(samples, "<i2").reshape(-1, 2)).max(axis=0)
    assert right > max(2 * left, 5000)


def test_it_plays_with_no_sound_device(desktop):
    desktop.launch(ALSOFT_DRIVERS="wave")  # which has no file to write to
    await_world(desktop, "test")
    desktop.hold("w", 1)
    assert desktop.player()["position"][2] > 2
    desktop.game.terminate()
    assert desktop.game.wait(30) == 0
    (line,) = desktop.game.stderr.readlines()
    assert "no sound" in line
