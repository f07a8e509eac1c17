import numpy as np
import pytest

from tests.game.support import carried, look_at, lying
from voxelsea.game.items.stacks import EMPTY, Stack

POOL = "fill -3 54 -3 3 63 30 water"


@pytest.mark.parametrize(("height", "harm"), [(3, 0), (4, 1), (10, 7), (22, 19)])
def test_a_fall_costs_its_height_less_three(game, height, harm):
    assert game(f"tp 0.5 {64 + height} 0.5", "tick 60")["health"] == 20 - harm


@pytest.mark.parametrize("height", range(100, 250, 37))
def test_a_fall_into_the_shallowest_water_costs_nothing(game, height):
    status = game("setblock 0 63 0 water", f"tp 0.5 {height} 0.5", "tick 140")
    assert (status["position"][1], status["health"], game.session.death) == (63, 20, None)


def test_a_fall_goes_on_after_a_reload(game, open_game):
    game("tp 0.5 74 0.5", "tick 14", "save")
    game.close()
    assert open_game()("tick 20")["health"] == 13


def test_breath_lasts_300_ticks_and_then_drowning_costs_two_a_second(game):
    assert game(POOL, "tp 0.5 54 0.5", "tick 300")["breath"] == 0
    assert [game(f"tick {ticks}")["health"] for ticks in (19, 1, 20)] == [20, 18, 16]
    assert game("tp 9.5 64 0.5", "tick 80")["breath"] == 300


def test_lava_and_blasts_harm(game):
    assert game("setblock 9 63 0 lava", "tp 9.5 63 0.5", "tick 15")["health"] == 12
    assert 0 < game("tp 0.5 64 0.5", "explode 0 65 7", "status")["health"] < 12


def test_nothing_harms_in_creative(flat):
    assert flat("tp 0.5 99 0.5", "tick 50", POOL, "tp 0.5 54 0.5", "tick 340")["health"] == 20


def test_on_peaceful_food_heals_after_a_while_and_is_not_wasted_on_the_healthy(game):
    game("difficulty peaceful", "give apple 2", "tp 0.5 70 0.5 0 -80", "tick 30")
    assert [game(f"hold use {ticks}")["health"] for ticks in (31, 1, 80)] == [17, 20, 20]
    assert carried(game) == {"apple": 1}


def test_on_death_everything_stays_there_and_can_be_fetched(game):
    game("give flippers", "hold use 1", "give torch 70", "give iron_axe", "tp 20.5 99 0.5")
    status = game("tick 80")
    assert (status["position"], status["health"]) == ([0.5, 64, 0.5], 20)
    assert (game.session.death.damage, game("inventory")["worn"], carried(game)) == ("fall", [], {})
    assert status["graves"] == [pytest.approx([20.5, 64, 0.5], abs=1.5)]
    assert game("tp 20.5 64 0.5", "tick 30")["graves"] == []
    assert carried(game) == {"torch": 70, "iron_axe": 1}
    assert game("inventory")["worn"] == ["flippers"]


def test_lava_does_not_burn_what_the_dead_leave(game):
    game("give diamond", "setblock 9 63 0 lava", "tp 9.5 63 0.5", "tick 200")
    assert (game.session.death.damage, lying(game)) == ("lava", {"diamond": 1})


def test_a_bed_skips_only_the_night_and_is_the_respawn_while_it_stands(game):
    die = "tp -9.5 99 0.5", "tick 80"
    game("give red_bed", "tp 20.5 64 0.5 0 35", "hold use 1", "time set noon", "tick 5")
    assert game("hold use 1")["time"] == 6006
    assert game("time set midnight", "hold use 1")["time"] < 2
    assert game(*die)["position"] == [20.5, 64, 0.5]
    assert game("fill 18 64 0 22 64 6 air", *die)["position"] == [0.5, 64, 0.5]


@pytest.mark.parametrize(
    "trap",
    ["0 30 0 0 63 0 air", "-4 30 -4 4 63 4 air", "-4 63 -4 4 63 4 lava", "-4 64 -4 4 99 4 water"],
)
def test_a_deadly_spawn_does_not_kill_for_ever(game, trap):
    game("tp 40.5 64 0.5", f"fill {trap}")
    game.player.hurt(20, "fall")
    game("tick 1")
    game.session.death = None
    assert (game("tick 40")["health"], game.session.death) == (20, None)
    assert game("status")["on_ground"]


def test_berries_are_planted_on_soil_even_by_the_hurt(game):
    game("give sweet_berries", "tp 0.5 70 0.5 0 40", "tick 30", "hold use 1")
    assert game("count -3 64 -3 3 64 3")["counts"]["sweet_berry_bush"] == 1
    assert game("block 0 64 2")["state"]["age"] == 1


def test_striking_a_fish_within_reach_catches_it(game):
    game("fill -9 50 -9 9 63 9 water", "tp 0.5 50 0.5")
    schools = game.sim.fish
    schools.release(0, (0.5, 55, 0.5), 1, np.random.default_rng(1))
    for distance, catch in ((6, {}), (3, {"raw_fish": 1})):
        game("tick 5")
        schools.array["position"] = place = np.add(game.player.eye, (0, 0, distance))
        look_at(game, place)
        game("hold attack 1")
        assert (carried(game), len(schools.array)) == (catch, 1 - len(catch))


def test_an_air_tank_holds_three_minutes_of_breath(game):
    game("give air_tank", "hold use 1", "tick 80", POOL, "tp 0.5 54 0.5")
    status = game("tick 400")
    assert (status["breath"], status["health"]) == (3 * 60 * 20 - 400, 20)


def test_flippers_speed_swimming_and_not_walking(game):
    def covered(y):
        return game(f"tp 0.5 {y} 0.5 0 0", "hold forward 40")["position"][2] - 0.5

    game(POOL, "fill -3 80 -3 3 80 30 glass")
    bare = covered(58), covered(81)
    game("give flippers", "hold use 1")
    assert (covered(58), covered(81)) == pytest.approx((1.8 * bare[0], bare[1]))


def test_a_tick_that_ends_on_a_death_reports_the_new_life(game):
    status = game("tp 40 65 0", "explode 40 65 0 8", "tick 1")
    assert (status["health"], status["position"]) == (20, [0.5, 64, 0.5])


def test_each_stack_of_a_grave_returns_to_its_slot(game, open_game):
    stacks = game.player.inventory.stacks
    stacks[:36] = [Stack("dirt" if index % 2 else "coal", index + 1) for index in range(36)]
    stacks[3], stacks[7], stacks[39] = EMPTY, Stack("iron_axe", 1, 9), Stack("flippers", 1)
    before = list(stacks)
    game("tp 20.5 99 0.5", "tick 80", "give apple", "save")
    game.close()
    game = open_game(simulation_distance=32)
    assert game("tp 20.5 64 0.5", "tick 40")["graves"] == []
    before[3] = Stack("apple", 1)  # it has made way
    assert game.player.inventory.stacks == before
