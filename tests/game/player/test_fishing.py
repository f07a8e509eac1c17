"""The fishing rod, and the bucket that carries a fish to an aquarium."""

from collections import Counter

import numpy as np
import pytest

from tests.game.support import carried, look_at, lying
from voxelsea.game.items.stacks import Stack
from voxelsea.game.items.wording import name_of_stack

TANK = ("fill -1 64 2 1 64 4 glass", "setblock 0 64 3 air")  # around one cell


@pytest.fixture
def pond(game):
    game("fill -8 60 2 8 63 20 water", "tp 0.5 64 0.5 0 0", "give fishing_rod")
    return game


def wait_for_bite(game):
    return next(ticks for ticks in range(0, 700, 5) if game("tick 5")["fishing"] == "bite")


def kept(game):
    return [entity["position"] for entity in game("entities kept_fish")["entities"]]


def held(game):
    return game.player.inventory.hand.stack


def fill_tank(game, species="tuna"):
    game(*TANK, "tp 0.5 65 2.5")
    game.player.inventory.hand.stack = Stack("fish_bucket", 1, data=species)
    look_at(game, (0.5, 64, 3.7))
    game("hold use 1")


def scoop_kept(game):
    look_at(game, np.add(kept(game)[0], (0, 0.25, 0)))
    game("hold use 1")


@pytest.mark.parametrize("from_a_boat", [False, True])
def test_reeling_in_at_a_bite_brings_the_catch_and_wears_the_rod(pond, from_a_boat):
    if from_a_boat:
        pond("summon boat 0.5 63.7 3.5", "look 0 30", "hold use 1", "look 0 0")
    assert pond("hold use 30")["fishing"] == "waiting"
    assert pond.player.bobber.position[1] == pytest.approx(63 + 8 / 9)
    wait_for_bite(pond)
    status = pond("hold use 1", "tick 25")
    (catch,) = carried(pond).keys() - {"fishing_rod"}
    assert catch in pond.content.catches
    assert (status["fishing"], bool(status["riding"]), held(pond).wear) == (None, from_a_boat, 1)


def test_too_early_or_too_late_brings_nothing(pond):
    pond("hold use 30", "hold use 1", "hold use 1")
    wait_for_bite(pond)
    assert pond("tick 30")["fishing"] == "waiting"
    pond("hold use 1", "tick 25")
    assert (carried(pond), lying(pond), held(pond).wear) == ({"fishing_rod": 1}, {}, 0)


def test_nothing_bites_on_land(pond):
    pond("look 180 0", "hold use 40")
    assert pond("tick 500")["fishing"] == "waiting"
    assert not pond.player.bobber.is_afloat


@pytest.mark.parametrize("command", ["give stick", "tp 0 64 -40", "kill"])
def test_the_line_is_lost_with_the_rod_or_the_place(pond, command):
    assert pond("hold use 30", command, "tick 2")["fishing"] is None


def test_rain_and_a_school_each_shorten_the_wait(open_game):
    waits = []
    for name in ("plain", "rain", "school"):
        with open_game(name, preset="flat", simulation_distance=16) as game:
            game("fill -3 60 6 3 63 14 water", "tp 0.5 64 0.5 0 0", "give fishing_rod")
            game("weather rain" if name == "rain" else "weather clear", "hold use 30")
            if name == "school":
                game.sim.fish.release(0, (0.5, 61.5, 10.5), 5, np.random.default_rng(1))
            waits.append(wait_for_bite(game))
    assert waits[0] > waits[1] > waits[2]


def test_most_catches_are_fish(game):
    catches = Counter()
    for _ in range(400):
        game.sim.advance_clock()
        catches[game.session.interaction._fishing._choose_catch().item] += 1
    assert 290 < catches["raw_fish"] < 350
    assert len(catches) > 8


