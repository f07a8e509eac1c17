import subprocess
import sys

import numpy as np
import pytest

from tests.support import middle
from voxelsea.game.client.headless import offscreen_view
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.paths import ROOT

SCENE = [
    "fill ~-3 ~-2 ~3 ~3 ~-1 ~6 water",
    "fill ~-2 ~ ~7 ~2 ~2 ~7 red_stained_glass",
    "setblock ~2 ~ ~2 oak_stairs",
    "setblock ~-1 ~ ~2 torch",
    "setblock ~ ~ ~2 poppy",
    "fill ~-5 ~ ~9 ~-3 ~3 ~11 oak_leaves",
]


def test_sky_is_above_and_grass_below(flat):
    picture = flat.picture()
    assert (picture[:60].argmax(axis=2) == 2).all()
    assert (picture[-60:].argmax(axis=2) == 1).all()


def test_east_is_on_the_left_when_facing_south(flat):
    flat("fill 2 64 4 4 68 4 bricks")
    red = flat.picture().argmax(axis=2) == 0
    assert red[:, :160].sum() > 1000
    assert not red[:, 160:].any()


def test_the_same_scene_at_zero_and_at_ten_million(flat):
    pictures = []
    for place in (-15.7, 9_999_984.3, -9_999_887.7):  # the blocks' shades repeat every 128
        flat(f"tp {place} 64 {place} 10 15", *SCENE)
        pictures.append(flat.picture())
    np.testing.assert_array_equal(pictures[0], pictures[1])
    np.testing.assert_array_equal(pictures[0], pictures[2])


@pytest.mark.slow
@pytest.mark.parametrize("edit", [SCENE, ["fill -30 60 -30 30 66 30 water"]], ids=["few", "many"])
def test_a_picture_after_edits_equals_a_fresh_one(open_game, edit):
    with open_game(preset="flat") as game:
        before = game.picture()
        game(*edit, "save")
        after = game.picture()
    assert (before != after).any()
    np.testing.assert_array_equal(open_game().picture(), after)


def test_night_falls_without_remeshing_and_a_torch_warms_it(flat, monkeypatch):
    flat("tp 0.5 64 0.5 0 40", "time set noon", "setblock 30 64 2 torch")
    day = middle(flat.picture())
    with monkeypatch.context() as patch:
        patch.setattr("voxelsea.render.terrain.meshing.mesher.mesh_column", None)
        flat("time set midnight")
        night = middle(flat.picture())
    flat("setblock 1 64 2 torch")
    lit = middle(flat.picture())
    assert night.sum() < day.sum() / 2.5
    red, green, blue = lit / night
    assert red > green > max(blue, 1.2)


@pytest.mark.sampled
@pytest.mark.parametrize("yaw", [0, 180])
@pytest.mark.parametrize("gap", [1, 2, 20], ids="gap {}".format)
@pytest.mark.parametrize("order", [1, -1], ids=["water first", "glass first"])
def test_glass_and_water_both_show_and_the_nearer_shows_more(flat, yaw, gap, order):
    way = 1 if yaw == 0 else -1
    near, far = (f"fill -9 64 {8 + way * z} 9 72 {8 + way * z}" for z in (2, 2 + gap))
    first, second = ("water", "red_stained_glass")[::order]
    flat("set view_distance 64", f"tp 0.5 66 8.5 {yaw} -3", f"{near} {first}")
    only_near = middle(flat.picture())
    flat(f"{far} {second}")
    both = middle(flat.picture())
    flat(f"{near} {second}", f"{far} {first}")
    swapped = middle(flat.picture())
    assert np.abs(both - only_near).sum() > 15
    assert (both[0] < swapped[0]) == (first == "water")


@pytest.mark.sampled
@pytest.mark.parametrize("yaw", [0, 33, 45])
def test_a_long_flat_beach_has_no_seam_or_sparkle(flat, yaw):
    flat("fill -70 63 -70 70 63 70 sand", "set view_distance 192", "time set noon")
    flat("set field_of_view 30", f"tp 0.37 64 0.61 {yaw} 17")
    picture = flat.picture(640, 360)
    assert (picture[..., 0] > picture[..., 2]).all()  # a crack would show the blue sky
    assert np.abs(np.diff(picture, axis=1)).max() < 45


@pytest.mark.sampled
@pytest.mark.parametrize("yaw", [0, 45, 90, 200])
@pytest.mark.parametrize("pitch", [-60, 0, 60])
def test_pressed_into_a_corner_one_cannot_see_through_the_walls(flat, yaw, pitch):
    flat("fill -1 63 -1 2 66 2 stone", "fill 0 64 0 1 65 1 air", "set field_of_view 110")
    flat("tp 1 64 1 45 0", "hold forward,jump 31", f"tp ~ 64.2 ~ {yaw} {pitch}")
    assert flat.picture(480, 135).max() < 30


