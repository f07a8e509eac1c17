"""An upgrade makes a backup first, and happens wholly or not at all."""

import contextlib
import json
import sqlite3
import subprocess

import pytest
from PIL import Image

from tests.support import MAIN, own_content, sql
from tests.world.storage.support import FORMATS, dump, install
from voxelsea.game.cli.main import run
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.paths import ROOT
from voxelsea.world.storage.database import Database
from voxelsea.world.storage.directory import SaveDirectory
from voxelsea.world.storage.file import WorldFile
from voxelsea.world.storage.info import WorldInfo
from voxelsea.world.storage.migrations import FORMAT_VERSION, m002_by_column

NAME = "Format 1-hoard"
ORIGINAL = FORMATS / "1-hoard.sqlite"


@pytest.fixture
def path(home):
    return install(home, "1-hoard")


def backups(home):
    return list(home.glob("worlds/backups/*/*-before-upgrade.sqlite"))


def assert_opens_whole(open_game, name=NAME):
    game = open_game(name, seed=None)
    assert game("take 2 64 1")["items"] == {"coal": 1728}
    assert game("status")["entities"]["drops"] == 22
    assert not game.world.file.losses


def test_one_backup_is_made_and_holds_the_original(open_game, home, path):
    for _ in range(2):
        with open_game(NAME, seed=None) as game:
            game("tick 1", "save")
    (backup,) = backups(home)
    assert dump(backup) == dump(ORIGINAL)
    assert sql(path, "PRAGMA user_version") == [(FORMAT_VERSION,)]
    assert [entry.path for entry in SaveDirectory(home).entries()] == [path]


def test_a_migrated_world_has_the_tables_of_a_new_one(open_game, home, path):
    def layout(path):
        query = "SELECT t.name, f.* FROM sqlite_master t, pragma_table_info(t.name) f"
        return sorted(sql(path, query)), sorted(sql(path, "SELECT key FROM meta_copy"))

    open_game(NAME, seed=None).close()
    open_game("New", preset="flat")("save")
    assert layout(path) == layout(SaveDirectory(home).path_of("New"))


def test_without_room_for_a_backup_nothing_is_migrated(open_game, home, path, monkeypatch):
    def full(*_):
        raise OSError("disk is full")

    monkeypatch.setattr(Database, "copy_into", full)
    with pytest.raises(OSError, match="disk is full"):
        open_game(NAME, seed=None)
    assert path.read_bytes() == ORIGINAL.read_bytes()


def test_a_migration_that_fails_midway_leaves_format_1(open_game, home, path, monkeypatch):
    def full(_):
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(m002_by_column, "_name_tick_kinds", full)
        with pytest.raises(GameError, match="disk is full"):
            open_game(NAME, seed=None)
    assert path.read_bytes() == ORIGINAL.read_bytes()
    assert_opens_whole(open_game)
    assert len(backups(home)) == 1


KILLED_BEFORE_THE_COMMIT = """
import os, pathlib, sys
from voxelsea.world.storage.info import WorldInfo
from voxelsea.world.storage.migrations import m002_by_column
from voxelsea.world.storage.opening import open_database
upgrade = m002_by_column.upgrade
def upgrade_and_die(connection):
    connection.execute("PRAGMA cache_size = 1")  # so that changed pages reach the file early
    upgrade(connection)
    os.kill(os.getpid(), 9)  # SIGKILL, and on Windows the exit status
m002_by_column.upgrade = upgrade_and_die
open_database(pathlib.Path(sys.argv[1]), WorldInfo("w", 1, "", ""))
"""


def test_a_migration_that_is_killed_midway_leaves_format_1(open_game, home, path):
    result = subprocess.run([MAIN[0], "-c", KILLED_BEFORE_THE_COMMIT, path], cwd=ROOT)
    assert abs(result.returncode) == 9
    assert path.read_bytes() != ORIGINAL.read_bytes()  # until its journal is played back
    (backup,) = backups(home)
    assert dump(path) == dump(backup) == dump(ORIGINAL)
    assert_opens_whole(open_game)


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("key", "value", "loss"),
    [
        ("progress", "{", "the player 'Player'"),
        ("progress", "{}", "the spawn and the clock"),
        ("bodies", "[{}]", "falling blocks"),
        ("drops", "[7]", "things on the ground"),
        ("containers", '[{"kind": "chest"}]', "(x 0, z 0)"),
    ],
)
def test_a_list_that_cannot_be_read_costs_only_itself(open_game, home, path, key, value, loss):
    sql(path, "UPDATE meta SET value = ? WHERE key = ?", value, key)
    before = dump(path)
    assert run(["worlds", "check", NAME]) == 1
    game = open_game(NAME, seed=None)
    assert loss in " ".join(game.world.file.losses)
    assert game("status")["entities"]["drops"] == (0 if key == "drops" else 22)
    if key != "containers":
        assert game("tp 1.5 64 -1.5", "take 2 64 1")["items"] == {"coal": 1728}
    assert not backups(home)
    assert [dump(kept) for kept in path.parent.glob("*.damaged-*")] == [before]


