import itertools
from collections import Counter

import numpy as np
import pytest

from tests.game.support import lying
from voxelsea.game.entities.drop import MERGE_REACH, merge_drops
from voxelsea.game.items.stacks import Stack
from voxelsea.world.grid.entities import new_entities

STACK_SIZES = np.array([64, 16, 1])


def slow_merge(drops):
    """Every pair is tried, from west to east."""
    amounts = drops.amount.tolist()
    most = STACK_SIZES[drops.item]
    order = [index for index in drops.position[:, 0].argsort() if amounts[index] < most[index]]
    for first, second in itertools.combinations(order, 2):
        alike = all(key[first] == key[second] for key in (drops.item, drops.wear, drops.persistent))
        near = np.abs(drops.position[first] - drops.position[second]).max() <= MERGE_REACH
        if alike and near and amounts[first]:
            moved = min(most[first] - amounts[first], amounts[second])
            amounts[first] += moved
            amounts[second] -= moved
    return amounts


@pytest.mark.parametrize("seed", range(4))
def test_merging_equals_a_slow_version(seed):
    rng = np.random.default_rng(seed)
    items = rng.integers(0, 3, 120)
    drops = new_entities(
        120,
        position=rng.uniform(0, 2, (120, 3)),
        item=items,
        amount=rng.integers(1, STACK_SIZES[items] + 1),
        wear=rng.integers(0, 2, 120),
        cause=rng.integers(0, 2, 120),
        persistent=rng.integers(0, 2, 120),
    )
    expected = slow_merge(drops)
    merge_drops(drops, np.arange(120), STACK_SIZES)
    assert drops.amount.tolist() == expected
    assert 0 in expected


def test_a_heap_merges_into_full_stacks(game):
    game("tick 1")
    heap = [Stack("dirt", 1)] * 100 + [Stack("iron_axe", 1)] * 2 + [Stack("coal", 3)] * 2
    game.sim.drops.spawn(heap, (9.5, 64.2, 0.5))
    game("tick 10")
    expected = [Stack("dirt", 64), Stack("dirt", 36), Stack("coal", 6), *[Stack("iron_axe", 1)] * 2]
    assert Counter(game.sim.drops.stacks()) == Counter(expected)


def test_a_drop_sleeps_with_its_column_and_wakes_as_it_was(game):
    game("tick 1")
    game.sim.drops.spawn([Stack("iron_axe", 1, 7)], (9.5, 64.2, 0.5))
    game("tick 20")
    before = game.entities("drop")
    game("tp 5000 64 0", "tick 50", "count 9000 0 0 9400 0 400", "save", "tick 50")
    assert (0, 0) not in game.grid.rows
    assert (lying(game), game("status")["entities"]["drops"]) == ({}, 1)
    game("tp 0.5 64 0.5", "block 9 64 0")
    after = game.entities("drop")
    for field in ("id", "position", "timer", "item", "amount", "wear"):
        np.testing.assert_array_equal(getattr(after, field), getattr(before, field))


@pytest.mark.slow
def test_a_great_chain_of_tnt_leaves_few_drops(game):
    game("tp 0 64 -60", "set simulation_distance 96", "fill 0 56 0 3 65 3 tnt", "ignite 0 65 0")
    game("tick 400")
    assert game("status")["entities"]["drops"] < lying(game).total() / 2
