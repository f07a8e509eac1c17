"""The advice that a new survival player gets."""

import fnmatch

import pytest

from voxelsea.game.settings.settings import ACTIONS


@pytest.fixture
def game(open_game):
    return open_game(preset="flat", mode="survival")


@pytest.fixture
def guide(game):
    from voxelsea.game.client.hud.advice import Advice

    return Advice(game.session)


def test_each_step_names_real_items_and_keys(game):
    from voxelsea.game.client.hud.advice import STEPS

    for step in STEPS:
        assert "{" not in step.text.format_map(dict.fromkeys(ACTIONS, "K"))
        for pattern in filter(None, step.done_with.split("|")):
            assert fnmatch.filter(game.content.items.names, pattern)


def test_the_steps_follow_what_the_player_has_had(game, guide):
    assert "wood" in guide.next_step()
    game("give birch_log")
    assert "crafting table" in guide.next_step()
    game("give cobblestone", "give stone_sword")
    assert "Hunt" in guide.next_step()
    game.sim.clock.tick += 4000  # there may be nothing to hunt
    assert "furnace" in guide.next_step()


def test_warnings_come_before_the_night_and_with_hunger_but_not_on_peaceful(game, guide):
    game("gamerule spawn_creatures true")
    assert guide.warning() == ""
    game("time set 10000")
    assert "Build a hut" in guide.warning()
    game.player.food = 10
    assert "Hunt" in guide.warning()
    game("give bread")
    assert "food in your hand" in guide.warning()
    game("difficulty peaceful")
    assert guide.warning() == ""