def test_a_bucket_scoops_a_wild_fish_and_bears_its_name(pond):
    pond("tick 1", "give water_bucket", "tp 0.5 61 5.5")
    pond.sim.fish.release(1, (0.5, 62, 8), 1, np.random.default_rng(1))
    look_at(pond, pond.sim.fish.array["position"][0])
    pond("hold use 1")
    assert name_of_stack(held(pond)) == "Bucket of Blue Tang"
    assert (len(pond.sim.fish.array), kept(pond)) == (0, [])
    pond("undo")
    assert (held(pond).item, len(kept(pond))) == ("water_bucket", 1)


@pytest.mark.parametrize("style", ["blocks", "smooth"])
def test_a_fish_swims_calmly_in_one_block_of_water(open_game, style):
    game = open_game(preset="flat", mode="survival", style=style, simulation_distance=16)
    fill_tank(game)
    assert (game.block(0, 64, 3), held(game).item) == ("water[level=0]", "bucket")
    places, headings = [], []
    for _ in range(400):
        game("tick 1")
        places.append(game.entities("kept_fish").position[0])
        headings.append(game.entities("kept_fish").rotation[0, 0])
    assert np.abs(np.subtract(places, (0.5, 64.5, 3.5))).max() < 0.3
    assert np.abs(np.diff(places, n=2, axis=0)).max() < 0.02
    turns = np.diff(np.unwrap(headings))
    assert np.abs(turns).sum() > 6
    assert np.abs(np.diff(turns)).max() < 0.03


@pytest.mark.slow
def test_a_fish_in_open_water_roams_but_stays_near(game):
    game("fill -15 55 2 15 63 30 water", "tp 0.5 64 14.5 0 80")
    game.player.inventory.hand.stack = Stack("fish_bucket", 1, data="cod")
    game("hold use 1", "tp 0.5 64 0.5")
    places = np.array([game("tick 50") and kept(game)[0] for _ in range(40)])
    assert np.ptp(places, axis=0).max() > 4
    assert np.abs(places - (0.5, 63, 14.5)).max() < 7.5


def test_it_stays_through_a_journey_and_a_reload_and_can_be_scooped_again(open_game):
    with open_game(preset="flat", mode="survival", simulation_distance=16) as game:
        fill_tank(game, "garibaldi")
        game("tp 900 64 0", "tick 5", "tp 0.5 65 2.5", "tick 5", "save")
    game = open_game(simulation_distance=16)
    scoop_kept(game)
    assert held(game) == Stack("fish_bucket", 1, data="garibaldi")
    assert (kept(game), game.block(0, 64, 3)) == ([], "air")


def test_without_its_water_it_dies_into_raw_fish(game):
    fill_tank(game)
    game("tp 0.5 64 -5", "setblock 0 64 3 air", "tick 70")
    assert (kept(game), lying(game)) == ([], {"raw_fish": 1})
    game("undo", "undo")
    assert carried(game) == {"bucket": 1}


def test_undo_and_redo_make_and_lose_no_fish_and_no_bucket(game):
    full = Stack("fish_bucket", 1, data="tuna")
    fill_tank(game)
    scoop_kept(game)
    for command, is_in_bucket in (("undo", 0), ("redo", 1), ("undo", 0), ("undo", 1), ("redo", 0)):
        game(command)
        assert held(game) == (full if is_in_bucket else Stack("bucket", 1))
        assert (len(kept(game)), sum(carried(game).values())) == (1 - is_in_bucket, 1)


def test_an_undo_with_no_bucket_at_hand_leaves_the_fish(game):
    game("setblock 2 64 1 chest")
    fill_tank(game)
    game("store 2 64 1 bucket", "undo", "tick 100")
    assert (len(kept(game)), carried(game)) == (1, {})


def test_fish_flee_from_a_shark(pond):
    fish = pond.sim.fish
    pond("tp 0.5 64 -12", "tick 1")
    fish.release(0, (0.5, 61.5, 11), 8, np.random.default_rng(1))
    pond("summon shark 0.5 61 10")
    shark = pond.entities("shark").position[0]
    for _ in range(40):  # the shark is held where it is, so only the fish can widen the gap
        fish.step([])
    assert np.linalg.norm(fish.array["position"] - shark, axis=1).min() > 3
