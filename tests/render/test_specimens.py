"""The field guide's pictures."""

import numpy as np
import pytest

from tests.support import own_content
from voxelsea.render.ui.specimens import creature_picture, fish_picture


@pytest.mark.parametrize("name", own_content().creatures)
def test_a_creature_fills_its_picture_with_no_pinholes(name):
    solid = creature_picture(own_content(), name)[..., 3] > 0
    assert 100 <= max(solid.shape) <= 128
    assert solid.mean() > 0.15
    around = [np.roll(solid, step, axis) for step in (-1, 1) for axis in (0, 1)]
    assert (np.all(around, axis=0) & ~solid).mean() < 0.005


def test_a_pig_is_pink_and_a_clownfish_orange():
    pig = creature_picture(own_content(), "pig")
    red, green, blue, _ = pig[pig[..., 3] > 0].mean(axis=0)
    assert red > 1.15 * max(green, blue)
    clownfish = fish_picture(own_content().fish["clownfish"])
    assert clownfish.shape == (6, 12, 4)
    assert clownfish[2, 1].tolist() == [255, 122, 26, 255]
