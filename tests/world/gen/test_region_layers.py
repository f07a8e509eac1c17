"""The kernels behind structures and regions of caves, against slow and obvious versions."""

import itertools
import math
from unittest import mock

import numpy as np
import pytest

from tests.support import own_content
from tests.world.gen.support import generator, generator_from, touching
from voxelsea.world.base.rng import scramble
from voxelsea.world.content.block_types import AIR
from voxelsea.world.gen.noise.fields import FieldCompiler, sample_fields
from voxelsea.world.gen.recipe_file import read_recipe
from voxelsea.world.gen.structures.stamping import OUTCOMES, Replaces, stamp_piece
from voxelsea.world.gen.terrain import lattices

BLOCKS = own_content().blocks
CAVES = """
noise.holes.scale = [20, 20, 20]
noise.waves.scale = [14, 14]
splines.low = { input = "waves", points = [[-1, 22], [1, 42]] }
biomes.plains = {}
layers.land = { kind = "terrain", block = "stone", height = 60 }
layers.sea = { kind = "sea", level = 80 }
layers.caves = { kind = "caves", noise = "holes", size = [[0, -0.1]] }
"""


def slow_stamp(states, cells, palette, corner):
    def put(number, x, y, z):
        outcome = scramble(palette.seed, x, y, z) % OUTCOMES
        entry = palette.entries[palette.entries[number]["outcomes"][outcome]]
        takes = {
            Replaces.NOTHING: False,
            Replaces.ANYTHING: True,
            Replaces.GROUND: palette.opaque[states[y, z, x]],
            Replaces.AIR: states[y, z, x] == AIR,
        }
        if takes[entry["replaces"]]:
            states[y, z, x] = entry["flooded" if y < palette.water_level else "state"]

    for (j, k, i), number in np.ndenumerate(cells):
        x, y, z = corner[0] + i, corner[1] + j, corner[2] + k
        if 0 <= x < 16 and 0 <= z < 16:
            put(number, x, y, z)
            is_held = j == 0 and palette.opaque[palette.entries[number]["state"]]
            for below in range(y - 1, y - 17, -1) if is_held and palette.foundation else ():
                if palette.opaque[states[below, z, x]]:
                    break
                put(palette.foundation, x, below, z)


@pytest.mark.parametrize("name", ["ocean_ruin", "mineshaft", "dungeon"])
def test_stamping(name):
    maker = generator(2)
    rng = np.random.default_rng(1)
    planner = maker.planners[name]
    palette = planner.legends[0].palette(1)
    proto = maker.without_structures().proto_column(0, 0)
    for corner in ((-3, 60, 9), (10, 90, -4), (2, int(proto.ground.max()) + 2, 3)):
        cells = rng.integers(len(planner.legends[0].entries), size=(9, 10, 11), dtype=np.uint16)
        expected = proto.states.copy()
        slow_stamp(expected, cells, palette, corner)
        assert not np.array_equal(expected, proto.states)
        stamp_piece(proto, cells, palette, corner)
        assert np.array_equal(expected, proto.states)


@pytest.mark.parametrize("preset", ["default", "ocean", "mountains"])
@pytest.mark.parametrize("corner", [(0, 0), (-8, 36), (624_996, -625_000)])
def test_the_columns_of_a_batch_are_those_that_each_would_be_alone(preset, corner):
    own = generator(3, preset)
    keys = [(corner[0] + x, corner[1] + z) for x, z in ((0, 1), (1, 1), (3, 2), (2, 3), (1, 2))]
    own.lattices.expect(keys)
    together = [own.column(key) for key in keys]
    for (x, z), column in zip(keys, together, strict=True):
        assert np.array_equal(column.sections, own.column((x, z)).sections)
        fields = own.proto_column(16 * x, 16 * z).fields
        assert np.array_equal(own.lattices.of_column((x, z)).fields, fields)


SECOND_GROUND = 'layers.shelf = { kind = "band", block = "stone", y = [0, 4] }\n'


