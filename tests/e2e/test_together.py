"""Two real windows, each on a display and with a data folder of its own, joined on loopback."""

import numpy as np
import pytest
from PIL import Image

from tests.e2e.desktop import PLAYING, SHORT_VIEW, Desktop, until
from tests.support import Game

pytestmark = pytest.mark.slow


def keep(desktop, path):
    picture = desktop.picture()
    Image.fromarray(picture.astype(np.uint8)).save(path)
    return picture


def look(desktop, yaw, pitch):
    desktop.command(f"/tp ~ ~ ~ {yaw} {pitch}")
    desktop.wait_ticks(6)


def build_wall(desktop, yaw):
    """Two high and three long, each block placed by a click."""
    for pitch, turn in ((39, 0), (36, -26), (36, 26), (17, 0), (15.5, -26), (15.5, 26)):
        look(desktop, yaw + turn, pitch)
        desktop.send("click", 3)


def shows_a_robot(picture):
    red, green, blue = np.moveaxis(picture[150:450, 300:500], 2, 0)
    return np.count_nonzero((blue > 1.5 * green) & (red > 1.2 * green) & (blue > 60)) > 100


def shows_a_miner(picture):
    red, green, blue = np.moveaxis(picture[150:450, 300:500], 2, 0)
    return np.count_nonzero((red > 1.8 * green) & (green > 1.5 * blue) & (red > 60)) > 100


def test_two_windows_build_a_hut_and_see_each_other(desktop, home, tmp_path):
    host = desktop
    host.prepare("time set noon", "time stop", "tp 0.5 64 0.5 0 0", "give glass")
    host.play("--set=skin=miner")
    host.press("Escape", "Down", "Down", "Down", "Return")  # Open to friends
    host.wait_for(screen="FriendsMenu")
    host.press("Return")  # Copy the invite
    invite = host.run("xclip", "-out", "-selection", "clipboard")
    assert invite.startswith("voxelsea://127.0.0.1:")
    host.press("Down")
    host.type("Ann\r")

    guest = host.enter_context(Desktop(tmp_path / "guest"))
    guest.launch(*SHORT_VIEW, "--set=skin=robot", VOXELSEA_HOME=str(guest.home))
    guest.wait_for(screen="TitleScreen")
    guest.find("^Voxelsea$")
    guest.focus()
    guest.press("Down", "Return")  # Join
    guest.wait_for(screen="JoinMenu")
    guest.type(f"{invite}\t\tBo")
    keep(guest, tmp_path / "join.png")
    guest.press("Return")
    guest.wait_for_world("test")

    # The host's menu is still open, and pauses nobody.
    guest.hold("s", ticks=10)
    keep(host, tmp_path / "friends.png")
    host.press("Escape", "Escape")
    host.wait_for(screen=PLAYING)

    host.command("/tp Bo 0.5 64 0.5")
    for yaw in (0, 90):
        build_wall(host, yaw)
    guest.press("4")  # oak planks
    build_wall(guest, -90)
    host.command("/fill -2 66 -2 2 66 2 oak_slab")
    host.command("/tp Bo 0.5 64 -4.5 0 0")
    look(host, 180, 0)
    guest.command("Nice hut!")
    until(lambda: shows_a_robot(keep(host, tmp_path / "host.png")))
    until(lambda: shows_a_miner(keep(guest, tmp_path / "guest.png")))
    host.command("/tp 50 64 50")
    until(lambda: not shows_a_robot(host.picture()) and not shows_a_miner(guest.picture()))

    host.quit()
    guest.wait_for(screen="Dialog")  # which says that the host has closed the world
    keep(guest, tmp_path / "closed.png")
    guest.press("Return", "Down", "Return")
    guest.wait_for(screen="JoinMenu")
    keep(guest, tmp_path / "remembered.png")
    assert invite in (guest.home / "multiplayer" / "servers.json").read_text()
    with Game(home) as game:
        counts = game("count -2 64 -2 2 65 2")["counts"]
        assert (counts["glass"], counts["oak_planks"]) == (12, 6)
        assert game.player.shown_name == "Ann"
        assert game.sim.saved_player("Bo").position == (0.5, 64, -4.5)
