"""Minecraft's spellings. The player stands at 0.5 64 0.5 on grass, and looks south."""

import itertools
import math

import pytest

from voxelsea.game.commands.arguments import split
from voxelsea.world.base.errors import GameError


def counts(game, box):
    return game(f"count {box}")["counts"]


def positions(game, kind):
    return [own["position"] for own in game(f"entities {kind}")["entities"]]


@pytest.fixture
def farm(game):
    """Pigs 3 and 9 blocks east of the player, and a cow 6 blocks south."""
    game("summon minecraft:pig 3.5 64 0.5", "summon pig 9.5 64 0.5", "summon cow 0.5 64 6.5 90")
    return game


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("//set ##wool # a comment", ["/set", "##wool"]),
        ("fill air replace #minecraft:logs #note", ["fill", "air", "replace", "#minecraft:logs"]),
        ("fill air #logs", ["fill", "air"]),
        ("replace 0 0 0 1 1 1 #logs air #why", ["replace", *"000111", "#logs", "air"]),
        ('me says "hi #1', ["me", 'says "hi #1']),
        ('msg "Ann Lee" it\'s #1', ["msg", "Ann Lee", "it's #1"]),
        ("w @a[name=Bo, limit=1] 'x", ["w", "@a[name=Bo, limit=1]", "'x"]),
        ("execute as @a run say run 'now", ["execute", "as", "@a", "run", "say run 'now"]),
    ],
)
def test_splitting(line, words):
    assert split(line) == words


@pytest.mark.parametrize(
    ("selector", "killed"),
    [
        ("@e[type=pig]", 2),
        ("@e[type=!player,type=!minecraft:pig]", 1),
        ("@e[distance=1..7]", 2),
        ("@e[ type = pig , distance = 3 ]", 1),
        ("@e[x=9,y=64,z=0,distance=..2]", 1),
        ("@e[x=2,y=64,z=-1,dx=10,dy=0,dz=2]", 2),
        ("@e[x=4,dx=-1]", 1),
        ("@e[type=!player,limit=2]", 2),
        ("@e[name=Cow]", 1),
        ("@e[type=cow,y_rotation=80..100]", 1),
        ("@e[type=cow,y_rotation=170..-170]", 0),
        ("@a[gamemode=creative]", 0),
        ("@a[gamemode=!creative,x_rotation=..0]", 1),
        ("@s[type=pig]", 0),
        ("@r", 1),
        ("@e[type=!player,type=!minecraft:item_frame]", 3),
    ],
)
def test_selectors(farm, selector, killed):
    assert farm(f"kill {selector}") == {"killed": killed}


def test_sorting(farm):
    assert farm("tp @n[type=pig]")["position"] == [3.5, 64, 0.5]
    assert farm("tp @s @e[type=!player,sort=furthest,limit=1]")["position"] == [0.5, 64, 6.5]
    with pytest.raises(GameError, match="matches 2, and only one will do"):
        farm("tp @e[type=pig]")


def test_entities_are_teleported_far_and_saved_there(farm):
    farm("teleport @e[type=pig] 500.5 64 0.5 90 0", "tp 500.5 64 3.5", "tick 1", "save")
    assert [round(x) for x, _, _ in positions(farm, "pig")] == [pytest.approx(500, abs=1)] * 2
    assert positions(farm, "cow") == []


def test_facing_and_local_coordinates(farm):
    status = farm("tp @s 0.5 64 0.5 facing entity @n[type=pig] feet", "status")
    assert (status["yaw"], round(status["pitch"])) == (-90, 28)
    farm("rotate @s facing 0.5 65.62 -9")
    assert farm("tp ^1 ^2 ^3")["position"] == pytest.approx([-0.5, 66, -2.5])
    farm("rotate @s ~90 90", "setblock ^ ^ ^2 glass")
    assert farm.block(-1, 64, -3) == "glass"


@pytest.mark.parametrize(
    ("line", "data"),
    [
        ("gamemode 1", {"mode": "creative"}),
        ("/minecraft:gamemode SP @p", {"mode": "spectator"}),
        ("gamemode a", {"mode": "adventure"}),
        ("defaultgamemode c", {"mode": "creative"}),
        ("difficulty 0", {"difficulty": "peaceful"}),
        ("difficulty h", {"difficulty": "hard"}),
        ("seed", {"seed": 1}),
        ("setblock 0 70 0 oak_leaves[distance=7, persistent=true]", {"changed": 1}),
        ("clone from overworld 0 0 0 0 1 0 to minecraft:overworld 0 70 0 strict", {"changed": 2}),
        ("time set sunset", {"time": 12000}),
        ("time set 1.5d", {"time": 12000}),
        ("time add 10s", {"time": 1200}),
        ("time query daytime", {"time": 1000}),
        ("time query gametime", {"time": 0}),
        ("gamerule minecraft:keep_inventory true", {"key": "keep_inventory", "value": True}),
        ("gamerule doDaylightCycle false", {"key": "advance_time", "value": False}),
        ("give @s minecraft:diamond 3", {"item": "diamond"}),
        ("summon lightning_bolt 9 0 9", {"position": [9, 64, 9]}),
        ("banlist players", {"banned": []}),
        ("save-all flush", {}),
        ("me waves", {"from": "Player", "text": "waves"}),
        ("//tp 1 70 1", {"position": [1, 70, 1]}),
    ],
)
def test_replies(game, line, data):
    assert game(line) == data


