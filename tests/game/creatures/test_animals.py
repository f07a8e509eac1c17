"""What animals do, and what they give."""

import math

import pytest

from tests.game.creatures.support import (
    creature,
    dropped,
    face,
    listed,
    pen,
    summon,
    track,
    use_on,
)
from voxelsea.game.protocol.events import Message, Refused


def away(game, animal):
    return math.dist(creature(game, animal).feet, game.player.position)


def last_refusal(game):
    return [event.reason for event in game.session.inbox if isinstance(event, Refused)][-1]


def tamed_wolf(game):
    wolf = summon(game, "wolf", 0.5, 64, 3.5)
    game("give bone 30")
    while not creature(game, wolf).state["owner"]:
        use_on(game, wolf)
    return wolf


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("kind", "food"),
    [("pig", "carrot"), ("cow", "wheat"), ("sheep", "wheat"), ("chicken", "wheat_seeds")],
)
def test_animals_follow_their_food_breed_and_grow_up(arena, style, kind, food):
    game = arena(style)
    parents = [summon(game, kind, x, 64, 7.5) for x in (-2.5, 3.5)]
    game(f"give {food} 40", "tick 120")
    assert all(away(game, own) < 3 for own in parents)
    for own in parents:
        while not creature(game, own).state["love_ticks"]:
            use_on(game, own)
    game("tick 120")
    *grown, young = listed(game, kind)
    assert ([own["young"] for own in grown], young["young"]) == ([False, False], True)
    assert game("inventory")["items"][food] == 38
    assert creature(game, young["id"]).height == game.content.creatures[kind].size[1] / 2

    assert creature(game, parents[0]).state["age"] > 5000
    creature(game, young["id"]).state["age"] = -20
    game("tick 21")
    assert creature(game, young["id"]).height == game.content.creatures[kind].size[1]


def test_food_is_refused_by_one_that_has_just_bred_and_hastens_the_young(game):
    cow = summon(game, "cow", 0.5, 64, 3.5)
    creature(game, cow).state["age"] = 100
    game("give wheat 2")
    use_on(game, cow)
    assert "not hungry" in last_refusal(game)
    creature(game, cow).state["age"] = -10_000
    use_on(game, cow)
    assert creature(game, cow).state["age"] == pytest.approx(-9000, abs=5)
    assert game("inventory")["items"] == {"wheat": 1}


def test_an_animal_flees_from_a_blow(arena, style):
    game = arena(style)
    pig = summon(game, "pig", 0.5, 64, 2.5)
    game("tick 2")
    face(game, pig)
    game("hold attack 1", "tick 80")
    assert away(game, pig) > 10


@pytest.mark.slow
def test_a_herd_stays_together(game):
    herd = [summon(game, "cow", 8.5 + 2 * n, 64, 0.5) for n in range(3)]
    path = track(game, herd[0], 3000)
    assert math.dist(path[0, :3], path[-1, :3]) > 1
    places = [creature(game, own).feet for own in herd]
    assert all(sorted(math.dist(a, b) for b in places)[1] < 14 for a in places)


@pytest.mark.parametrize(
    ("kind", "loot"),
    [
        ("pig", {"porkchop": 2}),
        ("cow", {"beef": 2, "leather": 1}),
        ("chicken", {"chicken": 1, "feather": 1}),
        ("skeleton", {"bone": 1, "arrow": 1}),
    ],
)
def test_the_dead_leave_their_loot_once(game, kind, loot):
    for _ in range(50):
        summon(game, kind, 20.5, 64, 0.5)
    assert game(f"kill @e[type={kind}]") == {"killed": 50}
    assert listed(game, kind) == []
    game("tick 30")
    assert dropped(game) == pytest.approx(
        {item: 50 * mean for item, mean in loot.items()}, rel=0.25
    )
    assert kind not in game("status")["entities"]


def test_an_animal_that_dies_in_lava_leaves_cooked_meat(game):
    game("fill 9 62 -1 11 63 1 lava")
    summon(game, "pig", 10.5, 63, 0.5)
    game("tick 80")
    assert set(dropped(game)) == {"cooked_porkchop"}


