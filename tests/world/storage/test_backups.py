"""Automatic backups: when they are made, which are kept, and going back to one."""

import collections
import contextlib
import datetime
import json
import os
import shutil
import sqlite3
import subprocess
import threading
import time
from pathlib import Path, PureWindowsPath

import numpy as np
import pytest

from tests.support import MAIN, own_content, sql
from tests.world.storage.support import dump, install
from voxelsea.game.cli.main import run
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.paths import ROOT
from voxelsea.world.grid.column import SavedColumn
from voxelsea.world.storage import backups as backups_module
from voxelsea.world.storage.backups import DAILY, Backup, worth_keeping
from voxelsea.world.storage.block_codec import decode_column
from voxelsea.world.storage.connection import connect, uri_of
from voxelsea.world.storage.database import Database
from voxelsea.world.storage.directory import SaveDirectory
from voxelsea.world.storage.file import SaveBatch, WorldFile
from voxelsea.world.storage.info import WorldInfo
from voxelsea.world.storage.rows import COLUMNS, RowId

DAY = 24 * 60 * 60 + 1


class Worlds(SaveDirectory):
    """Worlds of one column, which is all of one state, and a clock that can be put forward."""

    def __init__(self, home, monkeypatch):
        super().__init__(home)
        self.ahead = 0
        now = time.time
        monkeypatch.setattr(time, "time", lambda: now() + self.ahead)

    def opened(self, name="w"):
        info = WorldInfo(name, 1, "", "{}")
        return contextlib.closing(WorldFile(self.path_of(name), info, lambda _: own_content()))

    def play(self, state, name="w", days_later=0):
        self.ahead += days_later * DAY
        with self.opened(name) as file:
            file.save(batch_of(state))
        return list(file.warnings)

    def state(self, name="w"):
        with self.opened(name) as file:
            column = file.load((0, 0))
            return column and int(column.states[0, 0, 0])

    def backups(self, name="w"):
        return self.find(name).backups().all()


def batch_of(state):
    column = SavedColumn(np.full((256, 16, 16), state, np.uint16))
    return SaveBatch(columns={(0, 0): column}, has_player_edits=True)


@pytest.fixture
def worlds(home, monkeypatch):
    return Worlds(home, monkeypatch)


def test_there_is_one_for_each_day_on_which_the_world_changed(worlds):
    counts = []
    for state, days_later in ((2, 0), (3, 0), (4, 0.5)):
        worlds.play(state, days_later=days_later)
        counts.append(len(worlds.backups()))
    for _ in range(2):
        worlds.ahead += DAY
        with worlds.opened() as file:
            file.save(SaveBatch({"state": "{}"}))
        counts.append(len(worlds.backups()))
    assert counts == [1, 1, 1, 2, 2]
    assert [entry.name for entry in worlds.entries()] == ["w"]


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("command", "count"),
    [("tp ~3 ~ ~ 40 10", 0), ("give apple 1", 1), ("setblock 0 200 0 clay", 1)],
)
def test_looking_around_is_no_change(open_game, worlds, command, count):
    with open_game(mode="survival") as game:
        game("save", command, "tick 20")
        assert game.grid.unsaved  # springs have flowed
        game("save")
    assert len(worlds.backups("test")) == count


def test_a_backup_in_progress_holds_up_neither_loads_nor_saves(worlds, monkeypatch):
    worlds.play(2)
    worlds.play(3)
    worlds.ahead += DAY
    begun, may_finish = threading.Event(), threading.Event()

    def slow(database):
        begun.set()
        return may_finish.wait(60)

    monkeypatch.setattr(Database, "is_undamaged", slow)
    with worlds.opened() as file:
        assert begun.wait(60)
        file.save(batch_of(4)).result()
        assert (file.load((0, 0)).states == 4).all()
        assert len(worlds.backups()) == 1
        may_finish.set()
    assert len(worlds.backups()) == 2


