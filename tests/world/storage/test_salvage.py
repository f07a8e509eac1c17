"""A world of about 100 pages loses each in turn, or its end. `dbstat` says what was there."""

import contextlib
import json
import random
import shutil
import sqlite3
from collections import defaultdict

import numpy as np
import pytest

from tests.support import own_content, sql
from voxelsea.world.base.errors import GameError
from voxelsea.world.grid.column import SavedColumn
from voxelsea.world.storage.block_codec import encode_column
from voxelsea.world.storage.database import Database
from voxelsea.world.storage.directory import SaveDirectory
from voxelsea.world.storage.file import SaveBatch, WorldFile
from voxelsea.world.storage.info import WorldInfo
from voxelsea.world.storage.rows import (
    BLOCK_ENTITIES,
    CHECKED_TABLES,
    COLUMNS,
    ENTITIES,
    PLAYERS,
    RowId,
)

PAGE = 4096
INFO = WorldInfo("w", 1, "", json.dumps({"padding": "x" * 5000}))
META = {"state": "{}", "rules": "{}"}
WORDS = {COLUMNS: "blocks", BLOCK_ENTITIES: "contents", ENTITIES: "things", PLAYERS: "place"}
WITH_AND_WITHOUT_A_BACKUP = pytest.mark.parametrize(
    "has_backup", [True, pytest.param(False, marks=pytest.mark.slow)]
)


