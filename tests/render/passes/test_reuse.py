"""What is kept from one frame to the next must look as it does when it is drawn anew."""

import numpy as np
import pytest

from voxelsea.game.client.headless import offscreen_view

SIZE = (240, 140)


@pytest.fixture
def yard(open_game):
    game = open_game(preset="flat", quality="balanced")
    game("time set 3000", "time stop", "fly on", "tp 0.5 70 -6 0 40", "fill 2 64 2 3 69 3 bricks")
    return game


@pytest.mark.sampled
@pytest.mark.parametrize(
    "change",
    [
        ["fill -3 64 2 -2 69 3 bricks"],
        ["fill 2 64 2 3 69 3 air"],
        ["time set 9000"],
        ["tp 90.5 70 -6 0 40", "tp 0.5 70 -6 0 40"],
        ["summon cow 0 64 3", "tick 30"],
        ["set quality fancy"],
    ],
)
def test_kept_shadows_and_clouds_follow_each_change(yard, change):
    view = offscreen_view(yard.session)
    for line in ["tick 0", *change]:
        yard(line)
        picture = np.array(view.photograph(SIZE)).astype(int)
    fresh = np.array(offscreen_view(yard.session).photograph(SIZE))
    assert np.abs(picture - fresh).max() <= 2


def test_still_shadows_are_drawn_again_only_after_some_steps(yard, monkeypatch):
    view, calls = offscreen_view(yard.session), []
    view.photograph(SIZE)
    monkeypatch.setattr(view.renderer, "_draw_still_shadow", calls.append)
    for step in range(1, 11):
        yard(f"tp {0.5 + step / 4} 70 -6 {9 * step} 40")
        view.draw(view.camera(SIZE))
    assert len(calls) == 1
