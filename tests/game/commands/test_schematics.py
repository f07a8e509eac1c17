import gzip
import io
import re

import mcschematic
import numpy as np
import pynbt
import pytest

from tests.test_extending import EXAMPLES
from voxelsea.world.base.errors import GameError
from voxelsea.world.content.registry import load_content
from voxelsea.world.editing.fills import RegionFill
from voxelsea.world.formats import nbt
from voxelsea.world.formats.reading import read_schematic
from voxelsea.world.formats.schematics import Schematic
from voxelsea.world.formats.sponge import encode_sponge
from voxelsea.world.formats.translation import from_schematic, to_schematic
from voxelsea.world.grid.region import Region


def sponge(version, size, palette, data, block_entities=None, **more):
    sides = zip(("Width", "Height", "Length"), size, strict=True)
    tags = {"Version": pynbt.TAG_Int(version), **{key: pynbt.TAG_Short(n) for key, n in sides}}
    blocks = {
        "Palette": pynbt.TAG_Compound({key: pynbt.TAG_Int(n) for key, n in palette.items()}),
        "Data" if version == 3 else "BlockData": pynbt.TAG_Byte_Array(bytes(data)),
    }
    if block_entities:
        blocks["TileEntities" if version == 1 else "BlockEntities"] = block_entities
    tags |= ({"Blocks": pynbt.TAG_Compound(blocks)} if version == 3 else blocks) | more
    root = {"Schematic": pynbt.TAG_Compound(tags)} if version == 3 else tags
    pynbt.NBTFile(name="" if version == 3 else "Schematic", value=root).save(file := io.BytesIO())
    return gzip.compress(file.getvalue())


SOUND = sponge(2, (2, 1, 1), {"stone": 0}, [0, 0])


@pytest.mark.parametrize("version", [1, 2, 3])
def test_import_keeps_order_and_properties_and_reports_substitutions(flat, tmp_path, version):
    palette = {
        "minecraft:air": 0,
        "oak_stairs[waterlogged=true,half=top,facing=west,shape=inner_left]": 300,
        "minecraft:mangrove_slab[type=top]": 7,
    }
    path = tmp_path / "1 house.schem"
    path.write_bytes(sponge(version, (2, 2, 3), palette, [0, 0xAC, 2, *[0] * 8, 7, 0]))
    reply = flat(f'import "{path}" -1 63 5')
    assert reply == {
        "size": [2, 2, 3],
        "placed": 2,
        "substituted": {"mangrove_slab": "jungle_slab"},
    }
    assert (
        flat.block(0, 63, 5) == "oak_stairs[facing=west,half=top,shape=inner_left,waterlogged=true]"
    )
    assert flat.block(-1, 64, 7) == "jungle_slab[type=top,waterlogged=false]"
    assert flat.block(-1, 63, 5) == "air"


@pytest.mark.parametrize(
    "pair",
    [
        "crimson_stairs:cherry_stairs",
        "tuff_brick_slab:stone_brick_slab",
        "cave_air:air",
        "piston_head:oak_trapdoor",
        "fire_coral_wall_fan:fire_coral_fan",
        "stripped_warped_hyphae:stripped_spruce_wood",
        "light_blue_glazed_terracotta:light_blue_terracotta",
        "moss_carpet:gray_carpet",
        "deepslate_iron_ore:iron_ore",
        "deepslate_tile_wall:deepslate_brick_wall",
        "waxed_weathered_cut_copper_stairs:oxidized_cut_copper_stairs",
        "tall_seagrass:seagrass",
        "raw_gold_block:gold_block",
        "infested_stone_bricks:stone_bricks",
        "mangrove_wall_hanging_sign:jungle_wall_sign",
        "potted_cactus:potted_oak_sapling",
        "white_shulker_box:barrel",
        "something_new:stone",
    ],
)
def test_the_nearest_relative(blocks, pair):
    name, relative = pair.split(":")
    one = Schematic([f"minecraft:{name}"], np.zeros((1, 1, 1), np.uint16))
    assert from_schematic(one, blocks)[1] == {name: relative}


def test_mcschematic_reads_every_exported_state_and_the_game_reads_them_back(
    flat, tmp_path, blocks
):
    drowned = blocks.matching("campfire[lit=true,waterlogged=true]")  # it goes out at once
    dark = blocks.matching("redstone_lamp[lit=false]")  # the switches beside it would light it
    states = np.setdiff1d(np.arange(2, blocks.first_smooth), drowned + dark).astype(np.uint16)
    build = np.resize(states, (22, 17, 23))
    assert build.size >= len(states)
    path = tmp_path / "all.schem"
    region = Region.at((-5, 100, -5), build.shape)
    with flat.loaded(region.columns()):
        flat.session.editor.write([RegionFill(region, build)], None, connecting=False)
    assert flat(f"export -5 100 -5 17 121 11 {path}")["size"] == [23, 22, 17]
    theirs = mcschematic.MCSchematic(str(path))
    flat(f"import {path} 100 100 100")
    again = Region.at((100, 100, 100), build.shape).read(flat.grid)
    for (y, z, x), number in np.ndenumerate(build):
        state, read = blocks[number], theirs.getBlockStateAt((x, y, z)).removeprefix("minecraft:")
        if not state.block.stand_in:
            built = state.block.shape in ("slab", "stairs", "fence", "wall", "pane", "trapdoor")
            dry = re.sub(r",?waterlogged=\w+", "", str(state)).removesuffix("[]")
            assert read == str(state) or (read == dry and not built)
    assert (again == build).all()


