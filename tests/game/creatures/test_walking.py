"""How creatures get about, and what stops them."""

import math

import numpy as np
import pytest

from tests.game.creatures.support import (
    creature,
    listed,
    pen,
    reversals,
    summon,
    track,
    turning_on_the_spot,
)
from voxelsea.game.creatures.steering import NODES_IN_A_TICK
from voxelsea.world.physics.sampling import is_blocked


def chase(game, kind="zombie", start=(0.5, 64, 12.5), ticks=400):
    """Sets a monster on the player, who cannot be hurt or moved. Returns its path."""
    monster = summon(game, kind, *start)
    creature(game, monster).state["attacker"] = game.player.number
    game.player.hurt_ticks = 10**6
    path = track(game, monster, ticks)
    assert len(path) == ticks
    assert creature(game, monster).state["health"] == game.content.creatures[kind].health
    assert turning_on_the_spot(path) < 1.5 * math.pi
    assert reversals(path) <= 2
    return path


def has_arrived(game, path):
    return math.dist(path[-1, :3], game.player.position) < 2


def test_a_zombie_walks_at_a_little_over_half_the_speed_of_a_player(arena, style):
    path = chase(arena(style), start=(0.5, 64, 15.5), ticks=100)
    speed = math.dist(path[40, :3], path[90, :3]) / 50
    assert 0.5 < speed / 0.2158 < 0.6


@pytest.mark.sampled
@pytest.mark.parametrize(
    "obstacle",
    [
        "fill -6 64 5 6 66 5 stone",
        "fill -6 64 5 6 64 5 oak_fence",
        "fill -6 63 4 6 63 6 lava",
        "fill -6 50 4 6 63 6 air",
        "fill -6 63 4 6 63 6 magma_block",
    ],
)
def test_a_monster_goes_round_what_it_cannot_cross(arena, style, obstacle):
    game = arena(style)
    game(obstacle)
    path = chase(game)
    assert has_arrived(game, path)
    assert np.abs(path[:, 0]).max() > 6
    assert path[:, 1].min() > 63.4


@pytest.mark.sampled
@pytest.mark.parametrize(
    "obstacle", ["stone_slab", "cobblestone", "oak_stairs[facing=north]", "white_carpet"]
)
def test_a_monster_climbs_over_what_is_low(arena, style, obstacle):
    game = arena(style)
    game(f"fill -20 64 5 20 64 5 {obstacle}")
    path = chase(game, ticks=200)
    assert has_arrived(game, path)
    assert np.abs(path[:, 0]).max() < 3


@pytest.mark.sampled
def test_a_monster_climbs_a_hill(arena, style):
    game = arena(style)
    game("sculpt add 0 60 0 9 sphere dirt", "tp 0.5 71 0.5", "tick 20")
    path = chase(game, start=(0.5, 64, 16.5))
    assert has_arrived(game, path)


def test_a_monster_swims_a_river_and_climbs_out(arena, style):
    game = arena(style)
    game("fill -30 60 3 30 63 8 water")
    path = chase(game)
    assert has_arrived(game, path)
    assert 62 < path[:, 1].min() < 63.5


@pytest.mark.parametrize(("is_open", "arrives"), [("false", False), ("true", True)])
def test_only_an_open_door_lets_a_monster_in(game, is_open, arrives):
    game("hollow -3 63 -3 3 67 3 cobblestone")
    game(f"setblock 0 64 3 oak_door[facing=north,open={is_open}]")
    path = chase(game, start=(4.5, 64, 9.5), ticks=190)
    assert has_arrived(game, path) == arrives


def test_a_spider_climbs_a_wall_that_stops_a_zombie(game):
    pen(game, -4, -4, 4, 4, "cobblestone", 3)
    assert not has_arrived(game, chase(game, ticks=190))
    game("kill @e[type=zombie]")
    spider = summon(game, "spider", 0.5, 64, 8.5)
    creature(game, spider).state["attacker"] = game.player.number
    assert has_arrived(game, track(game, spider, 190))


def test_a_monster_stops_at_a_cliff_that_it_cannot_go_round(arena, style):
    game = arena(style)
    game("fill -5 50 -5 5 63 5 air", "fill 0 50 0 0 63 0 cobblestone", "tp 0.5 64 0.5")
    path = chase(game)
    assert path[:, 1].min() > 63.4
    assert np.ptp(path[-100:, :3], axis=0).max() < 1


