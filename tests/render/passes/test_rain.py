import numpy as np
import pytest

from tests.support import middle
from voxelsea.render.weather.bolts import HEIGHT, bolt_segments

_DARK_ROOM = ("fill -7 63 -7 7 75 7 black_wool", "fill -6 64 -6 6 75 6 air", "tp 0.5 64 0.5 0 0")


@pytest.fixture
def game(flat):
    flat("fly on", "time set noon", "time stop")
    return flat


def with_recipe(open_game, tmp_path, biome):
    recipe = tmp_path / "own.toml"
    ground = 'rock = { kind = "band", block = "stone", y = [0, 63] }'
    recipe.write_text(f"[spawn]\nat_origin = true\n{biome}\n[layers]\n{ground}\n")
    game = open_game(recipe=recipe)
    game("fly on", "time set noon", "time stop")
    return game


def moving_pixels(game):
    """How many pixels change from one tick to the next."""
    before = game.picture()
    game("tick 1")
    return np.count_nonzero(np.abs(game.picture() - before).max(axis=2) > 8)


def test_rain_greys_the_sky_and_leaves_no_trace_once_it_is_cleared(game):
    game("tp 0.5 64 0.5 0 -30")
    clear = game.picture()
    game("weather rain")
    rain = middle(game.picture())
    game("weather thunder")
    assert np.ptp(rain) < np.ptp(middle(clear)) / 3
    assert middle(game.picture()).sum() < rain.sum() < middle(clear).sum()
    game("weather clear")
    assert (game.picture() == clear).all()


@pytest.mark.sampled
@pytest.mark.parametrize("roof", ["glass", "oak_leaves", "stone", "oak_slab"])
def test_no_rain_shows_under_a_roof(game, roof):
    game(*_DARK_ROOM, "weather rain")
    assert moving_pixels(game) > 100
    game(f"fill -7 76 -7 7 76 7 {roof}")
    assert moving_pixels(game) == 0


@pytest.mark.parametrize(
    ("biome", "falls"), [("[biomes.desert]", False), ('[biomes.cold]\ntop = "snow_block"', True)]
)
def test_snow_shows_where_it_is_cold_and_nothing_in_a_desert(open_game, tmp_path, biome, falls):
    game = with_recipe(open_game, tmp_path, biome)
    game(*_DARK_ROOM, "weather rain")
    assert (moving_pixels(game) > 100) if falls else (moving_pixels(game) == 0)


def test_a_diver_sees_no_drops_but_sees_their_rings_overhead(game):
    game("fill -7 55 -7 7 63 7 black_wool", "fill -6 56 -6 6 63 6 water", "set bubbles off")
    game("weather rain", "tp 0.5 57 0.5 0 40")
    assert moving_pixels(game) == 0
    game("tp 0.5 59 0.5 0 -90")
    ringed = game.picture()
    game("fill -7 90 -7 7 90 7 glass")
    assert np.count_nonzero(np.abs(game.picture() - ringed).max(axis=2) > 8) > 500


@pytest.mark.parametrize("style", ["blocks", "smooth"])
def test_the_ground_is_dark_where_rain_has_reached_it(open_game, style):
    game = open_game(preset="flat", style=style)
    game("fly on", "time set noon", "time stop", "fill 1 80 -9 9 80 9 glass", "tp 0 66 0 180 90")
    dry = game.picture()
    game.sim.weather.state.wetness = 1
    wet = game.picture()
    west, east = np.s_[:, :120], np.s_[:, 200:]
    assert (wet[east] == dry[east]).all()
    assert np.median(wet[west][..., 1]) < 0.85 * np.median(dry[west][..., 1])


def test_a_storm_raises_whitecaps(game):
    game("fill -48 58 -48 48 63 48 water", "set waves on", "set view_distance 48")
    game("tp 0.5 90 0.5 0 90", "weather thunder")
    red = game.picture()[..., 0]
    assert 0.005 < (red > np.median(red) + 30).mean() < 0.3


def test_lightning_shows_a_bolt_and_flashes_unless_that_is_switched_off(game):
    game("time set midnight", "tp 0.5 64 0.5 180 -10", "tick 1")
    dark = game.picture()
    game("lightning 0 64 -30")
    assert game.picture()[-20:].mean() > 1.5 * dark[-20:].mean()
    game("set lightning_flashes false")
    lit = game.picture()
    assert (lit[-20:] == dark[-20:]).all()
    assert (lit[:90].min(axis=2) > 200).any(axis=1).all()
    game("tick 80")
    assert (game.picture()[:90].min(axis=2) > 200).sum() < 20  # the stars


def test_a_bolt_runs_unbroken_from_the_clouds_to_its_point_and_branches():
    segments = bolt_segments(5)
    trunk = segments[segments[:, 3] == 1]
    assert (trunk[0, 1], *trunk[-1, 4:7]) == (HEIGHT, 0, 0, 0)
    assert (trunk[1:, :4] == trunk[:-1, 4:]).all()
    assert len(segments) > 2 * len(trunk)
