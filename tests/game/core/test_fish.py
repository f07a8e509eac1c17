import numpy as np
import pytest

from tests.support import own_content
from voxelsea.game.core import boids
from voxelsea.world.content.block_types import WATER

SPECIES = own_content().fish
FAR_AWAY = (0.0, 200.0, 0.0)


@pytest.fixture
def tank(flat):
    flat("fly on", "tp 0.5 70 0.5", "fill -24 30 -24 24 63 24 water")
    return flat


def release(game, name, count, home=(0.5, 48, 0.5), seed=1):
    schools = game.sim.fish
    schools.release(list(SPECIES).index(name), home, count, np.random.default_rng(seed))
    return schools


def all_in_water(game):
    cells = np.floor(game.sim.fish.array["position"]).astype(int).tolist()
    states, tables = [game.grid.state(tuple(cell)) for cell in cells], game.grid.blocks.tables
    return ((tables.fluid[states] == WATER) & ~tables.collides[states]).all()


def agreement(fish):
    """1 if all swim the same way, and near 0 if each goes its own."""
    ways = fish["velocity"] / np.linalg.norm(fish["velocity"], axis=1, keepdims=True)
    return np.linalg.norm(ways.mean(axis=0))


def slow_flocking(fish, habits):
    """With every neighbour in the eight boxes nearest to each fish."""
    boxes, steering = np.floor(fish["position"] / boids.BOX), []
    for index, one in enumerate(fish):
        habit, offsets = habits[one["species"]], boxes - np.floor(one["position"] / boids.BOX - 0.5)
        near = np.isin(offsets, (0, 1)).all(axis=1) & (fish["species"] == one["species"])
        others = fish[near & (np.arange(len(fish)) != index)]
        away = others["position"] - one["position"]
        gaps = np.linalg.norm(away, axis=1, keepdims=True)
        crowd = min(near.sum(), boids.CROWD)
        crowding = np.maximum(1 / gaps - 1 / (boids.SPACING * habit["size"]), 0) * crowd
        steers = (
            boids.COHESION * habit["cohesion"] * away
            + boids.ALIGNMENT * habit["alignment"] * (others["velocity"] - one["velocity"])
            - boids.SEPARATION * habit["separation"] * crowding * away
        )
        steering.append(steers.sum(axis=0) / max(len(others), 1))
    return np.array(steering)


def scattered_fish(count, spread, centre, seed):
    random, fish = np.random.default_rng(seed), np.zeros(count, boids.FISH)
    fish["position"] = random.uniform(-spread, spread, (count, 3)) + centre
    fish["velocity"], fish["id"] = random.normal(0, 0.1, (count, 3)), range(count)
    fish["species"] = random.integers(2, size=count)
    return fish


@pytest.mark.parametrize("centre", [(0, 50, 0), (-9_999_990, 50, 9_999_990)], ids=str)
def test_flocking_equals_a_slow_one_where_it_is_not_crowded(flat, centre):
    fish, habits = scattered_fish(90, 15, centre, 1), flat.sim.fish.habits
    expected = slow_flocking(fish, habits)
    assert expected.any(axis=1).mean() > 0.4
    np.testing.assert_allclose(boids.flocking(fish, habits, 7), expected, atol=1e-6)


def test_in_a_crowd_each_tick_samples_other_neighbours_and_over_time_all(flat):
    fish, habits = scattered_fish(120, 2, (4, 48, 4), 2), flat.sim.fish.habits
    samples = np.array([boids.flocking(fish, habits, tick) for tick in range(300)])
    np.testing.assert_array_equal(samples[5], boids.flocking(fish, habits, 5))
    assert (samples[5] != samples[6]).any(axis=1).mean() > 0.6
    expected = slow_flocking(fish, habits)
    assert np.abs(samples.mean(axis=0) - expected).mean() < 0.15 * np.abs(expected).mean()


