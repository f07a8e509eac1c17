"""Packs as people really make them."""

import numpy as np
import pytest

from tests.render.packs.support import (
    BLUE,
    GREEN,
    GREY,
    RED,
    TEXTURES,
    mcmeta,
    pack_files,
    plain,
    png,
    write_folder,
    write_pack,
    write_zip,
)
from tests.support import own_content
from voxelsea.render.packs.archive import NotAPackError
from voxelsea.render.packs.description import describe_pack
from voxelsea.render.packs.pack import read_pack
from voxelsea.render.packs.sources import replaceable_textures, source_table
from voxelsea.render.terrain.meshing.faces import Faces
from voxelsea.world.base.errors import GameError

CLEAN = pack_files(
    {
        "block/stone.png": plain(RED, side=32),
        "block/lava_still.png": plain(GREEN, BLUE),
        "block/lava_still.png.mcmeta": mcmeta(frametime=3),
        "item/apple.png": plain(BLUE, side=64),
    }
)
FROM_A_MAC = {f"__MACOSX/Pack/{name}".replace("/stone", "/._stone"): b"junk" for name in CLEAN}


def renamed(rename):
    return {rename(name): data for name, data in CLEAN.items()}


def reencoded(encoding):
    def convert(data):
        return data.decode().replace(" ", "\r\n").replace("}", ",}", 1).encode(encoding)

    return {name: convert(data) if "mcmeta" in name else data for name, data in CLEAN.items()}


def colours(image):
    return [tuple(frame[0, 0, :3].tolist()) for frame in image.frames]


@pytest.fixture
def read(tmp_path):
    return lambda textures: read_pack(write_pack(tmp_path / "pack.zip", textures))


@pytest.mark.parametrize("write", [write_zip, write_folder])
@pytest.mark.parametrize(
    "files",
    [
        CLEAN,
        renamed(lambda name: f"My Pack/{name}"),
        renamed(lambda name: f"Pack/{name}") | FROM_A_MAC | {"__MACOSX/pack.mcmeta": b""},
        renamed(str.upper),
        renamed(lambda name: f"./{name}"),
        renamed(lambda name: name.replace("block/", "blocks/").replace("item/", "items/")),
        reencoded("utf-8-sig"),
        reencoded("utf-16"),
        CLEAN | {"pack.mcmeta": b"{oops"},
        {name: data for name, data in CLEAN.items() if name != "pack.mcmeta"},
        CLEAN | {"extras/pack.mcmeta": b"{}", f"extras/{TEXTURES}block/stone.png": plain(BLUE)},
    ],
)
def test_a_pack_as_people_save_it(tmp_path, write, files):
    pack = read_pack(write(tmp_path / "pack", files))
    found = {name: (image.side, colours(image)) for name, image in pack.textures.items()}
    assert found == {
        "blocks/stone": (32, [RED]),
        "blocks/lava": (16, [GREEN, BLUE]),
        "items/apple": (64, [BLUE]),
    }
    assert pack.textures["blocks/lava"].animation.ends == (3, 6)
    assert pack.problems == ()


def test_names_may_have_backslashes(tmp_path):
    path = write_zip(tmp_path / "pack.zip", renamed(lambda name: name.replace("/", "\\")))
    assert len(read_pack(path).textures) == 3


def test_the_name_that_minecraft_would_read_wins(read):
    pack = read({"block/stone.png": plain(RED), "block/Stone.PNG": plain(BLUE)})
    assert colours(pack.textures["blocks/stone"]) == [RED]


