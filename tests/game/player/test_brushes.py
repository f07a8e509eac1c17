"""The brushes that smooth, flatten and paint."""

import numpy as np
import pytest

from voxelsea.game.protocol.actions import Actions
from voxelsea.world.base.errors import GameError
from voxelsea.world.physics.raycast import cast_ray


@pytest.fixture(params=["smooth", "blocks"])
def game(open_game, request):
    game = open_game(preset="flat", style=request.param, simulation_distance=16)
    game("fly on")
    return game


@pytest.fixture
def smooth(open_game):
    return open_game(preset="flat", style="smooth", simulation_distance=16)


def heights(game, reach=7):
    """[z, x], around the origin."""
    spots = np.arange(-reach, reach + 1) + 0.5
    down = 0.0, -1.0, 0.0
    return np.array(
        [[cast_ray(game.grid, (x, 90.0, z), down, 40.0).point[1] for x in spots] for z in spots]
    )


def roughness(game):
    return np.abs(np.diff(heights(game, 4), 2)).mean()


def bumps(game):
    random = np.random.default_rng(0)
    for x, z in random.integers(-5, 6, (14, 2)):
        game(f"sculpt {random.choice(['add', 'remove'])} {x} 64 {z} 1.7")


def test_smoothing_evens_out_bumps_and_is_undone(game):
    bumps(game)
    before, rough = heights(game), roughness(game)
    game("sculpt smooth 0 64 0 10")
    assert roughness(game) < 0.5 * rough
    game("undo")
    assert (heights(game) == before).all()


def test_smoothing_leaves_a_plain_as_it_is(game):
    assert game("sculpt smooth 0 64 0 6")["changed"] == 0
    assert heights(game) == pytest.approx(64, abs=0.01)


def test_smoothing_rounds_the_edge_of_a_box(smooth):
    smooth("sculpt add -3 64 0 3.8 box")
    assert heights(smooth)[7, 7] == pytest.approx(68.3, abs=0.01)
    smooth("sculpt smooth 1 68 0 3")
    assert heights(smooth)[7, 7] < 68.1


@pytest.mark.parametrize("level", [62, 64, 66])
def test_flattening_cuts_and_fills_to_a_level_and_keeps_the_turf(game, level):
    bumps(game)
    game(f"sculpt flatten 0 {level} 0 12")
    assert heights(game, 2) == pytest.approx(level, abs=0.01)
    top = game(f"count -2 {level - 1} -2 2 {level - 1} 2")["counts"]
    assert top["grass_block"] > 15


def test_flattening_spares_what_is_built_and_lets_water_in(game):
    game("setblock 0 64 0 oak_log", "fill 3 63 -9 9 63 9 water", "sculpt flatten 0 62 0 8")
    assert game.block(0, 64, 0).startswith("oak_log") and game.block(1, 62, 0) == "water[level=0]"


def test_painting_changes_the_soil_and_not_the_shape(game):
    game("sculpt add 0 64 0 3.3 box", "setblock 0 64 4 oak_log")
    before = heights(game)
    assert game("sculpt paint 0 64 0 5 sandstone")["changed"] > 100
    assert (heights(game) == before).all()
    assert game.block(0, 63, 4).startswith("sandstone") and game.block(0, 64, 4).startswith(
        "oak_log"
    )
    with pytest.raises(GameError, match="needs a block"):
        game("sculpt paint 0 64 0 5")


def test_a_held_flatten_brush_keeps_the_level_at_which_it_began(smooth):
    smooth("sculpt add 0 62 6 4", "fly on", "equip flatten_brush", "tp 0.5 74 0.5 0 90")
    for z in np.linspace(0.5, 8, 120):
        smooth.player.place((0.5, 74.0, z))
        smooth.session.tick(Actions(frozenset({"use"})))
    assert heights(smooth)[7:, 7] == pytest.approx(64, abs=0.15)


def test_the_paint_brush_takes_the_next_soil_in_the_hotbar_and_makes_a_sound(smooth):
    smooth("equip paint_brush", "tp 0.5 64 0.5 0 40", "hold attack 1")
    assert smooth.block(0, 63, 2) == "sand[smooth=true]"
    assert "brush" in [event.sound for event in smooth.session.effects.sounds.take()]


def test_flattening_never_puts_a_cube_where_a_player_is(flat):
    flat(
        "fill 0 62 0 0 63 0 air", "give flatten_brush", "tp 0.5 62 0.5 0 0", "tick 2", "hold use 1"
    )
    assert flat.block(0, 63, 0) == "air"


def test_smoothing_a_cave_brings_no_turf_into_it(game):
    game("sculpt remove 0 56 0 2.2 box", "sculpt remove 2 54 1 1.6", "sculpt smooth 0 56 0 6")
    assert "grass_block" not in game("count -6 50 -6 6 60 6")["counts"]


def test_smoothing_spares_a_wall(game):
    game("fill -3 64 0 3 67 0 oak_planks", "sculpt smooth 0 65 0 6")
    assert game("count -3 64 0 3 67 0")["counts"] == {"oak_planks": 28}


@pytest.mark.parametrize("brush", ["sphere_brush", "flatten_brush"])
def test_one_undo_takes_back_all_of_a_held_stroke_and_no_more(smooth, brush):
    smooth("sculpt add 0 62 3 5", "fly on", f"equip {brush}", "tp 0.5 74 0.5 0 90", "hold attack 2")
    smooth("tick 5", "tp 3.5 74 5.5")
    before = heights(smooth)
    smooth("hold attack 30")
    assert (heights(smooth) != before).any()
    smooth("undo")
    assert (heights(smooth) == before).all()


def test_flattening_a_cliff_grows_no_beam_in_the_air(smooth):
    smooth("sculpt add 0 75 20 10 box", "fly on", "equip flatten_brush", "tp 0.5 78 0.5 0 0")
    smooth("hold attack 60")
    assert smooth("count -4 70 0 4 90 8")["counts"].keys() == {"air"}
