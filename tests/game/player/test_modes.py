"""Spectator and adventure mode."""

import numpy as np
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


def test_nothing_hurts_a_spectator(game):
    game("time set midnight", "give wheat", "gamemode spectator", "setblock 0 64 0 lava")
    game("summon zombie 6 64 6", "explode 0 67 0 2", "tick 1")
    assert game.sim.bodily_players == []
    assert game("tick 60")["health"] == 20


@pytest.mark.parametrize(("mode", "follows"), [("creative", True), ("spectator", False)])
def test_a_cow_follows_wheat_but_not_a_spectators(game, mode, follows):
    game("give wheat", f"gamemode {mode}", "summon cow 0.5 64 7.5", "tick 80")
    (cow,) = game("entities cow")["entities"]
    assert (cow["position"][2] < 3.5) == follows


def test_fish_flee_from_a_swimmer_and_not_from_a_spectator(open_game):
    def distance_after_a_visit(mode):
        game = open_game(mode, seed=7, simulation_distance=32)
        game("tp {} {} {}".format(*game("locate coral_reef")["position"]), "fly on", "tick 40")
        x, y, z = game.sim.fish.array["position"][0].tolist()
        game(f"gamemode {mode}", f"tp {x} {y - 1.3} {z}", "tick 15")
        distances = np.linalg.norm(game.sim.fish.array["position"] - game.player.eye, axis=1)
        return np.sort(distances)[:3].mean()

    assert distance_after_a_visit("creative") > 1.3 * distance_after_a_visit("spectator")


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
