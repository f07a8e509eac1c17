"""The palette, a sign and a double chest, in the real window."""

import pytest

from tests.e2e.desktop import PLAYING, hotbar_of
from tests.support import Game
from voxelsea.game.settings.file import read_settings

pytestmark = pytest.mark.slow

LEFT, SLOT = -168, 22  # the middle of the palette's first column, from that of the window
TABS, TILES, BACKPACK, HOTBAR = -118, -92, 48, 118


def column(number):
    return LEFT + SLOT * number


def test_the_palette_fills_any_slot_by_click_drag_key_or_search(desktop):
    desktop.play()
    desktop.press("e")
    desktop.click(column(2), TABS)  # colours, which begin with the wools
    desktop.click(column(0), TILES)
    desktop.click(column(3), BACKPACK)
    desktop.point(column(1), TILES)
    desktop.send("mousedown", 1)
    desktop.point(column(4), HOTBAR)
    desktop.send("mouseup", 1)
    desktop.point(column(2), TILES)
    desktop.press("7")
    desktop.click(column(8), HOTBAR)
    desktop.click(column(15), HOTBAR)  # the bin
    desktop.type("sign")
    desktop.press("Return")
    desktop.wait_for(screen=PLAYING)
    progress = desktop.progress()
    hotbar = hotbar_of(progress)
    assert progress["inventory"]["stacks"][9 + 3]["item"] == "white_wool"
    assert [hotbar[slot] for slot in (0, 4, 6, 8)] == [
        "oak_sign",
        "light_gray_wool",
        "gray_wool",
        None,
    ]


def test_a_sign_is_written_as_it_is_placed_and_again_when_it_is_used(desktop, home):
    desktop.prepare("give spruce_sign", "tp 0.5 64 0.5 0 35")
    desktop.play()
    desktop.send("click", 3)
    desktop.wait_for(screen="SignEditor")
    desktop.type("Home")
    desktop.press("Return")
    desktop.type("W" * 30)
    desktop.press("Down")
    desktop.type("sweet #1")
    desktop.press("Escape")
    desktop.wait_ticks(12)
    desktop.send("click", 3)
    desktop.wait_for(screen="SignEditor")
    desktop.type(" at last")
    desktop.press("Return", "Return", "Return", "Return")
    desktop.wait_for(screen=PLAYING)
    desktop.quit()
    with Game(home) as game:
        game("block 0 64 2")
        lines = game.grid.block_entities.get((0, 64, 2)).data.lines
    assert lines == ["Home at last", "W" * 12, "sweet #1", ""]


def test_the_last_slot_of_a_double_chest_is_in_its_other_half(desktop, home):
    halves = "setblock 0 64 2 chest[type=left]", "setblock 1 64 2 chest[type=right]"
    desktop.prepare(*halves, "give diamond 5", "tp 1.5 64 0.5 0 35", mode="survival")
    desktop.play()
    desktop.send("click", 3)
    desktop.wait_for(screen="ContainerMenu")
    desktop.click(-88, 111)
    desktop.click(88, 11)
    desktop.press("Escape")
    desktop.quit()
    with Game(home) as game:
        assert game("block 0 64 2")["items"] == {"diamond": 5}


def test_f3_with_n_spectates_and_with_f4_goes_on_to_the_next_mode(desktop, home):
    def modes():
        player = desktop.player()
        return player["creative"], player["may_build"]

    desktop.play()
    desktop.press("F3+n")
    desktop.send("click", 4)
    assert modes() == (True, False)
    desktop.press("F3+F4", "F3+F4")
    assert modes() == (False, True)
    desktop.quit()
    assert read_settings(home / "settings.toml")[0].flight_speed == 1.25