def test_a_damaged_world_does_not_become_a_backup(worlds):
    worlds.play(2)
    with worlds.opened() as file:
        file.back_up_if_due().result()
        file.save(batch_of(3)).result()
        sql(worlds.path_of("w"), "UPDATE columns SET checksum = 0")
        worlds.ahead += DAY
    assert ["the world is damaged" in warning for warning in file.warnings] == [True]
    assert len(worlds.backups()) == 1


@pytest.mark.parametrize("fault", ["nearly full", "fills", "no folder"])
def test_a_backup_that_fails_costs_only_a_message(worlds, home, monkeypatch, fault):
    def fill(_, connection):
        connection.execute("CREATE TABLE half (done)")
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        if fault == "nearly full":
            usage = collections.namedtuple("Usage", "free")(1_000_000)
            patch.setattr(shutil, "disk_usage", lambda _: usage)
        elif fault == "fills":
            patch.setattr(Database, "copy_into", fill)
        else:
            (home / "worlds").mkdir(parents=True)
            (home / "worlds" / "backups").touch()
        assert ["no backup was made" in warning for warning in worlds.play(2)] == [True]
        assert not list(home.glob("worlds/backups/*/*"))
        assert worlds.state() == 2


def daily_backups(count, size):
    last = datetime.datetime(2026, 3, 20, 12)
    days = [last - datetime.timedelta(days) for days in range(count)]
    return [Backup(Path(str(day)), day, DAILY, size) for day in days]


@pytest.mark.parametrize(
    ("size", "dates"),
    [
        (1, ["01-31", "02-28", "03-08", "03-15", "03-18", "03-19", "03-20"]),
        (250, ["02-28", "03-15", "03-19", "03-20"]),
        (2000, ["03-20"]),
    ],
)
def test_the_newest_and_some_older_ones_are_kept_within_the_budget(size, dates):
    kept = []
    for backup in reversed(daily_backups(100, size)):
        kept = sorted(worth_keeping([backup, *kept], 1000), key=lambda b: b.made, reverse=True)
    assert sorted(f"{backup.made:%m-%d}" for backup in kept) == dates


def test_restoring_keeps_the_present_state_and_pruning_never_takes_that(worlds, monkeypatch):
    worlds.play(2)
    worlds.play(3)
    worlds.restore(worlds.find("w"), worlds.backups()[0])
    assert worlds.state() == 2
    monkeypatch.setattr(backups_module, "_KEPT_OF_EACH_PERIOD", 1)
    for state in range(4, 7):
        worlds.play(state, days_later=40)
    assert [backup.reason for backup in worlds.backups()] == ["daily", "before-restore"]
    worlds.restore(worlds.find("w"), worlds.backups()[1])
    assert worlds.state() == 3


def test_an_open_world_or_a_damaged_backup_is_not_restored(worlds):
    worlds.play(2)
    worlds.play(3)
    (backup,) = worlds.backups()
    with worlds.opened(), pytest.raises(GameError, match="already open"):
        worlds.restore(worlds.find("w"), backup)
    sql(backup.path, "UPDATE columns SET checksum = 0")
    with pytest.raises(GameError, match="backup is damaged"):
        worlds.restore(worlds.find("w"), backup)
    assert (worlds.state(), worlds.backups()) == (3, [backup])


def test_a_world_that_cannot_be_read_keeps_its_name_and_is_restored(worlds, capsys):
    worlds.play(2, "Old")
    path = worlds.rename(worlds.find("Old"), "Hütte").path
    path.write_bytes(broken := bytes(4096) + path.read_bytes()[4096:])
    assert run(["run", "Hütte", __file__]) == 1
    assert "voxelsea worlds restore" in capsys.readouterr().err
    assert run(["worlds", "restore", "hütte", "1"]) == 0
    assert path.with_name(capsys.readouterr().out.split()[-1]).read_bytes() == broken
    assert ([entry.name for entry in worlds.entries()], worlds.state("Hütte")) == (["Hütte"], 2)


