import gzip
import io
import re

import mcschematic
import numpy as np
import pynbt
import pytest

from tests.test_extending import EXAMPLES
from voxelsea.game.player.region_editor import RegionFill
from voxelsea.world.base.errors import GameError
from voxelsea.world.content.registry import load_content
from voxelsea.world.formats import schematics
from voxelsea.world.formats.schematics import Schematic, encode_schematic, read_schematic
from voxelsea.world.formats.translation import from_schematic, to_schematic
from voxelsea.world.grid.region import Region


def sponge(version, size, palette, data, **more):
    sides = zip(("Width", "Height", "Length"), size, strict=True)
    tags = {"Version": pynbt.TAG_Int(version), **{key: pynbt.TAG_Short(n) for key, n in sides}}
    blocks = {
        "Palette": pynbt.TAG_Compound({key: pynbt.TAG_Int(n) for key, n in palette.items()}),
        "Data" if version == 3 else "BlockData": pynbt.TAG_Byte_Array(bytes(data)),
    }
    tags |= ({"Blocks": pynbt.TAG_Compound(blocks)} if version == 3 else blocks) | more
    root = {"Schematic": pynbt.TAG_Compound(tags)} if version == 3 else tags
    pynbt.NBTFile(name="" if version == 3 else "Schematic", value=root).save(file := io.BytesIO())
    return gzip.compress(file.getvalue())


SOUND = sponge(2, (2, 1, 1), {"stone": 0}, [0, 0])


@pytest.mark.parametrize("version", [2, 3])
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
        "polished_blackstone_brick_slab:deepslate_brick_slab",
        "cave_air:air",
        "stripped_dark_oak_wood:stripped_dark_oak_log",
        "light_blue_glazed_terracotta:light_blue_concrete",
        "moss_carpet:gray_carpet",
        "deepslate_iron_ore:iron_ore",
        "mossy_stone_brick_wall:stone_brick_wall",
        "chiseled_quartz_block:quartz_block",
        "tall_seagrass:seagrass",
        "gold_block:yellow_concrete",
        "cracked_stone_bricks:stone_bricks",
        "iron_door:birch_door",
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
    build = np.resize(np.arange(2, blocks.first_smooth, dtype=np.uint16), (11, 17, 23))
    path = tmp_path / "all.schem"
    region = Region.at((-5, 100, -5), build.shape)
    with flat.loaded(region.columns()):
        flat.session.editor.write([RegionFill(region, build)], None, connecting=False)
    assert flat(f"export -5 100 -5 17 110 11 {path}")["size"] == [23, 11, 17]
    theirs = mcschematic.MCSchematic(str(path))
    flat(f"import {path} 100 100 100")
    again = Region.at((100, 100, 100), build.shape).read(flat.grid)
    for (y, z, x), number in np.ndenumerate(build):
        state, read = blocks[number], theirs.getBlockStateAt((x, y, z)).removeprefix("minecraft:")
        if not state.block.stand_in:
            built = state.block.shape in ("slab", "stairs", "fence", "wall", "pane", "trapdoor")
            dry = re.sub(r",?waterlogged=\w+", "", str(state)).removesuffix("[]")
            assert read == str(state) or (read == dry and not built)
            assert again[y, z, x] == blocks.parse(read)


@pytest.mark.parametrize(
    ("own", "exported"),
    [
        ("red_lamp", "sea_lantern"),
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
    assert to_schematic(build, blocks).palette == [f"minecraft:{exported}"]


def test_long_indices_and_long_sides_survive(tmp_path):
    cells = np.arange(40_000, dtype=np.uint16).reshape(1, 1, -1)
    (path := tmp_path / "a").write_bytes(
        encode_schematic(Schematic([f"b{n}" for n in range(40_000)], cells))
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
        (b"", "not a Sponge schematic"),
        (b"\x89PNG and so on", "not a Sponge schematic"),
        (gzip.compress(b"\x0a\0\0\0"), "having no 'Version'"),
        (SOUND[:-12], "cut short"),
        (gzip.compress(gzip.decompress(SOUND)[:-3]), "cut short"),
        (SOUND[:-8] + bytes(8), "damaged"),
        (sponge(1, (1, 1, 1), {"stone": 0}, [0]), "version 1"),
        (sponge(2, (1, 1, 1), {}, [0], Materials=pynbt.TAG_String("Alpha")), "MCEdit"),
        (sponge(2, (-1, 200, -1), {"stone": 0}, [0]), "65535 by 200 by 65535"),
        (sponge(3, (2, 1, 1), {"stone": 0}, [0]), "do not fill"),
        (sponge(3, (2, 1, 1), {"stone": 0}, [0, 1]), "not in its palette"),
        (gzip.compress(b"\x0a" * 9000), "more than the limit"),
        (gzip.compress(b"\x0a\0\0" * 2000), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(flat, tmp_path, monkeypatch, data, cause):
    monkeypatch.setattr(schematics, "MOST_BYTES", 8000)
    (path := tmp_path / "bad.schem").write_bytes(data)
    with pytest.raises(GameError, match=cause):
        flat(f"import {path} 0 64 0")
    assert not flat.grid.unsaved