@pytest.mark.sampled
@pytest.mark.parametrize("name", ["sardine", "anthias", "blue_tang"])
@pytest.mark.parametrize("aligning", [True, False])
def test_scattered_fish_align_into_a_school(tank, name, aligning):
    schools, random = release(tank, name, 30), np.random.default_rng(2)
    schools.array["velocity"][:, ::2] = random.normal(0, 0.05, (30, 2))
    schools.array["school"] = random.integers(1 << 31, size=30)  # no whim in common
    tank(f"set fish_alignment {int(aligning)}")
    assert agreement(schools.array) < 0.4
    tank("tick 200")
    scores = [agreement(tank("tick 10") and schools.array) for _ in range(10)]
    assert (np.mean(scores) > 0.8) == aligning
    places = schools.array["position"]
    gaps = np.sort(np.linalg.norm(places[:, None] - places, axis=2), axis=1)[:, 1]
    assert SPECIES[name].size < np.median(gaps) < 3


@pytest.mark.slow
def test_after_ten_minutes_beside_a_shore_all_are_still_in_water(open_game):
    game = open_game(seed=3)
    game("fly on", "tp -120.5 102 -520.5", "tick 20")
    schools = game.sim.fish
    schools.array = schools.array[:: len(schools.array) // 120].copy()
    before = schools.array.copy()
    for game.grid.scheduled_ticks.now in range(12_000):
        schools.step(FAR_AWAY)
        assert game.grid.scheduled_ticks.now % 200 or all_in_water(game)
    assert len(schools.array) == len(before) >= 120
    assert schools.array["position"][:, 1].max() < 95.5  # under the trough of a wave
    places = schools.array["position"].copy()
    for _ in range(40):
        schools.step(FAR_AWAY)
    assert (np.linalg.norm(schools.array["position"] - places, axis=1) > 0.3).mean() > 0.95


def test_they_keep_away_from_a_diver(tank):
    def nearest(diver):
        schools = tank.sim.fish
        schools.clear()
        release(tank, "sardine", 40)
        gaps = []
        for tank.grid.scheduled_ticks.now in range(600):
            schools.step(diver)
            gaps.append(np.linalg.norm(schools.array["position"] - (2, 48, 2), axis=1).min())
        return min(gaps[40:])

    assert nearest((2.0, 48.0, 2.0)) > 2.5 > 1 > nearest(FAR_AWAY)


def test_a_blast_scatters_them(tank):
    schools = release(tank, "clownfish", 20)
    tank("tick 20")
    centre = schools.array["position"].mean(axis=0)
    tank("explode {} {} {}".format(*centre), "tick 30")
    assert np.linalg.norm(schools.array["position"] - centre, axis=1).min() > 3
    assert all_in_water(tank)


def test_they_go_when_their_water_does(tank):
    release(tank, "cod", 20)
    assert tank("tick 1")["entities"]["fish"] == 20
    assert tank("fill -24 30 -24 24 63 24 air", "tick 1")["entities"]["fish"] == 0


@pytest.mark.slow
def test_they_come_and_go_with_their_columns_in_their_own_biomes(open_game):
    game = open_game(seed=3)
    schools = game.sim.fish

    def names_at(place):
        game("fly on", f"tp {place}", "tick 20")
        homes = np.floor(schools.array["home"]).astype(int).tolist()
        for number, home in zip(schools.array["species"], homes, strict=True):
            species = list(SPECIES.values())[number]
            assert game.world.generator.biomes.names[game.grid.biome(home)] in species.biomes
            assert species.depth[0] <= 96 - home[1] <= species.depth[1] + 1
        return {list(SPECIES)[number] for number in schools.array["species"]}

    reef = names_at("-76 87 -530")
    assert len(reef) >= 5
    assert names_at("-551 149 -542") == set()
    assert "lanternfish" in names_at("-399 51 32") - reef
    assert names_at("-76 87 -530") == reef


@pytest.mark.slow
def test_the_same_commands_give_the_same_fish(open_game):
    runs = []
    for name in ("one", "two"):
        with open_game(name, seed=3) as game:
            game("fly on", "tp -76 87 -530", "tick 30")
            runs.append(game.sim.fish.array["position"])
    assert len(runs[0])
    np.testing.assert_array_equal(*runs)