def test_the_command_lists_the_backups_and_restores_one_by_its_number(worlds, capsys):
    worlds.play(2)
    worlds.play(3, days_later=1)
    assert run(["worlds", "restore", "w"]) == 0
    assert capsys.readouterr().out.startswith(f"1: {worlds.backups()[0].date}, ")
    for number in ("0", "3"):
        assert run(["worlds", "restore", "w", number]) == 1
        assert "it has 2 backups" in capsys.readouterr().err
    assert run(["worlds", "restore", "w", "2"]) == 0
    assert "now the newest backup" in capsys.readouterr().out
    assert run(["worlds", "restore", "w", "--json"]) == 0
    listed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [backup["reason"] for backup in listed] == ["before-restore", "daily", "daily"]
    assert worlds.state() == 2


def test_a_world_whose_file_has_gone_is_restored_from_its_backups(worlds, capsys):
    worlds.play(2)
    worlds.find("w").path.unlink()
    assert (worlds.entries(), [entry.name for entry in worlds.missing()]) == ([], ["w"])
    assert run(["worlds", "list"]) == 0 and "has backups" in capsys.readouterr().err
    assert run(["worlds", "restore", "w", "1"]) == 0
    assert (worlds.state(), worlds.missing()) == (2, [])


def test_a_new_world_in_place_of_a_missing_one_says_how_to_get_that_back(open_game, worlds):
    with open_game(preset="flat") as game:
        game("setblock 0 70 0 clay", "save")
    worlds.find("test").path.unlink()
    with open_game(preset="flat") as game:
        (warning,) = game.world.warnings
    file = warning.rpartition(" ")[2].strip("'")
    assert run(["worlds", "restore", file, "1"]) == 0
    assert run(["worlds", "rename", file, "old"]) == 0
    assert open_game(name="old").block(0, 70, 0) == "clay"


def test_a_backup_that_is_cut_short_is_named_and_does_not_count_as_todays(worlds):
    worlds.play(2)
    (backup,) = worlds.backups()
    backup.path.write_bytes(backup.path.read_bytes()[:9000])
    with pytest.raises(GameError, match="that backup is damaged"):
        worlds.restore(worlds.find("w"), backup)
    worlds.play(3)
    assert worlds.backups()[0].meta()["name"] == "w"


def test_backups_follow_a_file_that_is_renamed_by_hand(worlds, home):
    worlds.play(2)
    worlds.path_of("w").rename(home / "worlds" / "mine.sqlite")
    assert len(worlds.backups()) == 1
    worlds.play(3)
    assert [path.stem for path in home.glob("worlds/backups/*")] == ["mine"]


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_new_world_gets_nothing_of_a_deleted_one_of_its_name(worlds, by_hand):
    worlds.play(2)
    path = worlds.path_of("w")
    path.unlink() if by_hand else worlds.delete(worlds.find("w"))
    assert (worlds.state(), worlds.backups()) == (None, [])
    sql(path, "INSERT INTO columns VALUES (0, 0, 'damaged', 0)")
    assert worlds.state() is None
    path.write_bytes(b"")
    assert not worlds.find("w").backups().all()


def test_a_players_copy_does_not_share_the_backups(worlds):
    worlds.play(2)
    copy = worlds.back_up(worlds.find("w"))
    worlds.path_of("w").unlink()
    assert not copy.backups().all()


def test_the_copy_from_before_an_upgrade_restores_and_fills_in(open_game, worlds, home):
    name, path = "Format 1-hoard", install(home, "1-hoard")
    original = dump(path)
    open_game(name, seed=None).close()
    sql(path, "UPDATE block_entities SET checksum = 0")
    with open_game(name, seed=None) as game:
        assert game("take 2 64 1")["items"] == {"coal": 1728}
        game("save")
    worlds.restore(worlds.find(name), worlds.backups(name)[-1])
    assert set(original[2]) <= set(dump(path)[2])
    assert open_game(name, seed=None)("take 2 64 1")["items"] == {"coal": 1728}
    assert len(worlds.backups(name)) == 3