def test_one_wrong_byte_of_the_player_costs_neither_the_clock_nor_the_chests(open_game, path):
    sql(
        path,
        "UPDATE meta SET value = replace(value, '\"yaw\":', '\"yaw\";') WHERE key = 'progress'",
    )
    game = open_game(NAME, seed=None)
    assert game("status")["time"] == 1302
    assert game("take 2 64 1")["items"] == {"coal": 1728}


def test_a_zeroed_page_of_containers_costs_only_those_on_it(open_game, path):
    stacks = [{"item": "diamond", "count": 5}] + [{}] * 26
    chests = [{"kind": "chest", "cell": [16 * x, 64, 800], "stacks": stacks} for x in range(400)]
    text = json.dumps(chests, separators=(",", ":"))
    sql(path, "UPDATE meta SET value = ? WHERE key = 'containers'", text)
    whole = path.read_bytes()
    start = whole.index(b"[3200,64,800]") // 4096 * 4096
    path.write_bytes(whole[:start] + bytes(4096) + whole[start + 4096 :])
    game = open_game(NAME, seed=None)
    kept = [x for x in range(400) if game.world.file.load_block_entities((x, 50))]
    lost = sorted(set(range(400)) - set(kept))
    assert lost == list(range(lost[0], lost[-1] + 1))
    assert len(lost) <= whole[start : start + 4096].count(b'"kind"') + 1
    assert "chests or furnaces, in the" in " ".join(game.world.file.losses)


@pytest.mark.parametrize(("name", "seed_page"), [("1", 14), ("1-hoard", 6)])
def test_a_zeroed_page_of_format_1_opens_and_is_not_silent(home, name, seed_page):
    def contents(path):
        with contextlib.closing(
            WorldFile(path, WorldInfo("w", 1, "", ""), lambda _: own_content())
        ) as file:
            tables = ("columns", "block_entities", "entities", "players")
            rows = [set(sql(path, f"SELECT * FROM {table}")) for table in tables]
            return (rows, file.info.recipe, file.meta.get("state")), " ".join(file.losses)

    whole = install(home, name).read_bytes()
    expected, _ = contents(install(home, name))
    for page in set(range(1, len(whole) // 4096)) - {seed_page}:  # format 1 has its seed only once
        path = home / str(page) / "w.sqlite"
        path.parent.mkdir()
        path.write_bytes(whole[: page * 4096] + bytes(4096) + whole[(page + 1) * 4096 :])
        found, losses = contents(path)
        assert found == expected or "Damage " in losses, page


def test_a_damaged_column_of_format_1_costs_only_that_column(open_game, path):
    sql(path, "UPDATE columns SET blocks = x'00' WHERE x = 1 AND z = 1")
    sql(path, "INSERT INTO damaged VALUES (7, 7, x'01', 0)")
    game = open_game(NAME, seed=None)
    assert game("take 2 64 1")["items"] == {"coal": 1728}
    assert game.block(21, 63, 21) == "grass_block"
    found = sql(path, "SELECT x, z, source FROM damaged")
    assert found == [(7, 7, "columns"), (1, 1, "columns")]


def test_a_column_whose_place_is_damaged_does_not_stop_a_migration(open_game, home):
    sql(install(home, "1-garden"), "UPDATE columns SET x = NULL")
    assert open_game("Format 1-garden", seed=None).block(12, 64, 8) == "air"


def test_a_world_of_format_1_that_was_never_saved_opens(open_game, path):
    unsaved = "'progress', 'bodies', 'drops', 'containers', 'played', 'thumbnail'"
    sql(path, f"DELETE FROM meta WHERE key IN ({unsaved})")
    sql(path, "DELETE FROM columns")
    game = open_game(NAME, seed=None)
    assert game("status")["mode"] == "survival"
    assert not game.world.file.losses


def test_commands_that_only_read_leave_format_1_as_it_is(home, path, tmp_path, capsys):
    assert run(["worlds", "list", "--json"]) == 0
    listed = json.loads(capsys.readouterr().out)
    assert (listed["name"], listed["mode"], listed["problem"]) == (NAME, "survival", None)
    assert run(["map", str(tmp_path / "map.png"), "--size=64", "--world", NAME]) == 0
    assert Image.open(tmp_path / "map.png").width > 64
    assert run(["worlds", "backup", NAME]) == 0
    assert path.read_bytes() == ORIGINAL.read_bytes()
    assert not backups(home)


@pytest.mark.parametrize("name", sorted(path.stem for path in FORMATS.glob("1*.sqlite")))
def test_check_finds_format_1_sound_and_leaves_it_as_it_is(home, capsys, name):
    path = install(home, name)
    assert run(["worlds", "check", f"Format {name}"]) == 0
    assert "is sound" in capsys.readouterr().out
    assert path.read_bytes() == (FORMATS / f"{name}.sqlite").read_bytes()
    assert not backups(home)


def test_a_copy_or_a_renamed_world_stays_in_format_1_until_it_is_opened(open_game, home, path):
    directory = SaveDirectory(home)
    copy = directory.back_up(directory.find(NAME))
    renamed = directory.rename(directory.find(NAME), "Other")
    for entry in (copy, renamed):
        assert sql(entry.path, "PRAGMA user_version") == [(1,)]
        assert_opens_whole(open_game, entry.name)
