"""Import and Export in the build menu."""

import pytest

from tests.e2e.desktop import PLAYING, SHORT_VIEW, Desktop, until
from tests.support import Game
from tests.world.formats import files
from voxelsea.world.formats.reading import read_schematic

pytestmark = pytest.mark.slow

TO_IMPORT = ("b", "Down", "Down", "Down", "Down")
TO_EXPORT = (*TO_IMPORT, "Right")


def export(desktop, name):
    desktop.press(*TO_EXPORT, "Return")
    desktop.wait_for(screen="ExportMenu")
    desktop.type(name)
    desktop.press("Return")


def shows_red(desktop):
    red, green, blue = desktop.picture().transpose(2, 0, 1)
    return ((red > 3 * green) & (red > 3 * blue) & (red > 80)).sum() > 1000


def import_red_block(desktop):
    """The folder is empty when the menu opens."""
    desktop.press(*TO_IMPORT, "Return")
    desktop.wait_for(screen="ImportMenu")
    assert not shows_red(desktop)
    folder = desktop.home / "schematics"
    folder.mkdir()
    (folder / "broken.vox").write_bytes(b"VOX ")
    root = files.structure((1, 1, 1), {(0, 0, 0): "red_concrete"})
    (folder / "Bo's #1 cube.nbt").write_bytes(files.nbt(root))
    until(lambda: shows_red(desktop))
    desktop.type("cube\r")
    desktop.wait_for(screen=PLAYING)
    desktop.wait_ticks(10)
    desktop.send("click", 3)


def test_export_asks_before_it_replaces_a_file_and_takes_no_path(desktop, home):
    desktop.prepare("fill 0 64 5 1 64 5 bricks")
    desktop.play()
    desktop.command("/select 0 64 5 1 64 5")
    export(desktop, "../1 wall")
    assert desktop.status()["screen"] == "ExportMenu"
    desktop.press("ctrl+a")
    desktop.type("1 wall\r")
    desktop.wait_for(screen=PLAYING)
    (path,) = until(lambda: list(home.rglob("*.schem")))
    assert path == home / "schematics" / "1 wall.schem"

    desktop.command("/select 0 64 5 0 64 5")
    export(desktop, "1 wall")
    desktop.wait_for(screen="Dialog")
    desktop.press("Return")  # Cancel
    assert read_schematic(path).cells.size == 2
    desktop.press("Return", "Left", "Return")
    desktop.wait_for(screen=PLAYING)
    until(lambda: read_schematic(path).cells.size == 1)


def test_a_file_is_previewed_and_pasted(desktop, home):
    desktop.prepare("tp 0.5 64 0.5 0 30")
    desktop.play()
    import_red_block(desktop)
    desktop.quit()
    with Game(home) as game:
        assert game("count -5 64 -5 5 70 5")["counts"]["red_concrete"] == 1


def test_a_guest_imports_and_exports_with_its_own_folder(desktop, home, tmp_path):
    host = desktop
    host.play()
    host.press("Escape", "Down", "Down", "Down", "Return")  # Open to friends
    host.wait_for(screen="FriendsMenu")
    host.press("Return")  # Copy the invite
    invite = host.run("xclip", "-out", "-selection", "clipboard")
    host.press("Escape", "Escape")
    guest = host.enter_context(Desktop(tmp_path / "guest"))
    guest.launch("join", invite, "--name=Bo", *SHORT_VIEW, VOXELSEA_HOME=str(guest.home))
    guest.wait_for_world("test")
    host.command("/role Bo builder")
    host.command("/tp Bo 20.5 64 0.5 0 30")
    guest.wait_ticks(20)

    import_red_block(guest)
    guest.command("/select 15 64 -5 25 70 5")
    guest.wait_ticks(10)
    export(guest, "copy")
    until((guest.home / "schematics" / "copy.schem").exists)
    assert (
        "minecraft:red_concrete" in read_schematic(guest.home / "schematics" / "copy.schem").palette
    )
    assert not (home / "schematics").exists()