def test_durations(game):
    assert game("gamerule doWeatherCycle true", "weather rain 30s")["ticks"] == 600
    assert game("tick step", "tick sprint 1s")["time"] == 1021
    assert game("gamerule doDaylightCycle false", "tick 5")["time"] == 1021


def test_spawn_points_are_saved(open_game):
    with open_game(preset="flat", mode="survival", simulation_distance=32) as game:
        game("setworldspawn 40 64 40", "tp -20.2 64 7.9", "spawnpoint", "tp 0 64 0", "save")
    game = open_game(simulation_distance=32)
    assert game("kill", "tick 3")["position"] == [-20.5, 64, 7.5]
    assert game("home")["position"] == [40.5, 64, 40.5]


def test_clear(game):
    game("give stone 100", "give dirt 5", "item replace entity @s armor.head with iron_helmet")
    assert game("clear @s stone 0") == {"count": 100}
    assert game("clear @s minecraft:stone 70") == {"count": 70}
    assert game("inventory")["items"] == {"stone": 30, "dirt": 5}
    assert game("clear") == {"count": 36}
    assert not any(game.player.inventory.stacks)


def test_item_replace(game):
    game("setblock 50 64 0 chest", "item replace block 50 64 0 container.3 with diamond 7")
    assert game("block 50 64 0")["items"] == {"diamond": 7}
    game("item replace entity @s weapon.mainhand from block 50 64 0 container.3")
    game("item replace entity @s inventory.0 with apple")
    assert [game.player.inventory.stacks[index].count for index in (0, 9)] == [7, 1]
    assert game("item replace entity @s hotbar.0 with air", "inventory")["items"] == {"apple": 1}


def test_a_sign_is_written_read_cloned_and_undone(game):
    game("setblock 50 64 0 oak_sign")
    lines = ["Old Mill", "", "#1", ""]
    assert game('sign 50 64 0 "Old Mill" "" "#1"') == {"text": lines}
    assert game("clone 50 64 0 50 64 0 60 64 0", "block 60 64 0")["text"] == lines
    assert game("undo 2", "block 50 64 0")["text"] == [""] * 4
    for line, message in (
        ("sign 50 64 0 a b c d e", "holds 4 lines"),
        ("sign 0 63 0 a", "no sign"),
    ):
        with pytest.raises(GameError, match=message):
            game(line)


def test_damage(farm):
    assert farm("damage @e[type=pig] 4") == {"hurt": 2}
    assert [own["health"] for own in farm("entities pig")["entities"]] == [6, 6]
    farm("damage @s 25 minecraft:drown", "tick 2")
    assert farm.session.death.damage == "drowning"


def test_butcher_spares_animals_unless_asked(farm):
    farm("summon zombie 5 64 5")
    assert [farm(line)["killed"] for line in ("butcher", "//butcher 7 -a")] == [1, 2]


def test_ride(game):
    game("summon oak_boat 20 64 0", "ride @s mount @n[type=boat]")
    assert game("tick 1")["riding"] == "boat"
    assert game("tp @e[type=boat] 30 64 0", "tick 1")["riding"] is None
    assert game("ride @s mount @n[type=boat]", "ride @s dismount", "status")["riding"] is None


def test_summoned_tnt_explodes_and_is_undone(game):
    game("summon minecraft:tnt 20 64 0", "tick 85")
    assert game.block(20, 63, 0) == "air"
    game("undo")
    assert game.block(20, 63, 0) == "grass_block"


