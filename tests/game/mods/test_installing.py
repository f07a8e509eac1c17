"""Where mods come from, and who switches them on."""

import json
import shutil
import subprocess
import sys

import pytest

import voxelsea
from tests.game.mods.support import HEADER, warnings_of, write_mod
from tests.support import MAIN, failure, replies, sql
from tests.support import voxelsea as command_line
from voxelsea.game.mods.installed import installed_mods
from voxelsea.world.base.errors import GameError

HELLO = "@mod.command('hello')\ndef hello(player): return 'one'\n"


@pytest.mark.slow
def test_a_new_mod_works_and_is_kept_with_its_world(home):
    assert "mod.py" in command_line("mods", "new", "Sky-Walk").stdout
    (listed,) = replies(command_line("mods", "list", "--json"))
    assert (listed["name"], listed["summary"]) == ("sky_walk", "Adds the command sky_walk.")
    for count, options in enumerate((["--preset=flat", "--mod", "SKY_WALK"], []), 1):
        (reply,) = replies(command_line("run", "w", "--json", *options, script="sky_walk"))
        assert f"greeting {count} " in reply["text"]
    assert "already a mod" in failure(command_line("mods", "new", "sky_walk"), 1)
    assert "command fill" in failure(command_line("mods", "new", "fill"), 1)
    assert "letters" in failure(command_line("mods", "new", "../up"), 2)
    assert "did you mean 'sky_walk'" in failure(command_line("run", "x", "--mod=skywalk"), 1)
    assert [path.name for path in (home / "mods").iterdir()] == ["sky_walk"]


def test_code_runs_only_where_this_computers_user_has_switched_it_on(home, open_game, tmp_path):
    trace = tmp_path / "ran"
    write_mod(home, f"open({str(trace)!r}, 'w').close()")
    game = open_game(preset="flat")
    game("mods", "reload", "save")
    command_line("mods", "list")
    game.close()
    # A world from elsewhere can list whatever it likes.
    (path,) = home.glob("worlds/*.sqlite")
    sql(path, "INSERT INTO meta VALUES ('mods', 'demo ../demo os')")
    game = open_game()
    game("reload")
    assert "has not been switched on at this computer" in warnings_of(game)[0]
    assert not trace.exists()
    game("mods on demo", "save")
    assert trace.exists()

    game.close()
    trace.unlink()
    (home / "switched_on_mods.json").unlink()  # as on another computer with the same mod
    open_game()("tick 1")
    assert not trace.exists()


def test_a_mod_is_on_for_one_world_until_it_is_switched_off(home, open_game):
    write_mod(home, HELLO)
    first = open_game("first", preset="flat", mods=["demo"])
    with pytest.raises(GameError, match="unknown command"):
        open_game("second", preset="flat")("hello")
    first("hello", "mods off demo", "save")
    first.close()
    first = open_game("first")
    assert first("mods")["mods"] == [{"name": "demo", "on": False, "problem": None, "ms": 0}]
    assert warnings_of(first) == []


def test_two_worlds_each_have_their_own_copy_and_no_module_is_left(home, open_game):
    folder = write_mod(home, "from . import counter\nmod.command('next')(counter.step)")
    (folder / "counter.py").write_text("n = [0]\ndef step(player): n[0] += 1; return n[0]")
    before = {name.partition(".")[0] for name in sys.modules}
    first, second = (open_game(name, preset="flat", mods=["demo"]) for name in "ab")
    assert (first("next", "next"), second("next")) == ({"text": "2"}, {"text": "1"})
    assert not {"mod", "demo", "counter"} & ({*sys.modules} - before)
    first.close()
    second.close()
    assert not [name for name in sys.modules if name.endswith("_demo")]


def test_an_installed_package_with_an_entry_point(tmp_path, monkeypatch, open_game):
    site = tmp_path / "site"
    package = site / "sea_glass"
    package.mkdir(parents=True)
    (package / "__init__.py").write_text("WORD = 'one'")
    code = "@mod.command('hello')\ndef hello(player): return sea_glass.WORD\n"
    (package / "mod.py").write_text(f"import sea_glass\n{HEADER}{code}")
    (package / "blocks.toml").write_text('sea_glass = { texture = "glass" }')
    info = site / "sea_glass-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: sea-glass\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[voxelsea.mods]\nshards = sea_glass.mod\n")
    monkeypatch.syspath_prepend(site)

    assert installed_mods()["shards"].folder == package
    assert "sea_glass" not in sys.modules
    game = open_game(preset="flat", mods=["shards"])
    assert game("setblock 0 70 0 sea_glass", "hello") == {"text": "one"}
    (package / "__init__.py").write_text("WORD = 'two'")
    assert game("reload", "hello") == {"text": "two"}


def test_files_as_people_save_them(home, open_game):
    folder = home / "Mods" / "My Mod"
    folder.mkdir(parents=True)
    (folder / "MOD.PY").write_bytes((HEADER + HELLO).replace("\n", "\r\n").encode("utf-8-sig"))
    (folder / "Blocks.toml").write_bytes(
        'Crate = { texture = "oak_planks" }\r\n'.encode("utf-8-sig")
    )
    (home / "Mods" / "__MACOSX").mkdir()
    (home / "Mods" / "loose.py").touch()
    (home / "Mods" / "nested" / "nested").mkdir(parents=True)
    problems = {name: mod.problem for name, mod in installed_mods().items()}
    assert list(problems) == ["loose", "my_mod", "nested"]
    assert "a mod is a folder" in problems["loose"] and "there is no" in problems["nested"]
    game = open_game(preset="flat", mods=["my mod"])
    assert game("setblock 0 70 0 crate", "hello") == {"text": "one"}


@pytest.mark.slow
def test_reload_takes_in_new_toml_in_a_script_and_in_a_program(home):
    write_mod(home, HELLO)
    command = [*MAIN, "run", "w", "--preset=flat", "--mod=demo", "--json"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as game:
        print("tp 3 80 3", file=game.stdin, flush=True)
        game.stdout.readline()
        write_mod(home, HELLO.replace("one", "two"), blocks='crate = { texture = "oak_planks" }')
        output, errors = game.communicate("reload\nsetblock ~ ~ ~1 crate\nhello\nnonsense", 120)
    assert json.loads(output.splitlines()[-1]) == {"text": "two"}
    assert errors.startswith("voxelsea: line 5: unknown command")

    with voxelsea.open("w") as world:
        player = world.player
        write_mod(home, blocks='crate = { texture = "stone" }\nbarrow = { texture = "stone" }')
        world.run("reload")
        world.blocks[3, 80, 5] = "barrow"
        assert list(world.blocks[3, 80, 4:6]) == ["crate", "barrow"]
        assert player.position == (3, 80, 3)


def test_a_mod_that_is_run_by_itself_says_how_to_switch_it_on():
    with pytest.raises(voxelsea.Error, match="--mod NAME"):
        voxelsea.Mod()


@pytest.mark.slow
def test_a_recipe_can_use_a_mods_block_and_keeps_it_without_the_mod(home, open_game, tmp_path):
    folder = write_mod(home, blocks='marble = { texture = "calcite" }')
    recipe = tmp_path / "marble.toml"
    recipe.write_text('base = "flat"\n[layers.top]\nkind = "band"\nblock = "marble"\ny = [70, 70]')
    game = open_game(recipe=recipe, mods=["demo"])
    game("save")
    game.close()
    shutil.rmtree(folder)
    assert open_game().block(500, 70, 500) == "marble"
