from dataclasses import replace

import numpy as np
import pytest

from voxelsea.game.client.headless import offscreen_view
from voxelsea.game.worlds import WorldOptions, generator_of
from voxelsea.render.horizon.fading import FADE_SECONDS, CrossFade
from voxelsea.world.gen.search.lod_heightmap import LodHeightmap
from voxelsea.world.gen.terrain.proto_column import RIM


@pytest.fixture(scope="module")
def generator():
    return generator_of(WorldOptions(1).info("w"))


def test_the_relief_has_the_heights_and_the_soil_of_the_real_columns(generator):
    patch, _ = LodHeightmap(generator).sample(-512, 0, 32, 33)
    errors, same = [], []
    for k, i in np.ndindex(11, 11):
        draft = generator.proto_column(-512 + 96 * i, 96 * k)
        ground, height = draft.ground[RIM, RIM], patch.heights[3 * k, 3 * i]
        if abs(height - ground - 1) < 1:  # so no wood has raised it
            same.append(draft.states[ground, 0, 0] == patch.states[0, 3 * k, 3 * i])
    patch, _ = LodHeightmap(generator).sample(-128, 896, 4, 65)
    for k, i in np.ndindex(16, 16):
        ground = generator.proto_column(-128 + 16 * i, 896 + 16 * k).ground[RIM, RIM]
        errors.append(abs(patch.heights[4 * k, 4 * i] - ground - 1))
    assert np.percentile(errors, 97) <= 0.51
    assert len(same) > 60
    assert np.mean(same) > 0.7


def test_most_far_trees_stand_where_the_real_ones_do(generator):
    _, trees = LodHeightmap(generator).sample(128, 608, 4, 33)
    real = [
        wood in generator.proto_column(x & ~15, z & ~15).states[y : y + 3, z & 15, x & 15]
        or wood + 1 in generator.proto_column(x & ~15, z & ~15).states[y : y + 3, z & 15, x & 15]
        for x, y, z, _, _, wood, *_ in trees.tolist()
    ]
    assert len(real) > 30
    assert np.mean(real) > 0.6


@pytest.mark.slow
@pytest.mark.parametrize("quality", ["fast", "balanced"])
def test_the_horizon_looks_like_the_columns_that_it_stands_for(open_game, quality):
    game = open_game(quality=quality, horizon_distance=512, clouds=False)
    game("fly on", "time set noon", "tp 149.5 150 560 178 25")

    def blurred(*lines):
        game(*lines)
        return game.picture()[60:].reshape(6, 20, 16, 20, 3).mean(axis=(1, 3))

    rough, real = blurred("set view_distance 32"), blurred("set view_distance 192")
    fog = blurred("set view_distance 32", "set horizon_distance 0")
    assert np.abs(rough - real).mean() < min(13, np.abs(fog - real).mean() / 5)


@pytest.mark.slow
def test_no_sky_shows_through_the_land(open_game, monkeypatch):
    game = open_game(preset="mountains", horizon_distance=2048, view_distance=48)
    view = offscreen_view(game.session)
    from pyglet import gl

    from voxelsea.render.gl.objects import Framebuffer

    game("fly on")
    for yaw, y, pitch in ((0, 262, 52), (130, 262, 52), (250, 400, 60), (45, 500, 80)):
        game(f"tp ~37 {y} ~-21 {yaw} {pitch}")
        view.complete(camera := view.camera((640, 360)))
        depths = np.empty((360, 640), np.float32)
        with Framebuffer(camera.size):
            view.draw(camera)
            gl.glReadPixels(0, 0, 640, 360, gl.GL_DEPTH_COMPONENT, gl.GL_FLOAT, depths.ctypes.data)
        assert (depths == 1).sum() <= 2


def test_a_flat_world_has_no_step_where_the_horizon_begins(flat):
    flat("set horizon_distance 512", "time set noon", "fly on", "tp 0.5 90 0.5 0 40")
    strip = flat.picture()[40:].mean(axis=1)
    assert np.abs(strip[4:] - strip[:-4]).max() < 6
    assert (strip.argmax(axis=1) == 1).all()


def test_a_tunnel_ends_in_the_dark_and_from_under_a_roof_one_sees_daylight(flat):
    flat("set horizon_distance 512", "time set noon", "fly on", "fill -2 50 -9 2 54 90 air")
    flat("fill -30 80 -30 30 80 30 stone", "set field_of_view 30", "tp 0.5 51 0.5 0 0")
    assert flat.picture().max() < 50
    flat("tp 0.5 68 0.5 0 0")
    assert flat("block 0 69 0")["sky"] == 0
    assert flat.picture()[60:92].mean(axis=(1, 2)).min() > 100


def test_no_black_shows_where_a_raised_forest_meets_a_finer_ring(open_game):
    game = open_game(seed=42, horizon_distance=1024, view_distance=16)
    game("fly on", "time set noon", "set field_of_view 30", "tp -531.5 175 -1138.5 60 5")
    assert game.picture(640, 360)[:220].max(axis=2).min() > 40


@pytest.mark.sampled
@pytest.mark.parametrize(("style", "has_steps"), [("blocks", True), ("smooth", False)])
def test_a_far_slope_has_steps_only_in_a_world_of_blocks(open_game, style, has_steps):
    game = open_game(seed=42, style=style, horizon_distance=256, view_distance=16)
    game("fly on", "time set noon", "set field_of_view 30", "tp -880 150 -200 -170 25")
    dunes = game.picture()[..., 0]
    assert ((np.abs(np.diff(dunes, axis=0)) > 30).mean() > 0.05) == has_steps


