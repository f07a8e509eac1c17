"""Every format that was ever released must open whole. The worlds in formats/ never change.

formats/make_format_1.py made those of format 1 with the release, and recorded its replies.
"""

import hashlib
import json
import struct
import zlib

import numpy as np
import pytest

from tests.support import sql
from tests.world.storage.support import FORMATS, install
from voxelsea.game.core.player import encode_player
from voxelsea.game.items.stacks import Stack
from voxelsea.game.player.hunger import HEALING_TICKS
from voxelsea.world.base.paths import ROOT
from voxelsea.world.base.space import column_of, square
from voxelsea.world.grid.density import density_at
from voxelsea.world.storage.block_codec import encode_column
from voxelsea.world.storage.snapshot import SaveSnapshot

RELEASED = sorted(path.stem for path in FORMATS.glob("*.sqlite"))
# The release had a block for each of these, where there is now a property.
RENAMED_BLOCKS = {
    "lit_furnace": ("furnace", {"lit": True}),
    "bare_berry_bush": ("sweet_berry_bush", {"age": 1}),
    "sweet_berry_bush": ("sweet_berry_bush", {"age": 3}),
}


def open_copy(open_game, home, name):
    install(home, name)
    return open_game(f"Format {name}", seed=None)


def reopened(open_game, game):
    game("save")
    game.close()
    return open_game(game.world.file.info.name, seed=None)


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
        updates = sum(len(column.ticks) for column in SaveSnapshot(game.grid, keys).values())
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


@pytest.mark.parametrize("version", [name for name in RELEASED if name.isdigit()])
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
    with game.loaded([column_of(status["graves"][0])]):
        assert Stack("diamond", 3) in game.sim.drops.stacks()
    assert game.player.bed[0] == (0, 64, 2)
    assert game("take 2 64 0")["items"] == {"coal": 70}
    assert game("tick 363", "take 2 64 1")["items"] == {"iron_ingot": 3}


def test_a_released_survival_world_stays_peaceful_and_says_so_once(open_game, home):
    game = open_copy(open_game, home, "1-survival")
    assert game("difficulty") == {"difficulty": "peaceful"}
    assert not game("gamerule fire_spreads")["value"]
    assert ["difficulty normal" in warning for warning in game.world.warnings] == [True]
    game("save")
    assert not reopened(open_game, game).world.warnings


def comparable(reply):
    """A reply without what may differ from the release's: fish are not saved, and drops merge."""
    reply = dict(reply)
    untold = {"weather": "clear", "food": 20, "riding": None, "fishing": None, "maps": []}
    for key, value in untold.items():  # by the release
        assert reply.pop(key, value) == value
    if "block" in reply:
        reply.pop("items", None)
    if "entities" in reply:
        reply["entities"] = {kind: reply["entities"][kind] for kind in ("debris", "tnt", "falling")}
    return reply


def recorded_replies(name):
    for line in (FORMATS / f"{name}.replies.jsonl").read_text().splitlines():
        command, reply = json.loads(line)
        if reply.get("block") in RENAMED_BLOCKS:
            reply["block"], properties = RENAMED_BLOCKS[reply["block"]]
            reply["state"] |= properties
        yield command, comparable(reply)


@pytest.mark.sampled
@pytest.mark.parametrize("saved_again", [False, True], ids=["migrated", "saved again"])
@pytest.mark.parametrize("name", RELEASED)
def test_a_released_world_goes_on_as_it_does_in_the_release(open_game, home, name, saved_again):
    game = open_copy(open_game, home, name)
    if saved_again:
        rewrite_every_row(game, home / "worlds" / f"{name}.sqlite")
        game = reopened(open_game, game)
    opened_at = game.sim.clock.tick
    for command, expected in recorded_replies(name):
        reply = json.loads(json.dumps(game(command)))
        if "smooth" in name and expected.get("on_ground"):
            # The release stood on the density's zero. Players now stand on the drawn triangles.
            feet = tuple(expected["position"])
            assert abs(density_at(game.grid.cells, game.grid.blocks.tables, feet)) < 1e-5
            expected["position"][1] = pytest.approx(expected["position"][1], abs=0.1)
        if "health" in expected:  # the release had no healing but by food
            healed = (game.sim.clock.tick - opened_at) // HEALING_TICKS
            expected["health"] = min(expected["health"] + healed, 20)
        assert comparable(reply) == expected, command
    assert not game.world.file.losses