def random_rows(rng, keys, names):
    """Of many sizes, so that some share a page and others fill several."""
    blocks = own_content().blocks
    rows = {}
    for x, z in keys:
        states = np.zeros((256, 16, 16), np.uint16)
        noisy = rng.choice([50, 400, 2000, 9000])
        states.ravel()[:noisy] = rng.choices(range(2, 20), k=noisy)
        states[99] = blocks.parse("chest")
        rows[RowId(COLUMNS, (x, z))] = encode_column(SavedColumn(states), blocks)
        chests = [
            {"cell": [16 * x + n % 16, 99, 16 * z + n // 16], "kind": "chest", "data": rng.random()}
            for n in range(rng.choice([1, 4, 20, 90]))
        ]
        drops = [{"kind": "drop", "id": rng.getrandbits(60)} for _ in range(rng.choice([1, 30]))]
        rows[RowId(BLOCK_ENTITIES, (x, z))] = compact(chests)
        rows[RowId(ENTITIES, (x, z))] = compact(drops)
    for name in names:
        rows[RowId(PLAYERS, name)] = compact({"bed": rng.randbytes(rng.choice([400, 3000])).hex()})
    return rows


def small_rows(rng, keys, _):
    """So many fit in a file that their index has several pages."""
    return {
        RowId(ENTITIES, key): compact([{"kind": "drop", "id": rng.getrandbits(60)}]) for key in keys
    }


def compact(value):
    return json.dumps(value, separators=(",", ":")).encode()


def opened(path):
    return contextlib.closing(WorldFile(path, INFO, lambda _: own_content()))


def rows_in(path):
    with Database.open(path) as database:
        assert database.is_undamaged()
        return {row: database.read(row) for table in CHECKED_TABLES for row in database.rows(table)}


class Original:
    """The world before the damage, its backup of some changes ago, and what is on each page."""

    def __init__(self, folder, make_rows=random_rows, radius=4):
        rng = random.Random(1)
        keys = [(x, z) for x in range(1 - radius, radius - 1) for z in range(-radius, radius + 1)]
        self.folder = folder
        self.path = folder / "worlds" / "w.sqlite"
        self.then = make_rows(rng, keys[: len(keys) * 5 // 6], ["Player", "Ann", "Bo"])
        with opened(self.path):
            self.write(self.then)
        self.write(make_rows(rng, keys[len(keys) // 2 :], ["Player", "Cy"]))
        self.write({RowId(table, keys[0]): None for table in (BLOCK_ENTITIES, ENTITIES)})
        self.now = rows_in(self.path)
        self.bytes = self.path.read_bytes()
        self.pages = len(self.bytes) // PAGE
        (self.backup,) = SaveDirectory(folder).find("w").backups().all()
        self.rows_on = self.find_rows()

    def write(self, rows):
        with Database.open(self.path) as database:
            database.write(META | {"changed": "1"}, rows)

    def find_rows(self):
        """`dbstat` lists a table's leaves in the order of their rowids, each with its overflow."""
        rows_on = defaultdict(set)
        for table in CHECKED_TABLES:
            key = "name" if table == PLAYERS else "x, z"
            keys = sql(self.path, f"SELECT {key} FROM {table} NOT INDEXED ORDER BY rowid")
            rows = iter(RowId.of(table, key) for key in keys)
            query = "SELECT pageno, pagetype, ncell, path FROM dbstat WHERE name = ? ORDER BY path"
            for page, kind, count, path in sql(self.path, query, table):
                if kind == "leaf":
                    on_leaf = [next(rows) for _ in range(count)]
                    rows_on[page].update(on_leaf)
                elif kind == "overflow":
                    rows_on[page].add(on_leaf[int(path[-10:-7], 16)])
        assert set().union(*rows_on.values()) == self.now.keys()
        return rows_on


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    original = Original(tmp_path_factory.mktemp("salvage"))
    assert 90 < original.pages < 130
    return original


@pytest.fixture(autouse=True)
def _without_syncing(monkeypatch):
    """Hundreds of salvages would wait on the disk."""
    connect = sqlite3.connect

    def unsynced(*arguments, **options):
        connection = connect(*arguments, **options)
        with contextlib.suppress(sqlite3.DatabaseError):
            connection.execute("PRAGMA synchronous = OFF")
        return connection

    monkeypatch.setattr(sqlite3, "connect", unsynced)
    monkeypatch.setattr("os.fsync", lambda _: None)


def is_named(row, losses, ending):
    x, z = (0, 0) if row.table == PLAYERS else row.key
    names = (
        [repr(row.key)] if row.table == PLAYERS else [f"x {16 * x}, z {16 * z}{c}" for c in ".)"]
    )
    return any(
        loss.startswith(f"Damage took the {WORDS[row.table]}")
        and any(name in loss for name in names)
        and ending in loss
        for loss in losses
    )


def check(original, folder, damaged, lost_pages, has_backup):
    """Opens the damaged world. Returns the rows that it lost, and those that it did not name."""
    path = folder / "worlds" / "w.sqlite"
    path.parent.mkdir(parents=True)
    path.write_bytes(damaged)
    if has_backup:
        shutil.copytree(original.folder / "worlds" / "backups", folder / "worlds" / "backups")
    try:
        with opened(path) as file:
            losses = file.losses
            assert file.info == INFO
            file.save(SaveBatch(META)).result()
    except GameError as error:
        assert path.read_bytes() == damaged
        assert ("worlds restore" in str(error)) == has_backup
        return None
    found = rows_in(path)
    lost = {row for row, data in original.now.items() if found.get(row) != data}
    assert found.keys() <= original.now.keys()
    assert lost <= set().union(*(original.rows_on[page] for page in lost_pages))
    unnamed = set()
    for row in lost:
        if has_backup and row in original.then:
            assert found[row] == original.then[row]
            assert is_named(row, losses, f"the backup of {original.backup.date}")
            continue
        assert found.get(row, b"[]") == b"[]"
        if not is_named(row, losses, "No backup"):
            assert any(WORDS[row.table] in loss for loss in losses if "may have taken" in loss)
            unnamed.add(row)
    return lost, unnamed


@pytest.mark.slow
@WITH_AND_WITHOUT_A_BACKUP
def test_a_zeroed_page_costs_only_what_was_on_it_and_all_of_that_is_named(
    original, tmp_path, has_backup
):
    all_lost = set()
    for page in range(1, original.pages + 1):
        damaged = bytearray(original.bytes)
        damaged[(page - 1) * PAGE : page * PAGE] = bytes(PAGE)
        result = check(original, tmp_path / str(page), damaged, [page], has_backup)
        assert (result is None) == (page == 1), page  # SQLite's header
        lost, unnamed = result or (set(), set())
        assert not unnamed, page
        all_lost |= lost
    stand_ins = original.then if has_backup else {}
    assert all_lost >= {
        row for row, data in original.now.items() if data != stand_ins.get(row, b"[]")
    }


@WITH_AND_WITHOUT_A_BACKUP
def test_a_cut_costs_only_what_was_beyond_it_and_says_so(original, tmp_path, has_backup):
    size = len(original.bytes)
    lengths = [size - 1, size - PAGE, *random.Random(2).sample(range(size), 14)]
    lengths += [*range(0, size, 7 * PAGE), 50, 2 * PAGE]
    for length in set(lengths):
        beyond = range(length // PAGE + 1, original.pages + 1)
        result = check(
            original, tmp_path / str(length), original.bytes[:length], beyond, has_backup
        )
        assert result or length < (PAGE if has_backup else 5 * PAGE), length


@WITH_AND_WITHOUT_A_BACKUP
def test_a_cut_that_takes_rows_and_their_index_alike(tmp_path, has_backup):
    original = Original(tmp_path / "original", small_rows, radius=24)
    unnamed = set()
    for pages in (1, 4, 20):
        cut, beyond = original.bytes[: -pages * PAGE], range(original.pages - pages + 1, 999)
        unnamed |= check(original, tmp_path / str(pages), cut, beyond, has_backup)[1]
    assert unnamed


def test_a_changed_byte_in_a_rows_place_costs_nothing(original, tmp_path):
    row = RowId(BLOCK_ENTITIES, (2, 3))
    at = original.bytes.index(b"\2\3" + original.now[row][:20])
    damaged = original.bytes[:at] + b"\x63" + original.bytes[at + 1 :]
    assert check(original, tmp_path, damaged, [], has_backup=False) == (set(), set())


def test_a_changed_byte_in_the_header_costs_nothing_or_the_backup_is_offered(tmp_path):
    original = Original(tmp_path / "original", small_rows)
    kind_and_version = {*range(16), 47, *range(60, 64), *range(68, 72)}
    for at in range(100):
        damaged = bytearray(original.bytes)
        damaged[at] ^= 0xFF
        result = check(original, tmp_path / str(at), damaged, [], has_backup=True)
        assert result == (None if at in kind_and_version else (set(), set())), at


@pytest.mark.slow
def test_random_bytes_never_crash_it_or_go_unnoticed(original, tmp_path):
    rng = random.Random(3)
    for trial in range(40):
        page = rng.randrange(2, original.pages + 1)
        start = (page - 1) * PAGE + rng.choice([0, 1, 3, 8, 12, rng.randrange(PAGE - 8)])
        damaged = bytearray(original.bytes)
        damaged[start : start + 4] = rng.randbytes(4)
        assert check(original, tmp_path / str(trial), damaged, [page], True)
