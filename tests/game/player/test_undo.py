import numpy as np
import pytest

from tests.game.support import carried, lying
from tests.support import stitched
from voxelsea.game.items.stacks import Stack
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import square
from voxelsea.world.grid import journal

BLOCKS = [
    "stone",
    "glass",
    "glowstone",
    "red_lamp",
    "water",
    "lava",
    "sand",
    "tnt",
    "oak_fence",
    "oak_stairs",
    "air",
    "torch",
]


def snapshot(game):
    keys, grid = range(-2, 2), game.grid
    with game.loaded(square((0, 0), 2)):
        planes = [grid.column_states, lambda key: grid.column_lights(key)]
        found = [stitched(plane, keys, keys).tobytes() for plane in planes]
        if grid.ground.is_smooth:
            slots = grid.cells.nearness_slots.reshape(-1, 16)
            found += [grid.cells.pool[slots[grid.rows[key]]].tobytes() for key in square((0, 0), 1)]
            found += sorted(
                (key, hermite.tobytes()) for key, hermite in grid.hermite.items() if len(hermite)
            )
    return [hash(part) for part in found]


def random_edit(random):
    (x, z), y, block = random.integers(-6, 6, 2), random.integers(60, 68), random.choice(BLOCKS)
    box = f"{x} {y} {z} " + " ".join(map(str, np.add((x, y, z), random.integers(-2, 3, 3))))
    choices = [
        f"setblock {x} {y} {z} {block}",
        f"fill {box} {block}",
        f"fill {box} {block} replace air",
        f"hollow {box} {block}",
        f"sphere {x} {y} {z} 2 {block}",
        f"move {box} 1 -2 3",
        f"stack {box} 2 east",
        f"explode {x} {y} {z} 3",
        f"sculpt {random.choice(['add', 'remove'])} {x} {y} {z} 2.6 box",
    ]
    return random.choice(choices)


@pytest.mark.sampled
@pytest.mark.parametrize("style", ["blocks", "smooth"])
@pytest.mark.parametrize("seed", range(3))
def test_each_undo_and_redo_restores_blocks_and_light_exactly(open_game, style, seed):
    game, random = open_game(preset="flat", style=style), np.random.default_rng(seed)
    history = [snapshot(game)]
    for _ in range(25):
        game(random_edit(random))
        history += [snapshot(game)] * (len(game.grid.journal.transactions) == len(history))
    assert len(history) > 15
    for expected in history[-2::-1]:
        game("undo")
        assert snapshot(game) == expected
    for expected in history[1:]:
        game("redo")
        assert snapshot(game) == expected


@pytest.mark.sampled
@pytest.mark.parametrize("style", ["blocks", "smooth"])
@pytest.mark.parametrize("seed", range(4))
def test_undoing_everything_leaves_no_trace_of_what_flowed_fell_or_blew_up(open_game, style, seed):
    game = open_game(preset="flat", style=style, simulation_distance=32, debris_settles=True)
    random, before = np.random.default_rng(seed), snapshot(game)
    game("fly on", "tp 0 90 0")
    for _ in range(20):
        game(random_edit(random), f"tick {random.integers(30)}")
    while game.grid.journal.transactions:
        game("undo", f"tick {random.integers(3)}")
    assert snapshot(game) == before
    assert not any(game("tick 100")["entities"].values())
    assert snapshot(game) == before and not len(game.grid.scheduled_ticks)


@pytest.mark.sampled
@pytest.mark.parametrize("ticks", [40, 95, 300])
def test_a_whole_chain_of_tnt_is_one_transaction_apart_from_what_was_built_meanwhile(flat, ticks):
    flat.sim.rules.random_tick_speed = 0  # or the grass would die under the TNT
    flat("tp 0 64 -30", "fill 0 64 0 3 65 3 tnt")
    before = snapshot(flat)
    flat("ignite 0 65 0", "tick 30", "setblock 20 64 20 bricks", f"tick {ticks}")
    assert flat("undo")["changed"] == 1 and snapshot(flat) != before
    flat("undo")
    assert not any(flat("status")["entities"].values())
    flat("tick 200")
    assert snapshot(flat) == before


def test_water_that_a_dam_held_back_goes_on_when_the_dam_is_undone(flat):
    flat("setblock 0 64 0 water", "hollow -1 63 -1 1 65 1 glass", "undo", "tick 60")
    assert flat.block(5, 64, 0) == "water[level=5]"
    flat("undo")
    assert flat("count -9 64 -9 9 64 9")["counts"] == {"air": 361}


