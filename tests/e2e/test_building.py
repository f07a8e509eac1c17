import pytest

from tests.support import Game

pytestmark = pytest.mark.slow


def counts(game, box):
    return {name: n for name, n in game(f"count {box}")["counts"].items() if name != "air"}


def test_wand_menu_copy_paste_undo_and_redo(desktop, home):
    desktop.prepare("give wand", "fly on", "tp 0.5 70 0.5 0 90")
    desktop.play()
    desktop.send("click", 1)
    desktop.command("tp 2.5 70 1.5")
    desktop.send("click", 3)
    desktop.press("b")
    desktop.click(-150, -37)  # Fill, with the stone that is next in the hotbar
    desktop.press("ctrl+c")
    desktop.command("tp 20.5 70 0.5")
    desktop.press("ctrl+v", "r")
    desktop.send("click", 3)
    desktop.press("ctrl+z", "ctrl+z", "ctrl+y", "ctrl+y")
    desktop.command("setblock 9 64 9 bricks")
    desktop.press("ctrl+z")
    desktop.quit()
    with Game(home) as game:
        assert counts(game, "0 63 0 2 63 1") == {"stone": 6}
        assert counts(game, "19 64 0 20 64 2") == counts(game, "-9 64 -9 30 70 30") == {"stone": 6}


def test_a_dropped_file_starts_a_paste(desktop, home, tmp_path):
    path = tmp_path / "a hut.schem"
    desktop.prepare(
        "setblock 0 99 0 bricks", f'export 0 99 0 0 99 0 "{path}"', "tp 0.5 64 0.5 0 30"
    )
    desktop.play()
    desktop.request("drop_file", str(path))
    desktop.wait_ticks(1)
    desktop.send("click", 3)
    desktop.quit()
    with Game(home) as game:
        assert counts(game, "-5 64 -5 5 70 5") == {"bricks": 1}


def test_worldedit_by_the_slash_key_with_tab_and_a_nudged_paste(desktop, home):
    desktop.prepare("fly on", "tp 0.5 70 0.5 90 90")  # looking down, with west ahead
    desktop.play()
    for line in ("/pos1", "/set glowst"):
        desktop.send("key", "slash", "type", "--delay", 0, line)
        desktop.press("Tab", "Return")
    desktop.press("ctrl+c")
    desktop.command("tp 20.5 70 0.5")
    desktop.press("ctrl+v", "Up", "Up", "Right", "Prior", "Prior", "Next")
    desktop.command("tp 30.5 70 0.5")  # it no longer follows the aim
    desktop.send("click", 3)
    desktop.quit()
    with Game(home) as game:
        assert (game.block(0, 70, 0), game.block(18, 65, -1)) == ("glowstone", "glowstone")