def test_fog_hides_the_edge_of_the_world(flat):
    flat("tp 0.5 70 0.5 30 10", "time set noon")
    strip = flat.picture(32, 720)[:330, 16]
    assert np.abs(np.diff(strip, axis=0)).max() <= 4
    assert flat.picture(32, 720)[-1, 16].argmax() == 1


def test_under_water_is_blue_and_a_dry_room_beside_it_is_not(flat):
    flat("fill -9 40 -9 9 63 9 water", "fill -9 39 -9 9 39 9 snow_block", "tp 0.5 40 0.5 0 90")
    red, _, blue = middle(flat.picture())
    assert blue > 1.3 * red
    flat("fill -2 40 -2 2 43 2 glass", "fill -1 40 -1 1 42 1 air")
    red, _, blue = middle(flat.picture())
    assert blue < 1.2 * red


@pytest.mark.parametrize(("name", "moves"), [("water", True), ("lava", True), ("bricks", False)])
def test_the_texture_of_a_fall_moves_down(flat, name, moves):
    flat(
        "time stop",
        "set field_of_view 30",
        "fill -3 64 4 3 90 4 stone",
        "tp 0.5 75 0.5 0 0",
        "fly on",
    )
    flat(f"fill 0 64 3 0 89 3 {name}{'[level=8]' * moves}")
    before = flat.picture(90, 180)[:, 35:55]
    flat.session.clock.tick += 1 if name == "water" else 8
    after = flat.picture(90, 180)[:, 35:55]
    errors = {by: np.abs(np.roll(before, by, 0) - after)[40:-40].mean() for by in range(-35, 36)}
    assert np.sign(min(errors, key=errors.get)) == moves


def test_lit_tnt_is_drawn_in_the_light_of_its_place_and_flashes(flat):
    flat("tp 0.5 64 0.5 0 20", "time set noon", "time stop", "setblock 0 64 3 tnt")
    block = middle(flat.picture(), 12)
    flat("ignite 0 64 3", "tick 22")
    plain = middle(flat.picture(), 12)
    flat("tick 5")
    white = middle(flat.picture(), 12)
    flat("time set midnight", "tick 5")
    np.testing.assert_allclose(plain, block, rtol=0.25)
    assert white[2] > plain[2] + 50
    assert middle(flat.picture(), 12).sum() < plain.sum() / 2


def test_a_blast_lights_the_night_and_shakes_the_view_unless_that_is_off(flat):
    flat("time set midnight", "tp 0.5 64 0.5 0 80")
    view, dark = offscreen_view(flat.session), middle(flat.picture())
    flat("fly on", "explode 0 70 -4")
    assert middle(flat.picture()).sum() > 2 * dark.sum()
    assert view.camera((9, 9)).yaw != 0
    flat("set camera_shake off")
    assert view.camera((9, 9)).yaw == 0


def test_a_flash_does_not_leave_a_sealed_room(flat):
    flat("time set midnight", "set camera_shake off", "tp 0.5 66 -6 0 20", "fly on")
    flat("fill -4 61 -2 4 69 6 obsidian", "fill -3 62 -1 3 68 5 air")
    dark = flat.picture()
    flat("explode 0 65 2")
    np.testing.assert_array_equal(flat.picture(), dark)


def test_a_mesh_job_that_raises_is_reported(flat, monkeypatch):
    monkeypatch.setattr("voxelsea.render.terrain.meshing.mesher.mesh_column", lambda *_: 1 / 0)
    with pytest.raises(GameError, match="could not be drawn: division by zero"):
        flat.picture()
    assert "could not be drawn" in flat.world.warnings[0]


def test_past_its_deadline_a_frame_uploads_only_one_column(flat):
    view = offscreen_view(flat.session)
    camera, store, uploaded = view.camera((64, 64)), view.renderer.meshes.store, [0]
    while len(uploaded) == 1 or view.renderer.meshes.pending:
        view.update(camera, 1e-9)
        uploaded.append(np.ptp(store.offsets, axis=2).sum())
        while flat.world.pool.unfinished:
            flat.world.pool.wait()
    assert np.diff(uploaded).max() == 256


def test_a_frame_with_no_time_for_streaming_still_shows_an_edit(flat):
    view = offscreen_view(flat.session)
    camera, store = view.camera((64, 64)), view.renderer.meshes.store
    view.complete(camera)
    before = np.ptp(store.offsets, axis=2).sum()
    flat("setblock 3 70 3 stone")
    view.update(camera, 0)
    assert np.ptp(store.offsets, axis=2).sum() == before + 6


@pytest.mark.slow
def test_nothing_compiles_in_play():
    """In a new process, where no other test has loaded a kernel."""
    program = f"""
from voxelsea.world.base.paths import data_folder
from tests.support import Game
from voxelsea.world.jit.kernels import Kernel
with Game(data_folder()) as game:
    game.picture()
    Kernel.load = None
    game(*{SCENE}, "hold forward,jump,attack 60", "hold use,sneak 20", "locate cave", "save")
    game("fill ~ ~4 ~ ~1 ~5 ~ sand", "explode ~ ~-1 ~", "give bucket", "hold use 30")
    game.picture()
"""
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)
