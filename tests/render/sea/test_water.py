"""Pictures of and in water, in tanks on the flat world."""

import math

import numpy as np
import pytest

from tests.support import middle
from voxelsea.game.client.headless import offscreen_view
from voxelsea.render.sea.waves import waves_at

LENS = 0.3  # see shaders/water/water_path.glsl
SURFACE = 63 + 8 / 9


@pytest.fixture
def game(flat):
    flat("fly on", "time set noon", "time stop", "set bubbles off")
    return flat


def dig_sea(game, bed="snow_block", depth=8, half=40):
    low = 63 - depth
    game(f"fill -{half} {low} -{half} {half} {low} {half} {bed}")
    game(f"fill -{half} {low + 1} -{half} {half} 63 {half} water")


def light_of(picture):
    return middle(picture, 3) ** 2


@pytest.mark.slow
def test_red_falls_faster_than_green_and_green_than_blue_with_distance(game):
    dig_sea(game)
    game("set underwater_fog off", "set caustics off", "set field_of_view 30", "time set 3000")
    game("fill 0 56 -9 0 63 9 snow_block", "set view_distance 64")
    seen = []
    for distance in (4, 10, 16):
        game(f"tp {1 + distance} 58 0.5 90 0", "set absorption on")
        absorbed = light_of(game.picture())
        game("set absorption off")
        seen.append(absorbed / light_of(game.picture()))
    for red, green, blue in np.divide(seen[1:], seen[:-1]):
        assert red + 0.1 < green < blue - 0.04 < 0.96


def test_depth_takes_the_red_and_a_lamp_brings_it_back(game):
    game("set underwater_fog off", "set caustics off")
    redness = []
    for depth in (4, 40):
        dig_sea(game, depth=depth, half=6)
        game(f"tp 0.5 {64 - depth} 0.5 0 90")
        red, _, blue = light_of(game.picture())
        redness.append(red / blue)
    game("setblock 2 24 0 sea_lantern")
    red, _, blue = light_of(game.picture())
    assert redness[1] < redness[0] / 2
    assert red / blue > 1.5 * redness[1]


def test_fog_covers_only_the_part_of_a_ray_that_is_in_water(game):
    game("set refraction on", "set view_distance 96", "set field_of_view 30", "tp 0.5 70 0.5 0 0")
    game("fill -5 64 30 5 78 30 snow_block")

    def through(near, far):
        game("fill -5 64 1 5 78 29 air", f"fill -5 64 {near} 5 78 {far} water")
        return middle(game.picture())[0]

    thin, thin_and_far, thick = through(3, 4), through(24, 25), through(3, 25)
    assert abs(thin - thin_and_far) < 8
    assert thick < 0.6 * thin


@pytest.mark.slow
def test_fog_thickens_with_distance_and_with_depth(game):
    dig_sea(game, depth=60, half=24)
    game("set absorption off", "set caustics off", "set field_of_view 30", "set view_distance 96")

    def contrast(y, distance):
        game(f"tp 0.5 {y} {20 - distance} 0 0", f"fill -4 {y - 2} 20 4 {y + 5} 20 snow_block")
        white = light_of(game.picture()).sum()
        game("set underwater_fog off")
        clear = light_of(game.picture()).sum()
        game("set underwater_fog on", f"fill -4 {y - 2} 20 4 {y + 5} 20 obsidian")
        return (white - light_of(game.picture()).sum()) / clear

    assert contrast(55, 5) > 1.2 * contrast(55, 20) > 1.2 * 1.2 * contrast(10, 20)


def test_fog_has_the_colour_of_the_biomes_water(open_game):
    game, greenness = open_game(seed=3, fish=False), []
    game("fly on", "time set noon")
    for x, z in ((-90, -545), (-399, 32)):  # a reef, and the deep ocean
        game(f"tp {x} 90 {z} 0 -10")
        _, green, blue = middle(game.picture())
        greenness.append(green / blue)
    assert greenness[0] > 1.2 * greenness[1]


def caustics_in(game):
    game("set caustics off")
    plain = game.picture()
    game("set caustics on")
    return game.picture() - plain


def test_caustics_move_and_have_no_seam_between_columns(game):
    dig_sea(game, bed="sand", depth=5)
    game("tp 0 60 0 0 90")  # four columns meet in the middle of the picture
    before = caustics_in(game)[..., 1]
    game("tick 20")
    after = caustics_in(game)[..., 1]
    assert before.std() > 8
    assert np.corrcoef(before.ravel(), after.ravel())[0, 1] < 0.6
    for axis, border in ((0, 89), (1, 159)):
        steps = np.abs(np.diff(before, axis=axis)).mean(axis=1 - axis)
        assert steps[border] < 2 * np.median(steps)


