import numpy as np
import pytest

from tests.support import Game
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import cell_of, look_direction
from voxelsea.world.gen.recipe_file import read_preset
from voxelsea.world.grid.region import Region

UNDER_WATER = {"ocean", "deep_ocean", "kelp_forest", "coral_reef", "frozen_ocean"}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    with Game(tmp_path_factory.mktemp("home"), seed=3) as game:
        yield game


def visit(game, name):
    found = game(f"locate {name}")
    x, y, z = found["position"]
    return game(f"tp {x} {y} {z} {found['yaw']} {found['pitch']}", "status")


@pytest.mark.parametrize("biome", read_preset("default").biomes)
def test_it_finds_a_place_to_be_in_each_biome(game, biome):
    status = visit(game, biome.upper().replace("_", " "))
    assert game("block ~ ~ ~")["biome"] == biome
    assert status["underwater"] == (biome in UNDER_WATER)
    assert status["on_ground"] or biome in {*UNDER_WATER, "river", "swamp", "beach"}


def test_a_cave_is_under_the_ground(game):
    assert visit(game, "cave")["on_ground"]
    x, y, z = cell_of(game.player.position)
    above = game(f"count {x} {y} {z} {x} 255 {z}")["counts"]
    assert sum(above.values()) - above["air"] >= 12


@pytest.mark.parametrize(("name", "liquid"), [("waterfall", "water"), ("lava", "lava")])
def test_one_stands_safely_and_faces_it(game, name, liquid):
    status = visit(game, name)
    assert status["on_ground"]
    look = np.array(look_direction(status["yaw"], status["pitch"]))
    ahead = [game.player.eye + look * step for step in np.arange(4, 36, 0.5)]
    beneath = [point - (0, 1, 0) for point in ahead]  # one looks across a lake, not into it
    assert liquid in {game("block {} {} {}".format(*point))["block"] for point in ahead + beneath}


@pytest.mark.slow
def test_a_waterfall_runs_when_first_seen_and_then_reaches_the_ground(game):
    x, _, z = map(int, visit(game, "waterfall")["position"])
    around = Region.between((x - 48, 90, z - 48), (x + 48, 220, z + 48))

    def falling():
        with game.loaded(around.columns()):
            addresses = around.addresses(game.grid)
            states = game.grid.states_at(addresses)
            return game.grid.cells_at(addresses[states == game.grid.blocks.parse("water[level=8]")])

    assert len(falling()) >= 4
    game("fly on", "tick 600")
    assert all(game.block(x, y - 1, z) != "air" for x, y, z in falling().tolist())


def test_it_gives_up_with_the_range(flat):
    with pytest.raises(GameError, match="no waterfall within 6,000 blocks"):
        flat("locate waterfall")
    with pytest.raises(GameError, match="did you mean 'plains'"):
        flat("locate planes")
