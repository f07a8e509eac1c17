"""Where swimmers appear by themselves, and when they go."""

import math
from collections import Counter

import numpy as np
import pytest

from tests.game.creatures.support import creature, listed, summon
from voxelsea.game.creatures.sea.spawning import DARK_DEPTH, MOST
from voxelsea.world.base.space import cell_of
from voxelsea.world.content.block_types import WATER


def watch(game, ticks):
    """The kind and the first place of each that appears, and the most of each kind at once."""
    game("gamerule spawn_creatures true")
    born, most = {}, Counter()
    for _ in range(ticks // 10):
        game("tick 10")
        alive = [own for own in game("entities")["entities"] if "health" in own]
        born = {own["id"]: (own["kind"], own["position"]) for own in alive} | born
        counts = Counter(own["kind"] for own in alive)
        counts["large"] = counts.total() - counts["jellyfish"] - counts["drowned"]
        most |= counts
    return list(born.values()), most


@pytest.mark.slow
def test_the_deep_sea_keeps_changing_within_its_limits(open_sea, style):
    game = open_sea(style)
    born, most = watch(game, 4000)
    kinds = {kind for kind, _ in born}
    assert {"whale", "dolphin"} < kinds
    assert not {"drowned", "guardian"} & kinds
    assert (most["large"], most["whale"]) == (MOST["large"], 1)
    assert len(born) > 2 * MOST["large"]
    for kind, (x, y, z) in born:
        assert game.grid.blocks.tables.fluid[game.grid.state(cell_of((x, y + 0.3, z)))] == WATER
        assert math.dist((x, y, z), game.player.position) > 20
        assert kind != "jellyfish" or y < 97 - DARK_DEPTH


@pytest.mark.slow
def test_jellyfish_and_the_drowned_come_out_at_night_and_no_whale_to_a_reef(open_sea):
    game = open_sea()
    game("tp -76.5 90.5 -530.5", "difficulty normal", "time set midnight")
    born, most = watch(game, 1500)
    assert 5 <= most["jellyfish"] <= MOST["swarming"]
    assert 0 < most["drowned"] <= MOST["monsters"]
    assert not {"whale", "guardian"} & {kind for kind, _ in born}


@pytest.mark.slow
@pytest.mark.parametrize("line", ["tp -399.5 200 32.5", "tp 3000 120 0"])
def test_wild_ones_go_when_nobody_is_near_and_summoned_ones_stay(open_sea, line):
    game = open_sea()
    kept = summon(game, "squid", -399.5, 80, 32.5)
    assert watch(game, 400)[1]["large"] > 1
    game("gamerule spawn_creatures false", line, "tick 25", "tp -399.5 86 32.5", "tick 1")
    assert creature(game, kept)
    assert np.count_nonzero(game.grid.entities.all.creature["health"]) == len(listed(game, "squid"))
    assert len(listed(game, "squid")) == 1
