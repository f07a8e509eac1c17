import numpy as np
import pytest

from tests.world.gen.support import among, generator, generator_from, region, spawn_of, steps_from
from voxelsea.world.base.space import cell_of
from voxelsea.world.gen.search.spawn import find_spawn
from voxelsea.world.gen.search.survey import Surveyor
from voxelsea.world.gen.search.viewpoints import SightLines
from voxelsea.world.grid.light import channels

# Always passed, since `functools.cache` would take f(seed) and f(seed, "default") for two calls.
DEFAULT = "default"


def light_at_safe_spawn(seed, preset):
    x, y, z = spawn_of(seed, preset)
    maker = generator(seed, preset)
    column = maker.column((x >> 4, z >> 4))
    tables = maker.blocks.tables
    floor, *body = column.states[y - 1 : y + 2, z & 15, x & 15]
    assert tables.opaque[floor]
    assert not (tables.collides[body] | tables.fluid[body]).any()
    return channels(column.lights[y, z & 15, x & 15])


@pytest.mark.slow
@pytest.mark.parametrize(
    "seeds", [range(start, start + 20) for start in range(0, 200, 20)], ids=str
)
def test_every_spawn_is_safe_on_a_coast_near_a_reef_or_kelp(seeds):
    for seed in seeds:
        assert light_at_safe_spawn(seed, DEFAULT)[0] == 15
        maker = generator(seed, DEFAULT)
        x, _, z = spawn_of(seed, DEFAULT)
        survey = Surveyor(maker.recipe, seed).survey((x, z), 12, 32)
        names = np.array(maker.biomes.names)[survey.biomes]
        biome = maker.column((x >> 4, z >> 4)).climate.biomes[z & 15, x & 15]
        assert maker.biomes.names[biome] == "beach", seed
        assert {"coral_reef", "kelp_forest"} & set(names.flat), seed


@pytest.mark.sampled
@pytest.mark.parametrize("seed", range(6))
def test_a_cave_opens_within_150_blocks(seed):
    states, ground = region(generator(seed, DEFAULT), spawn_of(seed, DEFAULT)[::2], 19)
    is_open, depth = among(states, "air"), ground - np.arange(256)[:, None, None]
    near = np.hypot(*np.mgrid[-152:152, -152:152]) <= 150
    steps = steps_from(is_open & (depth == -1) & near, is_open & (depth >= -1))
    assert (depth[(steps >= 0) & (steps < 60)] >= 12).any()


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["ocean", "mountains", "caverns"])
def test_other_presets_start_safely_and_in_the_light(preset):
    for seed in range(15):
        sky, *lamps = light_at_safe_spawn(seed, preset)
        assert max(lamps) >= 8 if preset == "caverns" else sky == 15


def test_a_world_with_no_caves_keeps_its_other_spawn_rules(tmp_path):
    text = 'base = "default"\nspawn.cave_mouth = 16\n'
    text += "layers = { caverns = false, tunnels = false, cracks = false }"
    maker = generator_from(text, tmp_path)
    cell = cell_of(find_spawn(maker)[0])
    assert maker.biomes.names[SightLines(maker).biome(cell)] == "beach"


def test_a_world_with_no_dry_ground_starts_on_its_surface(tmp_path):
    text = 'biomes.ocean = {}\nlayers.sea = { kind = "sea", level = 40 }'
    assert find_spawn(generator_from(text, tmp_path))[0] == (0.5, 40, 0.5)
