import pytest

from tests.e2e.desktop import PLAYING, SHORT_VIEW
from tests.e2e.test_menus import open_title, wait_for_title
from tests.support import sql
from voxelsea.world.storage.directory import SaveDirectory

pytestmark = pytest.mark.slow


def test_a_loss_is_shown_until_dismissed_and_a_broken_world_is_restored(desktop, home, open_game):
    directory = SaveDirectory(home)
    desktop.prepare("setblock 0 64 3 bricks")
    path = directory.find("test").path
    sql(path, "UPDATE columns SET checksum = 0")
    desktop.launch("play", "test", *SHORT_VIEW)
    desktop.wait_for(screen="LossNotice")
    desktop.find("Voxelsea - test")
    desktop.focus()
    desktop.press("space", "w")
    assert desktop.status()["screen"] == "LossNotice"
    desktop.press("Return")
    desktop.wait_for(screen=PLAYING)
    desktop.command("setblock 0 64 3 air")
    desktop.quit()
    assert sql(path, "SELECT * FROM notices") == []

    path.write_bytes(bytes(4096) + path.read_bytes()[4096:])
    open_title(desktop)
    desktop.press("Return", "Return")  # Worlds, and the broken one
    desktop.wait_for(screen="RestoreMenu")
    desktop.press("Return", "Left", "Return")
    desktop.wait_for(screen="RestoreMenu")
    desktop.press("Escape", "Escape")
    wait_for_title(desktop)
    assert open_game().block(0, 64, 3) == "bricks"
