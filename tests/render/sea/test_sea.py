"""The swell and the sea plants."""

import itertools
import math
import os
import subprocess
import sys

import numpy as np
import pytest

from tests.support import grid_of, own_content
from voxelsea.game.client.headless import offscreen_view
from voxelsea.render.sea.scatter import scatter_plants, scatter_rules
from voxelsea.render.sea.stale_columns import StaleColumns
from voxelsea.render.sea.swell import (
    DEEP,
    LEVEL,
    MAP_SIDE,
    OPEN,
    OPENNESS,
    RING,
    SHELTER,
    SHELTERED,
    SHORE,
    STRENGTH,
    measure_swell,
)
from voxelsea.render.sea.waves import PATTERN_SECONDS, STEEPNESS, wave_heights, waves_at
from voxelsea.world.base.paths import ROOT
from voxelsea.world.base.space import COLUMN_SHAPE, square
from voxelsea.world.editing.edit import set_blocks
from voxelsea.world.ticking.load_area import LoadArea

BLOCKS = own_content().blocks
KINDS = list(own_content().sea_plants.values())
REEF = "tp -90.5 90 -524.5 -70 12"


def sea_of(depth_at, bed="sand"):
    def states_for(key):
        states = np.zeros(COLUMN_SHAPE, np.uint16)
        states[:41] = BLOCKS.parse(bed)
        for x, z in itertools.product(range(16), repeat=2):
            states[41 - depth_at(16 * key[0] + x, 16 * key[1] + z) : 41, z, x] = BLOCKS.parse(
                "water"
            )
        return states

    return grid_of(states_for)


def swell_of(depth_at):
    return measure_swell(sea_of(depth_at).cells, BLOCKS.tables, (0, 0))


@pytest.mark.parametrize("seed", range(3))
def test_the_swell_equals_a_slow_one(seed):
    depths = np.random.default_rng(seed).choice(7, (48, 48), p=[0.01] + [0.165] * 6)
    depths[:, : 12 + 4 * seed] = depths[:12] = 0
    swell = swell_of(lambda x, z: depths[z + 16, x + 16])
    assert len(np.unique(swell[..., OPENNESS])) > 20
    for z, x in np.argwhere(swell[..., LEVEL]):
        near, inner, outer = (
            depths[z + 16 - reach : z + 16 + reach, x + 16 - reach : x + 16 + reach]
            for reach in (SHELTER, *RING)
        )
        in_ring = (np.count_nonzero(outer) - np.count_nonzero(inner)) / (outer.size - inner.size)
        openness = np.interp(min(in_ring, (inner > 0).mean()), (SHELTERED, OPEN), (0, 1))
        gaps = [math.hypot(*(np.abs(dry - SHELTER + 0.5) - 0.5)) for dry in np.argwhere(near == 0)]
        shore = min([*gaps, SHELTER]) / SHELTER
        strength = (3 * shore**2 - 2 * shore**3) * near.clip(0, DEEP).mean() / DEEP
        expected = 255 * np.array((strength * openness, shore, openness))
        np.testing.assert_allclose(swell[z, x], (40, *expected), atol=0.51)


def test_waves_calm_down_at_the_shore_and_in_a_small_pool():
    coast = swell_of(lambda x, _: 9 * (x >= 2))[5]
    assert coast[2, STRENGTH] == coast[2, SHORE] == 0
    assert (np.diff(coast[2:11, STRENGTH].astype(int)) > 0).all()
    assert coast[11, STRENGTH] == 255
    assert swell_of(lambda x, z: 9 * (4 < x < 11 and 4 < z < 11))[..., STRENGTH].max() < 15


@pytest.mark.parametrize(
    ("is_water", "openness"),
    [
        pytest.param(lambda x, _: x >= 2, 255, id="beach"),
        pytest.param(lambda x, _: 2 <= x < 11, 0, id="creek"),
        pytest.param(lambda x, z: math.hypot(x - 8, z - 8) < 10, 0, id="pond"),
        pytest.param(lambda x, z: x >= 12 or (2 <= x < 6 and 6 <= z < 10), 0, id="behind a beach"),
    ],
)
def test_only_wide_water_is_open(is_water, openness):
    swell = swell_of(lambda x, z: 9 * is_water(x, z))
    assert (swell[8, 2:6, OPENNESS] == openness).all()
    assert swell[8, 2:6, STRENGTH].any() == bool(openness)


@pytest.mark.parametrize("origin", [0, -9_999_872])
def test_wave_heights_lie_on_a_gerstner_surface(origin):
    swell = np.full((MAP_SIDE, MAP_SIDE, 4), 255, np.uint8)
    swell[..., LEVEL] = 40
    waves, rests = waves_at(123.4), np.array(list(itertools.product(range(-20, 20, 3), repeat=2)))
    angles = rests @ waves[:, :2].T + waves[:, 2]
    ways = waves[:, :2] / np.linalg.norm(waves[:, :2], axis=1, keepdims=True)
    moved = rests + STEEPNESS * (np.cos(angles) * waves[:, 3]) @ ways + origin
    points = np.insert(moved, 1, 40.9, axis=1)
    heights = wave_heights(swell, waves, (float(origin), 0.0, float(origin)), points)
    np.testing.assert_allclose(heights, np.sin(angles) @ waves[:, 3], atol=0.002)
    np.testing.assert_allclose(waves_at(123.4 + PATTERN_SECONDS), waves, atol=1e-9)


