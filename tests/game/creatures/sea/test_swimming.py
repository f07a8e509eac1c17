"""How swimmers move."""

import math

import numpy as np
import pytest

from tests.game.creatures.support import creature, listed, reversals, summon, track
from voxelsea.game.core.predators import Predators
from voxelsea.game.creatures.aiming import creature_along
from voxelsea.game.creatures.angles import heading
from voxelsea.world.base.space import cell_of
from voxelsea.world.base.vectors import plus
from voxelsea.world.grid.creature_state import Activity

SWIMMERS = ["dolphin", "squid", "jellyfish", "manta_ray", "shark", "guardian"]


def turns_of(path):
    return (np.diff(path[:, 3]) + math.pi) % math.tau - math.pi


@pytest.mark.slow
@pytest.mark.parametrize("kind", SWIMMERS)
def test_a_swimmer_roams_a_pool_with_pillars_smoothly_and_unhurt(open_pool, style, kind):
    game = open_pool(style)
    for x, z in ((-10, -10), (8, -6), (-4, 9), (12, 12)):
        game(f"fill {x} 48 {z} {x + 2} 63 {z + 2} stone_bricks")
    own = summon(game, kind, 0.5, 56, 0.5)
    path = track(game, own, 1200)
    declared = game.content.creatures[kind]
    assert creature(game, own).state["health"] == declared.health
    assert np.abs(path[:, :3:2]).max() < 25
    covered = np.linalg.norm(np.diff(path[:, :3], axis=0), axis=1).reshape(-1, 109).sum(axis=1)
    assert covered.min() > 0.15 * declared.swims.speed * 109 / 20
    assert np.ptp(path[:, 1]) > 1
    assert reversals(path) < 4
    fastest = math.radians(declared.swims.turn) / 20
    assert np.abs(turns_of(path)).max() < fastest + 1e-4
    assert np.abs(np.diff(turns_of(path))).max() < fastest


def test_one_with_no_room_does_not_spin(game):
    game("fill 9 63 9 11 66 11 glass", "fill 10 64 10 10 65 10 water")
    path = track(game, summon(game, "squid", 10.5, 64.5, 10.5), 400)
    assert np.abs(turns_of(path)[100:]).sum() < math.tau


def test_a_stranded_swimmer_flops_and_dies_but_a_turtle_does_not(arena, style):
    game = arena(style)
    turtle = summon(game, "turtle", -8.5, 64, 0.5)
    path = track(game, summon(game, "dolphin", 8.5, 64, 0.5), 600)
    assert 300 < len(path) < 500
    assert 0.3 < np.ptp(path[:, 1]) < 1.5
    assert creature(game, turtle).state["health"] == 30


@pytest.mark.slow
def test_a_whale_keeps_all_its_length_in_open_water_and_rises_to_blow(open_sea, style):
    game = open_sea(style)
    whale = summon(game, "whale", -399.5, 84, 20.5)
    places, blows = [], []
    for _ in range(400):
        game("tick 10")
        own = creature(game, whale)
        yaw, pitch = game.grid.entities.all.rotation[own.index].tolist()
        for length in (-6, -3, 0, 3, 6):
            state = game.grid.state(cell_of(plus(own.middle, heading(yaw, pitch), length)))
            assert not game.grid.blocks.tables.collides[state]
        places.append(own.middle)
        if own.state["activity"] == Activity.BLOWING:
            blows.append(own.middle[1])
        game(f"tp {own.middle[0]} 110 {own.middle[2]}")
    assert np.linalg.norm(np.diff(places, axis=0), axis=1).sum() > 250
    assert 94 < min(blows) <= max(blows) < 96
    assert np.min(places, axis=0)[1] < 90


@pytest.mark.slow
def test_a_whale_comes_to_circle_a_diver(open_sea):
    game = open_sea()
    game("fly on", "tp -399.5 86 32.5")
    whale = summon(game, "whale", -399.5, 84, 0.5)
    offsets = []
    for _ in range(360):
        game("tick 10")
        x, _, z = creature(game, whale).middle
        offsets.append(complex(x + 399.5, z - 32.5))
    near = [offset for offset in offsets if 5 < abs(offset) < 14]
    assert len(near) > 90
    assert len({(offset.real > 0, offset.imag > 0) for offset in near}) == 4


def test_a_blow_meets_a_whales_head_and_tail(pool):
    whale = pool("summon whale 0.5 54 0.5 0")["id"]
    for z, is_hit in ((6, True), (-5, True), (9, False)):
        met, _ = creature_along(pool.sim, (4, 55, z), (-1.0, 0.0, 0.0), 4.0)
        assert bool(met and met.id == whale) == is_hit