def test_undo_reaches_columns_that_have_been_unloaded(flat):
    flat("setblock 5000 70 0 bricks", "count 0 0 0 600 0 600")
    assert (312, 0) not in flat.grid.rows
    assert flat("undo")["changed"] == 1 and flat.block(5000, 70, 0) == "air"


def test_what_was_pending_in_an_unloaded_column_still_belongs_to_its_transaction(flat):
    flat("setblock 5000 80 0 sand", "count 0 0 0 600 0 600", "tp 5003 70 3", "tick 100", "undo")
    assert flat("count 5000 64 0 5000 80 0")["counts"] == {"air": 17}


def test_a_new_edit_ends_redo_but_one_that_changes_nothing_does_not(flat):
    flat(
        "setblock 0 70 0 stone",
        "undo",
        "setblock 0 0 0 bedrock",
        "redo",
        "undo",
    )
    flat("setblock 1 70 0 stone")
    with pytest.raises(GameError, match="nothing to redo"):
        flat("redo")


def test_the_oldest_transactions_are_forgotten_wholly_at_the_limit(flat, monkeypatch):
    monkeypatch.setattr(journal, "MOST_BYTES", 15_000)
    flat(*(f"fill 0 70 0 9 79 9 {block}" for block in ("stone", "dirt", "clay")), "undo", "undo")
    with pytest.raises(GameError, match="nothing to undo"):
        flat("undo")
    assert flat("count 0 70 0 9 79 9")["counts"] == {"stone": 1000}


def test_undo_removes_the_loot_that_still_lies_there_and_redo_brings_it_back(game):
    game("tp -9 64 -9", "fill 4 60 4 6 62 6 diamond_ore", "explode 5 61 5", "tick 40")
    loot = lying(game)
    assert loot["diamond"] > 10
    for _ in range(2):
        assert game("undo", "count 4 60 4 6 62 6")["counts"] == {"diamond_ore": 27}
        assert lying(game) == {}
        game("redo")
        assert lying(game) == loot


def test_undo_finds_its_own_share_of_drops_that_have_merged(game):
    for _ in range(3):
        game("fill 9 64 9 9 66 9 air", "setblock 9 64 9 diamond_ore", "explode 9 64 9 3", "tick 1")
        game.grid.entities.all.position[:] = 9.5, 70, 9.5
        game.grid.entities.all.velocity[:] = 0
        game("tick 20")
    assert game.sim.drops.stacks().count(Stack("diamond", 3)) == 1
    left = []
    while game.grid.journal.transactions:
        game("undo")
        left.append(lying(game)["diamond"])
    assert list(dict.fromkeys(left)) == [2, 1, 0] and lying(game) == {}


def test_undo_gives_back_a_placed_block_and_redo_takes_it_again(game):
    game("give bricks", "tp 0.5 64 0.5 0 39", "hold use 1")
    assert (carried(game), game("undo")["changed"], carried(game)) == ({}, 1, {"bricks": 1})
    assert (game("redo")["changed"], carried(game)) == (1, {})
    game("undo")
    game.player.inventory.take_all()
    with pytest.raises(GameError, match="needs the Bricks"):
        game("redo")
    assert game.block(0, 64, 2) == "air"


def test_undo_fills_a_bucket_again(game):
    game("give water_bucket", "tp 0.5 64 0.5 0 39", "hold use 1", "tick 1", "hold use 1")
    assert carried(game) == {"water_bucket": 1}
    for expected in ("bucket", "water_bucket"):
        game("undo")
        assert carried(game) == {expected: 1}


def test_what_has_been_redone_can_be_undone_again(flat):
    flat("setblock 5 64 5 stone", "setblock 5 64 5 dirt", "undo", "undo", "redo", "redo", "undo")
    assert flat.block(5, 64, 5) == "stone"
    flat("undo")
    assert flat.block(5, 64, 5) == "air"


def test_a_placed_block_that_has_dropped_already_is_not_refunded_as_well(game):
    game("setblock 0 64 6 water", "give torch", "tp 0.5 64 0.5 0 39", "hold use 1", "tp 0 64 -20")
    game("tick 60")
    for _ in range(3):
        assert (carried(game), lying(game)) == ({}, {"torch": 1})
        if game.grid.journal.transactions:
            game("undo")
