"""Format 2 has a row for each column and player: damage costs one, and a save writes few."""

import contextlib
import json
import sqlite3
import struct
import zlib

import pytest

from tests.support import Game, sql
from tests.world.storage.support import dismissed, unload
from voxelsea.game.cli.main import run
from voxelsea.game.client.session import Session
from voxelsea.game.items.stacks import Stack
from voxelsea.world.storage.database import Database
from voxelsea.world.storage.names import world_path
from voxelsea.world.storage.rows import RowId

WEST, EAST = 0, 16  # the edges of two columns, which hold the same things
WHOLE = {"block": "chest", "chest": [Stack("diamond", 5)], "drops": 1, "tick_kinds": ["grow"]}


@pytest.fixture(scope="module")
def saved_world(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rows")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VOXELSEA_HOME", str(folder))
        with Game(folder, preset="flat", mode="survival") as game:
            for x in (EAST, WEST):
                game(f"tp {x + 4.5} 64 4.5", f"setblock {x + 6} 64 4 chest")
                game("give diamond 5", f"store {x + 6} 64 4 diamond")
                game(f"setblock {x + 2} 64 12 oak_sapling")
                game.sim.drops.spawn([Stack("coal", 3)], (x + 12.5, 64.5, 12.5))
            guest = Session(game.session.simulation, "Guest")
            guest.run("give apple 2")
            game("give bricks 7", "tick 20", "save")
    return world_path(folder / "worlds", "test").read_bytes()


@pytest.fixture
def path(home, saved_world):
    path = world_path(home / "worlds", "test")
    path.parent.mkdir(parents=True)
    path.write_bytes(saved_world)
    return path


