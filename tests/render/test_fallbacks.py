"""Each shader is broken in turn, and the driver really rejects it."""

import functools

import numpy as np
import pytest

from tests.support import Game
from voxelsea.game.client.headless import offscreen_view
from voxelsea.game.settings.settings import EFFECTS
from voxelsea.render.gl import program
from voxelsea.render.pipeline.fallbacks import Fallbacks
from voxelsea.world.base.errors import GameError

SHORE = "tp -120.5 102 -520.5 80 15"
REEF = "tp -90.5 90 -524.5 -70 12"
POST_PROCESSING = "post-processing, reflections, refraction, specks, light shafts, bloom"
WATER = "glass, ice and the surface of water"

# With these gone, the picture is the one that the settings give with those effects off.
EFFECTS_LOST = {
    "post/blur.frag": "bloom, light shafts",
    "post/shafts.frag": "light shafts",
    "sky/cloud_layer.frag": "clouds",
    "sky/clouds.frag": "clouds",
    "water/caustics.frag": "caustics, light shafts",
    "water/currents.frag": "sway",
    "water/plant.vert": "sea plants",
    "water/plant_pose.vert": "sea plants",
    "water/specks.vert": "specks",
    "water/specks.frag": "specks",
}
PARTS_LOST = {
    "entities/block.vert": "moving blocks",
    "entities/box_model.vert": "players",
    "entities/box_model.frag": "players",
    "entities/coloured.frag": "fish, sea plants",
    "entities/fish.vert": "fish",
    "entities/item.vert": "held and dropped items",
    "entities/particle.vert": "particles",
    "entities/particle.frag": "particles",
    "entities/textured.frag": "moving blocks, held and dropped items",
    "post/final.frag": POST_PROCESSING,
    "post/screen.vert": "ripples, the pattern of lava, the rings of raindrops, the sky, "
    "post-processing, caustics, light shafts, clouds, sway, reflections, refraction, specks, bloom",
    "sky/sky.frag": "the sky, clouds",
    "ui/brush.vert": "the brush's preview",
    "ui/brush.frag": "the brush's preview",
    "ui/cracks.vert": "cracks",
    "ui/cracks.frag": "cracks",
    "ui/name_tag.vert": "name tags",
    "ui/name_tag.frag": "name tags",
    "ui/outline.vert": "outlines",
    "ui/outline.frag": "outlines",
    "water/crossings.vert": POST_PROCESSING,
    "water/crossings.frag": POST_PROCESSING,
    "water/ripples.frag": "ripples",
    "water/spray.vert": "spray and mist",
    "water/spray.frag": "spray and mist",
    "water/translucent.vert": WATER,
    "water/translucent.frag": WATER,
    "water/volume.frag": POST_PROCESSING,
    "weather/bolt.frag": "lightning",
    "weather/falling.frag": "rain and snow",
}


@pytest.fixture
def spoil(monkeypatch):
    """Adds a line to the top of a shader. The programs of the others stay cached."""
    text_of = program.shader_text
    cached = program._compiled

    def add(name, line="this is not GLSL"):
        def shader_text(file, macros):
            text = text_of(file, macros)
            return text.replace("\n//", f"\n{line}\n//", 1) if file == name else text

        def compiled(files, macros):
            return (anew if name in files else cached)(files, macros)

        anew = functools.cache(program.ShaderProgram)
        monkeypatch.setattr(program, "shader_text", shader_text)
        monkeypatch.setattr(program, "_compiled", compiled)

    return add


class Coast:
    """A view of the shore and the reef that forgets its failures between tests."""

    def __init__(self, game):
        self.game = game
        self.view = offscreen_view(game.session)
        game("fly on", "time set 5500", "time stop", REEF, "tick 20")

    def pictures(self):
        self.view.renderer.fallbacks = Fallbacks()
        self.game.world.warnings.clear()
        self.view.precompile()
        pictures = []
        for place in (SHORE, REEF):
            self.game(place)
            pictures.append(self.view.photograph((96, 54), lambda _: None))
        return np.array(pictures, int)

    def pictures_without(self, names):
        """It leaves those effects on, and few others, since each set of them must compile."""
        effects = [name.replace(" ", "_") for name in names.split(", ")]
        self.game("set quality fast", *(f"set {effect} off" for effect in effects))
        pictures = self.pictures()
        self.game(*(f"set {effect} on" for effect in effects))
        return pictures

    def lost(self):
        (warning,) = self.game.world.warnings
        return warning.partition("these are off: ")[2].partition(". Its")[0]


