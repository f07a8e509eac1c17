import random

import pytest

from voxelsea.game.commands.completion import placeholders
from voxelsea.game.commands.completion.grammar import spellings_of
from voxelsea.game.commands.completion.lines import completions
from voxelsea.game.commands.context import CommandContext
from voxelsea.game.commands.table import COMMANDS, SPELLINGS, TOPICS
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.errors import GameError

SELECTORS = ["@a", "@e", "@n", "@p", "@r", "@s", "Player"]
OFFERS = {
    "/SET": ["set", "setblock", "setworldspawn"],
    "/telep": ["teleport"],
    "//hp": ["/hpos1", "/hpos2", "/hpyramid"],
    "time set n": ["night", "noon"],
    "time query ": ["day", "daytime", "gametime"],
    "gamemode s": ["spectator", "survival"],
    "gamemode 1 ": [],
    "gamemode creative ": SELECTORS,
    "gamerule keep": ["keep_inventory", "keepInventory"],
    "set quality f": ["fancy", "fast"],
    "set  vsync ": ["false", "true"],
    "setblock 1 ": ["~"],
    "setblock 1 2 3 oak_sl": ["oak_slab"],
    "setblock ^ ^ ^1 minecraft:oak_slab[t": ["type="],
    "setblock ~ ~ ~ oak_slab[waterlogged=true, type=": ["bottom", "double", "top"],
    "give pickle": ["sea_pickle"],
    "give @p minecraft:diamond_sw": ["diamond_sword"],
    "fill 0 0 0 1 1 1 air ": ["destroy", "hollow", "keep", "outline", "replace", "strict"],
    "fill 0 0 0 1 1 1 air replace tn": ["tnt"],
    "fill air replace #lo": ["logs"],
    "clone 0 0 0 1 1 1 5 5 5 filtered tnt ": ["force", "move", "normal"],
    "kill @e[ty": ["type="],
    "kill @e[limit=1,type=!pi": ["pig"],
    "tp @e[sort=f": ["furthest"],
    "tp @s ~ ~ ~ facing e": ["entity"],
    "summon li": ["lightning_bolt"],
    "locate biome pl": ["plains"],
    "item replace entity @s armor.h": ["armor.head"],
    "execute as @a at @s p": ["positioned"],
    "execute if block ~ ~ ~ tnt run gamem": ["gamemode"],
    "execute as @a run //set 5%tn": ["tnt"],
    "hold forward,j": ["jump"],
    "//set 50%stone,50%tn": ["tnt"],
    "//replace !tn": ["tnt"],
    "//expand 3 no": ["north", "northeast", "northwest"],
    "//expand v": ["vert"],
    "//paste -a ": ["-m", "-n", "-o", "-s"],
    "//stack -m tn": ["tnt"],
    "//move -s 2 lef": ["left"],
    "//schem load m": ['"my hut.schem"'],
    'import "my h': ['"my hut.schem"'],
    "help sel": ["select", "selection"],
    "fly ": ["off", "on"],
    "waypoint go m": ["Mill"],
    "save ": [],
    "nonsense ": [],
}


@pytest.fixture
def context(flat, tmp_path):
    flat.session.sender.local.files_folder = tmp_path
    flat("waypoint add Mill", 'export 0 0 0 0 0 0 "my hut"')
    return CommandContext(flat.sim, flat.session.sender)


def test_offers(context):
    assert {line: completions(context, line).offers for line in OFFERS} == OFFERS


@pytest.mark.parametrize(
    ("line", "head"),
    [("//se", "/"), ("//set 5%dirt,9%minecraft:st", "//set 5%dirt,9%minecraft:"), ("tp ", "tp ")],
)
def test_an_offer_replaces_only_the_last_part(context, line, head):
    assert completions(context, line).head == head


def test_the_forms_narrow_as_one_types(context):
    assert completions(context, "time ").forms == COMMANDS["time"].forms
    assert completions(context, "time add ").forms == ["time add TICKS"]


def test_a_role_is_offered_only_what_it_may_run(context):
    context.sim.roles["Player"] = Role.PLAYER
    assert completions(context, "/se").offers == ["seed"]
    assert completions(context, "//").offers == ["/help"]


def test_no_placeholder_in_a_usage_is_misspelt():
    forms = [form for command in COMMANDS.values() for form in command.forms]
    terms = [term for form in forms for spelling in spellings_of(form) for term in spelling]
    known = {*placeholders._OFFERS, *placeholders._NUMBERS, *placeholders._OF_BLOCKS}
    free = {"TEXT", "NAME", "REASON", "LINE", "TARGET", "VALUE", "COMMAND"}
    assert {symbol for term in terms for symbol in term if symbol.isupper()} - known <= free


def test_no_two_commands_or_topics_share_a_name():
    commands = [command for topic in TOPICS.values() for command in topic]
    assert len(SPELLINGS) == sum(1 + len(command.aliases) for command in commands)
    assert not TOPICS.keys() & SPELLINGS.keys()


@pytest.mark.sampled
@pytest.mark.parametrize("style", ["blocks", "smooth"])
def test_lines_made_by_tab_and_slips_are_run_or_refused_plainly(open_game, tmp_path, style):
    game = open_game(preset="flat", style=style, simulation_distance=16)
    game.session.sender.local.files_folder = tmp_path
    context = CommandContext(game.sim, game.session.sender)
    rng = random.Random(style)
    slips = ["1", "2", "2", "0", "-1", "~", "^", "1e308", "", "@e[", "a[", "#a", "%", ",", "!", "-"]
    slow = {"locate", "screenshot", "set", "//removenear", "//extinguish"}
    ran = 0
    for name in sorted(COMMANDS.keys() - slow) * 4:
        game("gamemode creative", "tp 0.5 64 0.5", "select 1 62 1 3 65 3", "copy")
        line = name
        for _ in range(rng.randrange(10)):
            _, offers, _ = completions(context, line + " ")
            line += " " + rng.choice(offers if offers and rng.random() < 0.8 else slips)
            try:
                ran += bool(game.session.run(line))
            except GameError:
                continue
    assert ran > 100