def things_at(game, x):
    key = (x // 16, 0)
    with game.loaded([key]):
        chest = game.grid.block_entities.get((x + 6, 64, 4))
        drops = game.entities("drop")
        return {
            "block": game(f"block {x + 6} 64 4")["block"],
            "chest": list(filter(None, chest.data.stacks)) if chest else [],
            "drops": int((drops.column_row == game.grid.rows[key]).sum()),
            "tick_kinds": list(game.world.file.load(key).tick_kinds),
        }


def items_of(game, name):
    """Has a player join, unless they are the owner."""
    session = game.session if name == "Player" else Session(game.session.simulation, name)
    return session.run("inventory").data["items"]


def checksum(prefix, data):
    return zlib.crc32(prefix + data)


def damage_column_row(path, table, data):
    """With no data the checksum is made wrong. With some, it is right for that data."""
    if data is None:
        sql(path, f"UPDATE {table} SET checksum = checksum + 1 WHERE x = 0")
    else:
        right = checksum(struct.pack("<ii", 0, 0), data)
        sql(path, f"UPDATE {table} SET data = ?, checksum = ? WHERE x = 0", data, right)


@pytest.mark.sampled
@pytest.mark.parametrize("data", [None, b"[{", b"[{}]", b'["\xff"]'])
@pytest.mark.parametrize(
    ("table", "loss"),
    [
        ("block_entities", {"chest": []}),
        ("entities", {"drops": 0}),
        ("tick_kinds", {"tick_kinds": []}),
    ],
)
def test_a_damaged_row_of_a_column_costs_only_that_row(open_game, path, table, loss, data):
    damage_column_row(path, table, data)
    (broken,) = sql(path, f"SELECT * FROM {table} WHERE x = 0")
    with open_game() as game:
        assert things_at(game, WEST) == WHOLE | loss
        assert things_at(game, EAST) == WHOLE
        assert items_of(game, "Player") == {"bricks": 7}
        assert ["x 0, z 0. No backup" in loss for loss in dismissed(game)] == [True]
        game("tick 1", "save")
    assert sql(path, "SELECT * FROM damaged") == [(*broken, table, None)]
    game = open_game()
    assert things_at(game, EAST) == WHOLE
    assert not game.world.file.losses


@pytest.mark.parametrize(
    ("old", "new", "checksum_is_right"),
    [
        (b'"count":7', b'"count":9', False),
        (b'"position"', b"{", True),
        (b'"selected":0', b'"selected":9', True),
    ],
)
def test_a_damaged_player_costs_only_that_player(open_game, path, old, new, checksum_is_right):
    ((data, saved_checksum),) = sql(
        path, "SELECT data, checksum FROM players WHERE name = 'Player'"
    )
    assert old in data
    data = data.replace(old, new)
    if checksum_is_right:
        saved_checksum = checksum(b"Player", data)
    statement = "UPDATE players SET data = ?, checksum = ? WHERE name = 'Player'"
    sql(path, statement, data, saved_checksum)
    with open_game() as game:
        assert items_of(game, "Player") == {}
        assert items_of(game, "Guest") == {"apple": 2}
        assert things_at(game, WEST) == WHOLE
        assert ["'Player'. No backup" in loss for loss in dismissed(game)] == [True]
        game("give glass 1", "save")
    assert sql(path, "SELECT blocks, source, name FROM damaged") == [(data, "players", "Player")]
    assert items_of(open_game(), "Player") == {"glass": 1}


@pytest.mark.parametrize(
    ("table", "found"),
    [
        ("block_entities", "1 damaged column"),
        ("entities", "1 damaged column"),
        ("tick_kinds", "1 damaged column"),
        ("players", "1 damaged player"),
    ],
)
def test_check_finds_a_damaged_row_and_changes_nothing(path, capsys, table, found):
    first = f"(SELECT min(rowid) FROM {table})"
    sql(path, f"UPDATE {table} SET checksum = checksum + 1 WHERE rowid = {first}")
    before = path.read_bytes()
    assert run(["worlds", "check", "test"]) == 1
    assert found in capsys.readouterr().err
    assert path.read_bytes() == before


@pytest.mark.sampled
@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM meta",
        "DELETE FROM meta WHERE key = 'seed'",
        "UPDATE meta SET value = '2' WHERE key = 'seed'",
        "UPDATE meta SET value = '{' WHERE key IN ('recipe', 'rules', 'state')",
        "DELETE FROM meta_copy",
        "UPDATE meta_copy SET value = '2' WHERE key = 'seed'",
    ],
)
def test_either_copy_of_meta_restores_the_other(open_game, path, capsys, damage):
    copy = sorted(sql(path, "SELECT key, value FROM meta_copy"))
    sql(path, damage)
    assert run(["worlds", "check", "test"]) == 1
    assert "opening it will mend that" in capsys.readouterr().err
    with open_game() as game:
        status = game("status")
        assert (status["seed"], status["mode"], status["time"]) == (1, "survival", 1020)
        assert ["restored" in loss for loss in dismissed(game)] == [True]
    assert sorted(sql(path, "SELECT key, value FROM meta_copy")) == copy
    assert set(copy) < set(sql(path, "SELECT key, value FROM meta"))
    assert not open_game().world.file.losses


def test_a_world_opens_without_the_first_page_of_meta(open_game, path):
    ((page,),) = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = 'meta'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    game = open_game()
    assert things_at(game, WEST) == WHOLE
    assert items_of(game, "Player") == {"bricks": 7}
    assert game.world.file.losses


@pytest.mark.parametrize("x", [None, "text", 0.5, 2**40])
def test_a_row_whose_place_is_damaged_costs_only_that_row(open_game, path, capsys, x):
    sql(path, "UPDATE entities SET x = ? WHERE x = 0", x)
    assert run(["worlds", "check", "test"]) == 1
    assert "no longer names" in capsys.readouterr().out
    game = open_game()
    assert ["no longer names" in loss for loss in dismissed(game)] == [True]
    assert things_at(game, WEST) == WHOLE | {"drops": 0}
    assert things_at(game, EAST) == WHOLE


@pytest.mark.parametrize("pages", [1, 2, 3])
def test_a_file_that_is_cut_short_opens_with_what_is_left(open_game, path, pages):
    left = path.read_bytes()[: -4096 * pages]
    path.write_bytes(left)
    assert run(["worlds", "check", "test"]) == 1
    assert run(["worlds", "rename", "test", "other"]) == 1
    with open_game() as game:
        assert things_at(game, WEST) == WHOLE
        assert items_of(game, "Player") == {"bricks": 7}
        assert "The file was damaged" in dismissed(game)[0]
        game("save")
    (kept,) = path.parent.glob("*.damaged-*")
    assert kept.read_bytes() == left
    assert run(["worlds", "check", "test"]) == 0


