import numpy as np
import pytest

from tests.support import failure, own_content, replies, sql, voxelsea
from tests.world.gen.support import generator
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.recipe_file import read_preset
from voxelsea.world.grid.density import SAMPLE, density_at
from voxelsea.world.grid.region import Region
from voxelsea.world.smooth.probing import cast_at_ground
from voxelsea.world.smooth.reshaping import densities_of


@pytest.fixture
def smooth(open_game):
    return open_game(preset="flat", style="smooth")


def densities_at(grid, points):
    return np.array([density_at(grid.cells, grid.blocks.tables, tuple(point)) for point in points])


def distance_to_ground(grid, origin, direction, reach):
    return cast_at_ground(grid, origin, direction, reach)[0]


def height_at(game, x, z, top=120.0):
    return top - distance_to_ground(game.grid, (x, top, z), (0.0, -1.0, 0.0), top)


@pytest.mark.parametrize("preset", ["default", "caverns", "ocean"])
def test_smooth_ground_is_the_blocky_ground_with_a_density_of_the_same_sign(preset, blocks):
    smooth = Generator(read_preset(preset), 3, own_content().blocks, smooth=True)
    for key in [(-9, -33), (4, 7), (30, -2)]:
        cubes, column = generator(3, preset).column(key).states, smooth.column(key)
        assert (blocks.tables.opaque[cubes] == blocks.tables.opaque[column.states]).all()
        assert (blocks.smoothed[cubes] == column.states).mean() > 0.995  # less snow and roots
        depths, ground = smooth.proto_column(16 * key[0], 16 * key[1]).depths, blocks.tables.smooth
        assert ((depths > 0) == ground[column.states]).mean() > 0.999


def test_only_sections_near_the_surface_keep_a_density(smooth, flat_blocks):
    smooth("block 0 0 0")
    slots = smooth.grid.cells.nearness_slots.reshape(-1, 16)[smooth.grid.rows[0, 0]]
    assert np.flatnonzero(~smooth.grid.cells.shared[slots]).tolist() == [3, 4]
    assert height_at(smooth, 3.2, 4.7) == pytest.approx(64, abs=1e-3)
    assert not len(flat_blocks.grid.cells.nearness_slots)


@pytest.fixture
def flat_blocks(open_game):
    game = open_game("cubes", preset="flat")
    game("block 0 0 0")
    return game


def test_density_is_interpolated_between_the_samples(smooth):
    smooth("sculpt add 0 65 0 3", "sculpt remove 2 66 1 2 box")
    random, grid = np.random.default_rng(1), smooth.grid
    for point in random.uniform((-5, 62, -5), (5, 70, 5), (50, 3)):
        low = np.floor(point - SAMPLE).astype(int)
        addresses = Region(tuple(low), tuple(low + 1)).addresses(grid)
        weights = (1 - np.abs(grid.cells_at(addresses) + SAMPLE - point)).prod(axis=1)
        assert densities_at(grid, point[None])[0] == pytest.approx(
            weights @ densities_of(grid, addresses)
        )


def test_sculpting_changes_the_cells_in_the_brush_and_spares_cubes(smooth):
    smooth("setblock 0 62 0 stone")
    assert smooth("sculpt remove 0 40 0 6")["changed"] == pytest.approx(905, rel=0.03)
    smooth("sculpt remove 0 63 0 4", "sculpt remove 40 0 0 3")
    assert (smooth.block(0, 62, 0), smooth.block(1, 62, 0)) == ("stone", "air")
    assert smooth.block(40, 0, 0) == "bedrock[smooth=true]"
    assert height_at(smooth, 2.5, 0.5) == pytest.approx(63.5 - np.sqrt(12), abs=0.05)
    assert smooth("count 30 63 0 30 63 1")["counts"] == {"grass_block": 2}


def test_a_world_of_blocks_is_sculpted_in_whole_cells(flat):
    assert flat("sculpt add 0 80 0 2 box sand")["changed"] == 27
    assert flat("sculpt remove 0 80 0 1.2")["changed"] == 7
    assert flat.block(1, 81, 1) == "sand"


def test_sculpting_survives_a_reload(open_game):
    points = np.random.default_rng(2).uniform((-8, 56, -8), (8, 72, 8), (500, 3))
    with open_game(preset="flat", style="smooth") as game:
        game("block 0 0 0")
        plain = densities_at(game.grid, points)
        game("sculpt add -1 64 0 5", "sculpt remove 2 66 1 2.7 box", "save")
        densities, hermite = densities_at(game.grid, points), dict(game.grid.hermite)
    game = open_game()
    game("block 0 0 0")
    assert (densities_at(game.grid, points) == densities).all() and (densities != plain).any()
    assert hermite.keys() == game.grid.hermite.keys() and len(hermite) == 4
    assert all((hermite[key] == game.grid.hermite[key]).all() for key in hermite)


def test_a_block_that_is_set_drops_the_cuts_around_it(smooth):
    smooth("sculpt add 8 100 8 3")
    assert len(smooth.grid.hermite[0, 0])
    smooth("fill 0 90 0 15 110 15 air")
    assert not smooth.grid.hermite


def test_tnt_leaves_a_round_crater(smooth):
    smooth("explode 0 64 0 6")
    ways = np.random.default_rng(3).normal(size=(60, 3))
    ways[:, 1] = -np.abs(ways[:, 1]) - 1
    ways /= np.linalg.norm(ways, axis=1, keepdims=True)
    radii = [distance_to_ground(smooth.grid, (0.5, 64.5, 0.5), tuple(way), 20.0) for way in ways]
    assert min(radii) > 2.5 and np.ptp(radii) < 0.2
    assert smooth("tick 200")["entities"]["debris"] < smooth("explode 30 64 0")["changed"]


@pytest.mark.slow
def test_the_style_is_kept_and_a_contradiction_is_refused(home):
    script = "sculpt remove 0 63 0 2\nblock 9 63 9"
    made = replies(
        voxelsea("run", "w", "--style", "Smooth", "--preset", "flat", "--json", script=script)
    )
    assert made[0]["changed"] > 0 and made[1]["state"] == {"smooth": True}
    assert "style 'smooth'" in failure(voxelsea("run", "w", "--style", "blocks"), 1)
    (path,) = home.glob("worlds/*.sqlite")
    assert sql(path, "SELECT value FROM meta WHERE key = 'style'") == [("smooth",)]


def test_a_hollow_beside_still_water_fills_to_its_level(smooth):
    smooth("fill -9 60 -9 0 62 9 water", "sculpt remove 3 63 0 4")
    assert [smooth.block(5, y, 0) for y in (61, 62, 63)] == ["water[level=0]"] * 2 + ["air"]