def saved_columns(path):
    tables = ("columns", "block_entities", "entities")
    return sql(path, " UNION ".join(f"SELECT x, z FROM {table}" for table in tables))


def rewrite_every_row(game, path):
    """So that the game's own encoding takes the place of the migration's."""
    keys = saved_columns(path)
    with game.loaded(keys):
        game.grid.unsaved.update(keys)
        game.grid.block_entities.unsaved.update(keys)
        game.grid.entities.mark_changed(np.arange(len(game.grid.entities)))
        game("save")


def stacks_from(saved):
    return [Stack(**stack) for stack in saved]


def assert_has_entities(game, bodies, drops):
    entities = game.grid.entities.all
    saved = [*bodies, *drops]
    assert entities.position.tolist() == [entity["position"] for entity in saved]
    assert entities.velocity.tolist() == [entity["velocity"] for entity in saved]
    assert entities.timer.tolist() == [entity["timer"] for entity in saved]
    for index, body in enumerate(bodies):
        assert entities.kind[index] == game.content.entity_kinds[body["kind"]]
        assert entities.state[index] == game.grid.blocks.adopt(body["block"])
        assert entities.size[index] == body["size"]
        assert entities.rotation[index].tolist() == body["turn"]
        assert entities.spin[index].tolist() == body["spin"]
    assert game.sim.drops.stacks() == stacks_from(drop["stack"] for drop in drops)
    assert game.entities("drop").persistent.tolist() == [drop["keeping"] > 0 for drop in drops]


def assert_has_containers(game, containers):
    found = dict(game.grid.block_entities)
    assert found.keys() == {tuple(container["cell"]) for container in containers}
    for container in containers:
        entity = found[tuple(container["cell"])]
        kind, data = entity.kind, entity.data
        assert kind == container["kind"]
        assert data.stacks == stacks_from(container["stacks"])
        if kind == "furnace":
            assert data.burn_ticks == container["fire"]
            assert data.fuel_ticks == container["full_fire"]
            assert data.smelt_ticks == container["heated"]


def assert_has_progress(game, progress):
    player = json.loads(encode_player(game.player))
    names = {"fallen": "fall_distance", "reeling": "hurt_ticks", "harm": "last_damage"}
    for key, value in progress["player"].items():
        assert player[names.get(key, key)] == value, key
    assert player["inventory"]["stacks"].pop(38) == {}  # for leggings
    for key in ("inventory", "waypoints", "bed"):
        assert player[key] == progress[key]
    assert list(game.sim.state.spawn) == progress["spawn"]
    for key, value in progress["clock"].items():
        assert getattr(game.sim.clock, key) == value
    assert game.sim.rules.mode == game.player.mode


@pytest.mark.sampled
@pytest.mark.parametrize("name", RELEASED)
def test_all_that_format_1_held_is_there_once_and_stays_through_a_save(open_game, home, name):
    path = install(home, name)
    meta = dict(sql(path, "SELECT * FROM meta"))
    game = open_game(f"Format {name}", seed=None)
    for _ in range(2):
        with game.loaded(saved_columns(path)):
            assert_has_entities(game, json.loads(meta["bodies"]), json.loads(meta["drops"]))
            assert_has_containers(game, json.loads(meta["containers"]))
            assert_has_progress(game, json.loads(meta["progress"]))
        rewrite_every_row(game, path)
        game = reopened(open_game, game)


def test_a_released_chest_is_full_and_its_tools_are_worn(open_game, home):
    game = open_copy(open_game, home, "1-hoard")
    with game.loaded([(0, 0)]):
        stacks = game.grid.block_entities.get((2, 64, 0)).data.stacks
    assert sum(map(bool, stacks)) == 27
    assert [stack.item for stack in stacks if stack.wear] == ["stone_shovel", "iron_pickaxe"]