def test_spread_players(farm):
    farm("spreadplayers 0 0 8 14 false @e")
    places = [farm.player.position, *positions(farm, "pig"), *positions(farm, "cow")]
    assert [y for _, y, _ in places] == [64] * 4
    assert min(itertools.starmap(math.dist, itertools.combinations(places, 2))) >= 8


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        ("glass", {"glass": 27}),
        ("glass replace", {"glass": 27}),
        ("glass keep", {"glass": 25, "oak_log": 1, "birch_log": 1}),
        ("glass hollow", {"glass": 26, "air": 1}),
        ("glass outline", {"glass": 26, "oak_log": 1}),
        ("glass replace #minecraft:logs", {"air": 25, "glass": 2}),
        ("glass replace #logs outline", {"air": 25, "glass": 1, "oak_log": 1}),
        ("glass replace oak_log[axis=x]", {"air": 25, "oak_log": 1, "birch_log": 1}),
    ],
)
def test_the_modes_of_fill(game, ending, expected):
    game("setblock 1 71 1 oak_log", "setblock 0 70 0 birch_log")
    game(f"fill 0 70 0 2 72 2 {ending}")
    assert counts(game, "0 70 0 2 72 2") == expected


def test_destroy_drops_loot_that_an_undo_takes_back(flat):
    flat("fill 9 50 9 10 50 9 air destroy")
    assert sum(stack.count for stack in flat.sim.drops.stacks() if stack.item == "cobblestone") == 2
    flat("undo")
    assert (flat.sim.drops.stacks(), flat.block(9, 50, 9)) == ([], "stone")
    assert flat("setblock 9 50 9 glass keep") == {"changed": 0}


def test_strict_makes_no_connections(game):
    game("fill 0 70 0 1 70 0 oak_fence strict", "fill 0 72 0 1 72 0 oak_fence")
    assert [game(f"block 0 {y} 0")["state"]["east"] for y in (70, 72)] == [False, True]


@pytest.mark.parametrize(
    ("ending", "source", "target"),
    [
        ("", "chest air bricks", "chest air bricks"),
        ("masked", "chest air bricks", "chest glass bricks"),
        ("filtered bricks normal", "chest air bricks", "glass glass bricks"),
        ("replace move", "air air air", "chest air bricks"),
        ("filtered chest move", "air air bricks", "chest glass glass"),
    ],
)
def test_clone(game, ending, source, target):
    def row(z):
        return " ".join(game(f"block {x} 70 {z}")["block"] for x in range(3))

    game("setblock 0 70 0 chest", "item replace block 0 70 0 container.0 with diamond")
    game(
        "setblock 2 70 0 bricks", "fill 0 70 5 2 70 5 glass", f"clone 0 70 0 2 70 0 0 70 5 {ending}"
    )
    assert (row(0), row(5)) == (source, target)
    assert game("block 0 70 5").get("items") == ({"diamond": 1} if "chest" in target else None)
    game("undo")
    assert (row(0), row(5)) == ("chest air bricks", "glass glass glass")
    assert (game("block 0 70 0")["items"], game.sim.drops.stacks()) == ({"diamond": 1}, [])


def test_an_overlapping_masked_move_leaves_nothing_behind(game):
    game("setblock 0 70 0 bricks", "setblock 2 70 0 glass")
    game("clone 0 70 0 2 70 0 1 70 0 masked move")
    assert [game.block(x, 70, 0) for x in range(4)] == ["air", "bricks", "air", "glass"]


def test_execute_runs_at_each_target_as_one_edit(farm):
    assert farm("execute as @e[type=!player] at @s run setblock ~ ~5 ~ glass")["ran"] == 3
    assert [farm.block(*cell) for cell in ((3, 69, 0), (9, 69, 0), (0, 69, 6))] == ["glass"] * 3
    assert farm("undo") == {"changed": 3}
    farm("execute as @e[type=pig] run tp @s ~ ~ ~2")  # `as` alone does not move the command
    assert positions(farm, "pig") == [[0.5, 64, 2.5]] * 2


@pytest.mark.parametrize(
    ("steps", "position"),
    [
        ("positioned ~1 ~2 ~3 align xz", [1, 66, 5]),
        ("rotated 90 0", [-1.5, 64, 0.5]),
        ("at @n[type=cow]", [-1.5, 64, 6.5]),
        ("positioned as @n[type=cow]", [0.5, 64, 8.5]),
        ("facing entity @n[type=pig] feet", [2.5, 64, 0.5]),
        ("anchored eyes in minecraft:overworld", [0.5, 65.62, 2.5]),
        ("positioned 7 200 7 run execute positioned over world_surface", [7, 64, 9]),
    ],
)
def test_execute_moves_and_turns(farm, steps, position):
    assert farm(f"execute {steps} run tp ^ ^ ^2")["position"] == position


@pytest.mark.parametrize(
    ("test", "passed"),
    [
        ("if block ~ ~-1 ~ minecraft:grass_block", True),
        ("if block ~ ~-1 ~ #logs", False),
        ("unless entity @e[type=sheep]", True),
        ("if biome ~ ~ ~ minecraft:plains if entity @e[type=cow,distance=..5]", False),
        ("if blocks 0 60 0 2 64 2 90 60 0 all", True),
        ("if blocks 0 63 0 0 64 0 9 63 9 masked", True),
        ("if blocks 0 63 0 0 64 0 9 62 9 masked", False),
    ],
)
def test_execute_tests(farm, test, passed):
    assert farm(f"execute {test}") == {"passed": passed}
    assert farm(f"execute {test} run seed")["ran"] == passed