@pytest.mark.slow
def test_caustics_fade_with_depth_and_in_shadow(game):
    def strength(depth):
        dig_sea(game, bed="sand", depth=depth, half=20)
        game(f"tp 0 {66 - depth} 0 0 90")
        return (caustics_in(game)[..., 1] / game.picture()[..., 1]).std()

    shallow = strength(5)
    game("set shadows on", "fill -5 70 -3 5 70 9 stone")
    assert strength(5) < shallow / 5
    game("set shadows off", "fill -5 70 -3 5 70 9 air")
    assert strength(45) < 0.6 * shallow


@pytest.mark.sampled
@pytest.mark.parametrize("roof", ["stone", "glass"])
def test_there_are_no_caustics_in_the_dry_below_the_sea(game, roof):
    dig_sea(game, depth=12)
    game("tp 0.5 52 0.5 0 90")
    assert caustics_in(game).any()
    game(f"fill -5 52 -5 5 56 5 {roof}", "fill -4 52 -4 4 55 4 air", "setblock 1 52 1 torch")
    assert not caustics_in(game).any()


def test_there_are_no_caustics_at_night(game):
    dig_sea(game)
    game("tp 0.5 58 0.5 0 60", "time set midnight")
    assert not caustics_in(game).any()


def test_caustics_fall_on_fish_too(game):
    game("fill -20 2 -20 20 63 20 water", "tp 0.5 58 0.5 0 0")
    empty, shoals = game.picture(), game.sim.fish
    shoals.release(0, (0.5, 59.6, 4), 20, np.random.default_rng(1))
    shoals.array["age"] = 99
    fish = (game.picture() != empty).any(axis=2)
    assert caustics_in(game)[fish].std() > 2


def test_from_a_glass_room_the_deep_is_as_dark_as_to_a_diver(game):
    dig_sea(game, depth=50)
    game("set field_of_view 30", "tp 0.5 18 0.5 0 0")
    swimming = np.median(game.picture(), axis=(0, 1))
    game("fill -2 17 -2 2 21 2 glass", "fill -1 18 -1 1 20 1 air")
    np.testing.assert_allclose(np.median(game.picture(), axis=(0, 1)), swimming, atol=15)


@pytest.mark.slow
@pytest.mark.parametrize("bloom", ["on", "off"], ids=["buffered", "direct"])
def test_the_sky_never_shows_through_a_sea_whose_bed_is_out_of_view(open_game, bloom):
    game = open_game(seed=11, fish=False, view_distance=48)
    game("fly on", "time set noon", f"set bloom {bloom}", "tp -299.5 102 838.5 90 45")
    assert game.picture()[40:, 60:-60, 0].max() < 130


def test_caustics_fall_on_debris_too(game):
    game("fill -20 2 -20 20 63 20 water", "tp 0.5 58 0.5 0 90", "setblock 0 57 0 sand", "tick 14")
    game("set field_of_view 30")
    assert game("status")["entities"]["falling"] == 1
    assert np.abs(caustics_in(game)[50:130, 120:200]).max() > 8


@pytest.mark.sampled
@pytest.mark.parametrize("x", [0.3, 5.7, 11.1])
def test_the_waterline_is_where_the_cpu_says_that_the_wave_is(game, x):
    dig_sea(game)
    game("set waves on", f"tp {x} 70 0.4 0 0")
    view, size = offscreen_view(game.session), (320, 180)
    sky, lifts = np.array(view.photograph(size)).astype(int), []
    pixel = 2 * LENS * math.tan(math.radians(35)) / size[1]
    lens = np.array([(x + (159.5 - column) * pixel, 63.5, 0.4 + LENS) for column in range(320)])
    for _ in range(4):
        game("tick 25")
        seconds = game.session.clock.tick / 20
        levels, lift = view.renderer.swell.surface(lens, (x, 64.0, 0.4), waves_at(seconds))
        eye = SURFACE + lift.mean() - 0.1
        game(f"tp {x} {eye - 1.62} 0.4")
        wet = np.abs(np.array(view.photograph(size)) - sky).max(axis=2) > 12
        np.testing.assert_allclose(
            eye + (90 - wet.argmax(axis=0)) * pixel, levels + lift, atol=0.02
        )
        lifts.append(lift.mean())
    assert np.ptp(lifts) > 0.15


