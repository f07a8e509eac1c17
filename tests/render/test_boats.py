"""Boats on the waves that are drawn."""

import numpy as np
import pytest

from tests.support import middle
from voxelsea.game.client.headless import offscreen_view
from voxelsea.render.sea.waves import waves_at

SIZE = (160, 90)


@pytest.fixture
def sea(flat):
    """The player sits in a boat, far from any shore."""
    flat("fill -40 56 -40 40 63 40 water", "time set noon", "time stop", "tp 0.5 64 -1.5 0 40")
    assert flat("summon boat 0.5 63.7 0.5", "hold use 1", "tick 20")["riding"] == "boat"
    return flat


@pytest.mark.slow
@pytest.mark.parametrize("quality", ["fast", "balanced", "fancy"])
def test_no_water_shows_inside_the_hull_even_in_a_storm(sea, quality):
    sea(f"set quality {quality}", "set waves true", "weather thunder", "tick 400", "look 0 88")
    for _ in range(4):
        sea("tick 23")
        red, _, blue = middle(sea.picture(*SIZE), radius=8)
        assert red > 1.4 * blue


def test_the_camera_keeps_its_height_over_the_drawn_waves_and_tilts_gently(sea):
    sea("set waves true", "weather thunder", "tick 400")
    view = offscreen_view(sea.session)
    view.complete(view.camera(SIZE))
    cameras, surfaces = [], []
    for _ in range(40):
        sea("tick 3")
        cameras.append(view.camera(SIZE))
        waves = waves_at(sea.sim.clock.tick / 20, 3.2)
        middle_of_boat = np.array([sea.player.hull.position])
        surfaces.append(sum(view.renderer.swell.surface(middle_of_boat, cameras[-1].eye, waves))[0])
    clearances = [camera.eye[1] for camera in cameras] - np.array(surfaces)
    assert np.ptp(surfaces) > 1
    assert np.abs(clearances - 1.16).max() < 0.2
    assert 0.5 < max(abs(camera.roll) for camera in cameras) < 6
    sea("set view_bobbing false")
    assert view.camera(SIZE).roll == 0


def test_a_wake_whitens_the_water_behind_and_then_fades(sea):
    def foam():
        return (sea.picture(*SIZE)[SIZE[1] // 2 :].min(axis=2) > 190).sum()

    sea("look 180 0")
    calm = foam()
    sea("hold forward 50")
    assert foam() > calm + 100
    sea("tick 150")
    assert foam() < calm + 30