@pytest.mark.parametrize(
    ("picture", "textures"),
    [
        ("block/water_still", ["blocks/water"]),
        ("block/fire_0", ["blocks/fire"]),
        ("block/grass", ["blocks/short_grass"]),
        ("block/carrots_stage3", ["blocks/carrots_stage7"]),
        ("block/carrots_stage1", ["blocks/carrots_stage2", "blocks/carrots_stage3"]),
        ("item/sea_pickle", ["blocks/sea_pickle"]),
        ("item/bow_pulling_0", ["items/bow_drawn_1"]),
        ("blocks/wool_colored_silver", ["blocks/light_gray_wool"]),
        ("blocks/log_big_oak_top", ["blocks/dark_oak_log_top"]),
        ("blocks/door_dark_oak_upper", ["blocks/dark_oak_door_top"]),
        ("items/wood_axe", ["items/wooden_axe"]),
        ("block/fire_1", []),
        ("block/conduit", []),
    ],
)
def test_minecrafts_names_are_mapped_to_ours(read, picture, textures):
    pack = read({f"{picture}.png": plain(RED), "block/dirt.png": plain(RED)})
    assert sorted(pack.textures.keys() - {"blocks/dirt"}) == textures


def test_the_table_speaks_only_of_textures_that_exist():
    table = source_table()
    named = [f"blocks/{name}" for name in table.blocks] + [f"items/{name}" for name in table.items]
    named += [*table.unlike, *table.tints, *table.layouts]
    assert {name for name in named if "{}" not in name} - {*replaceable_textures()} == set()


def test_nothing_is_tinted_twice():
    blocks = own_content().blocks
    faces = Faces(blocks)
    tinted = {face.texture for n in blocks.defaults.values() for face in faces.of(n) if face.tint}
    assert "oak_leaves" in tinted
    assert not {f"blocks/{name}" for name in tinted} & source_table().tints.keys()


def test_grey_pictures_get_the_tint_that_no_biome_gives(read):
    names = ("birch_leaves", "oak_leaves", "lily_pad")
    pack = read({f"block/{name}.png": plain(GREY) for name in names})
    assert [colours(pack.textures[f"blocks/{name}"]) for name in names] == [
        [(100, 131, 67)],
        [GREY],
        [(25, 100, 38)],
    ]
    assert colours(read({"block/lily_pad.png": plain(RED)}).textures["blocks/lily_pad"]) == [RED]


def test_the_blue_water_of_an_old_pack_turns_grey(read):
    pack = read({"blocks/water_still.png": plain((40, 60, 200))})
    assert colours(pack.textures["blocks/water"]) == [GREY]


def test_leather_is_dyed_under_its_overlay(read):
    overlay = np.zeros((32, 32, 4))
    overlay[0, 0] = (*BLUE, 255)
    files = {"item/leather_boots.png": plain(GREY), "item/leather_boots_overlay.png": png(overlay)}
    (frame,) = read(files).textures["items/leather_boots"].frames
    assert frame[0, :2, :3].tolist() == [[*BLUE], [125, 79, 50]]


def test_a_lantern_is_moved_to_where_our_shape_shows_it(read):
    pixels = np.zeros((32, 32, 4))
    pixels[4:18, :12] = (*RED, 255)  # the side of Minecraft's
    pixels[18:30, :12] = (*BLUE, 255)
    (frame,) = read({"block/lantern.png": png(pixels)}).textures["blocks/lantern"].frames
    assert (frame[18:, 10:22, :3] == RED).all()
    assert (frame[10:18, 10:22, :3] == BLUE).all()


@pytest.mark.parametrize(("double", "lid"), [("normal_left", RED), ("normal_double", BLUE)])
def test_a_chest_is_cut_from_the_picture_of_its_version(read, double, lid):
    pixels = np.full((64, 64, 3), GREEN)
    pixels[:14, 14:28] = BLUE
    pixels[:14, 28:42] = RED
    files = {f"entity/chest/{name}.png": png(pixels) for name in ("normal", double)}
    textures = read(files).textures
    assert (textures["blocks/chest_top"].frames[0, 1:15, 1:15, :3] == lid).all()
    for name in ("blocks/chest_front", "blocks/chest_side"):
        assert (textures[name].frames[0, 2:, 1:15] == (*GREEN, 255)).all()