@pytest.mark.slow
def test_waves_leave_no_cracks(game):
    dig_sea(game, depth=30, half=20)
    game("set waves on", "set caustics off", "set bloom on", "tp 0.3 68 0.2 25 80")
    red = game.picture(640, 360)[130:230, 270:370, 0]
    assert np.ptp(red) < 25  # with bloom on, the bed would be as pale as in air through a crack


def test_a_floating_block_rides_the_waves(game):
    dig_sea(game)
    game("set field_of_view 30", "tp 0.5 64 -6 0 12", "setblock 0 64 0 tnt", "ignite 0 64 0")
    game("tick 2", "set waves on")
    view = offscreen_view(game.session)
    tnt = game.grid.entities.all
    tnt.position[:] = tnt.previous_position[:] = (0.5, 64, 0.5)
    tnt.timer[:] = 65
    tops, lifts = [], []
    for game.session.clock.tick in range(0, 120, 15):
        red = np.array(view.photograph((320, 180)))[40:].argmax(axis=2) == 0
        tops.append(red.any(axis=1).argmax())
        surface = view.renderer.swell.surface
        waves = waves_at(game.session.clock.tick / 20)
        lifts.append(surface(tnt.position, (0.5, 64.0, -6.0), waves)[1][0])
    assert np.corrcoef(tops, lifts)[0, 1] < -0.97


@pytest.mark.slow
def test_from_below_the_sky_shows_only_within_snells_window(game):
    dig_sea(game, bed="obsidian")
    game("set field_of_view 30", "set underwater_fog off", "set absorption off")

    def red_at(degrees_from_the_zenith):
        game(f"tp 0.5 60 0.5 180 {degrees_from_the_zenith - 90}")
        return middle(game.picture(), 12)[0]

    assert min(red_at(20), red_at(38)) > 1.5 * max(red_at(60), red_at(70))


def test_water_mirrors_more_at_a_low_angle_and_mirrors_the_land(game):
    dig_sea(game, bed="obsidian")
    game("set view_distance 96", "set field_of_view 30", "tp 0.5 64 0.5 0 70")
    steep = middle(game.picture(), 12)
    game("tp 0.5 64 0.5 0 7")
    low = middle(game.picture(), 12)
    game(
        "fill -20 64 25 20 80 25 red_sand",
        "set reflections on",
    )
    mirrored = middle(game.picture(), 12)
    assert low.sum() > 1.3 * steep.sum()
    assert mirrored[0] / mirrored[2] > 1.3 * low[0] / low[2]


@pytest.mark.slow
def test_surf_lines_a_sea_but_not_a_creek(game):
    def surf_beside(width):
        game(f"fill 0 60 -30 {width - 1} 63 30 water", "tp 1.5 68 0.5 0 90", "set foam off")
        calm = game.picture()
        game("set foam on")
        return ((game.picture() - calm)[..., 0] > 60).mean()

    assert surf_beside(9) == 0
    assert surf_beside(30) > 0.01


def test_refraction_bends_a_thin_post_but_does_not_smear_it(game):
    dig_sea(game, depth=4)
    game("fill 0 60 8 0 63 8 oak_fence[waterlogged=true]", "set caustics off", "set bloom on")
    game("tp 0.5 64 0.5 0 22")

    def left_edge():
        green = game.picture(960, 540)[225:300, 440:520, 1]
        return np.diff(green, axis=1).argmin(axis=1)

    straight = left_edge()
    game("set refraction on")
    assert 0 < np.abs(left_edge() - straight).max() < 7  # pixels, which is half of its width


@pytest.mark.parametrize("ice", ["ice", "packed_ice"])
def test_from_below_ice_glows_by_day_unless_it_is_roofed(game, ice):
    def green():
        return middle(game.picture(), 40)[1]

    dig_sea(game, half=20)
    game(f"fill -20 62 -20 20 63 20 {ice}", "tp 0.5 58 0.5 0 -60")
    assert green() > 150
    game("time set midnight")
    assert green() < 70
    game("time set noon", "fill -20 64 -20 20 64 20 stone")
    assert green() < 40


@pytest.mark.slow
def test_a_smooth_iceberg_glows_too(open_game):
    game = open_game(seed=99, style="smooth", fish=False)
    game("fly on", "time set noon", "tp 1408.5 87 -959.5 -180 -80")
    assert middle(game.picture(), 20)[1] > 100


@pytest.mark.parametrize("y", [58, 62.3], ids=["deep", "at the surface"])
def test_inside_lava_all_is_orange(game, y):
    game("fill -6 56 -6 6 63 6 lava", f"tp 0.5 {y} 0.5 30 20")
    red, green, blue = game.picture().transpose(2, 0, 1)
    assert ((red > 130) & (red > 1.3 * green) & (green > 1.5 * blue)).all()
