"""The dangers of the sea."""

import math

import numpy as np
import pytest

from tests.game.creatures.support import creature, summon, track
from voxelsea.game.creatures.sea.attacks import WARNING_TICKS
from voxelsea.world.grid.creature_state import Activity


def hold_at(game, place, ticks, until=lambda: False):
    """Keeps the player at a place, with air. Returns the ticks that passed."""
    for tick in range(ticks):
        if until():
            return tick
        game.player.position, game.player.velocity = place, (0.0, 0.0, 0.0)
        game.player.breath = 300
        game.session.tick()
    return ticks


def doing(game, creature_id, activity):
    return lambda: creature(game, creature_id).state["activity"] == activity


HERE = (0.5, 55.0, 0.5)


@pytest.mark.slow
@pytest.mark.parametrize(("answer", "health"), [("stay", 14), ("dodge", 20), ("hide", 20)])
def test_a_guardian_warns_of_a_lunge_that_can_be_escaped(open_pool, style, answer, health):
    game = open_pool(style)
    guardian = summon(game, "guardian", 0.5, 55, 10.5)
    assert hold_at(game, HERE, 200, doing(game, guardian, Activity.AIMING)) < 200
    hold_at(game, HERE, WARNING_TICKS - 4)
    assert game.player.health == 20
    if answer == "hide":
        game("fill -3 52 2 3 59 2 glass")
    for step in range(20):  # at a swimmer's pace
        hold_at(game, (0.5 + 0.1 * step * (answer == "dodge"), 55.0, 0.5), 1)
    assert game.player.health == health


def test_a_guardian_follows_round_a_corner_of_a_flooded_corridor(arena, style):
    game = arena(style)
    game("fill -2 64 -2 14 68 14 stone_bricks", "fill -1 65 -1 13 67 1 water")
    game("fill -1 65 -1 1 67 13 water")
    guardian = summon(game, "guardian", 12.5, 66, 0.5)
    hold_at(game, (0.5, 65.0, 0.5), 40, doing(game, guardian, Activity.CHASING))
    assert hold_at(game, (0.5, 65.0, 7.5), 200, lambda: game.player.health < 20) < 200


@pytest.mark.slow
def test_a_guardian_patrols_a_corridor_and_keeps_near_its_home(arena, style):
    game = arena(style)
    game("fill -30 64 8 30 68 12 stone_bricks", "fill -29 65 9 29 67 11 water")
    path = track(game, summon(game, "guardian", 0.5, 66, 10.5), 1500)
    assert np.ptp(path[:, 0]) > 12
    assert np.abs(path[:, 0]).max() < 24


@pytest.mark.parametrize(("health", "is_struck"), [(20, False), (20, True), (6, False)])
def test_a_shark_bites_only_one_who_struck_it_or_is_badly_hurt(pool, health, is_struck):
    shark = creature(pool, summon(pool, "shark", 0.5, 55, 6.5))
    pool.player.health, pool.player.food = health, 10
    if is_struck:
        pool.sim.damage.hit_creature(shark.index, 1, pool.player.number, (0.0, 0.0, 1.0))
    ticks = hold_at(pool, HERE, 300, lambda: pool.player.last_damage == "shark")
    assert (ticks < 300) == (is_struck or health < 20)


def test_a_jellyfish_stings_only_on_touch(pool):
    summon(pool, "jellyfish", 0.5, 55, 0.5)
    hold_at(pool, (3.5, 55.0, 0.5), 15)
    assert pool.player.health == 20
    hold_at(pool, HERE, 12)
    assert (pool.player.health, pool.player.last_damage) == (19, "jellyfish")


@pytest.mark.slow
def test_the_drowned_walks_the_bed_and_swims_up_after_a_swimmer(open_pool, style):
    game = open_pool(style)
    drowned = summon(game, "drowned", 0.5, 55, 0.5)
    path = track(game, drowned, 700)
    assert path[150:, 1].max() < 49.5
    assert np.ptp(path[:, :3:2], axis=0).max() > 2
    assert creature(game, drowned).state["health"] == 20
    assert hold_at(game, (0.5, 61.0, 0.5), 400, lambda: game.player.health < 20) < 400


@pytest.mark.slow
def test_the_drowned_comes_ashore_only_at_night(open_pool, style):
    game = open_pool(style)
    drowned = summon(game, "drowned", 20.5, 60, 0.5)
    assert hold_at(game, (28.5, 64.0, 0.5), 200, lambda: game.player.health < 20) == 200
    game("time set midnight")
    assert hold_at(game, (28.5, 64.0, 0.5), 700, lambda: game.player.health < 20) < 700
    assert math.dist(creature(game, drowned).feet, game.player.position) < 2.5
