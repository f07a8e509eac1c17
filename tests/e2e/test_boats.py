import pytest

from tests.support import Game, middle

pytestmark = pytest.mark.slow


def test_a_click_boards_a_boat_and_the_keys_row_turn_and_leave_it(desktop):
    desktop.prepare(
        "fill -60 61 2 60 63 120 water", "tp 0.5 64 0.5 0 25", "summon boat 0.5 63.7 3.5"
    )
    desktop.play()
    desktop.send("click", 3)
    desktop.hold("w", 30)
    desktop.hold("d", 8)
    desktop.wait_ticks(40)
    desktop.command("look ~ 85")
    red, _, blue = middle(desktop.picture(), 30)
    assert red > 1.4 * blue  # the floorboards, and no water
    desktop.hold("Shift_L", 2)
    desktop.quit()
    with Game(desktop.home) as game:
        status = game("tick 1")
        (boat,) = game("entities boat")["entities"]
    assert boat["position"][2] > 10
    assert abs(status["yaw"]) > 15
    assert status["riding"] is None
    assert status["position"][2] == pytest.approx(boat["position"][2], abs=1.5)
