import numpy as np
import pytest

from voxelsea.game.client.view.flight import Species, Stage
from voxelsea.world.base.space import cell_of
from voxelsea.world.content.block_types import DRY

FLOWERS = "fill -8 64 4 8 64 8 poppy"


def meadow(open_game, time, *lines, **options):
    game = open_game(preset="flat", simulation_distance=32, **options)
    game.sim.rules.spawn_creatures = True
    game("tp 0.5 64 0.5 0 0", f"time set {time}", "time stop", *lines, "tick 1")
    return game


def live(game, ticks):
    """Runs only the small life."""
    for _ in range(ticks):
        game.sim.clock.advance()
        game.session.small_life.tick()
    return game.session.small_life


def present(life):
    return set(life.flyers["species"].tolist())


@pytest.mark.slow
@pytest.mark.parametrize("style", ["blocks", "smooth"])
def test_each_kind_keeps_its_hours_and_sings(open_game, style):
    game = meadow(open_game, "noon", FLOWERS, style=style)
    for time, kinds, song in (
        (6000, {Species.BIRD, Species.BUTTERFLY}, "birdsong"),
        (13000, {Species.BAT, Species.FIREFLY}, "squeak"),
        (18000, {Species.FIREFLY}, "crickets"),
    ):
        game(f"time set {time}")
        assert present(live(game, 300)) == kinds
        assert song in {event.sound for event in game.session.effects.sounds.take()}


def test_rain_thins_it_and_the_rule_ends_it(open_game):
    game = meadow(open_game, "midnight")
    in_clear = len(live(game, 200).flyers)
    game.sim.weather.set("rain")
    assert 0 < len(live(game, 40).flyers) < in_clear / 4
    game.sim.rules.spawn_creatures = False
    assert len(live(game, 1).flyers) == 0


def test_butterflies_need_flowers(open_game):
    assert present(live(meadow(open_game, "noon"), 200)) == {Species.BIRD}


@pytest.mark.slow
@pytest.mark.parametrize(("floor", "has_bats"), [("stone", True), ("oak_planks", False)])
def test_bats_live_in_caves_and_not_in_houses(open_game, floor, has_bats):
    room = f"fill -9 63 -9 9 70 9 {floor}", "fill -8 64 -8 8 69 8 air"
    life = live(meadow(open_game, "noon", *room), 100)
    bats = life.now["position"][life.flyers["species"] == Species.BAT]
    assert bool(len(bats)) == has_bats
    assert (np.abs(bats - (0.5, 67, 0.5)) < (8.5, 3, 8.5)).all()


@pytest.mark.slow
@pytest.mark.parametrize("time", [6000, 13000])
def test_none_is_ever_in_a_block_or_in_water(open_game, time):
    obstacles = "fill -14 64 10 14 80 10 stone", "fill -12 60 -12 -2 63 -2 water"
    game = meadow(open_game, time, FLOWERS, *obstacles)
    tables = game.grid.blocks.tables
    live(game, 60)
    game("fill 2 64 -12 12 78 2 glass")  # over some of them
    for _ in range(80):
        places = live(game, 5).now["position"]
        states = [game.grid.state(cell_of(place)) for place in places]
        assert states
        assert not tables.collides[states].any()
        assert (tables.fluid[states] == DRY).all()


def test_birds_land_and_scatter_when_a_player_comes(open_game):
    game = meadow(open_game, "noon")
    for _ in range(100):
        life = live(game, 20)
        resting = (life.flyers["stage"] == Stage.RESTING) & (life.flyers["ticks_left"] > 60)
        if resting.any():
            break
    bird = life.now[resting][0]
    assert bird["position"][1] == pytest.approx(64, abs=0.12)
    game("tp {} 64 {}".format(*bird["position"][::2] + 1))
    life = live(game, 25)
    assert life.now["position"][life.now["seed"] == bird["seed"]][0, 1] > 65


@pytest.mark.sampled
@pytest.mark.parametrize("time", ["noon", "midnight"])
def test_a_script_photographs_the_same_small_life_each_time(open_game, time):
    games = [meadow(open_game, time, FLOWERS, "tick 60", name=name) for name in ("one", "two")]
    first, second = (game.picture() for game in games)
    assert np.array_equal(first, second)
    games[1].sim.rules.spawn_creatures = False
    games[1].session.small_life.tick()
    assert np.count_nonzero(np.abs(games[1].picture() - first).max(axis=2) > 30) > 10
