"""What a mod can add."""

import math

import numpy as np
import pytest

from tests.game.mods.support import add_texture, data_of, refusals, said, write_mod
from tests.game.support import use_on
from voxelsea.game.commands.completion.lines import completions
from voxelsea.game.commands.context import CommandContext
from voxelsea.game.protocol.requests import AnswerForm
from voxelsea.world.base.errors import GameError

TOWER = '''
    from typing import Literal

    @mod.command("tower")
    def tower(player, height: int, block="stone", top: Literal["flat", "lit"] = "flat"):
        """Builds a tower."""
        x, y, z = player.cell
        world.blocks[x + 2, y : y + height, z] = "glass"
        world.run(f"setblock ~2 ~{height} ~ {block}")
        return {"height": height, "top": top}
'''
MOSS = 'moss = { texture = "moss_block", properties = { wet = [false, true] } }'


def test_a_command_reads_its_arguments_and_is_one_undo(with_mod):
    game = with_mod(TOWER)
    assert game("/TOWER 3 bricks lit") == {"height": 3, "top": "lit"}
    assert (game.block(2, 66, 0), game.block(2, 67, 0)) == ("glass", "bricks")
    assert game("undo") == {"changed": 4}
    assert game("help tower") == {"commands": {"tower": "tower HEIGHT [BLOCK [flat|lit]]"}}
    context = CommandContext(game.sim, game.session.sender)
    assert completions(context, "tow").offers == ["tower"]
    assert "bricks" in completions(context, "tower 3 bri").offers


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("tower", r"too few arguments; write: tower HEIGHT"),
        ("tower tall", "'tall' is not a number"),
        ("tower 3 stone round", "choose from flat, lit"),
        ("tower 3 stoen", "did you mean 'stone'"),
        ("tower 300", "outside the world"),
        ("towr 3", "did you mean 'tower'"),
    ],
)
def test_a_mistake_in_a_command_changes_nothing_and_the_mod_stays_on(with_mod, line, message):
    game = with_mod(TOWER)
    with pytest.raises(GameError, match=message):
        game(line)
    assert game.block(2, 64, 0) == "air"
    assert game("tower 1")["height"] == 1


def test_the_other_kinds_of_argument(with_mod):
    game = with_mod("""
        @mod.command("echo")
        def echo(player, who: voxelsea.Player, at: tuple[int, int, int], loud: bool, *rest: float):
            return repr((who.name, at, loud, rest))
    """)
    assert game("echo @p ~ ~1 5 on 1.5 2") == {"text": "('Player', (0, 65, 5), True, (1.5, 2.0))"}


def test_a_block_has_the_games_hooks(with_mod):
    hooks = ("placed", "placed_by", "removed", "neighbour_changed", "used", "power_changed")
    game = with_mod(
        f"""
        calls = mod.data["calls"] = []

        def noting(hook):
            return lambda self, *arguments: calls.append([hook, *map(str, arguments)])

        methods = {{hook: noting(hook) for hook in {hooks}}}
        mod.block("moss")(type("Moss", (voxelsea.BlockBehaviour,), methods))
        """,
        blocks=MOSS,
    )
    game("give moss")
    use_on(game, (0.5, 64, 2.5))
    game("tick 10")
    use_on(game, (0.5, 64.5, 2))
    game("setblock 1 64 2 lever[face=floor]", "tick 12")
    use_on(game, (1.5, 64.1, 2.5))
    game("setblock 0 64 2 air")
    cell, player = "(0, 64, 2)", "<player Player>"
    calls = [call for call in data_of(game)["calls"] if call[0] != "neighbour_changed"]
    assert calls == [
        ["placed", cell],
        ["placed_by", player, cell],
        ["used", player, cell],
        ["power_changed", cell, "True"],
        ["removed", cell],
    ]
    assert ["neighbour_changed", cell] in data_of(game)["calls"]


