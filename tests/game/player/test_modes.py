"""Spectator and adventure mode."""

import pytest

from voxelsea.game.protocol import requests
from voxelsea.game.protocol.actions import Actions
from voxelsea.world.base.errors import GameError


@pytest.mark.parametrize("style", ["blocks", "smooth"])
def test_a_spectator_flies_through_the_ground_and_cannot_land(open_game, style):
    game = open_game(preset="flat", mode="survival", style=style, simulation_distance=32)
    game("gamemode spectator", "hold sneak 30")
    game.session.tick(Actions(pressed=frozenset({"fly"})))
    status = game("tick 40")
    assert 1 < status["position"][1] < 58
    assert (status["mode"], status["flying"], status["health"]) == ("spectator", True, 20)


def test_a_spectator_touches_nothing_and_picks_nothing_up(game):
    game("give stone 5", "look 0 60")
    game.session.send(requests.ThrowStack(requests.SlotRef(0), whole=False))
    game("gamemode spectator", "hold attack 40", "hold use 20", "tick 20")
    assert game("count -3 63 -3 3 65 3")["counts"] == {"air": 98, "grass_block": 49}
    assert game("inventory")["items"] == {"stone": 4}
    with pytest.raises(GameError, match="a spectator can only look"):
        game.session.ask(requests.TakeFromPalette("diamond"))
    game("gamemode survival", "tick 10")
    assert game("inventory")["items"] == {"stone": 5}


def test_nothing_hurts_or_follows_a_spectator(game):
    game("time set midnight", "give wheat", "gamemode spectator", "setblock 0 64 0 lava")
    game("summon zombie 6 64 6", "explode 0 67 0 2", "tick 1")
    assert game.sim.bodily_players == []
    assert game("tick 60")["health"] == 20
    assert not game.entities("zombie").creature["attacker"].any()


def test_the_modes_are_saved_and_new_players_are_never_spectators(open_game):
    with open_game(preset="flat", mode="survival") as game:
        game("gamemode spectator", "save")
    with open_game() as game:
        assert (game("status")["mode"], game.sim.rules.mode) == ("spectator", "survival")
        game("gamemode adventure", "save")
    status = open_game()("status")
    assert (status["mode"], status["flying"]) == ("adventure", False)


def test_in_adventure_doors_open_but_no_block_is_broken_or_placed(game):
    game("gamemode adventure", "give stone", "look 0 60", "hold attack 60", "hold use 5")
    assert game("count -3 63 -3 3 65 3")["counts"] == {"air": 98, "grass_block": 49}
    game("setblock 0 64 2 oak_door", "look 0 20", "hold use 1")
    assert game("block 0 64 2")["state"]["open"]
    assert game("tp 9 74 9", "tick 40")["health"] < 20