def scatter_on(grid, biome):
    flora = scatter_rules(KINDS, BLOCKS, [biome], 5)
    return scatter_plants(grid.cells, BLOCKS.tables, flora, (0, 0), np.zeros((16, 16), np.uint8))


@pytest.mark.parametrize("bed", ["sand", "stone", "gravel"])
@pytest.mark.parametrize("biome", ["coral_reef", "kelp_forest"])
def test_each_plant_stands_where_its_kind_may(bed, biome):
    def depth_at(x, z):
        return (x + 2 * z) % 37

    seeds = scatter_on(sea_of(depth_at, bed), biome)
    assert len(seeds)
    for x, z, packed, _ in seeds.tolist():
        y, kind, room, depth = packed.to_bytes(4, "little")
        assert 41 - y == room == depth == depth_at(x, z)
        assert KINDS[kind].depth[0] <= depth <= KINDS[kind].depth[1]
        assert bed in KINDS[kind].ground
        assert biome in KINDS[kind].biomes


def test_plants_grow_in_clusters_and_only_in_their_biomes():
    grid = sea_of(lambda *_: 10)
    seeds = scatter_on(grid, "ocean")
    counts = np.histogram2d(seeds[:, 0], seeds[:, 1], 16, [(0, 16)] * 2)[0]
    assert 0.1 < (counts == 0).mean() < 0.9
    assert np.corrcoef(counts[1:].ravel(), counts[:-1].ravel())[0, 1] > 0.6
    assert not len(scatter_on(grid, "desert"))


@pytest.mark.sampled
@pytest.mark.parametrize("edit", ["glass", "air"], ids=["ground", "water"])
def test_plants_go_with_their_ground_or_their_water(open_game, edit):
    game = open_game(seed=3, sea_plants=True, view_distance=16)
    game("fly on", "tp -87.5 92 -519.5 0 90")
    view = offscreen_view(game.session)
    view.photograph((32, 32))
    before = view.renderer.plants.counts
    box = "~-40 60 ~-40 ~40 95 ~40"
    for name in {name for kind in KINDS for name in kind.ground} if edit == "glass" else ["water"]:
        game(f"fill {box} {edit} replace {name}")
    view.photograph((32, 32))
    assert min(before) > 20
    assert (np.divide(view.renderer.plants.counts, before) < 0.05).all()


def test_a_column_that_keeps_changing_starves_no_other():
    stale_columns = StaleColumns(grid_of(lambda _: 0, radius=4))
    stale_columns.follow((0, 0), 32)
    taken = {key for _ in range(10) for key in stale_columns.take(square((0, 0), 1))}
    assert taken == LoadArea((0, 0), 32).in_view()


def test_there_is_no_surf_around_a_lily_pad():
    grid = sea_of(lambda *_: 2)
    set_blocks(grid, {(x, 41, 8): BLOCKS.parse("lily_pad") for x in (7, 8, 9)}, 0)
    swell = measure_swell(grid.cells, BLOCKS.tables, (0, 0))
    assert swell[8, 8, [STRENGTH, SHORE]].tolist() == [0, 255]


def test_sea_life_names_only_biomes_that_exist(open_game):
    names = set(open_game().world.generator.biomes.names)
    assert all(set(kind.biomes) <= names for kind in (*KINDS, *own_content().fish.values()))


@pytest.mark.slow
def test_a_compute_shader_and_transform_feedback_grow_the_same_plants(tmp_path):
    program = f"""
import sys, pathlib, unittest.mock, numpy, pyglet
from voxelsea.game.client.headless import offscreen_view
from tests.support import Game
with Game(pathlib.Path(sys.argv[1]), seed=3, sea_plants=True, sway=True, fish=False) as game:
    game("fly on", "{REEF}", "tick 7")
    view, gl = offscreen_view(game.session), pyglet.gl
    with unittest.mock.patch.object(gl, "glDispatchCompute", wraps=gl.glDispatchCompute) as spy:
        picture = numpy.array(view.photograph((320, 180))).astype(int)
    grown = numpy.zeros((sum(view.renderer.plants.counts), 8), numpy.float32)
    gl.glBindBuffer(gl.GL_COPY_READ_BUFFER, view.renderer.plants.poses.buffer.id)
    gl.glGetBufferSubData(gl.GL_COPY_READ_BUFFER, 0, grown.nbytes, grown.ctypes.data)
    numpy.savez(sys.argv[1], picture=picture, grown=grown, computed=spy.called)
"""
    unlimited = {key: value for key, value in os.environ.items() if "VERSION_OVERRIDE" not in key}
    for name, environment in (("old", os.environ), ("new", unlimited)):
        command = [sys.executable, "-c", program, tmp_path / name]
        subprocess.run(command, cwd=ROOT, env=environment, check=True)
    old, new = (dict(np.load(tmp_path / f"{name}.npz")) for name in ("old", "new"))
    if old["computed"] == new["computed"]:
        assert sys.platform != "linux" or old["computed"]
        pytest.skip("this driver offers only one of the two")
    assert len(old["grown"]) > 1000
    assert (old["grown"].std(axis=0) > 0.01).all()
    np.testing.assert_allclose(old["grown"], new["grown"], atol=2e-3)
    assert np.abs(old["picture"] - new["picture"]).mean() < 0.05