def test_scheduled_ticks_are_saved_and_undone_with_what_began_them(with_mod, open_game):
    game = with_mod(
        """
        @mod.block("moss")
        class Moss(voxelsea.BlockBehaviour):
            def placed(self, cell):
                self.schedule(cell, 5)

            def scheduled_tick(self, cell):
                x, y, z = cell
                if y < 68:
                    world.blocks[x, y + 1, z] = "moss"
        """,
        blocks=MOSS,
    )
    game("setblock 3 64 3 moss", "tick 13")
    assert game("count 3 64 3 3 70 3")["counts"]["moss"] == 3
    assert game("undo") == {"changed": 3}
    game("tick 20", "setblock 5 64 5 moss", "save")
    assert game.block(3, 65, 3) == "air"
    game.close()
    assert open_game()("tick 60", "count 5 64 5 5 70 5")["counts"]["moss"] == 5


def test_one_of_the_games_plain_blocks_is_touched_entered_and_picked_at_random(with_mod):
    game = with_mod("""
        @mod.block("gold_block", "red_carpet")
        class Gold(voxelsea.BlockBehaviour):
            def touched(self, player, cell):
                mod.data["touched"] = cell

            def entered(self, cell):
                mod.data["entered"] = cell

            def random_tick(self, cell):
                world.blocks[cell] = "iron_block"
    """)
    game("setblock 0 63 0 gold_block", "setblock 5 64 5 red_carpet", "summon pig 5.5 64.1 5.5")
    game("gamerule random_tick_speed 0", "tick 5")
    assert data_of(game) == {"touched": (0, 63, 0), "entered": (5, 64, 5)}
    game("fill 8 70 8 15 77 15 gold_block", "gamerule random_tick_speed 100", "tick 5")
    assert game("count 8 70 8 15 77 15")["counts"]["iron_block"] > 10


def test_a_block_that_places_itself_grows_by_one_in_a_tick(with_mod):
    game = with_mod("""
        @mod.block("gold_block")
        class Gold(voxelsea.BlockBehaviour):
            def placed(self, cell):
                world.blocks[cell[0] + 1, cell[1], cell[2]] = "gold_block"
    """)
    game("setblock 0 70 0 gold_block", "tick 10")
    assert game("count 0 70 0 40 70 0")["counts"]["gold_block"] == 12


def test_an_item_with_a_texture_and_a_behaviour(with_mod, home):
    add_texture(home / "mods" / "demo", "items/rod")
    game = with_mod(
        """
        @mod.item("rod")
        class Rod(voxelsea.ItemBehaviour):
            def used(self, player, cell):
                if cell is None:
                    raise voxelsea.Error("aim at a block")
                world.blocks[cell] = "gold_block"
        """,
        items="rod = { stack = 1 }",
    )
    game("give rod", "look 0 -60", "hold use 1")
    use_on(game, (0.5, 64, 2.5))
    assert (game.block(0, 63, 2), refusals(game)) == ("gold_block", ["aim at a block"])
    assert game("undo") == {"changed": 1}


def test_timers_keep_time_and_leave_nothing_to_undo(with_mod):
    game = with_mod("""
        @mod.every(10)
        def count():
            world.blocks[world.ticks, 70, 0] = "stone"
            mod.after(3, lambda: world.say(world.ticks))
    """)
    game("tick 25")
    assert said(game) == ["13", "23"]
    assert game.block(20, 70, 0) == "stone"
    assert not game.grid.journal.transactions
    (facts,) = game("mods")["mods"]
    assert facts["on"] and facts["ms"] > 0


def test_hud_text_and_a_form(with_mod):
    game = with_mod("""
        @mod.command("quiz")
        def quiz(player):
            world.show("Quiz", at="sidebar")
            player.ask("Q", "Well?", {"Name": "", "Hard": False, "Team": ["red", "blue"]}, ["Go"])

        @mod.on(voxelsea.FormAnswer)
        def answered(event):
            world.say((event.title, event.button, event.values))
    """)
    session = game.session
    game("quiz")
    number = session.form.number
    assert [text.text for text, _ in session.hud_texts.values()] == ["Quiz"]
    values = {"Name": "Ada", "Hard": True, "Team": "blue"}
    for button, wrong in (("Stop", {}), ("Go", {"Team": "green"}), ("Go", {"Hard": "yes"})):
        with pytest.raises(GameError, match="no answer"):
            session.ask(AnswerForm(number, button, values | wrong))
    for _ in range(2):
        session.ask(AnswerForm(number, "Go", values))
    assert said(game) == [str(("Q", "Go", values))]
    game("quiz", "mods off demo")
    assert (session.form, session.hud_texts) == (None, {})


