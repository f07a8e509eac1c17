import numpy as np
import pytest

from tests.support import middle
from voxelsea.game.items.stacks import Stack


@pytest.fixture
def game(open_game):
    game = open_game(preset="flat", mode="survival", clouds=False)
    game("time set noon", "time stop", "tp 0.5 64 0.5 0 0")
    return game


@pytest.mark.parametrize("item", ["apple", "red_wool"])
def test_a_drop_shows_in_its_own_colours(game, item):
    def reds():
        red, green, _ = np.moveaxis(game.picture(320, 180), 2, 0)
        return (red > 2 * green).sum()

    game("tp 0.5 64 0.5 0 30")
    assert reds() == 0
    game.sim.drops.spawn([Stack(item, 1)], position=(0.5, 64.2, 3))
    assert reds() > 20


def test_a_diving_mask_shows_what_the_water_hid(game):
    def contrast():
        pictures = []
        for wall in ("white_wool", "black_wool"):
            game(f"fill -9 56 26 9 63 26 {wall}")
            pictures.append(middle(game.picture(), 2))
        return np.abs(pictures[0] - pictures[1]).sum()

    game("fill -9 56 -3 9 63 26 water", "tp 0.5 58 0.5 0 0")
    bare = contrast()
    game("give diving_mask", "hold use 1", "tp 0.5 58 0.5 0 0")
    assert contrast() > 1.3 * bare


def test_a_burning_furnace_is_still_of_stone(game):
    game("setblock 0 65 2 furnace[facing=south]")
    cold = middle(game.picture(), 8).sum()
    game("setblock 0 65 2 lit_furnace[facing=south]")
    assert cold < middle(game.picture(), 8).sum() < 2 * cold
