"""Where creatures appear by themselves, and when they go."""

import math

import numpy as np
import pytest

from tests.game.creatures.support import creature, dropped, listed, summon
from voxelsea.game.creatures.spawning import MOST_ANIMALS, MOST_MONSTERS
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import cell_of


def watch_births(game, ticks, *, monsters):
    """The kind and the feet of each creature of one sort that appears in some ticks."""
    born = {}
    for _ in range(ticks):
        game.session.tick()
        entities = game.grid.entities.all
        for index in np.flatnonzero(~np.isin(entities.id, list(born))).tolist():
            own = creature(game, entities.id[index])
            if own and own.kind.monster == monsters and not own.kind.swims:
                born[own.id] = own.name, own.feet
    return list(born.values())


@pytest.fixture
def night(arena, style):
    game = arena(style)
    game("gamemode creative", "set simulation_distance 64", "gamerule spawn_creatures true")
    game("tick 1")
    return game


@pytest.mark.slow
def test_every_monster_comes_out_at_night_far_off_and_up_to_a_limit(night):
    born = watch_births(night, 1200, monsters=True)
    assert {name for name, _ in born} == {"zombie", "skeleton", "spider", "blastcap"}
    assert min(math.dist(feet, night.player.position) for _, feet in born) > 24
    counts = night("status")["entities"]
    assert 12 < sum(counts.get(name, 0) for name in dict(born)) <= MOST_MONSTERS["normal"] <= 70


@pytest.mark.sampled
@pytest.mark.parametrize(
    "line", ["time set noon", "difficulty peaceful", "gamerule doMobSpawning false"]
)
def test_no_monster_comes_by_day_on_peaceful_or_against_the_rule(night, line):
    night(line, "kill @e[type=!player]", "tick 25")
    assert watch_births(night, 300, monsters=True) == []


@pytest.mark.slow
def test_no_monster_appears_in_a_lit_house_though_one_does_in_a_dark_one(night):
    night(
        "time set noon",
        "hollow 26 63 -20 50 68 20 stone_bricks",
        "hollow -50 63 -20 -26 68 20 bricks",
    )
    for x in range(30, 50, 8):
        for z in range(-16, 20, 8):
            night(f"setblock {x} 64 {z} torch")
    night("kill @e[type=!player]", "tick 25")
    born = watch_births(night, 1500, monsters=True)
    assert len(born) > 3
    assert all(-50 < x < -26 and y < 65 for _, (x, y, _) in born)


@pytest.mark.slow
def test_no_monster_appears_on_glass_slabs_leaves_or_water(night):
    for z, block in ((-64, "glass"), (-32, "stone_slab"), (0, "oak_leaves"), (32, "water")):
        night(f"fill -64 63 {z} 64 63 {z + 31} {block}")
    night("kill @e[type=!player]", "tick 25")
    assert watch_births(night, 400, monsters=True) == []


def test_monsters_go_beyond_128_and_on_peaceful_but_animals_never(open_game):
    game = open_game(preset="flat", mode="survival")
    game("gamemode creative", "time set midnight")
    for kind in ("zombie", "cow"):
        summon(game, kind, 0.5, 64, 0.5)
    census = game("tp 115 64 0", "tick 25")["entities"]
    assert (census["zombie"], census["cow"]) == (1, 1)
    census = game("tp 3000 64 0", "tick 1")["entities"]
    assert ("zombie" in census, census["cow"]) == (False, 1)
    summon(game, "zombie", 3000, 64, 5)
    assert "zombie" not in game("difficulty peaceful", "tick 1")["entities"]
    with pytest.raises(GameError, match="no monsters on peaceful"):
        game("summon zombie")


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 7])
def test_a_new_world_has_herds_that_suit_their_biomes(open_game, style, seed):
    game = open_game(seed=seed, style=style)
    game("tick 0", "time stop")
    game.session.simulation.wait_for_simulated_columns()
    born = watch_births(game, 400, monsters=False)
    assert 4 <= len(born) <= MOST_ANIMALS
    biomes = list(game.world.generator.recipe.biomes)
    for name, feet in born:
        assert biomes[game.grid.biome(cell_of(feet))] in game.content.creatures[name].appears.biomes
    for own in game("entities")["entities"]:
        assert "health" not in own or own["health"] == game.content.creatures[own["kind"]].health


