import numpy as np
import pytest
from PIL import Image

from tests.support import grid_of, scattered
from tests.world.gen.support import generator
from voxelsea.game.cli.main import run
from voxelsea.game.cli.map_layers import draw_layer
from voxelsea.game.client.maps.built import built_picture, surfaces
from voxelsea.world.content.block_types import WATER
from voxelsea.world.gen.recipe_file import preset_names

LAYERS = [
    "terrain",
    "biomes",
    "temperature",
    "humidity",
    "continentalness",
    "erosion",
    "peaks",
    "slice",
]


def drawn(path, *options):
    assert run(["map", str(path), "--size=128", *options]) == 0
    return np.array(Image.open(path))


def test_every_layer_is_its_own_picture_with_a_legend():
    charts = [draw_layer(generator(1), layer, (100, 500), 200) for layer in LAYERS]
    assert len({chart.pixels.tobytes() for chart in charts}) == len(LAYERS)
    assert all(len(chart.legend) > 2 for chart in charts)
    assert {"cave", "stone"} < charts[-1].legend.keys()


def test_soil_of_air_can_be_drawn(tmp_path):
    (tmp_path / "mine.toml").write_text('base = "flat"\nbiomes.plains.top = "air"')
    assert drawn(tmp_path / "map.png", f"--recipe={tmp_path / 'mine.toml'}").any()


def test_biomes_are_drawn_where_they_are_with_north_up():
    maker = generator(1)
    chart = draw_layer(maker, "biomes", (0, 512), 1024)
    for x, z in np.mgrid[-512:512:160, 0:1024:160].reshape(2, -1).T.tolist():
        name = maker.biomes.names[maker.column((x >> 4, z >> 4)).climate.biomes[0, 0]]
        assert tuple(chart.pixels[z, x + 512]) == chart.legend[name]


@pytest.mark.sampled
@pytest.mark.parametrize("preset", preset_names())
def test_a_world_that_is_open_has_the_map_of_its_seed(open_game, tmp_path, preset):
    open_game("Home", seed=5, preset=preset)
    of_world = drawn(tmp_path / "a.png", "--world=Home")
    assert np.array_equal(of_world, drawn(tmp_path / "b.png", "--seed=5", f"--preset={preset}"))
    assert not np.array_equal(of_world, drawn(tmp_path / "c.png", "--seed=6"))


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("a.png --layer biome", 2, "did you mean 'biomes'"),
        ("a.png --size 100000", 2, "not from 16 to 65,536"),
        ("a.png --size 5000 --layer slice", 2, "at most 4,096"),
        ("a.png --world Nowhere", 1, "unknown world 'Nowhere'"),
        ("a.txt", 2, "must end in .png"),
    ],
)
def test_mistakes_are_named(tmp_path, monkeypatch, capsys, options, status, message):
    monkeypatch.chdir(tmp_path)
    assert run(["map", *options.split()]) == status
    assert message in capsys.readouterr().err
    assert not list(tmp_path.glob("a.*"))


def test_the_surfaces_are_those_that_a_slow_search_finds():
    names = ["stone", "water", "poppy", "lava", "oak_slab"]
    grid = grid_of(scattered(names, 1, range(250, 256), 0.4), radius=0)
    found, states = surfaces(grid, -1, 0, 17, 255), grid.column_states((0, 0))
    assert not found[:, :, 0].any()  # it is not loaded
    for z, x in np.ndindex(16, 16):
        stack = [grid.blocks[state] for state in states[:, z, x]]
        top = max((y for y, s in enumerate(stack) if s.collides or s.name == "lava"), default=0)
        water = sum(state.fluid == WATER for state in stack[top + 1 :])
        assert found[:, z, x + 1].tolist() == [states[top, z, x], top, water]


def test_what_is_built_shows_from_above(flat):
    flat("fill 4 64 20 8 64 24 red_sand")
    picture = built_picture(flat.grid, (0, 66, 0), 3)
    assert (picture[48 + 22, 48 + 6, :3].argmax(), picture[48 + 6, 48 + 6, :3].argmax()) == (0, 1)
    assert (picture[0, 0, 3], picture[48, 48, 3]) == (0, 255)


def test_underground_it_shows_the_caves_at_that_height(flat):
    flat("fill 0 20 0 9 23 1 air", "fill 0 19 0 9 19 1 snow_block")
    picture = built_picture(flat.grid, (0, 21, 0), 0)[..., :3]
    assert picture[:2, :10].min() > 2 * picture[2:].max()
