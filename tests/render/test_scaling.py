import numpy as np
import pytest

from voxelsea.game.client.headless import offscreen_view
from voxelsea.game.settings.settings import Settings
from voxelsea.render.gl.context import ensure_offscreen_context
from voxelsea.world.base.errors import GameError

BUDGET = 1 / 60


@pytest.fixture
def play():
    """Plays for some seconds on a card whose time for a frame depends on the scale."""
    ensure_offscreen_context()
    from voxelsea.render.pipeline.scaling import AutoScale

    auto, clock = AutoScale(), [0.0]

    def play(seconds, time_at):
        scales, end = [], clock[0] + seconds
        while clock[0] < end:
            clock[0] += max(time_at(auto.scale), BUDGET)
            auto.note(time_at(auto.scale), BUDGET, clock[0])
            scales.append(auto.scale)
        return scales

    return play


def test_auto_settles_on_the_largest_scale_that_keeps_up_and_comes_back(play):
    assert set(play(10, lambda scale: 0.010 * scale**2)) == {1}
    play(10, lambda scale: 0.030 * scale**2)
    assert set(play(30, lambda scale: 0.030 * scale**2)) == {0.72}
    assert play(10, lambda scale: 0.010 * scale**2)[-1] == 1


def test_auto_gives_up_no_sharpness_where_the_pixels_are_not_the_cost(play):
    scales = play(50, lambda scale: 0.040 + 0.002 * scale**2)
    assert min(scales) == 0.85
    assert scales.count(1) > 0.95 * len(scales)


def test_auto_tries_a_larger_scale_in_time_where_little_of_the_cost_is_pixels(play):
    assert play(3, lambda scale: 0.030 * scale**2)[-1] < 1
    assert play(200, lambda scale: 0.014 + 0.001 * scale**2)[-1] == 1


def test_auto_steps_down_soon_when_pixels_become_the_cost_after_a_long_time(play):
    assert play(1800, lambda scale: 0.020)[-1] == 1
    assert play(10, lambda scale: 0.050 * scale**2)[-1] == 0.5


def test_one_slow_frame_changes_nothing(play):
    times = iter([0.3] * 2)
    assert set(play(5, lambda scale: next(times, 0.010))) == {1}


@pytest.mark.parametrize(
    ("text", "value"), [("AUTO", "auto"), ("1", 1.0), (" 0.65", 0.65), (".5", 0.5), ("50%", 0.5)]
)
def test_the_setting_is_auto_or_a_number(text, value):
    assert Settings().change("render_scale", text) == value


@pytest.mark.parametrize("text", ["0", "1.5", "nan", "half", "true"])
def test_any_other_scale_is_refused(text):
    with pytest.raises(GameError, match=r"must be auto, or a number from 0\.25 to 1"):
        Settings().change("render_scale", text)


@pytest.mark.parametrize("quality", ["fast", "balanced"])
def test_a_scaled_world_fills_the_screen_and_is_softer(open_game, quality):
    game = open_game(preset="flat", quality=quality)
    game("time set noon", "fill -3 64 5 0 67 6 bricks")
    view = offscreen_view(game.session)
    from voxelsea.game.client.view.resolution import Resolution
    from voxelsea.render.gl.objects import Framebuffer, read_pixels

    resolution, size, pictures = Resolution(game.settings), (320, 180), []
    view.complete(view.camera(size))
    for scale in (1, 0.5):
        game(f"set render_scale {scale}")
        with Framebuffer(size):
            with resolution.drawing(size) as drawn:
                view.draw(view.camera(drawn))
            pictures.append(np.array(read_pixels(size), float))
    whole, half = pictures
    assert drawn == (160, 90)
    assert np.abs(whole - half).mean() < 5
    assert np.abs(np.diff(half, axis=1)).sum() < 0.8 * np.abs(np.diff(whole, axis=1)).sum()