def test_culling_the_hidden_land_changes_no_pixel(open_game, monkeypatch):
    game = open_game(horizon_distance=1024, view_distance=16)
    view = offscreen_view(game.session)
    from voxelsea.render.passes import horizon

    def pictures():
        found = []
        for place in ("151.9 113 611.9 178 0", "148.1 120 608.1 110 0", "148.1 140 611.9 250 5"):
            game(f"tp {place}")
            found.append(np.array(view.photograph((320, 180))))
        return found

    def from_high_above(culled_for, *tiles):
        eye = culled_for.eye[0], 1e6, culled_for.eye[2]
        return choose(culled_for._replace(eye=eye, planes=np.zeros((0, 4))), *tiles)

    game("fly on", "time set noon")
    culled, choose = pictures(), horizon.choose_triangles
    monkeypatch.setattr(horizon, "choose_triangles", from_high_above)
    np.testing.assert_array_equal(culled, pictures())


@pytest.mark.slow
def test_far_cliffs_take_none_of_the_blue_of_the_water_at_their_feet(open_game):
    game = open_game(seed=598197791, quality="fast", view_distance=64, horizon_distance=1024)
    game("fly on", "time set 10500", "tp -17 104 -86 110 0", "weather rain", "tick 300")
    above_the_sea = np.array(offscreen_view(game.session).photograph((320, 180)), int)[:90, 170:]
    assert (above_the_sea[..., 2] - above_the_sea[..., 0]).max() < 40


def test_changes_during_a_fade_wait_for_the_next():
    fade = CrossFade()
    fade.jump_to(["kept", "coarse"])
    fade.update(["kept", "fine"], 10)
    fade.update(["kept", "finer"], 10 + FADE_SECONDS / 2)
    assert (fade.steady, fade.entering, fade.leaving) == (["kept"], ["fine"], ["coarse"])
    assert fade.progress == pytest.approx(0.5)
    fade.update(["kept", "finer"], 20)
    assert (fade.entering, fade.leaving, fade.progress) == (["finer"], ["fine"], 0)
    fade.update(["kept", "finer"], 30)
    assert (fade.steady, fade.entering, fade.leaving) == (["kept", "finer"], [], [])


@pytest.mark.sampled
@pytest.mark.parametrize("first_distance", [0, 128])
def test_land_and_sea_fade_from_the_old_tiles_to_the_new(open_game, monkeypatch, first_distance):
    game = open_game(horizon_distance=512, view_distance=16)
    game("fly on", "time set noon", "tp 149.5 190 608.5 0 15")
    view = offscreen_view(game.session)
    from voxelsea.render.gl.objects import Framebuffer, read_pixels
    from voxelsea.render.passes import horizon

    def picture_at(seconds):
        monkeypatch.setattr(horizon, "perf_counter", lambda: seconds)
        view.update(camera)
        with Framebuffer(camera.size):
            view.draw(camera)
            return np.array(read_pixels(camera.size))

    camera = view.camera((160, 90))
    view.complete(replace(camera, horizon=first_distance))
    tiles = view.renderer.horizon.tiles
    tiles.update((9, 38), 512, 1)
    while tiles.pending:
        game.world.pool.wait()
        tiles.update((9, 38), 512, 1)
    old, halfway, new = (picture_at(share * FADE_SECONDS) for share in (0, 0.5, 1))
    changes = (old != new).any(axis=2)
    assert changes.mean() > 0.1
    assert (halfway == old).all(axis=2)[changes].mean() == pytest.approx(0.5, abs=0.05)
    assert (halfway == new).all(axis=2)[changes].mean() == pytest.approx(0.5, abs=0.05)


def test_caverns_have_none(open_game):
    game = open_game(preset="caverns", horizon_distance=1024)
    assert offscreen_view(game.session).camera((8, 8)).horizon == 0


def test_flying_on_never_coarsens_the_land_near_by(open_game):
    game = open_game(preset="flat", horizon_distance=640)
    view = offscreen_view(game.session)
    tiles = view.renderer.horizon.tiles
    for x in range(64):
        tiles.update((x, x // 3), 640, 1)
        west, north, step = np.reshape(tiles.shown, (-1, 6))[:, :3].T
        near = (
            np.maximum(abs(west + 16 * step - 16 * x), abs(north + 16 * step - 5 * x)) < 16 * step
        )
        assert x == 0 or step[near].tolist() in ([4], [])
        while tiles.pending:
            game.world.pool.wait()
            tiles.update((x, x // 3), 640, 1)
    assert step[near].tolist() == [4]


def test_rings_lose_detail_outward_and_are_let_go_behind(open_game):
    game = open_game(horizon_distance=1024, view_distance=16)
    view = offscreen_view(game.session)
    tiles, ends = view.renderer.horizon.tiles, []
    for x in (0, 3000, 0):
        game(f"tp {x} 150 0")
        view.complete(view.camera((8, 8)))
        ends.append(sum(mesh.end - mesh.first for mesh in tiles.shown))
        west, north, step = np.reshape(tiles.shown, (-1, 6))[:, :3].T
        for far, spacing in ((0, 4), (-170, 4), (1000, 16)):
            holds = (
                (west <= x + far)
                & (x + far < west + 32 * step)
                & (north <= 0)
                & (-32 * step < north)
            )
            assert step[holds].tolist() == [spacing]
    assert ends[0] == ends[2]
    game("set horizon_distance 0")
    view.complete(view.camera((8, 8)))
    assert (len(tiles.shown), tiles._allocator.end) == (0, 0)
