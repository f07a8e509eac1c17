import pytest

from tests.game.support import carried, lying, mine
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
