from dataclasses import replace

import numpy as np
import pytest

from tests.support import middle
from voxelsea.game.client.headless import offscreen_view
from voxelsea.render.frame.scene import Hand

SIZE = (160, 90)


@pytest.fixture
def draw(flat):
    flat("time set noon")
    view = offscreen_view(flat.session)
    from voxelsea.render.gl.objects import Framebuffer, read_pixels

    def draw(hand):
        camera = view.camera(SIZE)
        view.complete(camera)
        with Framebuffer(SIZE):
            view.draw(camera, hand=hand)
            return np.array(read_pixels(SIZE)).astype(int)

    return draw


def covered(draw, hand):
    return np.argwhere((draw(hand) != draw(replace(hand, lowered=2))).any(axis=2))


@pytest.mark.slow
def test_every_item_shows_at_the_lower_right(flat, draw):
    for item in ("", *flat.content.items.names):
        pixels = covered(
            draw, Hand(item, 0, 0, (0, 0), gripped=bool(flat.content.items[item].tool))
        )
        assert len(pixels) > 15, item
        assert (pixels.min(axis=0) > (40, 85)).all(), item


def test_a_swing_reaches_toward_the_middle_and_comes_back(draw):
    rest, out, back = (covered(draw, Hand("stone", swing, 0, (0, 0))) for swing in (0, 0.3, 1))
    assert out[:, 1].mean() < rest[:, 1].mean() - 15
    assert len(back) == pytest.approx(len(rest), abs=3)


def test_a_wall_does_not_hide_it_and_the_field_of_view_does_not_move_it(flat, draw):
    hand = Hand("bricks", 0, 0, (0, 0))
    usual = len(covered(draw, hand))
    flat("fill -3 64 1 3 68 1 clay", "tp 0.5 64 0.7", "set field_of_view 110")
    assert len(covered(draw, hand)) == pytest.approx(usual, rel=0.05)


def test_cracks_spread_while_a_block_is_struck_and_close_when_it_is_left(flat, draw):
    def cracked(*commands):
        flat(*commands)
        return (draw(Hand("", 0, 2, (0, 0)))[33:58, 68:92].sum(axis=2) < whole.min() * 0.7).mean()

    flat("gamemode survival", "tp 0.5 64 0.5 0 0", "setblock 0 65 2 clay")
    whole = draw(Hand("", 0, 2, (0, 0)))[33:58, 68:92].sum(axis=2)
    assert 0 < cracked("hold attack 5") < cracked("hold attack 8") < 0.5
    assert cracked("tick 40") == 0


def test_a_held_torch_lights_what_is_near_warmly(flat):
    flat("fill -2 20 -2 2 23 30 air", "tp 0.5 20 0.5 0 50")
    dark = middle(flat.picture())
    flat("give torch")
    red, _, blue = near = middle(flat.picture())
    assert near.sum() > 3 * dark.sum()
    assert red > 1.2 * blue
    flat("tp 0.5 20 0.5 0 0")
    assert middle(flat.picture(), 2).sum() < near.sum() / 3


@pytest.mark.slow
def test_brightness_lifts_the_dark_most(flat):
    def lift():
        flat("set brightness 0")
        low = flat.picture().mean()
        flat("set brightness 1")
        return flat.picture().mean() / low

    by_day = lift()
    flat("time set midnight")
    assert lift() > 1.3 * by_day > 1.3
