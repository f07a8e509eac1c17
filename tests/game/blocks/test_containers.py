import copy
import random

import pytest

from tests.game.support import carried, lying, mine
from tests.support import own_content
from voxelsea.game.blocks.furnace import FurnaceData
from voxelsea.game.items.stacks import EMPTY, Stack
from voxelsea.world.base.errors import GameError


def test_a_chest_keeps_its_items_through_unloading_and_a_reload(game, open_game):
    game("setblock 0 65 3 chest", "give coal 100", "store 0 65 3 coal 70")
    game("tp 900 64 0", "tick 2", "tp 0.5 64 0.5", "save")
    game.close()
    game = open_game()
    assert game("take 0 65 3") == {"items": {"coal": 70}}
    assert carried(game) == {"coal": 100}


@pytest.mark.parametrize("how", ["mine", "explode 0 65 4 2", "fill -9 64 2 9 70 9 air"])
def test_a_chest_spills_however_it_is_broken(game, how):
    game("setblock 0 65 3 chest", "give coal 100", "store 0 65 3 coal")
    mine(game, (0, 65, 3)) if how == "mine" else game(how)
    assert lying(game)["coal"] == 100
    assert game("tp 0.5 64 0.5", "setblock 0 65 3 chest", "take 0 65 3") == {"items": {}}


def test_only_a_container_within_reach_answers(game):
    game("setblock 0 65 9 chest")
    with pytest.raises(GameError, match="out of reach"):
        game("take 0 65 9")
    with pytest.raises(GameError, match="no chest or furnace"):
        game("take 0 63 0")


def test_a_furnace_glows_while_it_burns_and_a_coal_smelts_eight(game):
    game("setblock 0 65 3 furnace", "give raw_iron 9", "give coal", "craft iron_ingot 9")
    assert game("tick 199", "take 0 65 3 iron_ingot")["items"] == {}
    assert game("block 0 65 2")["light"] > 10
    assert game("tick 1500", "take 0 65 3")["items"] == {"iron_ingot": 8, "raw_iron": 1}
    assert game("block 0 65 2")["light"] == 0


def test_a_furnace_takes_only_the_fuel_it_needs_and_burns_on_after_a_reload(game, open_game):
    game("setblock 0 65 3 furnace", "give sand 3", "give oak_planks 9", "give wooden_axe")
    game("craft glass 3", "tick 250", "save")
    assert carried(game) == {"oak_planks": 7, "wooden_axe": 1}
    game.close()
    assert open_game()("tick 350", "take 0 65 3")["items"] == {"glass": 3}


def test_a_furnace_without_fuel_says_so_and_takes_nothing(game):
    game("setblock 0 65 3 furnace", "give sand")
    with pytest.raises(GameError, match="fuel"):
        game("craft glass")
    assert carried(game) == {"sand": 1}


def test_with_no_other_fuel_some_logs_fire_the_others(game):
    game("setblock 0 65 3 furnace", "give oak_log 10")
    assert game("craft charcoal 64")["count"] == 6
    assert game("tick 1201", "take 0 65 3")["items"] == {"charcoal": 6}


def test_a_furnace_that_cannot_be_emptied_is_busy(game):
    game("setblock 0 65 3 furnace", "give sand", "give coal 9", "craft glass", "tick 200")
    game("give raw_iron", f"give dirt {34 * 64}")
    with pytest.raises(GameError, match="busy"):
        game("craft iron_ingot")


@pytest.mark.sampled
@pytest.mark.parametrize(
    "between", [[], ["tick 1"], ["count 3000 0 0 3400 0 400", "save"]], ids=str
)
def test_a_furnace_catches_up_on_the_time_that_nobody_was_near(game, between):
    game("setblock 0 65 3 furnace", "give raw_iron 9", "give coal", "craft iron_ingot 9")
    game(*between, "tp 500 64 0", "tick 650")
    assert game("block 0 65 3")["state"]["lit"]
    assert game("tp 0.5 64 0.5", "take 0 65 3")["items"] == {"iron_ingot": 3, "raw_iron": 6}


def test_a_furnace_catches_up_after_a_reload_too(game, open_game):
    game("setblock 0 65 3 furnace", "give sand 9", "give coal", "craft glass 9")
    game("tp 500 64 0", "tick 450", "save")
    game.close()
    assert open_game()("tp 0.5 64 0.5", "take 0 65 3 glass")["items"] == {"glass": 2}


def test_a_furnace_gains_no_time_while_idle_or_on_the_clipboard(game):
    game("setblock 0 65 3 furnace", "take 0 65 3", "tp 500 64 0", "tick 300", "tp 0.5 64 0.5")
    game("give sand 9", "give coal", "craft glass 9", "tick 50", "copy 0 65 3 0 65 3")
    assert game("take 0 65 3 glass")["items"] == {}
    game("tick 300", "paste 1 65 3", "tick 149")
    assert game("take 1 65 3 glass")["items"] == {}
    assert game("tick 1", "take 1 65 3 glass")["items"] == {"glass": 1}


@pytest.mark.parametrize("seed", range(20))
def test_running_a_furnace_for_long_equals_a_tick_at_a_time(seed):
    rng = random.Random(seed)
    raw = Stack(rng.choice(("sand", "sand", "dirt")), rng.randint(1, 9))
    fuel = Stack(rng.choice(("coal", "stick", "oak_planks")), rng.randint(1, 4))
    done = rng.choice((EMPTY, Stack("glass", 62)))
    slow = FurnaceData([raw, fuel, done], burn_ticks=rng.choice((0, 1, 333)))
    fast = copy.deepcopy(slow)
    for ticks in rng.choices((1, 2, 99, 200, 700), k=5):
        fast.run(own_content(), ticks)
        for _ in range(ticks):
            slow.smelt(own_content())
        assert fast == slow


def test_a_furnace_keeps_a_fuel_that_does_not_burn_here_and_goes_dark(game):
    game("setblock 0 65 3 furnace[lit=true]")
    game.sim.block_hooks.block_entity((0, 65, 3)).stacks[:2] = (
        Stack("sand", 8),
        Stack("blaze_rod", 9),
    )
    assert game("tick 20", "take 0 65 3")["items"] == {"sand": 8, "blaze_rod": 9}
    assert not game("setblock 0 65 3 furnace[lit=true]", "tick 1", "block 0 65 3")["state"]["lit"]


def test_a_furnace_that_is_short_of_fuel_says_so(game):
    game("setblock 0 65 3 furnace", "give sand 30", "give coal")
    assert game.session.run("craft glass 8").text == "The furnace will make 8 glass"
    assert "needs more fuel" in game.session.run("craft glass 1").text
