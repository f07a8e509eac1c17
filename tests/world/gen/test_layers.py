"""Each kind of layer, against a slow and obvious version or the rule that it must keep."""

import itertools

import numpy as np
import pytest
from numba import njit

from tests.world.gen.support import among, generator, generator_from, region, steps_from, touching
from tests.world.physics.slow_liquids import SlowWorld
from voxelsea.world.content.block_types import AIR, LAVA, WATER
from voxelsea.world.gen.features.tree_shapes import REACH, tree_variants
from voxelsea.world.gen.noise.fractal import noise_3d, sample_noise
from voxelsea.world.gen.search.survey import Surveyor
from voxelsea.world.gen.terrain.proto_column import MARGIN, RIM, STEP

WILD = """
    noise.hills = { scale = [60, 60] }
    noise.crags = { scale = [18, 9, 18], octaves = 2 }
    noise.a = { scale = [30, 20, 30] }
    noise.b = { scale = [30, 20, 30] }
    splines.height = { input = "hills", points = [[-1, 60], [1, 130]] }
    biomes.plains = {}
    [layers]
    land = { kind = "terrain", block = "stone", height = "height", noise = "crags", roughness = 50 }
"""
LEVEL = """
    biomes.plains = {}
    trees.oak = {shape="giant", wood="oak_log", leaves="oak_leaves", trunk=[9, 9], radius=6}
    [layers]
    land = { kind = "terrain", block = "stone", height = 63.5 }
"""
HEIGHTS = np.arange(256)[:, None, None]
_sample = njit(lambda octaves, points: sample_noise(octaves, points))


def interpolated(lattice, first):
    """To every cell of a column. `first` is the index of the lattice point at its corner."""
    for axis, (start, cells) in enumerate(((0, 256), (first, 16), (first, 16))):
        places = np.arange(lattice.shape[axis]) - start
        wanted = np.arange(cells) / STEP
        lattice = np.apply_along_axis(lambda v: np.interp(wanted, places, v), axis, lattice)  # noqa: B023
    return lattice


def volume(maker, name):
    y, z, x = np.mgrid[0:257:STEP, 0:17:STEP, 0:17:STEP].astype(float)
    points = np.array([x.ravel(), y.ravel(), z.ravel()])
    values = _sample(noise_3d(name, maker.recipe, maker.seed), points)
    return interpolated(values.reshape(y.shape), 0)


def test_blocks_stand_where_the_density_is_above_zero(tmp_path):
    proto = generator_from(WILD, tmp_path).proto_column(-48, 32)
    solid = interpolated(proto.density, MARGIN) > 0
    assert np.array_equal(proto.states != AIR, solid)
    assert np.array_equal(proto.ground[RIM:-RIM, RIM:-RIM], (solid * HEIGHTS).max(axis=0))


def test_wild_noise_makes_overhangs_but_nothing_floats(tmp_path):
    solid = region(generator_from(WILD, tmp_path), (0, 0), 8)[0] != AIR
    assert (solid[1:] & ~solid[:-1]).sum() > 2000
    loose = solid & (steps_from(np.zeros(solid.shape) == HEIGHTS, solid) < 0)
    assert not loose[:, 16:-16, 16:-16].any()  # what is nearer the rim may be held from outside


def test_a_volume_is_solid_where_its_noise_is_above_zero(tmp_path):
    text = WILD.replace("land =", 'rock = { kind = "volume", block = "stone", noise = "a" } #')
    maker = generator_from(text, tmp_path)
    assert np.array_equal(maker.proto_column(0, 0).states != AIR, volume(maker, "a") > 0)


@pytest.mark.parametrize("seed", range(3))
def test_caves_open_where_there_is_room(tmp_path, seed):
    text = WILD.replace("land =", 'land = { kind = "terrain", block = "stone", height = 400 } #')
    text += """
        caverns = { kind = "caves", noise = "crags", size = [[0, -0.2], [256, -0.6]] }
        tunnels = { kind = "caves", ridges = ["a", "b", "crags"], size = [[0, 0.15]] }
    """
    maker = generator_from(text, tmp_path, seed)
    a, b, crags = (volume(maker, name) for name in ("a", "b", "crags"))
    caverns, tunnels = (
        crags > 0.2 + HEIGHTS / 640,
        np.hypot(a, np.minimum(abs(b), abs(crags))) < 0.15,
    )
    assert caverns.any()
    assert tunnels.any()
    assert np.array_equal(maker.proto_column(0, 0).states == AIR, caverns | tunnels)