def test_a_texel_cracks_at_the_first_stage_that_darkens_it(read):
    files = {}
    for stage in range(10):
        pixels = np.full((16, 16, 4), (255, 255, 255, 1))
        pixels[0, : stage + 1] = (60, 60, 60, 255)
        pixels[1] = (160, 160, 160, 255)
        files[f"block/destroy_stage_{stage}.png"] = png(pixels)
    (frame,) = read(files).textures["signs/cracks"].frames
    np.testing.assert_allclose(frame[0, :11, 3], np.linspace(255, 0, 11), atol=0.5)
    assert not frame[1:, :, 3].any()


def test_the_colour_under_a_gap_does_not_bleed(read):
    pixels = np.full((16, 16, 4), (255, 255, 255, 0))
    pixels[:4] = (*RED, 255)
    (frame,) = read({"block/poppy.png": png(pixels)}).textures["blocks/poppy"].frames
    assert (frame[..., :3] == RED).all()
    assert np.array_equal(frame[..., 3], pixels[..., 3])


def test_a_strip_with_no_mcmeta_plays_in_order(read):
    pack = read({"block/stone.png": plain(RED, BLUE)})
    assert colours(pack.textures["blocks/stone"]) == [RED, BLUE]


@pytest.mark.parametrize(
    ("files", "problem"),
    [
        ({"block/dirt.png": plain(RED)[:60]}, "block/dirt.png is not a whole PNG"),
        ({"block/dirt.png": b""}, "block/dirt.png is not a whole PNG"),
        ({"block/dirt.png": png(np.zeros((20, 16, 3)))}, "not whole frames of 16 by 16"),
        ({"block/dirt.png": plain(RED), "block/dirt.png.mcmeta": b"{"}, "dirt.png.mcmeta cannot"),
    ],
)
def test_a_bad_picture_is_named_and_costs_only_itself(read, files, problem):
    pack = read(files | {"block/stone.png": plain(RED)})
    assert list(pack.textures) == ["blocks/stone"]
    assert [problem in found for found in pack.problems] == [True]
    with pytest.raises(GameError, match=f"none of its textures can be read: .*{problem}"):
        read(files)


@pytest.mark.parametrize("write", [write_zip, write_folder])
@pytest.mark.parametrize(
    "files",
    [
        {"readme.txt": b"hello"},
        {"World/level.dat": b"", "World/datapacks/a/pack.mcmeta": b"{}"},
        {"level.dat": b"", "datapacks/a/pack.mcmeta": b"{}"},
    ],
)
def test_another_zip_or_folder_is_no_pack(tmp_path, write, files):
    with pytest.raises(NotAPackError):
        read_pack(write(tmp_path / "other", files))


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"pack.mcmeta": b"{}", "data/a/function/b.mcfunction": b""}, "has no texture for any"),
        ({"a/pack.mcmeta": b"{}", "b/pack.mcmeta": b"{}"}, "it holds 2 packs"),
        ({"manifest.json": b"{}", "textures/blocks/stone.png": plain(RED)}, "Bedrock edition"),
    ],
)
def test_a_pack_that_cannot_be_used_says_why(tmp_path, files, reason):
    with pytest.raises(GameError, match=reason) as caught:
        read_pack(write_zip(tmp_path / "pack.zip", files))
    assert not isinstance(caught.value, NotAPackError)


@pytest.mark.parametrize(
    "description",
    [
        "§6Bright§r blocks",
        [{"text": "Bright", "extra": [" "]}, "blocks"],
        {"text": "Bright blocks"},
    ],
)
def test_a_pack_describes_itself(tmp_path, description):
    files = pack_files({}, description) | {"pack.png": plain(RED, side=256)}
    text, icon = describe_pack(write_zip(tmp_path / "pack.zip", files))
    assert (text, icon.shape) == ("Bright blocks", (128, 128, 4))


def test_a_pack_needs_no_description_or_icon(tmp_path):
    files = {"pack.mcmeta": b"[", "pack.png": b"?"}
    assert describe_pack(write_zip(tmp_path / "pack.zip", files)) == ("", None)
