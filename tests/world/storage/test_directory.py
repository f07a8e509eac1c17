import json
import os
import shutil
import subprocess

import pytest

from tests.support import MAIN, failure, replies, sql, voxelsea
from voxelsea.game.worlds import WorldOptions, open_world
from voxelsea.world.base.errors import GameError
from voxelsea.world.storage.directory import SaveDirectory
from voxelsea.world.storage.migrations import FORMAT_VERSION
from voxelsea.world.storage.names import world_path


@pytest.fixture
def directory(home, open_game):
    for name in ("Away", "Home"):
        with open_game(name, preset="flat") as game:
            game("setblock 0 70 0 bricks", "save")
    return SaveDirectory(home)


def names(directory):
    return [entry.name for entry in directory.entries()]


def test_the_list_has_the_last_played_first(directory):
    home, away = replies(voxelsea("worlds", "list", "--json"))
    assert (home["name"], home["seed"], home["preset"], away["name"]) == ("Home", 1, "flat", "Away")
    assert home["size"] == directory.find("home").path.stat().st_size
    assert voxelsea("worlds", "list").stdout.startswith("Home: played ")


def test_a_backup_of_an_open_world_holds_its_last_save(directory, open_game):
    game = open_game("Home")
    game("setblock 0 71 0 clay", "save", "setblock 0 72 0 clay")
    assert voxelsea("worlds", "backup", "Home").returncode == 0
    second = directory.back_up(directory.find("Home"))
    assert names(directory)[0] == "Home"  # so that Continue does not lead into a copy
    assert len(set(names(directory))) == 4
    counts = open_game(second.name)("count 0 70 0 0 72 0")["counts"]
    assert counts == {"bricks": 1, "clay": 1, "air": 1}


def test_a_backup_of_the_longest_name_has_a_name_that_fits(directory, open_game):
    open_game("x" * 64, preset="flat").close()
    assert (
        open_game(directory.back_up(directory.find("x" * 64)).name).world.file.info.preset == "flat"
    )


@pytest.mark.sampled
@pytest.mark.parametrize("name", ["HOME", "мир", "../x", "NUL"])
def test_renaming(directory, open_game, home, name):
    assert voxelsea("worlds", "rename", "home", name).returncode == 0
    assert names(directory) == [name, "Away"]
    assert open_game(name).block(0, 70, 0) == "bricks"
    assert {path.parent for path in home.parent.rglob("*.sqlite")} == {
        home / "worlds",
        *(entry.backups().all()[0].path.parent for entry in directory.entries()),
    }
    assert len(list(home.glob("worlds/backups/*"))) == 2


def test_renaming_never_replaces_a_world(directory):
    before = [entry.path.read_bytes() for entry in directory.entries()]
    assert "already a world" in failure(voxelsea("worlds", "rename", "Home", "AWAY"), 1)
    assert [entry.path.read_bytes() for entry in directory.entries()] == before


def test_an_open_world_is_neither_renamed_nor_deleted(directory, open_game):
    open_game("Home")
    for words in (["rename", "Home", "New"], ["delete", "Home", "--yes"]):
        assert "already open" in failure(voxelsea("worlds", *words), 1)
    assert names(directory) == ["Home", "Away"]


def test_a_world_that_has_gone_from_the_list_is_not_made_anew(directory, home):
    stale = directory.find("Home")
    directory.rename(stale, "мир")
    with pytest.raises(GameError, match="renamed or deleted"):
        open_world(home, stale.name, WorldOptions(), 1, stale.path).__enter__()
    listing = voxelsea("worlds", "list", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert (listing.returncode, listing.stdout.count("\n")) == (0, 2)


def test_deleting_asks_first_in_a_terminal(directory):
    pty = pytest.importorskip("pty", reason="Python has no pseudo-terminals on Windows")
    for answer, left in ((b"\n", ["Home", "Away"]), (b"Y\n", ["Away"])):
        keyboard, terminal = pty.openpty()
        os.write(keyboard, answer)
        subprocess.run([*MAIN, "worlds", "delete", "Home"], stdin=terminal, capture_output=True)
        os.close(keyboard), os.close(terminal)
        assert names(directory) == left


def test_deleting_needs_yes_in_a_script(directory, home):
    assert "--yes" in failure(voxelsea("worlds", "delete", "Home", script="y\n"), 2)
    for name in ("Home", "Away"):
        assert voxelsea("worlds", "delete", name, "--yes").returncode == 0
    assert not list((home / "worlds").iterdir())


def test_a_file_that_was_renamed_by_hand_opens_under_its_worlds_name(directory, open_game, home):
    shutil.move(directory.find("Home").path, home / "worlds" / "from a friend.sqlite")
    assert open_game("Home").block(0, 70, 0) == "bricks"


def test_a_name_that_two_files_share_deletes_neither(directory, home):
    shutil.copy(directory.find("Home").path, home / "worlds" / "Copy.sqlite")
    assert "'Copy.sqlite'" in failure(voxelsea("worlds", "delete", "Home", "--yes"), 1)
    directory.delete(directory.find("copy.sqlite"))
    assert names(directory) == ["Home", "Away"]


@pytest.mark.sampled
@pytest.mark.parametrize("kind", ["empty", "text", "newer", "other", "cut short"])
def test_a_file_that_is_no_world_is_listed_and_refused_untouched(directory, open_game, home, kind):
    path = world_path(home / "worlds", "Odd")
    whole = directory.find("Home").path.read_bytes()
    path.write_bytes(
        {"text": b"hello" * 99, "newer": whole, "cut short": whole[:5000]}.get(kind, b"")
    )
    if kind in ("newer", "other"):
        sql(path, f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    before = path.read_bytes()
    listed = replies(voxelsea("worlds", "list", "--json"))
    assert [bool(entry["problem"]) for entry in listed] == [False, False, True]
    odd = directory.find("Odd")
    for attempt in (
        lambda: open_game("Odd"),
        lambda: directory.back_up(odd),
        lambda: directory.rename(odd, "b"),
    ):
        with pytest.raises(GameError, match="cannot"):
            attempt()
    assert (path.read_bytes(), len(directory.entries())) == (before, 3)


@pytest.mark.slow
def test_check_names_the_damage_and_changes_nothing(directory):
    assert "is sound" in voxelsea("worlds", "check", "Home").stdout
    path = directory.find("Home").path
    sql(path, "UPDATE columns SET checksum = checksum + 1")
    before, result = path.read_bytes(), voxelsea("worlds", "check", "Home")
    assert "1 damaged column" in failure(result, 1)
    assert "x 0, z 0" in result.stdout
    assert path.read_bytes() == before
    opened = voxelsea("run", "Home", "--json", script="block 0 63 0")
    assert json.loads(opened.stdout)["block"] == "grass_block"
    assert "x 0, z 0. They are back as they were in the backup of 2" in opened.stderr
    assert not voxelsea("run", "Home").stderr
    assert "Set aside earlier" in voxelsea("worlds", "check", "Home").stdout