@pytest.mark.parametrize(
    ("own", "exported"),
    [
        ("red_lamp", "sea_lantern"),
        ("glowing_obsidian", "crying_obsidian"),
        ("nether_reactor_core", "lapis_block"),
        (
            "amethyst_cluster[vertical_direction=down]",
            "amethyst_cluster[facing=down,waterlogged=false]",
        ),
        ("clay_slab[type=top]", "quartz_slab[type=top,waterlogged=false]"),
        ("bright_bricks", "bricks"),
    ],
)
def test_what_minecraft_lacks_is_exported_as_a_stand_in(home, own, exported):
    home.mkdir()
    (home / "blocks.toml").write_text(EXAMPLES["blocks.toml"])
    blocks = load_content().blocks
    build = np.full((1, 1, 1), blocks.parse(own), np.uint16)
    assert to_schematic(build, blocks)[0].palette == [f"minecraft:{exported}"]


def test_long_indices_and_long_sides_survive(tmp_path):
    cells = np.arange(40_000, dtype=np.uint16).reshape(1, 1, -1)
    (path := tmp_path / "a").write_bytes(
        encode_sponge(Schematic([f"b{n}" for n in range(40_000)], cells))
    )
    assert (read_schematic(path).cells == cells).all()


def test_export_replaces_a_file_only_when_told_to(flat, tmp_path):
    (path := tmp_path / "a.schem").write_bytes(b"mine")
    with pytest.raises(GameError, match="overwrite"):
        flat(f"export 0 0 0 1 1 1 {path}")
    assert path.read_bytes() == b"mine"
    flat(f"export 0 0 0 1 1 1 {path} overwrite")
    assert read_schematic(path).palette == ["minecraft:stone", "minecraft:bedrock"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (b"\x89PNG and so on", "not a Sponge, Litematica"),
        (gzip.compress(b"\x0a\0\0\0"), "not a Sponge, Litematica"),
        (SOUND[:-12], "cut short"),
        (gzip.compress(gzip.decompress(SOUND)[:-3]), "cut short"),
        (SOUND[:-8] + bytes(8), "damaged"),
        (sponge(4, (1, 1, 1), {"stone": 0}, [0]), "version 4"),
        (sponge(2, (1, 1, 1), {}, [0], Materials=pynbt.TAG_String("Alpha")), "no 'Blocks'"),
        (sponge(2, (-1, 200, -1), {"stone": 0}, [0]), "65535 by 200 by 65535"),
        (sponge(3, (2, 1, 1), {"stone": 0}, [0]), "do not fill"),
        (sponge(3, (2, 1, 1), {"stone": 0}, [0, 1]), "not in its palette"),
        (gzip.compress(b"\x0a" * 9000), "more than the limit"),
        (gzip.compress(b"\x0a\0\0" * 2000), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(flat, tmp_path, monkeypatch, data, cause):
    monkeypatch.setattr(nbt, "MOST_BYTES", 8000)
    (path := tmp_path / "bad.schem").write_bytes(data)
    with pytest.raises(GameError, match=cause):
        flat(f"import {path} 0 64 0")
    assert not flat.grid.unsaved


def test_a_file_that_is_not_gzipped_imports(flat, tmp_path):
    (path := tmp_path / "plain.schem").write_bytes(gzip.decompress(SOUND))
    assert flat(f"import {path} 0 64 0")["placed"] == 2


def test_a_file_with_too_many_tags_is_refused_before_they_are_read(tmp_path):
    endless_list = b"\x0a\0\0" + b"\x09\0\1a" + b"\x0a" + (5_000_000).to_bytes(4)
    (path := tmp_path / "a.schem").write_bytes(endless_list)
    with pytest.raises(GameError, match="limit of 4,000,000 tags"):
        read_schematic(path)


def test_export_writes_no_file_that_import_would_refuse(flat, tmp_path, monkeypatch):
    monkeypatch.setattr(nbt, "MOST_TAGS", 100)
    flat("setblock 1 64 0 chest", "give coal 1700", "store 1 64 0 coal")
    with pytest.raises(GameError, match="limit of 100 tags"):
        flat(f"export 0 64 0 1 64 0 {tmp_path}/a")
    assert not (tmp_path / "a.schem").exists()


def test_a_cube_of_256_is_within_the_limit(tmp_path):
    (path := tmp_path / "a").write_bytes(sponge(2, (256,) * 3, {"stone": 0}, bytes(1 << 24)))
    assert Region.at((0, 0, 0), read_schematic(path).cells.shape).high == (255, 255, 255)


@pytest.mark.parametrize("name", ["house", "house.schem", "House.SCHEM", "v1.2"])
def test_the_suffix_is_added_and_in_the_window_a_bare_name_is_in_the_data_folder(
    flat, home, tmp_path, monkeypatch, name
):
    monkeypatch.chdir(tmp_path)
    file = name if "schem" in name.lower() else f"{name}.schem"
    for files_folder, folder in ((None, tmp_path), (home, home / "schematics")):
        flat.session.sender.local.files_folder = files_folder
        assert flat(f"export 0 63 0 1 63 0 {name}")["path"] == str(folder / file)
        assert flat(f"import {name} 0 70 0")["placed"] == 2
    assert flat("export 0 63 0 1 63 0 ./other")["path"] == str(tmp_path / "other.schem")


def test_export_reports_its_stand_ins_which_serve_where_a_block_is_lacking(
    open_game, home, tmp_path
):
    path = tmp_path / "a.schem"
    home.mkdir()
    (home / "blocks.toml").write_text(EXAMPLES["blocks.toml"])
    with open_game(preset="flat") as game:
        game("setblock 0 70 0 red_lamp", "setblock 1 70 0 bright_bricks")
        reply = game(f"export 0 70 0 2 70 0 {path}")
        assert reply["substituted"] == {"bright_bricks": "bricks", "red_lamp": "sea_lantern"}
        assert game(f"import {path} 0 80 0")["substituted"] == {}
        assert game.block(1, 80, 0) == "bright_bricks"
    (home / "blocks.toml").unlink()
    other = open_game(name="other", preset="flat")
    assert other(f"import {path} 0 80 0")["substituted"] == {"bright_bricks": "bricks"}
    assert [other.block(x, 80, 0) for x in range(3)] == ["red_lamp[lit=true]", "bricks", "air"]


def test_what_another_program_has_changed_counts_for_more_than_the_metadata(flat, tmp_path):
    path = tmp_path / "a.schem"
    flat("setblock 0 70 0 red_lamp", f"export 0 70 0 0 70 0 {path}")
    path.write_bytes(encode_sponge(read_schematic(path)._replace(palette=["minecraft:clay"])))
    flat(f"import {path} 0 80 0")
    assert flat.block(0, 80, 0) == "clay"


def test_other_programs_can_read_what_a_container_holds(flat, tmp_path):
    path = tmp_path / "a.schem"
    flat(
        "setblock 1 64 0 chest", "give coal 70", "store 1 64 0 coal", f"export 0 64 0 1 64 0 {path}"
    )
    (chest,) = pynbt.NBTFile(io.BytesIO(gzip.decompress(path.read_bytes())))["BlockEntities"]
    assert (chest["Id"].value, list(chest["Pos"].value)) == ("minecraft:chest", [1, 0, 0])
    items = [[item[key].value for key in ("Slot", "id", "count")] for item in chest["Items"]]
    assert items == [[0, "minecraft:coal", 64], [1, "minecraft:coal", 6]]


@pytest.mark.parametrize(("version", "count_key"), [(2, "Count"), (3, "count")])
def test_minecraft_s_containers_come_with_their_items(flat, tmp_path, version, count_key):
    def container(x, item):
        stack = {
            "Slot": pynbt.TAG_Byte(2),
            "id": pynbt.TAG_String(item),
            count_key: pynbt.TAG_Byte(7),
        }
        data = {"Items": pynbt.TAG_List(pynbt.TAG_Compound, [pynbt.TAG_Compound(stack)])}
        nested = {"Data": pynbt.TAG_Compound(data)} if version == 3 else data
        return pynbt.TAG_Compound({"Pos": pynbt.TAG_Int_Array([x, 0, 0]), **nested})

    items = ["minecraft:diamond", "minecraft:ender_pearl", "minecraft:coal", "minecraft:coal"]
    listed = pynbt.TAG_List(pynbt.TAG_Compound, [container(*pair) for pair in enumerate(items)])
    palette = {"minecraft:chest": 0, "minecraft:barrel": 1, "minecraft:stone": 2}
    (path := tmp_path / "a.schem").write_bytes(
        sponge(version, (3, 1, 1), palette, [0, 1, 2], listed)
    )
    assert "items in 1 block " in flat.session.run(f"import {path} 1 64 1").text
    assert flat("take 1 64 1")["items"] == {"diamond": 7}
    assert flat("take 2 64 1")["items"] == {"ender_pearl": 7}


def test_items_whose_container_this_world_lacks_are_reported(open_game, home, tmp_path):
    home.mkdir()
    (home / "blocks.toml").write_text('crate = { behaviour = "chest", texture = "bricks" }')
    with open_game(preset="flat") as game:
        game("setblock 1 64 0 crate", "give coal 5", "store 1 64 0 coal")
        game(f"export 1 64 0 1 64 0 {tmp_path}/a")
    (home / "blocks.toml").unlink()
    other = open_game(name="other", preset="flat")
    assert "items in 1 block " in other.session.run(f"import {tmp_path}/a 1 64 0").text


@pytest.mark.parametrize("name", ["a\0b", "..", "/"])
def test_what_names_no_file_is_refused(flat, name):
    with pytest.raises(GameError, match="not the name of a file"):
        flat(f"import {name} 0 64 0")
