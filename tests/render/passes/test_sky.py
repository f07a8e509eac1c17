import numpy as np
import pytest

from tests.support import middle
from voxelsea.render.frame.atmosphere import Atmosphere
from voxelsea.render.frame.camera import Camera


@pytest.fixture
def game(flat):
    flat("fly on", "time set noon", "time stop")
    return flat


@pytest.mark.parametrize(("time", "yaw"), [(200, -90), (11800, 90)], ids=["dawn", "dusk"])
def test_the_horizon_is_warm_toward_a_low_sun_and_cool_away_from_it(game, time, yaw):
    game(f"time set {time}", f"tp 0.5 64 0.5 {yaw + 15} -5")
    red, _, blue = middle(game.picture())
    game(f"tp 0.5 64 0.5 {yaw + 180} -25")
    assert red > 1.5 * blue
    assert middle(game.picture()).argmax() == 2


def test_the_sun_and_the_moon_take_turns_and_stars_come_out(game):
    game("tp 0.5 64 0.5 0 -72.8")
    assert middle(game.picture(), 2).min() > 240
    game("time set midnight", "tp 0.5 64 0.5 0 -44.2")
    night = game.picture(640, 360)
    assert 120 < middle(night, 4).min() < 250
    assert 20 < (night[:, :250].min(axis=2) > 70).sum() < 2000


def test_clouds_thicken_with_their_setting_and_move(game):
    game("tp 0.5 64 0.5 180 -40")
    clear, covers = game.picture(), []
    for thickness in (0, 0.35, 0.6, 1):
        game("set clouds on", f"set cloud_thickness {thickness}")
        covers.append((np.abs(game.picture() - clear).max(axis=2) > 20).mean())
    assert covers[0] == 0 < covers[1] < covers[2] < covers[3]
    assert covers[3] > 0.95
    game("set cloud_thickness 0.5")
    before = game.picture()
    game.session.clock.tick += 1
    moment = np.abs(game.picture() - before).mean()
    game.session.clock.tick += 600
    assert np.abs(game.picture() - before).mean() > 20 * moment > 0


def test_a_shadow_falls_away_from_the_sun(game):
    game("set shadows on", "time set 2500", "fill 0 64 0 0 68 0 stone")
    game("fill -12 63 -12 12 63 12 snow_block", "tp 0.5 70 0.5 180 90")
    still = game.picture()  # north is up, and the sun is in the east
    assert (still[:, :150, 0] < 190).sum() > 300 > 10 > (still[:, 200:, 0] < 190).sum()


def test_the_shadow_map_follows_the_eye_by_whole_texels(game):
    game.picture(8, 8)
    from voxelsea.render.frame.context import FrameContext
    from voxelsea.render.pipeline.shadow_map import ShadowMap

    shadows, sky, texels = ShadowMap(), Atmosphere.at(2500), []
    graphics = game.settings.graphics(software=False)
    for eye in np.random.default_rng(1).normal(0, 2, (20, 3)).cumsum(axis=0) + 9e6:
        camera = Camera(tuple(eye), 0, 0, 70, (8, 8), 32)
        shadows.aim(FrameContext(camera, None, graphics, sky, -1, 0, 0))
        texels.append((shadows.matrix @ (*(9e6 - eye), 1))[:2] * 16 * graphics.shadow_distance)
    moves = np.diff(texels, axis=0)
    assert np.abs(moves).max() > 10
    np.testing.assert_allclose(moves, moves.round(), atol=0.01)


def test_shafts_show_in_open_air_and_not_in_a_cave(game):
    def gain(y):
        game("time set 900", f"tp 0.5 {y} 0.5 -90 -5", "set light_shafts off")
        without = game.picture()
        game("set light_shafts on")
        return (game.picture() - without).mean()

    game(
        "fill -2 30 -9 28 40 9 air", "fill 30 64 -30 30 90 30 obsidian", "fill 30 68 -2 30 76 2 air"
    )
    assert gain(64) > 2 > 0.1 > abs(gain(32))


def test_a_glowing_block_has_a_halo_and_a_white_one_has_none(game):
    def halo(block):
        game("time set midnight", f"setblock 0 65 4 {block}", "set bloom off")
        without = game.picture()
        game("set bloom on")
        return (game.picture() - without)[50:70, 150:170].mean()

    assert halo("sea_lantern") > 5 > 0.5 > halo("snow_block")


def test_a_stalk_stays_rooted_and_moves_more_toward_its_tip(game):
    game(
        "set sway on", "set field_of_view 40", "fill -9 64 3 9 75 3 snow_block", "tp 0.5 64 -6 0 -3"
    )
    game("fill 0 64 0 0 67 0 sugar_cane")
    places = []
    for game.session.clock.tick in range(0, 400, 40):
        picture = game.picture(240, 360)[:, 60:180]
        green = picture[..., 1] > picture[..., 0] + 20
        places.append([np.nonzero(green[row : row + 6])[1].mean() for row in (318, 220, 60)])
    foot, waist, tip = np.std(places, axis=0)
    assert foot < 0.3 * waist
    assert waist < tip
