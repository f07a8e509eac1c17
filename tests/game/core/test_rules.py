"""The rules with which each kind of world starts."""

import pytest

from tests.support import failure, replies, voxelsea

SWITCHES = (
    "spawn_creatures",
    "weather_changes",
    "fire_spreads",
    "creatures_break_blocks",
    "keep_inventory",
)


def switched_on(game):
    return {key for key in SWITCHES if game(f"gamerule {key}")["value"]}


@pytest.mark.parametrize(
    ("mode", "preset", "difficulty", "on"),
    [
        ("survival", "default", "normal", {"spawn_creatures", "weather_changes", "fire_spreads"}),
        ("creative", "default", "peaceful", {"spawn_creatures", "weather_changes"}),
        ("survival", "flat", "normal", {"fire_spreads"}),
        ("creative", "flat", "peaceful", set()),
    ],
)
def test_a_new_world_has_safe_rules(open_game, mode, preset, difficulty, on):
    game = open_game(mode=mode, preset=preset)
    assert (game("difficulty"), switched_on(game)) == ({"difficulty": difficulty}, on)


def test_minecrafts_names_work_and_the_rules_are_saved(flat, open_game):
    for name in ("doMobSpawning", "doWeatherCycle", "doFireTick", "mobGriefing", "keepInventory"):
        flat(f"gamerule {name} TRUE")
    flat("difficulty Hard", "save")
    flat.close()
    game = open_game()
    assert (game("difficulty"), switched_on(game)) == ({"difficulty": "hard"}, set(SWITCHES))


@pytest.mark.slow
def test_the_option_sets_the_difficulty_of_a_new_world_or_an_old_one():
    def difficulty(*options):
        return replies(voxelsea("run", "W", "--json", *options, script="difficulty"))[0][
            "difficulty"
        ]

    assert difficulty("--preset=flat", "--mode=survival", "--difficulty=Peaceful") == "peaceful"
    assert difficulty() == "peaceful"
    assert difficulty("--difficulty=hard") == "hard"
    assert "unknown difficulty" in failure(voxelsea("run", "W", "--difficulty=brutal"), 2)


def test_an_added_block_may_have_the_name_of_a_crop(home, open_game):
    home.mkdir()
    (home / "blocks.toml").write_text('wheat = { material = "plant", texture = "dirt" }')
    game = open_game(preset="flat")
    game("setblock 3 64 0 wheat", "tick 50")
    assert game.block(3, 64, 0) == "wheat"