@pytest.mark.parametrize("style", ["blocks", "smooth"])
def test_a_goal_takes_its_place_among_the_games(with_mod, style):
    game = with_mod(
        """
        @mod.goal("cow", before="wander", speed=1.5)
        def go_home(cow):
            return 12.5, 64, 3.5
        """,
        style=style,
    )

    def cow():
        return game("entities cow")["entities"][0]["position"]

    game("setblock 7 64 3 oak_fence", "summon cow 2.5 64 3.5", "tick 150")
    assert math.dist(cow(), (12.5, 64, 3.5)) < 1
    game("tp 8 64 8", "give wheat", "tick 80")  # following food comes first
    assert math.dist(cow(), (8, 64, 8)) < 3.5


PILLARS = """
    @mod.layer("pillars")
    def pillars(column):
        if column.x % 64 == 0:
            x, z = column.random.integers(16, size=2)
            top = column.heights[x, z]
            assert column.blocks[x, top, z] == "grass_block" and column.biomes.shape == (16, 16)
            column.blocks[x, top : top + 3, z] = ["", "stone", "gold_block"]
"""


@pytest.mark.parametrize("style", ["blocks", "smooth"])
def test_a_layer_is_lit_is_the_same_each_time_and_outlasts_its_mod(home, open_game, style):
    write_mod(home, PILLARS)
    found = []
    for name in ("first", "second"):
        game = open_game(name, preset="flat", style=style, mods=["demo"])
        assert game("count 64 64 0 127 66 47")["counts"] == {
            "stone": 3,
            "gold_block": 3,
            "air": 9210,
        }
        states = game.grid.column_states((4, 0))
        found.append(np.argwhere(states == game.grid.blocks.parse("stone")).tolist())
    assert found[0] == found[1]
    y, z, x = found[0][-1]
    assert game(f"block {64 + x} {y} {z}")["sky"] == 0
    game("mods off demo", "save")
    assert not game.world.is_edited((5, 0))
    game.close()
    later = open_game("second")
    assert later("count 64 64 0 127 66 47")["counts"]["gold_block"] == 3
    assert later("count 640 64 0 655 66 15")["counts"] == {"air": 768}


def test_data_is_saved_and_outlasts_a_reload(with_mod, open_game):
    game = with_mod("""
        @mod.command("bump")
        def bump(player):
            mod.data["count"] = mod.data.get("count", 0) + 1
            return mod.data
    """)
    assert game("bump", "reload", "bump", "save", "bump") == {"count": 3}
    game("save")
    game.close()
    assert open_game()("bump") == {"count": 4}


@pytest.mark.parametrize("item", ["boat", "fishing_rod", "bow", "water_bucket", "stone"])
def test_an_items_behaviour_takes_the_place_of_its_own(with_mod, item):
    game = with_mod(f"""
        @mod.item("{item}")
        class Any(voxelsea.ItemBehaviour):
            def used(self, player, cell):
                mod.data["cell"] = cell
    """)
    game(f"give {item}")
    use_on(game, (0.5, 64, 2.5))
    assert (data_of(game), game.block(0, 64, 2)) == ({"cell": (0, 63, 2)}, "air")


def test_a_refused_trade_is_taken_back(with_mod):
    game = with_mod(
        """
        @mod.command("buy")
        def buy(player):
            player.take("iron_pickaxe")
            player.give("diamond", 2)
            raise voxelsea.Error("sold out")
        """,
        mode="survival",
    )
    game("give iron_pickaxe")
    game.player.inventory.wear_out()
    before = [stack for stack in game.player.inventory.stacks if stack]
    with pytest.raises(GameError, match="sold out"):
        game("buy")
    assert [stack for stack in game.player.inventory.stacks if stack] == before
