import signal
import subprocess

import numpy as np
import pytest

from tests.e2e.desktop import SHORT_VIEW, hotbar_of, until
from voxelsea.game.settings.file import read_settings
from voxelsea.world.storage.directory import SaveDirectory

pytestmark = pytest.mark.slow

WHITE = 255
WAVE_BYTES_PER_SECOND = 48_000 * 2 * 2


def open_title(desktop):
    desktop.launch(*SHORT_VIEW)
    wait_for_title(desktop)


def wait_for_title(desktop):
    desktop.wait_for(screen="TitleScreen")
    desktop.find("^Voxelsea$")
    until(lambda: desktop.picture()[100:130, :, 0].max() == WHITE)  # its logo
    desktop.focus()


def test_create_build_rebind_quit_continue_rename_and_delete(desktop, home, open_game):
    directory = SaveDirectory(home)
    open_title(desktop)
    desktop.click(0, 5)  # New world
    desktop.type("Hut\t7")
    for _ in range(2):
        desktop.click(-80, 0)  # from the default kind, past caverns, to flat
    desktop.click(-100, 113)  # Create and play
    desktop.wait_for_world("Hut")
    desktop.send("mousemove_relative", 0, 250)
    desktop.press("e")
    desktop.type("glowst\r")
    desktop.send("click", 3)

    desktop.press("Escape", "Down", "Return")  # Settings
    desktop.click(30, -107)  # Keys
    desktop.click(-100, -81)  # Forward
    desktop.press("i", "Escape")
    desktop.click(0, 57)  # Save and quit
    wait_for_title(desktop)
    desktop.point(50, 101)  # Quit
    desktop.xdo("click", 1)
    desktop.finish()
    assert read_settings(home / "settings.toml")[0].key_forward == "i"
    (entry,) = directory.entries()
    assert (entry.name, entry.info.seed, entry.info.preset) == ("Hut", 7, "flat")
    assert entry.thumbnail

    open_title(desktop)
    desktop.press("Return")  # Continue
    desktop.wait_for_world("Hut")
    desktop.hold("w", ticks=8)
    assert desktop.player()["position"][2] == 0.5
    desktop.hold("i", ticks=20)
    assert desktop.player()["position"][2] == pytest.approx(1.7)  # against what was built
    desktop.press("Escape", "Down", "Down", "Down", "Down", "Return")
    wait_for_title(desktop)

    desktop.press("Down", "Return")  # Worlds
    desktop.click(115, -85)  # Rename
    copied = home / "copied.txt"
    copied.write_text("Bärchen 海 мир\n", encoding="utf-8")
    copier = ["xclip", "-selection", "clipboard", "-quiet", copied]
    desktop.start(copier, stderr=subprocess.DEVNULL)
    until(lambda: desktop.run("xclip", "-selection", "clipboard", "-o"))
    desktop.press("ctrl+v", "Return")
    assert [entry.name for entry in directory.entries()] == ["Bärchen 海 мир"]
    with open_game("Bärchen 海 мир", seed=7) as game:
        assert game.block(0, 64, 2) == "glowstone"

    desktop.click(165, -85)  # Delete
    desktop.press("Return")  # which cancels
    assert directory.entries()
    desktop.click(166, -85)
    desktop.press("Left", "Return")
    assert not directory.entries()
    desktop.game.send_signal(signal.SIGTERM)
    desktop.finish()


def drag(desktop, start, end):
    """With the left button, in the screen's pixels."""
    desktop.send("mousemove", *start, "mousedown", 1)
    desktop.send("mousemove", *end)
    desktop.send("mouseup", 1)