def test_far_drops_are_counted_before_their_columns_load(open_game, home):
    game = open_copy(open_game, home, "1-hoard")
    status = game("status")
    assert (status["entities"]["drops"], len(status["graves"])) == (22, 2)
    assert "bricks" not in {stack.item for stack in game.sim.drops.stacks()}


def test_a_death_leads_to_the_released_bed_and_leaves_a_grave_of_its_own(open_game, home):
    game = open_copy(open_game, home, "1-hoard")
    status = game("tp 100.5 99 0.5", "tick 80")
    assert status["position"] == [8.5, 64, 8.5]
    assert len(status["graves"]) == 3


def test_sculpted_ground_keeps_its_curves(open_game, home):
    path = install(home, "1-smooth")
    before = sql(path, "SELECT x, z, blocks FROM columns")
    game = open_game("Format 1-smooth", seed=None)
    assert len(before) >= 4
    for x, z, blob in before:
        with game.loaded([(x, z)]):
            column = SaveSnapshot(game.grid, [(x, z)])[x, z]
        assert second_stream(encode_column(column, game.grid.blocks)) == second_stream(blob)


def second_stream(blob):
    first = zlib.decompressobj()
    first.decompress(blob)
    return zlib.decompress(first.unused_data)


def test_an_added_block_and_its_items_outlast_a_time_without_its_file(open_game, home):
    path = install(home, "1-added")
    (home / "blocks.toml").unlink()
    with open_game("Format 1-added", seed=None) as game:
        assert game.block(100, 61, 100) == "marble"
        rewrite_every_row(game, path)
        assert not game.world.file.losses
    (home / "blocks.toml").write_bytes((FORMATS / "1-added.blocks.toml").read_bytes())
    game = open_game("Format 1-added", seed=None)
    assert game("block 3 64 3")["light"] == 15
    game("take 2 64 0", "tp 20.5 64 20.5", "tick 30")
    assert game("inventory")["items"]["bright_bricks"] == 9


def assert_the_documented_reader_agrees(game, path):
    page = (ROOT / "docs" / "save-format.md").read_text(encoding="utf-8")
    reader = {}
    exec(page.partition("```python")[2].partition("```")[0], reader)
    columns = list(reader["read_columns"](path))
    assert len(columns) > 1
    blocks = game.grid.blocks
    for key, names, ticks in columns:
        in_full = {name: str(blocks[blocks.adopt(name)]) for name in set(names)}
        assert [in_full[name] for name in names] == names_in(game, key).ravel().tolist()
        assert ticks == list(map(tuple, SaveSnapshot(game.grid, [key])[key].ticks.tolist()))


@pytest.mark.parametrize("name", ["1", "1-smooth"])
def test_the_reader_in_the_docs_reads_a_migrated_world(open_game, home, name):
    game = open_copy(open_game, home, name)
    assert_the_documented_reader_agrees(game, home / "worlds" / f"{name}.sqlite")


def test_the_reader_in_the_docs_reads_a_new_world(flat, home):
    flat("setblock 3 64 3 oak_sapling", "setblock -9 64 3 water", "setblock 20 64 3 furnace")
    flat("tick 6", "save")
    (path,) = home.glob("worlds/*.sqlite")
    assert_the_documented_reader_agrees(flat, path)


def test_a_column_that_unpacks_to_a_gigabyte_is_set_aside(open_game, home):
    packer = zlib.compressobj(1)
    head = packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)
    bomb = head + 1024 * (packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH))
    open_game(preset="flat").close()
    (path,) = home.glob("worlds/*.sqlite")
    checksum = zlib.crc32(struct.pack("<ii", 0, 0) + bomb)
    sql(path, "INSERT INTO columns VALUES (0, 0, ?, ?)", bomb, checksum)
    assert open_game().block(0, 63, 0) == "grass_block"
    assert sql(path, "SELECT x, z FROM damaged") == [(0, 0)]