@pytest.fixture(scope="module")
def shared_coast(tmp_path_factory):
    with Game(tmp_path_factory.mktemp("coast"), seed=3) as game:
        yield Coast(game)


@pytest.fixture
def coast(shared_coast):
    shared_coast.game("set quality balanced", "set horizon_distance 128")
    shared_coast.game(*(f"set {effect} auto" for effect in EFFECTS))
    return shared_coast


@pytest.mark.slow
@pytest.mark.parametrize(("shader", "lost"), EFFECTS_LOST.items())
def test_an_effect_whose_shader_fails_is_switched_off(coast, spoil, shader, lost):
    expected = coast.pictures_without(lost)
    spoil(shader)
    np.testing.assert_array_equal(coast.pictures(), expected)
    assert coast.lost() == lost


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shader", "macro", "lost"),
    [
        ("terrain/terrain.frag", "CAUSTICS", "caustics"),
        ("terrain/terrain.vert", "SHADOW_PASS", "shadows, light shafts"),
        ("water/translucent.frag", "REFLECTIONS", "reflections"),
        ("post/final.frag", "BLOOM", "bloom"),
    ],
)
def test_a_shader_that_fails_only_with_one_effect_loses_only_that(
    coast, spoil, shader, macro, lost
):
    expected = coast.pictures_without(lost)
    spoil(shader, f"#ifdef {macro}\nthis is not GLSL\n#endif")
    np.testing.assert_array_equal(coast.pictures(), expected)
    assert coast.lost() == lost


@pytest.mark.slow
@pytest.mark.parametrize(("shader", "lost"), PARTS_LOST.items())
def test_the_rest_is_drawn_without_a_part_whose_shader_fails(coast, spoil, shader, lost):
    whole = coast.pictures()
    spoil(shader)
    for picture, expected in zip(coast.pictures(), whole, strict=True):
        assert np.corrcoef(picture.ravel(), expected.ravel())[0, 1] > 0.7
    assert coast.lost() == lost


@pytest.mark.slow
@pytest.mark.parametrize(
    "shader", ["terrain/horizon.vert", "terrain/horizon.frag", "terrain/horizon_tree.frag"]
)
def test_without_the_horizon_the_fog_closes_in(coast, spoil, shader):
    coast.game("set horizon_distance 0")
    expected = coast.pictures()
    coast.game("set horizon_distance 128")
    spoil(shader)
    np.testing.assert_array_equal(coast.pictures(), expected)
    assert coast.lost() == "the horizon"


def test_a_failure_to_link_is_told_once_and_logged(flat, spoil, caplog):
    flat("time set noon")
    spoil("sky/sky_grid.frag", "#define main not_main")
    for _ in range(2):
        sky = flat.picture(32, 32)[0, 0]
        assert sky[2] > sky[0] > 100
    (warning,) = flat.world.warnings
    assert "these are off: the sky." in warning
    (record,) = caplog.records
    assert "`main'" in record.message
    flat("set clouds on")
    flat.picture(32, 32)
    assert "these are off: clouds." in flat.world.warnings[1]


def test_a_shader_that_fails_only_in_the_rain_leaves_the_ground_dry(flat, spoil):
    flat("tp 0.5 64 0.5 0 30")
    dry = flat.picture(32, 32)
    spoil("terrain/terrain.frag", "#ifdef RAINY\nthis is not GLSL\n#endif")
    flat.sim.weather.state.wetness = 1
    np.testing.assert_array_equal(flat.picture(32, 32), dry)
    assert "these are off: wet ground and whitecaps." in flat.world.warnings[0]


def test_without_its_pattern_lava_is_plain_and_still_bright(flat, spoil):
    spoil("terrain/lava_pattern.frag")
    flat("fly on", "fill -4 63 -4 4 63 4 lava", "tp 0.5 65 0.5 0 90")
    assert flat.picture(32, 32)[..., 0].min() > 200
    assert "these are off: the pattern of lava." in flat.world.warnings[0]


def test_without_the_terrain_there_is_no_game(flat, spoil):
    spoil("terrain/terrain.frag")
    with pytest.raises(GameError, match=r"rejected terrain/terrain\.vert .* It said: .*error"):
        flat.picture(32, 32)
