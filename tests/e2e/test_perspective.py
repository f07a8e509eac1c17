import numpy as np
import pytest

from tests.support import Game, middle

pytestmark = pytest.mark.slow


def test_f5_shows_the_body_and_a_click_still_aims_from_the_eye(desktop):
    desktop.prepare("time set noon", "tp 0.5 64 0.5 0 0", "fill -9 64 4 9 70 4 blue_wool")
    desktop.play("--set=skin=miner")

    def shows_the_miner():
        red, _, blue = middle(desktop.picture(), 16)
        return red > blue

    assert not shows_the_miner()
    desktop.press("F5")
    assert shows_the_miner()
    desktop.send("click", 1)  # the wall is out of reach from the camera
    desktop.wait_ticks(30)  # until the chips have gone, which could hide the face
    desktop.press("F5")
    assert shows_the_miner()
    desktop.press("F5")
    assert not shows_the_miner()
    desktop.quit()
    with Game(desktop.home) as game:
        assert game.block(0, 65, 4) == "air"


def test_the_list_shows_while_tab_is_held(desktop):
    def is_dark_at_the_top():
        picture = desktop.picture()
        centre = picture.shape[1] // 2
        return np.median(picture[12:60, centre - 100 : centre + 100]) < 70

    desktop.prepare("time set noon", "tp 0.5 64 0.5 0 0")
    desktop.play("--set=hints=false")
    assert not is_dark_at_the_top()
    desktop.send("keydown", "Tab")
    assert is_dark_at_the_top()
    desktop.send("keyup", "Tab")
    assert not is_dark_at_the_top()
    desktop.quit()