@pytest.mark.parametrize("level", [93, 94, 95, 96])
def test_no_cave_touches_the_sea_however_hard_it_tries(tmp_path, level):
    text = f"""{WILD}
        sea = {{ kind = "sea", level = {level} }}
        hollow = {{ kind = "caves", size = [[0, 5]], roof = -999 }}
    """
    states = region(generator_from(text, tmp_path), (0, 0), 6)[0][:level]
    assert min(among(states, "water").mean(), (states == AIR).mean()) > 0.02
    assert not (touching(among(states, "water")) & (states == AIR)).any()


def test_neighbours_agree_on_where_caves_take_the_ground(tmp_path):
    """Or one would plant a tree that the other does not."""
    text = f"""{WILD}
        sea = {{ kind = "sea", level = 92 }}
        hollow = {{ kind = "caves", noise = "a", size = [[0, 0]], roof = -999 }}
    """
    maker = generator_from(text.replace("roughness = 50", "roughness = 9"), tmp_path)
    for west in range(0, 1600, 16):
        here, there = (
            maker.proto_column(west, 0).ground_carved,
            maker.proto_column(west + 16, 16).ground_carved,
        )
        assert np.array_equal(here[16:, 16:], there[:16, :16])


def test_splines_that_would_overflow_stay_finite(tmp_path):
    text = WILD.replace("[[-1, 60], [1, 130]] }", '[[0, "s0"]] }\nsplines.s9.input = "hills"')
    squares = (
        f's{n} = {{ input = "hills", points = [[0, "s{n + 1}"]], times = "s{n + 1}" }}'
        for n in range(9)
    )
    text = "".join(f"splines.{line}\n" for line in squares) + "splines.s9.points = [[0, 99]]" + text
    proto = generator_from(text, tmp_path).proto_column(0, 0)
    assert np.isfinite(proto.fields).all()
    assert proto.states.all()


def test_soil_lies_on_every_floor_and_cliffs_stay_bare(tmp_path):
    text = WILD.replace("plains = {}", 'plains = { cliff = ["granite", "tuff"] }')
    text += 'sea = { kind = "sea", level = 96 }\n'
    bare = generator_from(text, tmp_path)
    dressed = generator_from(text + 'soil = { kind = "surface", covers = "stone" }', tmp_path)
    seen = set()
    for west in range(0, 96, 16):
        before, after = bare.proto_column(west, 0), dressed.proto_column(west, 0).states
        for z, x in itertools.product(range(0, 16, 3), repeat=2):
            near = before.ground[z + RIM - 2 : z + RIM + 3, x + RIM - 2 : x + RIM + 3]
            steep = np.hypot(near[2, 4] - near[2, 0], near[4, 2] - near[0, 2]) / 4 > 1.5
            names = [bare.blocks[state].name for state in before.states[:, z, x]]
            for y in (y for y in range(256) if names[y] == "stone"):
                depth = next(d for d in range(256) if names[y + 1 + d] != "stone")
                soil = (
                    "sand"
                    if names[y + 1 + depth] == "water"
                    else "dirt"
                    if depth
                    else "grass_block"
                )
                soil = ("granite", "tuff")[y % 2] if steep else soil
                expected = soil if depth < (12 if steep else 4) else "stone"
                assert bare.blocks[after[y, z, x]].name == expected
                seen.add(expected)
    assert seen == {"stone", "sand", "dirt", "grass_block", "granite", "tuff"}


def test_ores_keep_to_their_rock_and_heights(tmp_path):
    text = LEVEL + (
        'band = { kind = "band", block = "clay", y = [30, 30] }\n'
        'ores = { kind = "veins", within = "stone", rules = ['
        '{ block = "iron_ore", y = [10, 50], count = 20, radius = 2 }] }'
    )
    states = region(generator_from(text, tmp_path), (0, 0), 6)[0]
    by_height = among(states, "iron_ore").sum(axis=(1, 2))
    assert not by_height[[*range(8), 30, *range(53, 256)]].any()
    assert by_height[25:35].sum() > 3 * by_height[10:17].sum() > 0


def test_every_tree_is_whole(tmp_path):
    text = LEVEL + 'trees = { kind = "trees", spacing = 40, rules = [{ tree = "oak" }] }'
    states = region(generator_from(text, tmp_path), (0, 0), 14)[0][64:100]
    whole = {int((cells[:, 1] >= 0).sum()) for cells in tree_variants("giant", (9, 9), 6)}
    left, sizes = states != AIR, []
    while left.any():
        start = np.zeros_like(left)
        start.flat[left.argmax()] = True
        tree = steps_from(start, left) >= 0
        left &= ~tree
        _, zs, xs = np.nonzero(tree)
        alone = max(np.ptp(zs), np.ptp(xs)) <= 2 * REACH
        if alone and min(zs.min(), xs.min()) > 0 and max(zs.max(), xs.max()) < 223:
            sizes.append(int(tree.sum()))
    assert len(sizes) > 12
    assert set(sizes) <= whole


