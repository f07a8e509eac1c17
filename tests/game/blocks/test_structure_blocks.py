"""The spawner, the cobweb, the sponge and the conduit."""

import pytest

from voxelsea.game.blocks.spawner import MOST_NEARBY

ROOM = "-4 64 2 4 68 10"


@pytest.fixture
def dungeon(open_game):
    game = open_game(preset="flat", simulation_distance=32)
    game("difficulty normal", "gamerule spawn_creatures true", f"hollow {ROOM} stone")
    game("setblock 0 65 6 spawner", "tp 0.5 65 3.5 0 25", "give zombie_spawn_egg", "hold use 1")
    return game


def zombies(game):
    return len(game("entities zombie")["entities"])


def water_in(game, box):
    return game(f"count {box}")["counts"].get("water", 0)


@pytest.mark.slow
def test_a_spawner_makes_a_few_of_its_creature_and_no_more(dungeon):
    assert zombies(dungeon) == 0
    dungeon("tick 1200")
    assert zombies(dungeon) == MOST_NEARBY
    assert all(abs(own["position"][0]) < 4 for own in dungeon("entities zombie")["entities"])


@pytest.mark.sampled
@pytest.mark.parametrize(
    "remedy",
    [
        "fill -1 65 5 1 65 7 glowstone replace air",
        "tp 0.5 64 -12",
        "difficulty peaceful",
        "gamerule spawn_creatures false",
        "undo",
    ],
)
def test_what_stops_a_spawner(dungeon, remedy):
    dungeon(remedy, "tick 400")
    assert zombies(dungeon) == 0


def test_a_spawner_puts_a_guardian_only_in_water(dungeon):
    dungeon("give guardian_spawn_egg", "hold use 1", "tick 400")
    assert dungeon("entities guardian")["entities"] == []
    dungeon("fill -3 65 3 3 67 9 water replace air", "tick 200")
    assert dungeon("entities guardian")["entities"]


def test_a_cobweb_slows_a_walk_and_breaks_a_fall(game):
    free = game("hold forward 20")["position"][2] - 0.5
    game("fill 5 64 -1 5 65 9 cobweb", "tp 5.5 64 0.5")
    assert game("hold forward 20")["position"][2] - 0.5 < 0.55 * free
    assert game("tp 5.5 80 0.5", "tick 200")["health"] == 20


def test_a_sponge_drains_a_closed_room_for_good_and_an_undo_floods_it(game):
    game("fill -12 58 2 12 63 26 water", "hollow -8 58 6 8 63 20 glass")
    game("fill -7 59 7 7 62 19 water", "setblock 0 59 6 oak_door[waterlogged=true]")
    game("setblock 2 59 9 seagrass", "setblock 3 59 9 chest[waterlogged=true]", "tick 10")
    full = water_in(game, "-7 59 7 7 62 19")
    assert full > 700
    game("setblock 0 60 12 sponge", "tick 100")
    assert game("count -7 59 7 7 62 19")["counts"] == {"air": full, "wet_sponge": 1, "chest": 1}
    assert "waterlogged=false" in game.block(3, 59, 9)
    assert water_in(game, "-12 58 2 12 63 5") == 25 * 6 * 4
    game("undo")
    assert water_in(game, "-7 59 7 7 62 19") == full


def test_a_sponge_takes_only_a_little_of_the_open_sea(game):
    game("fill -20 52 2 20 63 42 water", "tick 5")
    full = water_in(game, "-20 52 2 20 63 42")
    game("setblock 0 58 22 sponge", "tick 2")
    assert game.block(0, 58, 22) == "wet_sponge"
    assert 100 < full - water_in(game, "-20 52 2 20 63 42") < 140


def test_a_sponge_in_the_air_stays_dry_until_water_comes(game):
    game("setblock 0 64 4 sponge", "tick 5")
    assert game.block(0, 64, 4) == "sponge"
    game("setblock 2 64 4 water", "tick 20")
    assert game.block(0, 64, 4) == "wet_sponge"


def test_near_a_conduit_one_breathes_and_sees_even_after_a_reload(open_game):
    with open_game(preset="flat", mode="survival", simulation_distance=96) as game:
        game("fill -3 56 -3 70 63 3 water", "setblock 0 56 0 conduit[waterlogged=true]")
        assert game("tp 40 56 0.5", "tick 500")["breath"] == 300
        game("save")
    game = open_game(simulation_distance=96)
    status = game("tick 500")
    assert (status["underwater"], status["breath"], game.player.sight) == (True, 300, 3.5)
    assert game("tp 60 56 0.5", "tick 300")["breath"] < 220
    assert game.player.sight == 1