@pytest.mark.slow
def test_the_same_script_gives_the_same_creatures_on_any_number_of_workers(open_game):
    def play(name, workers):
        game = open_game(name, seed=7, mode="survival", workers=workers, simulation_distance=48)
        game("time set midnight", "hold forward,jump 200", "give stone_sword", "hold attack 300")
        game("tp ~200 ~30 ~", "tick 100", "tp ~-200 ~30 ~", "tick 100")
        return game("entities"), game("status")

    first = play("one", 1)
    assert len(first[0]["entities"]) > 5
    assert first == play("two", 3)


def test_summon_and_kill_can_be_undone(game):
    summon(game, "cow", 9.5, 64, 0.5)
    game("undo")
    assert listed(game, "cow") == []
    game("redo", "undo", "redo", "tick 5")
    (before,) = listed(game, "cow")
    game("kill @e[type=minecraft:cow]", "tick 5", "undo")
    (after,) = game("entities")["entities"]
    assert after | {"id": before["id"]} == before


def test_kill_spares_graves_and_names_a_wrong_target(game):
    game("give diamond", "tp 20 64 0", "kill", "tick 3")
    assert game.session.death.damage == "command"
    assert game("kill @e[type=item]") == {"killed": 0}
    for target, complaint in (("@e[type=pgi]", "did you mean 'pig'"), ("@e[r=3]", "no selector")):
        with pytest.raises(GameError, match=complaint):
            game(f"kill {target}")


def test_undo_brings_back_what_a_blast_killed_and_redo_kills_it_again(game):
    for x in (19.5, 21.5):
        summon(game, "cow", x, 64, 0.5)
    game("explode 20.5 64.5 0.5", "tick 30")
    assert (listed(game, "cow"), dropped(game)["beef"]) == ([], 4)
    for _ in range(2):
        game("undo")
        assert ([own["health"] for own in listed(game, "cow")], dropped(game)) == ([10, 10], {})
        game("redo")
        assert (listed(game, "cow"), dropped(game)["beef"]) == ([], 4)


def test_a_body_that_is_saved_leaves_no_more_loot(arena):
    game = arena()
    summon(game, "cow", 9.5, 64, 0.5)
    game("kill @e[type=cow]", "tick 2", "save")
    game.close()
    assert dropped(arena()) == {"beef": 2, "leather": 1}


def test_a_spawn_egg_makes_its_creature_and_undo_gives_it_back(game):
    game("give pig_spawn_egg", "tp 0.5 64 0.5 0 40", "hold use 1")
    assert (len(listed(game, "pig")), game("inventory")["items"]) == (1, {})
    game("undo")
    assert (listed(game, "pig"), game("inventory")["items"]) == ([], {"pig_spawn_egg": 1})


def test_saved_animals_follow_a_change_in_their_kind(arena, home):
    game = arena()
    pig = summon(game, "pig", 9.5, 64, 0.5)
    game("save")
    game.close()
    entry = "size = [1.2, 1.5], health = 9, speed = 0.1, coats = { pink_wool = 1 }"
    appears = 'appears = { biomes = ["planes"] }'
    (home / "creatures.toml").write_text(f"pig = {{ {entry}, {appears} }}")
    game = arena()
    assert "did you mean 'plains'" in game.world.warnings[0]
    assert (creature(game, pig).height, creature(game, pig).feet[1]) == (1.5, 64)
    game("kill @e[type=pig]")
    assert dropped(game) == {}
