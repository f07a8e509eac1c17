"""Every format that was ever released must open whole. The files in formats/ never change.

1.sqlite was made by `voxelsea run "Format 1" 1.txt --seed 3`, and 1.json says what was in it.
1-survival.sqlite was made likewise, with `--preset flat --mode survival`.
"""

import hashlib
import json
import shutil
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest

from tests.support import sql
from voxelsea.game.items.stacks import Stack
from voxelsea.world.base.space import column_of, square
from voxelsea.world.storage.snapshot import SaveSnapshot

FORMATS = Path(__file__).with_name("formats")


def open_copy(open_game, home, version):
    (home / "worlds").mkdir(parents=True, exist_ok=True)
    shutil.copy(FORMATS / f"{version}.sqlite", home / "worlds")
    return open_game(f"Format {version}", seed=None)


def names_in(game, key):
    with game.loaded([key]):
        return np.array([str(s) for s in game.grid.blocks.states])[game.grid.column_states(key)]


def contents_of(game):
    """Blocks go by their bare names here, since a later version may give them more properties."""
    keys, digest = square(column_of(game.player.position), 3), hashlib.sha256()
    bare = np.array([state.bare_name for state in game.grid.blocks.states], "S32")
    with game.loaded(keys):
        for key in keys:
            digest.update(bare[game.grid.column_states(key)].tobytes())
        updates = sum(len(column.updates) for column in SaveSnapshot(game.grid, keys).values())
    status = game("status")
    return {
        **{key: status[key] for key in ("position", "yaw", "flying", "time", "seed", "mode")},
        **game("waypoint list"),
        "bodies": {kind: status["entities"][kind] for kind in ("debris", "tnt", "falling")},
        "hotbar": game.session.inventory.hotbar,
        "stairs": game("block -146 110 -512")["state"],
        "updates": updates,
        "blocks": digest.hexdigest(),
    }


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_released_format_opens_whole_with_the_same_terrain_around_it(open_game, home, version):
    expected = json.loads((FORMATS / f"{version}.json").read_text())
    with open_copy(open_game, home, version) as game:
        assert contents_of(game) == expected
        game("save")
    game = open_game(f"Format {version}", seed=None)
    assert contents_of(game) == expected
    platform = "count -160 109 -526 -140 110 -506"
    before, after = game(platform)["counts"], game("tick 80", platform)["counts"]
    assert after["water"] > before["water"] > 1
    assert after["oak_planks"] < before["oak_planks"]  # the TNT has gone off


def test_a_released_survival_world_keeps_all_that_was_owned(open_game, home):
    game = open_copy(open_game, home, "1-survival")
    status, inventory = game("status"), game.session.inventory
    assert (status["mode"], status["health"], len(status["graves"])) == ("survival", 17, 1)
    assert inventory.hand.stack == Stack("stone_shovel", 1, wear=1)
    assert game("inventory")["worn"] == ["air_tank"]
    assert Stack("diamond", 3) in game.sim.drops.stacks()
    assert game.player.bed[0] == (0, 64, 2)
    assert game("take 2 64 0")["items"] == {"coal": 70}
    assert game("tick 363", "take 2 64 1")["items"] == {"iron_ingot": 3}


def test_a_reader_written_from_the_docs_agrees_with_the_game(open_game, home):
    page = (FORMATS.parents[3] / "docs" / "save-format.md").read_text(encoding="utf-8")
    reader = {}
    exec(page.partition("```python")[2].partition("```")[0], reader)
    game = open_copy(open_game, home, FORMAT_VERSION)
    columns = list(reader["read_columns"](home / "worlds" / f"{FORMAT_VERSION}.sqlite"))
    assert len(columns) > 1
    for key, names, updates in columns:
        blocks = game.grid.blocks
        in_full = {name: str(blocks[blocks.adopt(name)]) for name in set(names)}
        assert [in_full[name] for name in names] == names_in(game, key).ravel().tolist()
        assert updates == list(map(tuple, SaveSnapshot(game.grid, [key])[key].updates.tolist()))


def test_a_column_that_unpacks_to_a_gigabyte_is_set_aside(open_game, home):
    packer = zlib.compressobj(1)
    head = packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)
    bomb = head + 1024 * (packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH))
    open_game(preset="flat").close()
    (path,) = home.rglob("*.sqlite")
    checksum = zlib.crc32(struct.pack("<ii", 0, 0) + bomb)
    sql(path, "INSERT INTO columns VALUES (0, 0, ?, ?)", bomb, checksum)
    assert open_game().block(0, 63, 0) == "grass_block"
    assert sql(path, "SELECT x, z FROM damaged") == [(0, 0)]
