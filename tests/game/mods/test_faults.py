"""A mod that raises, is removed, or is edited during play: it is named and switched off, and the
world keeps its blocks and data."""

import shutil

import pytest

from tests.game.mods.support import FIRST_LINE, data_of, install_example, warnings_of, write_mod
from tests.game.support import use_on
from tests.support import sql
from voxelsea.world.base.errors import GameError
from voxelsea.world.storage.directory import SaveDirectory

CRATE = 'crate = { texture = "oak_planks", properties = { open = [false, true] } }'
KEEPER = """
    @mod.command("keep")
    def keep(player):
        mod.data["score"] = mod.data.get("score", 0) + 7
        world.blocks[5, 64, 5] = "crate[open=true]"
        world.block_data[5, 64, 5] = {"secret": 42}

    @mod.command("kept")
    def kept(player):
        return {**mod.data, "block": world.blocks[5, 64, 5], **world.block_data[5, 64, 5]}
"""
KEPT = {"score": 7, "block": "crate[open=true]", "secret": 42}
FAIL = "world.blocks[9, 70, 9] = 'glass'; 1 / 0"


def is_on(game, name="demo"):
    return next(own["on"] for own in game("mods")["mods"] if own["name"] == name)


@pytest.mark.sampled
@pytest.mark.parametrize(
    "code",
    [
        f"@mod.every(3)\ndef fail(): {FAIL}",
        f"@mod.on(voxelsea.BlockUse)\ndef fail(event): {FAIL}",
        f"@mod.on(voxelsea.CreatureDeath)\ndef fail(event): {FAIL}",
        f"@mod.goal('pig')\ndef fail(pig): {FAIL}",
        f"@mod.block('clay')\nclass C(voxelsea.BlockBehaviour):\n def touched(*_): {FAIL}",
        f"@mod.item('stick')\nclass S(voxelsea.ItemBehaviour):\n def used(*_): {FAIL}",
        "@mod.layer('x')\ndef fail(own):\n if own.x > 500: own.blocks[:] = 'glass'; 1 / 0",
    ],
    ids=["timer", "veto", "event", "goal", "block", "item", "layer"],
)
def test_one_that_raises_is_named_and_off_and_loses_nothing(home, open_game, code):
    write_mod(home, "@mod.command('other')\ndef other(player): return 'fine'", name="other")
    folder = write_mod(home, KEEPER, blocks=CRATE)
    with (folder / "mod.py").open("a") as file:
        print(code, file=file)
    game = open_game(preset="flat", mods=["demo", "other"], simulation_distance=32)
    game("keep", "tp 0.5 64 0.5", "setblock 0 63 0 clay", "summon pig 8 64 8", "give stick")
    use_on(game, (0.5, 64, 2.5))
    game("tick 12", "kill @e[type=pig]", "block 600 70 0", "tick 1")

    (warning,) = warnings_of(game)
    assert warning.startswith("the mod demo is off: mod.py, line ")
    assert "ZeroDivisionError" in warning
    assert (is_on(game), game("other")) == (False, {"text": "fine"})
    assert (game.block(9, 70, 9), game.block(600, 70, 0)) == ("air", "air")
    with pytest.raises(GameError, match=r"the mod demo is off: mod\.py, line"):
        game("kept")
    game("save")
    game.close()
    assert open_game()("kept") == KEPT


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def broken(:", "SyntaxError"),
        ("import no_such_package", "No module named 'no_such_package'"),
        ("raise SystemExit", "SystemExit"),
        ("world.say('too soon')", r"use @mod.on(voxelsea.Start)"),
        ("mod.command(len)", 'write @mod.command("NAME")'),
        ("mod.command('fill')(lambda player: 0)", "has the command fill already"),
        ("mod.command('x', role='admin')(lambda player: 0)", "unknown role"),
        ("mod.command('x')(lambda: 0)", "takes the player"),
        ("mod.command('x')(lambda player, size=[]: 0)", "size must be int"),
        ("mod.on('break')", "BlockBreak"),
        ("mod.every(0.5)(print)", "whole number of ticks"),
        ("mod.block('chest')(voxelsea.BlockBehaviour)", "handle an event instead"),
        ("mod.block('crat')(voxelsea.BlockBehaviour)", "unknown block 'crat'"),
        ("mod.block('clay')(print)", "class Name(voxelsea.BlockBehaviour)"),
        ("mod.block('clay')(type('C', (voxelsea.BlockBehaviour,), {'on_use': len}))", "mean used?"),
        ("mod.item('wand')(voxelsea.ItemBehaviour)", "building tools"),
        ("mod.goal('pig', before='fly')(print)", "choose from"),
    ],
)
def test_a_mistake_at_the_top_level_gives_its_line_and_the_world_opens(with_mod, code, message):
    game = with_mod(code)
    (warning,) = warnings_of(game)
    assert warning.startswith(f"the mod demo is off: mod.py, line {FIRST_LINE}: ")
    assert message in warning