@pytest.mark.slow
def test_a_pod_keeps_together_and_leaps(open_pool, style):
    game = open_pool(style)
    for x in (-3, 0, 3):
        summon(game, "dolphin", x, 60, 0.5)
    places = np.array([(game("tick 4"), game.entities("dolphin").position)[1] for _ in range(300)])
    assert np.median(np.ptp(places, axis=1).max(axis=1)) < 8
    assert places[..., 1].max() > 64.6
    assert [own["health"] for own in listed(game, "dolphin")] == [10] * 3


@pytest.mark.slow
@pytest.mark.parametrize(("speed", "height", "races"), [(0.4, 96, True), (0.4, 101, False)])
def test_dolphins_race_a_player_who_is_carried_over_the_water(open_sea, speed, height, races):
    game = open_sea()
    for x in (-385, -382):
        summon(game, "dolphin", x, 91, 40)
    offsets = []
    for tick in range(300):
        game.player.position = -399.5 - speed * tick, float(height), 32.5
        game("tick 1")
        offsets.append(game.entities("dolphin").position - game.player.position)
    late = np.array(offsets[200:])
    assert (np.abs(late).max() < 11) == races
    if races:
        assert late[..., 0].max() < 0  # ahead
        assert late[..., 1].max(axis=0).min() > 0.4
        assert late[..., 2].mean(axis=0).prod() < 0  # one on each side


@pytest.mark.slow
def test_a_turtle_crawls_ashore_and_back_into_the_water(open_pool, style):
    game = open_pool(style)
    path = track(game, summon(game, "turtle", 18.5, 60, 0.5), 5000)
    is_ashore = (np.abs(path[:, :3:2] - 0.5).max(axis=1) > 25) & (path[:, 1] > 63.5)
    assert is_ashore.sum() > 200
    assert path[is_ashore.argmax() :, 1].min() < 63  # under water again


def test_turtles_follow_seagrass_and_breed_under_water(pool):
    pool("gamemode creative", "fly on", "tp 0.5 55 0.5", "give seagrass")
    turtles = [summon(pool, "turtle", x, 59, 5.5) for x in (-4, 4)]
    pool("tick 200")
    for turtle in turtles:
        assert math.dist(creature(pool, turtle).feet, pool.player.position) < 3
        creature(pool, turtle).state["love_ticks"] = 600
    pool("tick 200")
    assert sorted(own["young"] for own in listed(pool, "turtle")) == [False, False, True]


def test_a_squid_darts_from_a_blow(pool):
    squid = creature(pool, summon(pool, "squid", 0.5, 56, 0.5))
    pool.sim.damage.hit_creature(squid.index, 1, pool.player.number, (1.0, 0.0, 0.0))
    assert track(pool, squid.id, 70)[-1, 0] > 8


@pytest.mark.slow
def test_a_shark_heads_for_fish(open_sea):
    game = open_sea()
    game("tp -76.5 110 -560.5", "tick 20")
    for kind in ("shark", "manta_ray"):
        summon(game, kind, -60.5, 90, -560.5)
    gaps = []
    for _ in range(600):
        game("tick 1")
        destinations = game.sim.entity_behaviour("creature").agents["destination"]
        offsets = game.sim.fish.array["position"] - destinations[:, None]
        gaps.append(np.linalg.norm(offsets, axis=2).min(axis=1))
    shark, manta_ray = np.min(gaps, axis=0)
    assert shark < min(manta_ray, 0.2)


def test_only_living_sharks_scare_fish(pool):
    predators = Predators(pool.world)
    summon(pool, "dolphin", 5, 56, 5)
    shark = summon(pool, "shark", 0.5, 56, 0.5)
    assert predators.places().tolist() == [list(creature(pool, shark).middle)]
    pool("kill @e[type=shark]")
    assert predators.places().shape == (0, 3)


def test_a_swimmer_is_saved_with_its_home(open_pool, arena):
    game = open_pool()
    guardian = summon(game, "guardian", -7.5, 52, 3.5)
    game("tick 60", "save")
    game.close()
    game = arena()
    state = creature(game, guardian).state
    assert [state[f"home_{axis}"] for axis in "xyz"] == [-8, 52, 3]
    game("kill @e[type=guardian]", "tick 5", "undo")
    assert game.entities("guardian").creature["home_x"].tolist() == [-8]
