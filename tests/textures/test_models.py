import numpy as np
import pytest
from PIL import Image

from voxelsea.render.models.box_model import Box, BoxModel
from voxelsea.render.models.player import SKELETON, SKINS
from voxelsea.textures.paint import models
from voxelsea.textures.paint.unfolding import Outfit, unfold
from voxelsea.world.content.textures import TEXTURES


def test_every_model_has_the_texture_that_the_painter_paints():
    painted = models.paint()
    assert {f"models/{path.stem}" for path in TEXTURES.glob("models/*")} == painted.keys()
    for name, pixels in painted.items():
        assert np.array_equal(Image.open(TEXTURES / f"{name}.png"), pixels), name


@pytest.mark.parametrize("skin", SKINS)
def test_a_body_has_no_holes(skin):
    texture = SKINS[skin].texture()
    for box in ("head", "torso", "arm", "leg"):
        for left, top, width, height in SKINS[skin].patches[box].values():
            assert texture[top : top + height, left : left + width, 3].all()


def test_the_right_side_mirrors_the_left_and_missing_faces_are_filled_in():
    model = BoxModel("test", SKELETON, [Box("bar", "head", (0, 0, 0), (1, 1, 2))])
    texture = unfold(model, Outfit("r=ff0000 g=00ff00 b=0000ff", {"bar": "r gb"}))
    strongest = {
        face: texture[top : top + height, left : left + width, :3].argmax(axis=2).ravel().tolist()
        for face, (left, top, width, height) in model.patches["bar"].items()
    }
    plain = {"front": [0], "back": [0], "top": [0, 0], "bottom": [0, 0]}
    assert strongest == {"left": [1, 2], "right": [2, 1], **plain}