@contextlib.contextmanager
def rows_written(monkeypatch):
    written = set()
    write = Database.write

    def recording(database, meta, rows):
        written.update(rows)
        write(database, meta, rows)

    with monkeypatch.context() as patch:
        patch.setattr(Database, "write", recording)
        yield written


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        (["block 6 64 4", "block 22 64 4"], []),
        (["give glass 1"], [("players", "Player")]),
        (["take 6 64 4"], [("players", "Player"), ("block_entities", (0, 0))]),
        (["setblock 20 70 4 clay"], [("columns", (1, 0)), ("tick_kinds", (1, 0))]),
    ],
)
def test_a_save_writes_only_what_changed(open_game, path, monkeypatch, commands, expected):
    game = open_game()
    Session(game.session.simulation, "Guest")
    with rows_written(monkeypatch) as written:
        game(*commands, "save")
    assert written == {RowId(*row) for row in expected}
    with rows_written(monkeypatch) as written:
        game("save")
    assert not written


def test_ticks_far_from_chests_and_drops_write_none_of_them(open_game, path, monkeypatch):
    game = open_game()
    game("tick 1", "tp 2000.5 64 0.5", "tick 1", "save")
    with rows_written(monkeypatch) as written:
        game("tick 20", "save")
    assert {row.table for row in written} <= {"players"}


def test_each_player_has_a_row_which_stays_while_they_are_away(open_game, path):
    with open_game() as game:
        game("give glass 1", "save")
    rows = dict(sql(path, "SELECT name, data FROM players"))
    assert {name: json.loads(data)["name"] for name, data in rows.items()} == {
        "Player": "Player",
        "Guest": "Guest",
    }
    game = open_game()
    assert items_of(game, "Player") == {"bricks": 7, "glass": 1}
    assert items_of(game, "Guest") == {"apple": 2}


def test_a_player_who_left_during_a_failed_save_is_in_the_next(open_game, path, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with open_game() as game:
        Session(game.session.simulation, "Guest").run("give glass 3")
        with monkeypatch.context() as patch:
            patch.setattr(Database, "write", full)
            game.session.simulation.leave("Guest")
            assert game.world.save_in_background().exception()
        game("save")
    assert items_of(open_game(), "Guest") == {"apple": 2, "glass": 3}


def test_chests_and_drops_survive_unloading_with_their_changes(open_game, path):
    game = open_game()
    game("take 6 64 4 diamond 1")
    game.sim.drops.spawn([Stack("glass", 1)], (12.5, 64.5, 2.5))
    for _ in range(2):
        unload(game, (WEST, 64, 0))
        assert not list(game.grid.block_entities)
        assert not game.sim.drops.stacks()
        assert things_at(game, WEST) == WHOLE | {"chest": [Stack("diamond", 4)], "drops": 2}
        assert things_at(game, EAST) == WHOLE
    assert game("status")["entities"]["drops"] == 3


def test_what_has_gone_from_a_column_does_not_come_back(open_game, path):
    with open_game() as game:
        game("take 6 64 4", "setblock 6 64 4 air", "setblock 2 64 12 air")
        game("tp 12.5 64 12.5", "tick 20")
        unload(game, (WEST, 64, 0))
        game("save")
    for table in ("block_entities", "entities"):
        assert sql(path, f"SELECT x, z FROM {table} WHERE length(data) > 2") == [(1, 0)]
    assert items_of(open_game(), "Player") == {"bricks": 7, "diamond": 5, "coal": 3}


def test_a_drop_that_crosses_a_border_is_saved_once(open_game, path):
    with open_game() as game:
        with game.loaded([(0, 0)]):
            game.sim.drops.spawn([Stack("glass", 1)], (15.5, 66, 2.5), velocity=(0.3, 0, 0))
        game("save", "tick 30", "save")
    game = open_game()
    assert things_at(game, WEST)["drops"] == 1
    assert things_at(game, EAST)["drops"] == 2