def test_the_list_shows_the_present_mode(open_game, capsys):
    open_game(preset="flat", mode="survival")("gamemode creative", "save")
    assert run(["worlds", "list", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["mode"] == "creative"


def test_commits_are_synced_in_full(tmp_path):
    with contextlib.closing(connect(tmp_path / "a b#%41.sqlite", "rwc")) as connection:
        assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)
    assert [path.name for path in tmp_path.iterdir()] == ["a b#%41.sqlite"]


@pytest.mark.parametrize("text", [r"\\host\share\Bär 1\w.sqlite", r"C:\Users\a%20b\w.sqlite"])
def test_sqlite_reads_a_windows_path_from_its_uri(text):
    uri = f"{uri_of(PureWindowsPath(text))}?mode=memory&cache=shared"
    with contextlib.closing(sqlite3.connect(uri, uri=True)) as connection:
        connection.execute("CREATE TABLE found (it)")
        # Two URIs share a database in memory only if SQLite takes the same name from both.
        plain = f"file:{text.replace('%', '%25')}?mode=memory&cache=shared"
        with contextlib.closing(sqlite3.connect(plain, uri=True)) as other:
            assert other.execute("SELECT * FROM found").fetchall() == []


KILLED_AT_A_STEP = """
import os, pathlib, signal, sqlite3, sys, time
from voxelsea.world.storage.directory import SaveDirectory
from voxelsea.world.storage.info import WorldInfo
from voxelsea.world.storage.opening import open_database

directory, work = SaveDirectory(pathlib.Path(sys.argv[1])), sys.argv[2]
world = directory.find("w")
oldest = world.backups().all()[-1]
now = time.time
time.time = lambda: now() + 200_000
do = {
    "daily": world.backups().add_daily_if_due,
    "copy": lambda: directory.back_up(world),
    "restore": lambda: directory.restore(world, oldest),
    "salvage": lambda: open_database(world.path, WorldInfo("w", 1, "", "")),
}[work]

def count_down(frame, event, function):
    global steps
    if event == "c_call" and function.__name__ in CHANGES:
        steps -= 1
        if not steps:
            os.kill(os.getpid(), signal.SIGKILL)

CHANGES = "execute", "executemany", "backup", "replace", "unlink", "fsync", "write", "close"
for line in sys.stdin:
    steps = int(line)
    if not os.fork():
        sys.setprofile(count_down)
        do()
        os._exit(0)
    print(os.wait()[1], flush=True)
"""


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks a process for each kill")
@pytest.mark.parametrize("work", ["daily", "copy", "restore", "salvage"])
def test_a_kill_at_any_step_leaves_a_whole_world_and_no_growing_litter(worlds, home, work):
    worlds.play(2)
    worlds.play(3)
    path = worlds.path_of("w")
    if work == "salvage":
        ((page,),) = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = 'entities'")
        whole = path.read_bytes()
        path.write_bytes(whole[: (page - 1) * 4096] + bytes(4096) + whole[page * 4096 :])
    files_before = len(list(home.rglob("*")))
    command = [MAIN[0], "-c", KILLED_AT_A_STEP, home, work]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as process:
        for steps in range(1, 1000):
            print(steps, file=process.stdin, flush=True)
            status = int(process.stdout.readline())
            assert status in (0, 9)
            assert len(list(home.rglob("*"))) <= files_before + 5
            backed_up = [state_in(own) for own in home.glob("worlds/backups/*/*.sqlite")]
            assert {state_in(path), *backed_up} == {2, 3}
            if not status or state_in(path) == 2 or len(worlds.entries()) == 2:
                break
    assert 10 < steps < 999
    assert worlds.state() == (2 if work == "restore" else 3)


def state_in(path):
    with Database.open(path) as database:
        data = database.read(RowId(COLUMNS, (0, 0)))
    return int(decode_column(data, own_content().blocks).states.max())
