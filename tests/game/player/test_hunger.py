"""Hunger and healing, and the blocks that hurt."""

import pytest


@pytest.fixture
def game(open_game):
    game = open_game(preset="flat", mode="survival", simulation_distance=32)
    game("tick 2")
    return game


def health(game):
    return game("status")["health"]


def test_sprinting_costs_saturation_and_then_food_and_walking_nothing(game):
    game("hold forward 200")
    assert (game.player.saturation, game.player.exhaustion) == (5, 0)
    start = game.player.position[2]
    status = game("hold forward,sprint 1100")
    points = (status["position"][2] - start) * 0.1 // 4
    assert (game.player.saturation, status["food"]) == (0, 20 - (points - 5))


def test_a_jump_and_a_swim_tire(game):
    game("hold jump 1", "tick 20")
    assert game.player.exhaustion == pytest.approx(0.05)
    game("fill -2 60 -2 2 63 20 water", "tp 0.5 62 0.5")
    game.player.exhaustion = 0
    game("hold forward,jump 100")
    assert 0.08 < game.player.exhaustion < 0.2


def test_one_heals_only_when_well_fed_and_that_makes_hungry(game):
    game.player.health, game.player.saturation = 10, 0
    assert game("tick 79")["health"] == 10
    assert game("tick 1")["health"] == 11
    status = game("tick 800")
    assert (status["health"], status["food"]) == (12, 17)


def test_the_hungry_cannot_sprint(game):
    game.player.food = 7
    game("hold forward,sprint 3")
    assert game.player.sprinting
    game.player.food = 6
    game("hold forward,sprint 3")
    assert not game.player.sprinting


@pytest.mark.sampled
@pytest.mark.parametrize(("difficulty", "left"), [("easy", 10), ("normal", 1), ("hard", 0)])
def test_starving_stops_by_the_difficulty(game, difficulty, left):
    game.player.food, game.player.saturation, game.player.health = 0, 0, 12
    game(f"difficulty {difficulty}", "tick 1000")
    if left:
        assert health(game) == left
    else:
        assert (game.session.death.damage, game("status")["food"]) == ("hunger", 20)


def test_food_is_eaten_only_when_hungry_and_is_saved(game, open_game):
    game("give cooked_beef 3", "hold use 40")
    assert game("inventory")["items"] == {"cooked_beef": 3}
    assert game.session.inbox[-1].reason == "you are not hungry"
    game.player.food, game.player.saturation = 3, 0
    game("hold use 32", "save")
    game.close()
    player = open_game().player
    assert (player.food, player.saturation, player.inventory.hand.stack.count) == (11, 11, 2)


def test_peaceful_has_no_hunger_and_its_food_heals(game):
    game.player.food, game.player.health = 3, 5
    game("difficulty peaceful", "give apple")
    status = game("hold use 32")
    assert (status["health"], status["food"]) == (9, 20)


@pytest.mark.parametrize(
    ("lines", "held", "lost"),
    [
        (["fill 0 64 0 0 65 0 stone"], "sneak", 4),
        (["fill 0 64 0 0 65 0 glass"], "sneak", 0),
        (["setblock 0 63 1 sand", "setblock 0 64 1 cactus", "tp 0.5 64 0.74"], "forward", 4),
        (["setblock 0 63 0 magma_block"], "attack", 4),
        (["setblock 0 63 0 magma_block"], "sneak", 0),
        (["setblock 0 64 0 fire"], "sneak", 4),
    ],
)
def test_some_blocks_cost_a_point_in_ten_ticks(game, lines, held, lost):
    game(*lines, f"hold {held} 35")
    assert health(game) == 20 - lost


def test_smooth_ground_hurts_too_and_only_where_it_should(open_game):
    game = open_game(preset="flat", mode="survival", style="smooth")
    game("sculpt add 0 64 9 4 sphere stone", "hold forward,jump 100")
    assert health(game) == 20
    game("fill 18 62 -2 22 63 2 magma_block", "tp 20.5 64.2 0.5", "tick 35")
    assert (game.player.last_damage, health(game)) == ("magma", 16)


def test_lava_leaves_one_burning_until_water(game):
    game(
        "setblock 5 63 0 lava", "setblock 9 63 0 water", "tp 5.5 63 0.5", "tick 1", "tp 0.5 64 0.5"
    )
    assert game("tick 100")["health"] == 20 - 4 - 5
    game("tp 9.5 63 0.5", "tick 1", "tp 0.5 64 0.5")
    assert game("tick 60")["health"] == 11


@pytest.mark.parametrize("keeps", [False, True])
def test_keep_inventory(game, keeps):
    game(f"gamerule keepInventory {keeps}", "give diamond", "tp 30 64 0", "kill", "tick 3")
    assert ("diamond" in game("inventory")["items"]) == keeps
    assert bool(game("status")["graves"]) != keeps
