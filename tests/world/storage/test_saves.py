import contextlib
import functools
import itertools
import random
import sqlite3
import subprocess
import time
from pathlib import Path

import pytest

from tests.support import MAIN, failure, sql, voxelsea
from tests.world.storage.support import forget_backups, unload
from voxelsea.game.simulation import simulation
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.paths import ROOT
from voxelsea.world.storage.database import Database
from voxelsea.world.storage.directory import SaveDirectory
from voxelsea.world.storage.file import WorldFile
from voxelsea.world.storage.info import WorldInfo
from voxelsea.world.storage.names import parse_seed, world_path
from voxelsea.world.storage.rows import COLUMNS


def test_edits_at_the_borders_of_columns_and_of_the_world_reload_in_the_right_cells(open_game):
    edges = (-17, -16, -1, 0, 15, 16)
    cells = [*itertools.product(edges, (0, 255), edges), (10_000_000, 255, -10_000_000)]
    with open_game(preset="flat") as game:
        game(*(f"setblock {x} {y} {z} bricks" for x, y, z in cells), "save")
    game = open_game()
    assert {game.block(*cell) for cell in cells} == {"bricks"}
    assert game("count -40 0 -40 40 255 40")["counts"]["bricks"] == len(cells) - 1


def test_the_player_the_hotbar_and_the_time_resume(open_game):
    with open_game(preset="flat") as game:
        game("tp 3.25 80 -7 45 10", "give bricks", "time set 777", "time stop")
        before = game("tick 3")
        game("save")
        after = game("tick 3")
    game = open_game()
    assert game("status") == before
    assert game("tick 3") == after
    assert game.session.inventory.hotbar[0] == "bricks"


def test_an_edit_survives_unloading(flat):
    flat("setblock 1 64 1 torch")
    unload(flat, (1, 64, 1))
    assert flat("block 1 64 1")["light"] == 14


def test_the_world_saves_itself_every_thirty_seconds(open_game, monkeypatch):
    now = time.monotonic()
    with open_game(preset="flat") as game:
        game("setblock 0 70 0 bricks")
        monkeypatch.setattr(simulation.time, "monotonic", lambda: now + 40)
        game("tick 1", "setblock 0 71 0 bricks", "tick 1")
    game = open_game()
    assert (game.block(0, 70, 0), game.block(0, 71, 0)) == ("bricks", "air")


