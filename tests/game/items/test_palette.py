"""In creative, only what came from the palette is ever overwritten."""

from collections import Counter

import pytest

from tests.game.support import carried, lying
from voxelsea.game.protocol.actions import Actions
from voxelsea.game.protocol.requests import PickItem, SelectSlot, TakeFromPalette

WAYS = {
    "give": lambda game: game("give stone"),
    "give some": lambda game: game("give stone 5"),
    "palette": lambda game: game.session.ask(TakeFromPalette("stone")),
    "build menu": lambda game: game.session.ask(PickItem("stone")),
    "middle button": lambda game: game.session.tick(Actions(pressed=frozenset({"pick"}))),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("diamonds", [64, 2304])
def test_a_stack_in_the_hand_moves_to_a_free_slot_or_drops(game, way, diamonds):
    game(f"give diamond {diamonds}", "gamemode creative", "setblock 0 65 2 stone", "tick 1")
    WAYS[way](game)
    assert game("inventory")["held"] == "stone"
    assert (Counter(carried(game)) + lying(game))["diamond"] == diamonds
    assert lying(game) == ({"diamond": 64} if diamonds == 2304 else {})


def test_what_came_from_the_palette_makes_way_even_after_a_reload(game, open_game):
    game("give diamond 2240", "gamemode creative", "give stone", "save")
    game.close()
    game = open_game()
    game.session.ask(TakeFromPalette("glass"))
    assert (carried(game), lying(game)) == ({"diamond": 2240, "glass": 1}, {})
    game.session.ask(SelectSlot((game.player.inventory.selected + 1) % 9))
    game.session.ask(TakeFromPalette("clay"))
    assert (carried(game), lying(game)) == ({"diamond": 2240, "clay": 1}, {})


def test_filling_a_bucket_in_creative_keeps_the_rest_of_the_stack(game):
    game("give bucket 16", "gamemode creative", "setblock 0 65 2 water", "hold use 1")
    assert carried(game) == {"water_bucket": 1, "bucket": 16}