def test_a_command_that_raises_fails_and_is_taken_back(with_mod):
    game = with_mod(f"@mod.command('fail')\ndef fail(player): {FAIL}")
    with pytest.raises(GameError, match="the mod demo failed"):
        game("fail")
    assert (game.block(9, 70, 9), is_on(game)) == ("air", False)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("world.tick()", "use mod.after"),
        ("world.run('reload')", "cannot reload"),
        ("world.close()", "cannot close"),
        ("raise __import__('asyncio').CancelledError", "CancelledError"),
        ("mod.layer('late')(print)", "only at the top level"),
    ],
)
def test_what_a_running_mod_cannot_do(with_mod, code, message):
    game = with_mod(f"@mod.every(2)\ndef timer(): {code}")
    game("tick 5")
    (warning,) = warnings_of(game)
    assert message in warning


def test_data_that_cannot_be_saved_spares_the_world_and_the_last_data(with_mod, open_game):
    game = with_mod(KEEPER, blocks=CRATE)
    game("keep", "save")
    data_of(game)["cells"] = {(1, 2, 3)}
    game("setblock 1 70 1 clay", "save")
    assert "saved data can hold only" in warnings_of(game)[0]
    game.close()
    game = open_game()
    assert (game("kept"), game.block(1, 70, 1)) == (KEPT, "clay")


def test_reload_says_when_data_could_not_be_kept(with_mod):
    game = with_mod()
    data_of(game)["cells"] = {(1, 2, 3)}
    game("reload")
    (warning,) = warnings_of(game)
    assert "lost its latest data: saved data can hold only" in warning


def test_mods_and_their_data_outlast_damage_to_meta(with_mod, open_game, home):
    game = with_mod(KEEPER, blocks=CRATE)
    game("keep", "save")
    game.close()
    sql(SaveDirectory(home).path_of("test"), "DELETE FROM meta")
    assert open_game()("kept") == KEPT


def test_one_that_is_removed_is_named_and_all_comes_back_with_it(home, open_game, tmp_path):
    write_mod(home, KEEPER, blocks=CRATE)
    install_example(home, "snails")
    game = open_game(preset="flat", mods=["demo", "snails"], simulation_distance=32)
    game("tp 0.5 64 0.5", "keep", "summon snail 3 64 3", "give crate 9")
    shutil.move(home / "mods", tmp_path / "away")
    assert game("tick 5", "kept") == KEPT
    game("reload", "tick 5", "save")
    assert not game.sim.mods.wants_reopening
    for _ in range(2):
        demo, snails = warnings_of(game)
        assert demo.startswith("the mod demo is off: it is not in ")
        assert snails.startswith("the mod snails is off")
        assert game("block 5 64 5")["block"] == "crate"
        game("setblock 6 64 5 stone", "summon pig 4 64 4", "tick 30", "save")
        game.close()
        game = open_game(simulation_distance=32)
    game.close()

    shutil.move(tmp_path / "away", home / "mods")
    game = open_game(simulation_distance=32)
    assert (game("kept"), warnings_of(game)) == (KEPT, [])
    assert game("entities snail")["entities"][0]["health"] == 6
    assert game("inventory")["items"]["crate"] == 9


def test_an_edit_waits_for_reload_and_a_broken_one_is_named_and_off(with_mod, home):
    game = with_mod(KEEPER, blocks=CRATE)
    game("keep")
    write_mod(home, "def broken(:")
    assert game("tick 5", "kept") == KEPT
    game("reload")
    assert "the mod demo is off: mod.py, line 4: SyntaxError" in warnings_of(game)[0]
    assert (is_on(game), game.block(5, 64, 5)) == (False, "crate[open=true]")

    write_mod(home, KEEPER, blocks="crate = { texture = ")
    game("reload")
    assert "blocks.toml" in warnings_of(game)[0]
    assert (is_on(game), game.sim.mods.wants_reopening) == (False, False)

    for more in (1, 2):  # within one second, and to the same size
        write_mod(home, KEEPER.replace("+ 7", f"+ {more}"), blocks=CRATE)
        game("reload", "keep")
    assert game("kept") == KEPT | {"score": 10}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("blocks", "message"),
    [("crate = { shape = 'ball' }", "unknown shape"), ("crate = {}", "textures/blocks/crate.png")],
)
def test_broken_content_costs_only_its_own_mod(home, open_game, blocks, message):
    write_mod(home, blocks=blocks)
    write_mod(home, name="other", blocks='barrow = { texture = "oak_planks" }')
    game = open_game(preset="flat", mods=["demo", "other"])
    (warning,) = warnings_of(game)
    assert warning.startswith("the mod demo is off") and message in warning.replace("\\", "/")
    assert game("setblock 0 70 0 barrow") == {"changed": 1}
