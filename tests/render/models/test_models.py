import itertools
import typing

import numpy as np
import pytest

from tests.support import own_content
from voxelsea.game.settings.settings import Settings
from voxelsea.render.models.box_model import VERTEX_FLOATS
from voxelsea.render.models.player import GEAR, SKINS, skin_of
from voxelsea.render.models.registry import ModelRegistry
from voxelsea.render.models.skeleton import PITCH, YAW, Bone, Skeleton

MODELS = {model.name: model for model in ModelRegistry(own_content().models).models}


def test_a_bone_turns_about_its_pivot_and_moves_with_its_parent():
    skeleton = Skeleton(0.5, Bone("trunk", (0, 0, 0)), Bone("branch", (0, 4, 0), "trunk"))
    angles, shifts = np.zeros((2, 3, 2, 3))
    angles[1:, 1, PITCH] = np.pi / 2
    angles[2, 0, YAW] = np.pi / 2
    shifts[2, 0] = 0, 2, 0
    tips = skeleton.matrices(angles, shifts)[:, 1] @ (0, 6, 0, 1)
    assert tips[:, :3] == pytest.approx(np.array([(0, 3, 0), (0, 2, 1), (1, 3, 0)]))


@pytest.mark.parametrize("model", MODELS.values(), ids=lambda model: model.name)
def test_the_faces_fit_the_texture_apart_and_are_wound_outward(model):
    side = model.texture_size
    uses = np.zeros((2 * side, 2 * side), int)
    for patches in model.patches.values():
        for left, top, width, height in patches.values():
            uses[top : top + height, left : left + width] += 1
    assert uses.max() == 1
    assert uses.sum() == uses[:side, :side].sum()

    quads = model.vertices().reshape(-1, 4, VERTEX_FLOATS)
    winding = np.cross(quads[:, 1, :3] - quads[:, 0, :3], quads[:, 2, :3] - quads[:, 1, :3])
    assert ((winding * quads[:, 0, 4:7]).sum(axis=1) > 0).all()


def test_the_setting_offers_each_skin_and_all_gear_has_a_model():
    offered = typing.get_args(typing.get_type_hints(Settings)["skin"])
    assert set(offered) == {"auto", *SKINS}
    items = own_content().items.declared
    assert GEAR.keys() == {name for name, item in items.items() if item.worn}


def test_with_no_known_choice_the_name_picks_a_skin():
    assert skin_of("robot", "Ann") == "robot"
    assert {skin_of(choice, "Ann") for choice in ("", "auto", "air_tank", "../x")} == {"miner"}
    assert {skin_of("", f"Гость {number}") for number in range(40)} == SKINS.keys()


def test_the_skins_differ_at_a_glance():
    def coarse(skin):
        """The mean colours of the head, the torso and the legs."""
        model = SKINS[skin]
        texture = model.texture()
        fronts = (model.patches[box]["front"] for box in ("head", "torso", "leg"))
        return np.array([texture[y : y + h, x : x + w, :3].mean((0, 1)) for x, y, w, h in fronts])

    for first, second in itertools.combinations(SKINS, 2):
        assert np.abs(coarse(first) - coarse(second)).max() > 45, (first, second)