def test_locate_takes_minecrafts_names(open_game):
    game = open_game(seed=7)
    assert game("locate biome minecraft:warm_ocean") == game("locate coral_reef")
    assert game("locate structure #minecraft:shipwreck") == game("locate shipwreck")
    with pytest.raises(GameError, match=r"unknown structure 'village'; choose from .*shipwreck"):
        game("locate structure minecraft:village")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("effect give @s speed", "does not have Minecraft's effect"),
        ("xp add @s 1", "does not have Minecraft's xp$"),
        ("whitelist on", "see invite and ban"),
        ("zill", "unknown command 'zill'$"),
        ("gamemode 4", "unknown mode '4'; choose from survival, creative, adventure, spectator$"),
        ("defaultgamemode 3", "start in creative or survival"),
        ("gamerule doInsomnia false", "unknown rule 'doInsomnia'; choose from"),
        ("tp ^ ~ ^", "on all three"),
        ("tp ^ ^ ^1e300", "outside the world"),
        ("tp @e[type=sheep] ~ ~ ~", "nothing matches"),
        ("kill @x", "unknown selector"),
        ("kill @e[tag=a]", "cannot select by tag"),
        ("kill @e[distance=near]", "not a number"),
        ("kill @e[limit=0]", "the limit must be"),
        ("kill @e[x=1e300]", "x and z run from"),
        ("kill @e[type=pig", "is not like"),
        ("summon villager", "unknown kind 'villager'; choose from"),
        ("summon zombie ~ ~ ~ {IsBaby:1}", "no data tags"),
        ("setblock 0 70 0 chest{Items:[]}", "no data tags"),
        ("give @s iron_sword[damage=3]", "no components"),
        ("clone 0 60 0 3 63 3 1 60 1", "overlap"),
        ("fill 0 0 0 99 99 99 air destroy", "at most 32,768"),
        ("fill 0 0 0 1 1 1 air replace #beacons", "unknown group of blocks"),
        ("item replace entity @s weapon.offhand with stone", "has no slot"),
        ("item replace entity @s armor.feet with stone", "cannot go in armor.feet"),
        ("item replace entity @s weapon with stone 65", "from 1 to 64"),
        ("damage @s 5", "in survival or adventure"),
        ("ride @s dismount", "not in a boat"),
        ("tick freeze", "always runs 20 ticks"),
        ("time add 1e99d", "the time must be"),
        ("execute store result score a b", "has no store"),
        ("execute run hold jump 5", "cannot run 'hold'"),
        ("execute in the_nether run seed", "unknown dimension"),
        ("execute positioned 1e99 0 0 run seed", "outside the world"),
    ],
)
def test_what_is_lacking_or_wrong_is_named_and_changes_nothing(flat, line, message):
    before = flat.world.game_state()
    with pytest.raises(GameError, match=message):
        flat(line)
    assert flat.world.game_state() == before
    assert not flat.grid.journal.transactions


def test_execute_refuses_to_multiply_without_end(farm):
    with pytest.raises(GameError, match="at most 512 times"):
        farm("execute as @e run " * 40 + "seed")


@pytest.mark.parametrize("prefix", ["/", "//", "minecraft:", "WorldEdit:"])
def test_execute_is_the_same_under_any_prefix(farm, prefix):
    with pytest.raises(GameError, match="at most 512 times"):
        farm(f"execute as @e run {prefix}" * 5 + "seed")
    with pytest.raises(GameError, match="cannot run 'tick'"):
        farm(f"execute run {prefix}tick 1")
    assert farm(f"{prefix}execute if block ~ ~-1 ~ #solid run {prefix}say a #1")["text"] == "a #1"


@pytest.mark.parametrize("command", ["ignite ~ 70 ~", "import {} ~ 70 ~"])
def test_one_undo_takes_back_every_run(farm, tmp_path, command):
    path = tmp_path / "air.schem"
    farm(f"export 0 80 0 0 80 0 {path}", "execute at @e run setblock ~ 70 ~ tnt")
    assert farm(f"execute at @e run {command.format(path)}", "undo") == {"changed": 4}


def test_destroy_drops_nothing_of_a_block_that_it_spares(game):
    game("setblock 8 64 8 stone", "setblock 9 64 8 oak_fence")
    game("fill 8 64 8 9 64 8 air replace stone destroy")
    assert [stack.item for stack in game.sim.drops.stacks()] == ["cobblestone"]