def test_a_full_disk_warns_and_a_later_save_has_everything(open_game, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with open_game(preset="flat") as game:
        game("setblock 0 70 0 bricks")
        with monkeypatch.context() as patch:
            patch.setattr(Database, "write", full)
            game.world.save_in_background()
            with pytest.raises(GameError, match="disk is full"):
                game("save")
            assert game.world.file.load((0, 0)).states[70, 0, 0] == game.grid.blocks.parse("bricks")
        assert list(game.world.warnings) == [
            "the world could not be saved: database or disk is full"
        ]
        game("save")
    assert open_game().block(0, 70, 0) == "bricks"


@pytest.mark.slow
def test_a_killed_process_leaves_one_whole_save_and_no_lock(open_game, tmp_path):
    script = tmp_path / "script.txt"
    script.write_text("".join(f"fill 0 70 0 63 70 63 {b}\nsave\n" for b in ("sand", "clay") * 2000))
    for delay in random.Random(1).sample(range(40), 3):
        command = [*MAIN, "run", "test", script, "--preset=flat", "--seed=1"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            process.stdout.readline(), process.stdout.readline()
            with pytest.raises(GameError, match="already open"):
                open_game()
            time.sleep(delay / 1000)
            process.kill()
        with open_game() as game:
            assert game("count 0 70 0 63 70 63")["counts"] in ({"sand": 4096}, {"clay": 4096})


SAVING_FOR_EVER = """
import itertools, pathlib, sys, numpy as np
from voxelsea.world.grid.column import SavedColumn
from voxelsea.world.storage.file import SaveBatch, WorldFile
from voxelsea.world.storage.info import WorldInfo
file = WorldFile(pathlib.Path(sys.argv[1]), WorldInfo("w", 1, "", "{}"))
for state in itertools.cycle(range(2, 12)):
    column = SavedColumn(np.full((256, 16, 16), state, np.uint16))
    file.save(SaveBatch({"state": str(state)}, {(x, 0): column for x in range(3)})).result()
    print(flush=True)
"""


@pytest.mark.slow
def test_fifty_kills_in_mid_save(tmp_path, blocks):
    path = tmp_path / "w.sqlite"
    for delay in random.Random(2).sample(range(10_000), 50):
        command = [MAIN[0], "-c", SAVING_FOR_EVER, path]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as process:
            assert process.stdout.readline()
            time.sleep(delay / 1e6)
            process.kill()
        with contextlib.closing(WorldFile(path, WorldInfo("w", 1, "", "{}"))) as file:
            assert all(
                (file.load((x, 0)).states == int(file.meta["state"])).all() for x in range(3)
            )


@pytest.mark.slow
def test_a_disk_that_really_fills_leaves_the_old_save(open_game, home):
    """A limit on the size of files stands in for the disk."""
    resource = pytest.importorskip("resource", reason="Windows has no such limit")
    with open_game() as game:
        game("setblock 0 200 0 bricks", "save")
    path = world_path(home / "worlds", "test")
    room = path.stat().st_size + 4096
    limit = functools.partial(resource.setrlimit, resource.RLIMIT_FSIZE, (room, room))
    script = "fill 0 200 0 99 200 99 clay"
    assert "could not be saved" in failure(
        voxelsea("run", "test", script=script, preexec_fn=limit), 1
    )
    with open_game() as game:
        assert game("count 0 200 0 99 200 99")["counts"] == {"air": 9999, "bricks": 1}
        game(script, "save")
    assert open_game().block(0, 200, 0) == "clay"


def test_saving_again_with_nothing_changed_writes_no_column(flat, monkeypatch):
    written, write = [], Database.write

    def counting(database, meta, rows):
        written.append(sum(row.table == COLUMNS for row in rows))
        write(database, meta, rows)

    monkeypatch.setattr(Database, "write", counting)
    flat("fill 0 70 0 47 70 15 clay", "save", "tick 20", "fill 0 70 0 47 70 15 clay", "save")
    assert written == [3, 0]


FLIP = "blocks = CAST(substr(blocks, 1, 40) || 'x' || substr(blocks, 42) AS BLOB)"
MISPLACE = "(blocks, checksum) = (SELECT blocks, checksum FROM columns WHERE x = 1)"


@pytest.mark.parametrize("damage", [FLIP, MISPLACE, "blocks = NULL", "blocks = 7", "checksum = ''"])
def test_a_damaged_column_is_reported_and_kept_and_the_rest_opens(open_game, home, damage):
    with open_game(preset="flat") as game:
        game("setblock 0 70 0 bricks", "setblock 16 70 0 clay", "save")
    path = world_path(home / "worlds", "test")
    forget_backups(home)
    sql(path, f"UPDATE columns SET {damage} WHERE x = 0")
    (broken,) = sql(path, "SELECT * FROM columns WHERE x = 0")
    with open_game() as game:
        assert [game.block(*cell) for cell in ((0, 63, 0), (0, 70, 0))] == ["grass_block", "air"]
        assert game.block(16, 70, 0) == "clay"
        assert ["x 0, z 0. No backup" in loss for loss in game.world.file.losses] == [True]
        game("setblock 0 71 0 glass", "save")
    assert sql(path, "SELECT * FROM damaged") == [(*broken, "columns", None)]
    assert open_game().block(0, 71, 0) == "glass"


def test_a_damaged_thumbnail_costs_nothing(open_game, home):
    open_game(preset="flat")("setblock 0 70 0 clay", "save")
    (path,) = home.glob("worlds/*.sqlite")
    sql(path, "UPDATE meta SET value = CAST(x'ff' AS TEXT) WHERE key IN ('thumbnail', 'played')")
    assert SaveDirectory(home).find("test").info


def test_a_journal_that_has_lost_its_world_does_not_reach_a_new_one(open_game, home):
    open_game(preset="flat").close()
    (path,) = home.glob("worlds/*.sqlite")
    with contextlib.closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA cache_size = 1")
        connection.execute("UPDATE meta SET value = zeroblob(99999)")
        hot = Path(f"{path}-journal").read_bytes()
    path.unlink()
    Path(f"{path}-journal").write_bytes(hot)
    assert open_game(seed=2)("status")["seed"] == 2


def test_any_name_stays_inside_the_data_folder(open_game, home):
    names = ["Bärchen", "мир", "дом", "a/b", "a b", "../x", "NUL", "x'; DROP TABLE meta"]
    for seed, name in enumerate(names):
        open_game(name, seed, "flat").close()
    assert [open_game(name, seed=None).world.file.info.name for name in names] == names
    assert {path.parent for path in home.parent.rglob("*.sqlite")} == {home / "worlds"}


def test_case_and_composition_do_not_make_another_world(home):
    assert world_path(home, "Bärchen") == world_path(home, " BA\N{COMBINING DIAERESIS}RCHEN")


@pytest.mark.parametrize("name", ["", "  ", "x" * 65, "a\nb"])
def test_a_name_that_cannot_be_shown_is_refused(home, name):
    with pytest.raises(GameError, match="name"):
        world_path(home, name)


def test_seeds():
    assert [parse_seed(text) for text in ("-5", " +7", str(2**63 - 1))] == [-5, 7, 2**63 - 1]
    assert parse_seed("abc") == int.from_bytes(bytes.fromhex("ba7816bf8f01cfea"), signed=True)
    assert -(2**63) <= parse_seed(str(2**63)) < 2**63


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ("PRAGMA user_version = 99", "newer version"),
        ("PRAGMA application_id = 1", "not a Voxelsea world"),
        ("DELETE FROM meta WHERE key = 'seed'; DELETE FROM meta_copy", "'seed' is missing"),
        ("UPDATE meta SET value = '{' WHERE key = 'recipe'; DELETE FROM meta_copy", "cannot open"),
    ],
)
def test_a_file_that_cannot_be_read_is_left_as_it_is(open_game, home, damage, message):
    with open_game(preset="flat") as game:
        game("setblock 0 70 0 bricks", "save")
    path = world_path(home / "worlds", "test")
    with contextlib.closing(sqlite3.connect(path)) as connection:
        connection.executescript(damage)
    forget_backups(home)
    before = path.read_bytes()
    with pytest.raises(GameError, match=message):
        open_game()("status")
    assert path.read_bytes() == before
