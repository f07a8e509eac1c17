"""Resource packs in the real window."""

import pytest

from tests.e2e.desktop import PLAYING, SHORT_VIEW
from tests.render.packs.support import BLUE, RED, pack_files, plain, write_folder, write_pack

pytestmark = pytest.mark.slow

FLOOR = ("time set noon", "time stop", "fill -3 63 -3 3 63 3 stone", "tp 0.5 64 0.5 0 90")


def floor_of(desktop):
    """The channel that outshines the others beside the crosshair, if one does."""
    desktop.wait_ticks(1)
    colour = desktop.picture()[250:270, 350:370].mean(axis=(0, 1))
    return "rgb"[colour.argmax()] if colour.max() > 2 * sorted(colour)[1] else ""


def test_a_dropped_pack_applies_at_once_and_stays(desktop, home, tmp_path):
    red = write_pack(tmp_path / "Red.zip", {"block/stone.png": plain(RED, side=128)})
    blue = write_folder(tmp_path / "Blue", pack_files({"block/stone.png": plain(BLUE)}))
    bad = write_pack(tmp_path / "Bad.zip", {"block/stone.png": b"oops"})
    desktop.prepare(*FLOOR)
    desktop.play()
    seen = [floor_of(desktop)]
    for path in (blue, red, bad):
        desktop.request("drop_file", str(path))
        seen.append(floor_of(desktop))
    assert seen == ["", "b", "r", "r"]
    desktop.quit()
    red.unlink()
    desktop.play()
    assert floor_of(desktop) == "r"
    desktop.command("set resource_pack none")
    assert floor_of(desktop) == ""
    desktop.quit()
    assert 'resource_pack = "none"' in (home / "settings.toml").read_text()


def test_a_pack_is_chosen_in_settings_after_a_launch_without_the_last(desktop, home):
    write_pack(home / "packs/Red.zip", {"block/stone.png": plain(RED)})
    (home / "settings.toml").write_text('resource_pack = "Gone.zip"\n')
    desktop.prepare(*FLOOR)
    desktop.launch(*SHORT_VIEW)
    desktop.wait_for(screen="TitleScreen")
    desktop.find("Voxelsea")
    desktop.focus()
    desktop.press("Tab", "Tab", "Tab", "Tab", "Return")
    desktop.wait_for(screen="SettingsMenu")
    desktop.press("shift+Tab", "shift+Tab", "shift+Tab", "Return")
    desktop.wait_for(screen="PackMenu")
    desktop.press("Down", "Return", "Escape", "Escape", "Up", "Up", "Up", "Up", "Return")
    desktop.wait_for(screen=PLAYING)
    assert floor_of(desktop) == "r"
    assert 'resource_pack = "Red.zip"' in (home / "settings.toml").read_text()
