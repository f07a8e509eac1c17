import numpy as np
import pytest

from tests.support import Game

pytestmark = pytest.mark.slow


def test_a_click_on_an_answer_goes_there_where_a_map_and_the_guide_show(desktop):
    with Game(desktop.home, seed=13) as game:
        found = game("give treasure_map", "hold use 1", "save", "locate buried_treasure")
    desktop.play("--seed=13", "--preset=default")
    desktop.wait_ticks(25)
    corner = desktop.picture()[-300:-120, -200:-30].reshape(-1, 3)
    assert (np.abs(corner - (191, 31, 20)).max(axis=1) < 4).any()  # the red of the cross

    desktop.command("locate buried_treasure")
    desktop.press("t")
    desktop.wait_for(screen="Console")
    desktop.click(-150, 92)
    desktop.wait_for(screen="PlayScreen")
    desktop.wait_ticks(5)

    desktop.press("g")
    desktop.wait_for(screen="FieldGuideScreen")
    desktop.press("Tab", "Right", "Down", "Return", "g")
    desktop.wait_for(screen="PlayScreen")
    desktop.quit()
    with Game(desktop.home, seed=13) as game:
        assert game("status")["position"] == pytest.approx(found["position"], abs=0.1)