def test_decoration_follows_its_rules_in_order(tmp_path):
    text = LEVEL + (
        'sea = { kind = "sea", level = 70 }\n'
        'cover = { kind = "cover", rules = ['
        '{ coat = "gravel", on = ["stone"], submerged = true, chance = 0.5 },'
        '{plant="kelp_plant", tip="kelp", length=[30, 30], on=["gravel"], submerged=true},'
        '{ plant = "seagrass", on = ["stone", "gravel"], submerged = true },'
        '{ coat = "ice", on = ["water"] }] }'
    )
    maker = generator_from(text, tmp_path)
    states = maker.proto_column(0, 0).states[63:71].reshape(8, -1).T
    stacks = [" ".join(maker.blocks[state].name for state in stack) for stack in states]
    kelp, grass = "gravel " + "kelp_plant " * 4 + "kelp ice air", "stone seagrass " + "water " * 4
    assert set(stacks) == {kelp, grass + "ice air"}
    assert stacks.count(kelp) == pytest.approx(128, abs=30)
    assert (maker.blocks.tables.fluid[states[:, 1:6]] == WATER).all()


def test_a_spring_is_walled_in_but_for_one_side(tmp_path):
    text = WILD + 'springs = { kind = "springs", rules = [{ block = "water", fall = 3 }] }'
    states = region(generator_from(text, tmp_path), (0, 0), 5)[0]
    springs = np.argwhere(among(states, "water"))
    assert len(springs) > 10
    for y, z, x in springs:
        sides = [states[y, z + dz, x + dx] for dz, dx in ((0, 1), (0, -1), (1, 0), (-1, 0))]
        assert sides.count(AIR) == 1
        assert AIR not in (states[y - 1, z, x], states[y + 1, z, x])


@pytest.mark.parametrize(("name", "fluid"), [("water", WATER), ("lava", LAVA)])
def test_springs_have_run_as_far_as_the_borders_of_their_column(tmp_path, name, fluid):
    rule = f'{{ block = "{name}", fall = 3 }}'
    maker = generator_from(f'{WILD}springs = {{ kind = "springs", rules = [{rule}] }}', tmp_path)
    protos = [maker.proto_column(16 * x, 0) for x in range(12)]
    for proto in [proto for proto in protos if proto.springs.any()][:2] or pytest.fail(
        "no springs"
    ):
        top = int(proto.springs.max()) + 1
        world = SlowWorld(
            {(x, y, z): int(s) for (y, z, x), s in np.ndenumerate(proto.states[:top])}
        )
        world.settle(fluid)
        column = maker.column((proto.west // 16, 0))
        assert {(x, y, z): s for (y, z, x), s in np.ndenumerate(column.states[:top])} == world
        assert len(column.ticks) == among(column.states, name).sum() > 3


def test_no_spring_is_set_in_a_tree(tmp_path):
    text = LEVEL.replace('"giant"', '"boulder"').replace('"oak_leaves"', '"oak_log"') + (
        'trees = { kind = "trees", spacing = 12, rules = [{ tree = "oak" }] }\n'
        'springs = { kind = "springs", rules = [{ block = "water", fall = 1 }] }'
    )
    states = region(generator_from(text, tmp_path), (0, 0), 5)[0]
    assert among(states, "oak_log").any()
    assert not among(states, "water").any()


def test_biomes_are_the_first_that_fit_and_tints_blend_between_them():
    maker = generator(1)
    fields = {field for biome in maker.recipe.biomes.values() for field in biome.when}
    survey = Surveyor(maker.recipe, 1).survey((0, 0), 64, 64, fields)
    for k, i in np.ndindex(64, 64):
        fitting = [
            all(low <= survey.fields[f][k, i] < high for f, (low, high) in biome.when.items())
            for biome in maker.recipe.biomes.values()
        ]
        assert survey.biomes[k, i] == fitting.index(True)
    climates = [maker.column((x, 0)).climate for x in range(-32, 32)]
    assert [c.biomes[0, 0] for c in climates[::4]] == survey.biomes[32, 24:40].tolist()
    tints = np.concatenate([climate.tints for climate in climates], axis=2).astype(int)
    assert np.ptp(tints, axis=2).max() > 30
    assert abs(np.diff(tints, axis=2)).max() <= 8