@pytest.mark.sampled
@pytest.mark.parametrize("kind", ["pig", "cow", "sheep", "chicken", "wolf"])
def test_an_animal_on_a_ledge_beside_lava_lives_and_never_jitters(arena, style, kind):
    game = arena(style)
    game("fill 4 55 -8 20 63 8 air", "fill 9 55 -3 15 63 3 stone", "setblock 12 63 2 lava")
    animal = summon(game, kind, 12.5, 64, -1.5)
    path = track(game, animal, 800)
    assert len(path) == 800
    assert path[:, 1].min() > 63
    assert np.ptp(path[:, 0]) > 1
    assert turning_on_the_spot(path) < 1.5 * math.pi
    assert reversals(path) <= 2


def test_an_animal_in_a_lake_floats_and_makes_for_the_shore(arena, style):
    game = arena(style)
    game("fill 4 58 -5 14 63 5 water")
    cow = summon(game, "cow", 9.5, 59, 0.5)
    path = track(game, cow, 600)
    assert path[-1, 1] > 63.7
    assert creature(game, cow).state["health"] == 10


def test_a_fall_hurts_a_pig_and_not_a_chicken(game):
    pig, chicken = summon(game, "pig", 3.5, 72, 0.5), summon(game, "chicken", 6.5, 72, 0.5)
    game("tick 100")
    assert creature(game, pig).state["health"] == 5
    assert creature(game, chicken).state["health"] == 4


def test_a_creature_stops_at_the_edge_of_the_loaded_world(game):
    pig = summon(game, "pig", 30.5, 64, 0.5)
    for _ in range(300):
        game.grid.entities.all.velocity[creature(game, pig).index, 0] = 2
        game.session.tick()
    x, y, _ = creature(game, pig).feet
    assert (y, x > 40) == (64, True)
    game(f"tp {x} 64 4", "tick 100")
    assert [own["id"] for own in listed(game, "pig")] == [pig]


def assert_all_inside(game, ids, low, high):
    entities = game.grid.entities.all
    indices = game.grid.entities.indices_of(np.array(ids))
    assert entities.id[indices].tolist() == ids
    for box in entities.boxes(indices):
        assert (box[[0, 2]] > low).all()
        assert (box[[3, 5]] < high).all()
        x0, y0, z0, x1, y1, z1 = box.tolist()
        assert not is_blocked(game.grid, (x0 + 1e-6, y0 + 0.6, z0 + 1e-6, x1 - 1e-6, y1, z1 - 1e-6))


@pytest.mark.slow
def test_a_pen_across_a_border_keeps_its_animals_through_a_hundred_reloads(
    arena, style, monkeypatch
):
    monkeypatch.setattr("voxelsea.world.ticking.streaming._RECENT_COLUMNS", 1)
    game = arena(style)
    game("set simulation_distance 16")
    pen(game, 13, 13, 19, 19)
    kinds = ["pig", "cow", "sheep", "chicken", "wolf"] * 3
    ids = [summon(game, kind, 14.7 + n % 4, 64, 14.7 + n // 4) for n, kind in enumerate(kinds)]
    for _ in range(100):
        game("tp 10 64 10", "tick 7", "tp 160 64 10", "tick 1")
        assert not len(game.grid.entities)
    game("tp 10 64 10", "tick 1")
    assert_all_inside(game, ids, 13.5, 19.5)


def test_the_young_grow_up_away_from_the_wall_that_they_touch(game):
    pen(game, 4, -2, 8, 2, "cobblestone", 2)
    cow = game("summon cow 5.23 64 -0.77 young")["id"]
    creature(game, cow).state["age"] = -2
    game("tick 3")
    assert creature(game, cow).height == 1.4
    assert_all_inside(game, [cow], (4.99, -1.01), (8, 2))


def test_five_hundred_in_a_pit_stay_in_it_and_within_the_budget(game):
    game("fill 4 61 -2 8 63 2 air", "give wheat")
    ids = [summon(game, "cow", 4.6 + n % 20 / 5, 61, -1.4 + n // 20 / 7) for n in range(500)]
    game.grid.entities.all.creature["love_ticks"] = 600
    behaviour = game.sim.entity_behaviour("creature")
    for _ in range(200):
        game.session.tick()
        assert behaviour.path_nodes <= NODES_IN_A_TICK + 90  # the last search may go past it
    assert len(listed(game, "cow")) > 600
    assert_all_inside(game, ids, (3.99, -2.01), (9.01, 3.01))