def test_settings_waypoints_and_completion(desktop, home):
    desktop.play()
    desktop.press("e")
    drag(desktop, (64, 116), (240, 536))
    desktop.press("e")
    hotbar = hotbar_of(desktop.progress())
    assert (hotbar[0], hotbar[4]) == ("grass_block", "oak_planks")  # dragged to the middle slot
    desktop.command("set inv\t t\t")
    desktop.press("m", "Tab", "Return")
    desktop.type("Camp\r")
    desktop.press("m")
    desktop.command("tp 30 64 30")
    desktop.press("t", "Up", "BackSpace", "Return")
    assert desktop.player()["position"] == [30, 64, 3]
    desktop.send("mousemove_relative", 0, 100)
    assert desktop.player()["pitch"] == pytest.approx(-15, abs=1)
    desktop.press("m", "Tab", "Tab", "Tab", "Return")
    assert desktop.player()["position"] == [0.5, 64, 0.5]

    desktop.press("Escape", "Down", "Return")  # Settings
    drag(desktop, (300, 182), (799, 300))
    desktop.press("Left", "Escape", "Escape")
    desktop.quit()
    settings, _ = read_settings(home / "settings.toml")
    assert (settings.invert_mouse, settings.field_of_view) == (True, 109)
    assert settings.view_distance == 192  # --set is not kept


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_saves_first(desktop, open_game, number):
    desktop.play()
    desktop.command("setblock 0 70 0 clay")
    desktop.game.send_signal(number)
    desktop.finish()
    assert open_game().block(0, 70, 0) == "clay"


def test_a_crash_saves_first_and_the_next_title_tells_of_it(desktop, open_game, home):
    desktop.play()
    desktop.command("setblock 0 70 0 clay")
    desktop.request("crash")
    assert desktop.exit_status() == 1
    (report,) = (home / "logs").glob("crash-*")
    assert str(report) in desktop.game.stderr.read()
    with open_game() as game:
        assert game.block(0, 70, 0) == "clay"
    desktop.launch_plain()
    until(lambda: not (home / "logs" / "unseen-crash").exists())


@pytest.mark.parametrize("mistake", ["[marble", "marble = { texture = 'missing' }"])
def test_a_mistake_made_in_the_additions_during_play_ends_nothing(desktop, home, mistake):
    desktop.prepare()
    open_title(desktop)
    desktop.press("Return")  # Continue
    desktop.wait_for_world("test")
    (home / "blocks.toml").write_text(mistake)
    desktop.press("Escape")
    desktop.click(0, 57)  # Save and quit
    wait_for_title(desktop)
    desktop.press("Return")
    desktop.wait_for(screen="Dialog")  # which names the mistake
    desktop.press("Return")
    (home / "blocks.toml").write_text("marble = { texture = 'calcite' }")
    desktop.wait_for(screen="TitleScreen")
    desktop.press("Return")
    desktop.wait_for_world("test")


def test_a_blast_to_the_right_reaches_the_sound_card(desktop, tmp_path):
    recording = tmp_path / "heard.wav"
    (tmp_path / "alsoft.conf").write_text(
        f"sample-type = int16\nchannels = stereo\n[wave]\nfile = {recording}\n"
    )
    variables = {"ALSOFT_DRIVERS": "wave", "ALSOFT_CONF": str(tmp_path / "alsoft.conf")}
    desktop.play("--set=ambient_volume=0", **variables)
    desktop.command("explode -25 63 0")
    enough = recording.stat().st_size + 1.5 * WAVE_BYTES_PER_SECOND
    until(lambda: recording.stat().st_size > enough)
    desktop.quit()
    samples = recording.read_bytes().partition(b"data")[2][4:]
    left, right = np.abs(np.frombuffer(samples, "<i2").reshape(-1, 2)).max(axis=0)
    assert right > max(2 * left, 5000)


def test_it_plays_with_no_sound_device(desktop):
    desktop.play(ALSOFT_DRIVERS="wave")  # which has no file to write to
    desktop.hold("w", ticks=20)
    assert desktop.player()["position"][2] > 2
    desktop.game.terminate()
    assert desktop.exit_status() == 0
    (line,) = desktop.game.stderr.readlines()
    assert "no sound" in line
