import pytest

from voxelsea.game.commands.arguments import split
from voxelsea.game.commands.table import COMMANDS
from voxelsea.game.protocol.actions import Actions
from voxelsea.game.settings.settings import Settings
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.paths import ROOT


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("  /Tp  1\t2 3 # home\r", ["Tp", "1", "2", "3"]),
        ('screenshot "My Shots/#1.png" 4', ["screenshot", "My Shots/#1.png", "4"]),
        (r"screenshot C:\it's\a.png", ["screenshot", r"C:\it's\a.png"]),
        ("give oak_slab[type = top] 2", ["give", "oak_slab[type = top]", "2"]),
        ("# only a comment's \"words", []),
    ],
)
def test_splitting(line, words):
    assert split(line) == words


def test_the_flat_preset(flat):
    assert flat("status")["position"] == [0.5, 64, 0.5]
    counts = {"air": 192, "stone": 59, "dirt": 3, "bedrock": 1, "grass_block": 1}
    assert flat("count 7 255 -9 7 0 -9") == {"counts": counts}
    assert (flat.block(0, 0, 0), flat.block(0, 63, 0)) == ("bedrock", "grass_block")


def test_block_describes_a_cell(flat):
    assert flat("SETBLOCK ~ ~6 ~-1 Minecraft:Lava[level=2]", "block 0 70 -1") == {
        "block": "lava",
        "state": {"level": 2},
        "sky": 15,
        "light": 15,
        "rgb": [15, 11, 6],
        "biome": "plains",
    }


def test_fill_counts_what_changed_and_replaces_every_state_of_a_block(flat):
    assert flat("fill 0 63 0 3 64 3 grass_block") == {"changed": 16}
    assert flat("fill 0 63 0 3 64 3 grass_block") == {"changed": 0}
    flat("setblock 0 64 0 oak_log", "setblock 1 64 0 oak_log[axis=x]")
    assert flat("fill -20 0 -20 20 99 20 glass replace oak_log") == {"changed": 2}


def test_time(flat):
    assert flat("time set NOON", "tick 5")["time"] == 6005
    assert flat("time stop", "tick 5")["time"] == 6005
    assert flat("time set 47999", "time start", "tick 2")["time"] == 1


def test_settings_change_at_once(flat):
    flat("set VIEW_DISTANCE 48", "set vsync Off", "set sensitivity 0.5", "set workers 3")
    assert flat.settings == Settings(
        view_distance=48, horizon_distance=0, vsync=False, sensitivity=0.5, workers=3
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("setblok 0 70 0 stone", "'setblok'; did you mean 'setblock'"),
        ("setblock 0 70 0 ston", "'ston'; did you mean 'stone'"),
        ("setblock 0 7O 0 stone", "'7O' is not a number; did you mean 70"),
        ("tp 1,5 70 0", "'1,5' is not a number; did you mean 1.5"),
        ("tp nan 70 0", "'nan' is not a number"),
        ("tp 0 70 0 inf 0", "'inf' is not a number"),
        ("tp 1e999 70 0", "'1e999' is not a number"),
        ("tp 10000001 70 0", "10000001 70 0 is outside the world"),
        ("tp 0 -1 0", "outside the world"),
        ("tp 0 70 0 90", "too few arguments; write: tp .TARGET. X Y Z"),
        ("setblock 0 256 0 stone", "0 256 0 is outside the world"),
        ("setblock 0 70 0 stone now", "unknown mode 'now'"),
        ("setblock 0 70 0 stone keep now", "unexpected 'now'"),
        ("fill 0 0 0 256 255 255 air", "16,842,752 cells; the limit is 16,777,216"),
        ("count 0 0 0 65536 0 0", "4,097 columns; the limit is 4,096"),
        ("fill 0 0 0 1 1 1 air replcae stone", "did you mean 'replace'"),
        ("hold forward,jmup 5", "'jmup'; did you mean 'jump'"),
        ("tick -1", "whole number from 0 to 1,000,000, not '-1'"),
        ("tick 2.5", "not '2.5'"),
        ("time set non", "did you mean 'noon'"),
        ("set view_distnace 64", "'view_distnace'; did you mean 'view_distance'"),
        ("set view_distance 9999", "from 16 to 512, not '9999'"),
        ("set sensitivity nan", "not 'nan'"),
        ("help fil", "did you mean 'fill'"),
        ("screenshot world.sqlite", "ends in .png"),
        ("screenshot a.png 0 10", "WIDTH must be"),
        ('screenshot "a.png', "never closed"),
        ("tp " + "1" * 5000, "longer than 4,096"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_is_named_at_once_and_changes_nothing(flat, line, message):
    before = flat.world.game_state(), repr(flat.settings)
    with pytest.raises(GameError, match=message):
        flat(line)
    assert (flat.world.game_state(), repr(flat.settings)) == before
    assert not flat.grid.rows


def test_the_docs_list_every_command(flat):
    pages = (ROOT / "docs" / name for name in ("commands.md", "worldedit.md"))
    text = "".join(page.read_text(encoding="utf-8") for page in pages).replace("\\|", "|")
    assert list(flat("help")["commands"]) == list(COMMANDS)
    for command in COMMANDS.values():
        for spelling in (*command.forms, *command.aliases):
            assert f"`{spelling}`" in text


def test_survival_has_no_flight_and_the_mode_is_saved(open_game):
    with open_game(preset="flat", mode="survival") as game:
        with pytest.raises(GameError, match="no flying"):
            game("fly on")
        game("tick 1")
        game.session.tick(Actions(pressed=frozenset({"fly"})))
        assert not game.player.flying
        assert game("gamemode creative", "fly on", "save", "status")["flying"]
    game = open_game()
    assert game("status")["mode"] == "creative"
    assert not game("gamemode survival", "status")["flying"]


def test_waypoints_are_saved_and_home_is_the_spawn_until_one_has_that_name(open_game):
    with open_game(preset="flat") as game:
        game("tp 40 70 40", "waypoint add Old Mill", "tp 9 64 9")
        assert game("home") == {"position": [0.5, 64, 0.5]}
        game("tp -7 64 3", "waypoint add HOME", "save")
    game = open_game()
    assert game("waypoint go old mill") == {"position": [40, 70, 40]}
    assert game("home") == {"position": [-7, 64, 3]}
    with pytest.raises(GameError, match="already a waypoint named 'HOME'"):
        game("waypoint add home")
    assert game("waypoint remove home", "waypoint list") == {
        "waypoints": {"Old Mill": [40, 70, 40]}
    }
    with pytest.raises(GameError, match="did you mean 'Old Mill'"):
        game("waypoint go old mil")


def test_going_home_comes_out_on_top_of_what_was_built_there(flat):
    assert flat("fill 0 64 0 0 70 0 stone", "tp 900 64 0", "home")["position"] == [0.5, 71, 0.5]


def test_help_is_short_and_leads_to_more(flat):
    def text(line):
        return flat.session.run(line).text

    assert len(text("help").splitlines()) <= 10
    assert "Building: setblock select fill" in text("help")
    assert "Regions: //set //replace" in text("//help")
    assert "clone - Copies or moves" in text("help copies")
    assert text("help teleport") == text("? tp")
    assert text("help //fill") == text("//help fill") != text("help fill")


def test_a_command_is_answered_though_what_it_began_is_refused(flat):
    flat("copy 0 60 0 40 62 40", "tp 9999995 64 0 -90 40", "paste")
    assert flat("hold use 1")["on_ground"]
    assert "outside the world" in flat.session.inbox[-1].reason
