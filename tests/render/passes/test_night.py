import numpy as np
import pytest

from tests.support import middle
from voxelsea.render.frame.atmosphere import Atmosphere
from voxelsea.world.base.space import DAY_TICKS


@pytest.fixture
def desert(flat):
    flat("fly on", "time set midnight", "time stop", "fill -12 63 -12 12 63 12 sand")
    flat("tp 0.5 70 0.5 180 90")  # north is up
    return flat


def test_sand_is_blue_by_moonlight_and_warm_by_a_torch(desert):
    red, green, blue = middle(desert.picture())
    assert blue > 2 * red
    assert green > 50
    desert("setblock 2 64 0 torch")
    red, _, blue = middle(desert.picture())
    assert red > 1.3 * blue


def test_the_midnight_moon_casts_a_long_shadow(desert):
    desert("set shadows on", "fill -1 64 4 1 68 4 stone")
    picture = desert.picture()
    shadow = middle(picture)
    moonlit = middle(picture[:, :100])
    assert 25 < shadow[1] < 0.65 * moonlit[1]


@pytest.mark.parametrize(("y", "lamp"), [(30, "blue_lamp"), (60, "air")], ids=["deep", "shallow"])
def test_night_adds_no_colour_to_a_cave(flat, y, lamp):
    flat(f"fill -4 {y - 1} -4 4 {y + 2} 4 red_sand", f"fill -3 {y} -3 3 {y + 1} 3 air")
    flat(f"setblock 2 {y} 2 {lamp}", f"tp 0.5 {y} 0.5 0 20", "time set noon")
    noon = flat.picture()
    flat("time set midnight")
    assert (flat.picture() - noon).max() <= 1


def test_the_light_on_every_face_changes_smoothly_through_the_day():
    faces = np.vstack((np.eye(3), -np.eye(3)))
    lights = [
        sky.ambient + np.outer((faces @ sky.light_direction).clip(0), sky.direct)
        for sky in map(Atmosphere.at, range(0, DAY_TICKS + 1, 20))
    ]
    assert np.abs(np.diff(np.sqrt(lights), axis=0)).max() < 0.04