@pytest.mark.parametrize("block", ["stone", "cactus", "magma_block"])
def test_blocks_hurt_creatures_too(game, block):
    game("fill 9 64 -1 11 67 1 glass", "fill 10 65 0 10 67 0 air", "setblock 10 63 0 sand")
    game(f"setblock 10 64 0 {block}")
    cow = summon(game, "cow", 10.5, 65, 0.5)
    if block == "stone":
        game("fill 10 65 0 10 66 0 stone")
    game("tick 35")
    assert creature(game, cow).state["health"] == 6


@pytest.mark.slow
def test_a_sheep_is_dyed_and_shorn_and_its_wool_grows_back(arena, style):
    game = arena(style)
    pen(game, -3, -3, 3, 6)
    sheep = summon(game, "sheep", 0.5, 64, 3.5)
    game("give blue_dye")
    use_on(game, sheep)
    game("give shears")
    use_on(game, sheep)
    use_on(game, sheep)
    assert "grows back" in last_refusal(game)
    assert 1 <= dropped(game)["blue_wool"] <= 3
    game("tick 900")
    assert not creature(game, sheep).state["is_sheared"]
    assert game("count -2 63 -2 2 63 5")["counts"].keys() == {"grass_block"}


def test_a_cow_gives_milk_which_leaves_its_bucket(game):
    cow = summon(game, "cow", 0.5, 64, 3.5)
    game("give bucket 2")
    use_on(game, cow)
    assert game("inventory")["items"] == {"bucket": 1, "milk_bucket": 1}
    game.player.food = 10
    game("equip milk_bucket", "tp 20 64 20 0 -80", "hold use 33")
    assert (game("inventory")["items"], game.player.food) == ({"bucket": 2}, 13)


def test_chickens_lay_eggs(game):
    for _ in range(90):
        summon(game, "chicken", 20.5, 64, 0.5)
    game("tick 1000")
    assert 4 <= dropped(game)["egg"] <= 20


def test_a_tame_wolf_follows_sits_and_catches_up(arena, style):
    game = arena(style)
    wolf = tamed_wolf(game)
    game("tp 12 64 0", "tick 100")
    assert away(game, wolf) < 4
    game("give stick")
    use_on(game, wolf)
    game("tp 30 64 0", "tick 100")
    assert away(game, wolf) > 15
    use_on(game, wolf)
    game("tp -12 64 0", "tick 15")
    assert away(game, wolf) < 4


def test_a_tame_wolf_defends_its_owner_and_never_turns_on_them(game):
    wolf = tamed_wolf(game)
    game("give stick")
    face(game, wolf)
    game("hold attack 1", "tick 60")
    assert (creature(game, wolf).state["health"], game.player.health) == (29, 20)
    x, y, z = game.player.position
    zombie = summon(game, "zombie", x + 1, y, z)
    game("tick 250")
    assert not creature(game, zombie)
    assert creature(game, wolf)
    game("kill @e[type=wolf]")
    assert Message("Your wolf has died") in game.session.inbox


def test_a_wild_pack_turns_on_whoever_strikes_one(game):
    wolves = [summon(game, "wolf", 0.5 + 3 * n, 64, 2.5) for n in range(2)]
    face(game, wolves[0])
    game("hold attack 1", "tick 2")
    targets = game.sim.entity_behaviour("creature").agents["target"]
    assert targets.tolist() == [game.player.number] * 2


def test_all_that_lasts_of_a_creature_is_saved(arena, open_game):
    game = arena()
    wolf = tamed_wolf(game)
    sheep = summon(game, "sheep", 9.5, 64, 0.5)
    game("give stick")
    use_on(game, wolf)
    for key, value in {"health": 5, "age": 4000, "is_sheared": True}.items():
        creature(game, sheep).state[key] = value
    keys = ["health", "age", "owner", "is_sheared", "is_sitting"]

    def lasting(game):
        own = game.grid.entities.all
        return own.creature[keys].tolist(), own.state.tolist(), own.boxes(slice(None)).tolist()

    before = lasting(game)
    game("save")
    game.close()
    game = open_game()
    game("block 0 64 0")
    assert lasting(game) == before