@pytest.mark.parametrize(("first_layer", "samplings"), [("", 1), (SECOND_GROUND, 3)])
def test_a_batch_is_sampled_once_unless_caves_could_tell(
    tmp_path, monkeypatch, first_layer, samplings
):
    own = generator_from(first_layer + CAVES, tmp_path)
    sample = mock.Mock(wraps=lattices.shaped)
    monkeypatch.setattr(lattices, "shaped", sample)
    keys = [(0, 0), (1, 0), (2, 1)]
    own.lattices.expect(keys)
    for key in keys:
        own.column(key)
    assert sample.call_count == samplings


def test_flooded_caves_lie_between_their_fields_behind_walls(tmp_path):
    dry = generator_from(CAVES, tmp_path).proto_column(0, 0).states
    layer = 'layers.wet = { kind = "flooded_caves", floor = "low", ceiling = 36, wall = "bricks" }'
    wet = generator_from(CAVES + layer, tmp_path).proto_column(0, 0).states
    fields = FieldCompiler(read_recipe(tmp_path / "recipe.toml"), 1)
    index = fields.index("low")
    floors = sample_fields(fields.program, 0, 0, 4, 4)[index]
    water = wet == BLOCKS.defaults["water"]
    for k, i in itertools.product(range(4), repeat=2):
        flooded = np.flatnonzero(water[:50, 4 * k, 4 * i]).tolist()
        assert flooded == list(range(math.ceil(floors[k, i]), 36))
    walls = (wet == BLOCKS.defaults["bricks"])[:, 1:-1, 1:-1]
    assert walls.any()
    assert np.array_equal(
        walls,
        (touching(water) & ~water & (dry == AIR))[:, 1:-1, 1:-1]
        & (np.arange(256) < 50)[:, None, None],
    )


def test_a_lining_covers_the_walls_of_caves_in_its_range_and_no_other_rock(tmp_path):
    bare = generator_from(CAVES, tmp_path).proto_column(0, 0)
    rules = '[{ block = ["tuff", "calcite"], y = [10, 255] }]'
    layer = f'layers.lining = {{ kind = "lining", within = ["stone"], roof = 20, rules = {rules} }}'
    lined = generator_from(CAVES + layer, tmp_path).proto_column(0, 0).states
    stone = bare.states == BLOCKS.defaults["stone"]
    near = bare.near_caves[:64, 4:8, 4:8].repeat(4, 0).repeat(4, 1).repeat(4, 2)
    heights = np.arange(256)[:, None, None]
    wanted = stone & near & (heights >= 10) & (heights <= 59 - 20)
    strata = np.where(heights % 2, BLOCKS.defaults["calcite"], BLOCKS.defaults["tuff"])
    assert np.array_equal(lined, np.where(wanted, strata, bare.states))
    walls = (touching(bare.states == AIR) & stone)[10:39]
    assert wanted[10:39][walls].mean() > 0.9


def test_structures_make_way_for_what_a_recipe_removes_or_replaces(tmp_path):
    text = """
    base = "default"
    biomes.desert = false
    layers.cover = false
    layers.buried_treasure = false
    layers.lighthouse = { kind = "stamp", at = [0, 200, 0], model = ["s"], legend.s = "stone" }
    """
    maker = generator_from(text, tmp_path)
    assert {"desert_temple", "buried_treasure", "lighthouse"}.isdisjoint(maker.planners)
    assert "desert" not in maker.recipe.layers["mineshaft"].biomes
    maps = {entry.leads_to for entry in maker.recipe.layers["shipwreck"].loot["captain"]}
    assert maps == {"", "ocean_ruin"}


def test_a_layer_of_another_kind_takes_the_name_of_a_landmark_and_runs_last(tmp_path):
    text = (
        'base = "default"\nlayers.waterfall = { kind = "springs", rules = [{ block = "water" }] }'
    )
    maker = generator_from(text, tmp_path)
    assert "waterfall" not in maker.planners
    assert list(maker.recipe.layers)[-1] == "waterfall"


def test_the_keys_beside_a_structures_file_merge_into_its_own(tmp_path):
    (tmp_path / "More.toml").write_text('loot.a = [{ item = "bone" }]\nchance = 0.5', "utf-8")
    text = 'base = "default"\n[layers.dungeon]\nfile = "more.toml"\nloot.b = [{ item = "egg" }]'
    layer = generator_from(text, tmp_path).recipe.layers["dungeon"]
    assert (layer.chance, layer.loot.keys()) == (0.5, {"spoils", "a", "b"})
