"""Measures the worlds that the presets make, over many seeds."""

import functools

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from tests.world.gen.support import among, generator, region, spawn_of, steps_from, touching
from voxelsea.world.content.block_types import AIR, WATER
from voxelsea.world.gen.recipe_file import preset_names
from voxelsea.world.gen.search.survey import Surveyor

# Always passed, since `functools.cache` would take f(seed) and f(seed, "default") for two calls.
DEFAULT = "default"
SEA_LEVEL = 96
SEEDS = range(24)
HEIGHTS = np.arange(256)[:, None, None]


@functools.cache
def surroundings(seed):
    """10,000 blocks across, around the spawn."""
    x, _, z = spawn_of(seed, DEFAULT)
    return Surveyor(generator(seed, DEFAULT).recipe, seed).survey((x, z), 40, 250, ["height"])


def biomes_of(survey, seed, *parts):
    names = generator(seed, DEFAULT).biomes.names
    return np.array([any(part in name for part in parts) for name in names])[survey.biomes]


@pytest.mark.sampled
@pytest.mark.parametrize("seed", SEEDS)
def test_every_biome_is_within_5000_blocks_of_spawn(seed):
    near = np.hypot(*np.mgrid[-125:125, -125:125]) * 40 <= 5000
    names = generator(seed, DEFAULT).biomes.names
    assert {names[biome] for biome in np.unique(surroundings(seed).biomes[near])} == set(names)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_quarter_to_a_half_is_sea_with_deeps_and_peaks(seed):
    survey = surroundings(seed)
    height = survey.fields["height"]
    assert 0.25 < (height < SEA_LEVEL).mean() < 0.5
    assert 0.25 < biomes_of(survey, seed, "ocean", "reef", "kelp").mean() < 0.5
    assert height.min() < SEA_LEVEL - 50
    assert 200 < height.max() < 256


@pytest.mark.parametrize("seed", SEEDS)
def test_no_desert_touches_snow(seed):
    survey = surroundings(seed)
    hot, cold = biomes_of(survey, seed, "desert"), biomes_of(survey, seed, "snowy", "frozen")
    assert not (touching(hot) & cold).any()


@pytest.fixture(scope="module", params=range(4))
def inland(request):
    """320 blocks square, on the nearest ground to the spawn that is mostly dry."""
    survey = surroundings(request.param)
    dry = sliding_window_view(np.pad(survey.fields["height"] > SEA_LEVEL, 4), (9, 9))
    centre = survey.spot(*next(survey.outward(dry.mean(axis=(2, 3)) > 0.85)))
    states, ground = region(generator(request.param, DEFAULT), centre, 20)
    tables = generator(request.param, DEFAULT).blocks.tables
    is_open = ~tables.opaque[states] & (tables.fluid[states] == 0)
    return states, is_open, ground >= HEIGHTS


@pytest.mark.sampled
def test_caves_take_their_share_and_most_can_be_walked_into(inland):
    _, is_open, underground = inland
    caves = is_open & underground
    assert 0.05 < caves.sum() / underground.sum() < 0.15
    assert (steps_from(is_open & ~underground, is_open)[caves] >= 0).mean() > 0.5


def floors(cells, *sides):
    """The corners of the level rectangles that are full of these cells."""
    for axis, side in enumerate(sides, 1):
        sums = np.insert(cells.cumsum(axis, dtype=np.int16), 0, 0, axis).swapaxes(0, axis)
        cells = (sums[side:] - sums[:-side] == side).swapaxes(0, axis)
    return cells


def test_there_are_caverns_40_wide_and_they_grow_with_depth(inland):
    states, is_open, underground = inland
    caves = (is_open & underground | among(states, "dripstone_block"))[:96]
    assert floors(caves, 40, 24).any()
    assert floors(caves, 29, 29).any()
    assert floors(caves, 9, 9)[11:45].sum() > floors(caves, 9, 9)[60:94].sum()


@pytest.mark.sampled
def test_there_are_tunnels_150_long(inland):
    _, is_open, underground = inland
    caves = (is_open & underground)[:128]
    wide = np.pad(floors(caves, 12, 12), ((0, 0), (6, 5), (6, 5)))
    for _ in range(8):
        wide |= touching(wide)
    tunnels, longest = caves & ~wide, 0
    while longest < 150 and tunnels.any():
        start = np.zeros_like(tunnels)
        start.flat[np.random.default_rng(0).choice(np.flatnonzero(tunnels))] = True
        steps = steps_from(start, tunnels)
        longest = max(map(np.ptp, np.nonzero(steps >= 0)))  # as the crow flies
        tunnels &= steps < 0
    assert longest >= 150


@pytest.mark.sampled
def test_caves_hold_lava_moss_lights_and_ores_by_depth(inland):
    states, _, underground = inland
    assert among(states[:11], "lava").sum() > 1000
    assert (among(states, "moss_block") & underground)[:90].sum() > 1000
    assert among(states, "cave_vines", "glow_mushroom", "amethyst_cluster").sum() > 100
    depths = [
        np.nonzero(among(states, f"{ore}_ore"))[0].mean()
        for ore in ("diamond", "gold", "iron", "coal")
    ]
    assert depths == sorted(depths)


@pytest.mark.parametrize("preset", ["default", "ocean"])
@pytest.mark.parametrize("seed", range(3))
def test_the_sea_never_stands_beside_air(seed, preset):
    maker = generator(seed, preset)
    states = region(maker, spawn_of(seed, preset)[::2], 10)[0][:SEA_LEVEL]
    water = maker.blocks.tables.fluid[states] == WATER
    assert water.mean() > 0.005
    assert not (touching(water) & (states == AIR)).any()


@pytest.mark.sampled
@pytest.mark.parametrize("preset", preset_names())
def test_nothing_depends_on_where_the_borders_fall(preset):
    """A column made astride four others agrees with them, so no tree, cave or vein is cut."""
    maker, leaves = generator(1, preset), 0
    x, _, z = spawn_of(1, preset)
    for west, north in np.mgrid[-160:160:48, -160:160:48].reshape(2, -1).T.tolist():
        corner = (x + west) // 16 * 16, (z + north) // 16 * 16
        whole = region(maker, corner, 2)[0][:, 8:24, 4:20]
        astride = maker.proto_column(corner[0] - 12, corner[1] - 8).states
        # Springs alone are placed column by column.
        spring = among(whole, "water", "lava") ^ among(astride, "water", "lava")
        assert spring.sum() <= 4
        assert not ((whole != astride) & ~(spring | touching(spring))).any()
        leaves += among(astride, "_leaves", "_coral_block").sum()
    assert (leaves > 0) == bool(maker.recipe.trees)


def test_the_ocean_preset_has_only_a_few_islands():
    for seed in range(5):
        survey = Surveyor(generator(seed, "ocean").recipe, seed).survey((0, 0), 40, 128, ["height"])
        assert 0.005 < (survey.fields["height"] > SEA_LEVEL).mean() < 0.08


@pytest.mark.parametrize("seed", range(3))
def test_water_freezes_only_where_it_is_cold(seed):
    surveyor = Surveyor(generator(seed, DEFAULT).recipe, seed)
    fields = surveyor.survey((0, 0), 40, 128, ["frozen", "temperature"]).fields
    assert fields["temperature"][fields["frozen"] > 0].max() < -0.3
