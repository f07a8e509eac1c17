"""`import` of the formats other than Sponge's, as far as the world."""

import gzip
import io
import json

import numpy as np
import pynbt
import pytest

from tests.world.formats import files
from voxelsea.game.commands.context import CommandContext
from voxelsea.game.commands.schematics import importable_files
from voxelsea.game.schematic_structures import structure_keys
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import column_of
from voxelsea.world.editing.builds import Build
from voxelsea.world.editing.loose_connections import connected
from voxelsea.world.gen.features.drawings import BLANK
from voxelsea.world.gen.structures.legend import OPEN
from voxelsea.world.grid.region import Region

DIAMONDS = {"Items": [{"Slot": np.int8(3), "id": "minecraft:diamond", "count": 5}]}
OLD_DIAMONDS = {"Items": [{"Slot": np.int8(3), "id": np.int16(264), "Count": np.int8(5)}]}
CORNER = files.xyz((0, 0, 0))
CHESTS = {
    "a.litematic": files.litematica(
        files.region((7, 7, 7), (-1, -1, -1), ["chest"], [0], [CORNER | DIAMONDS])
    ),
    "a.nbt": files.structure((1, 1, 1), {(0, 0, 0): "chest"}, {(0, 0, 0): DIAMONDS}),
    "a.schematic": files.mcedit((1, 1, 1), {(0, 0, 0): (54, 2)}, [CORNER | OLD_DIAMONDS]),
}
# Bricks, then air, along the north side. The other four cells are not listed.
SPARSE = files.structure((3, 1, 2), {(0, 0, 0): "bricks", (1, 0, 0): "air"})


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, root):
        (tmp_path / name).write_bytes(root if isinstance(root, bytes) else files.nbt(root))
        return tmp_path / name

    return write


@pytest.mark.parametrize("name", CHESTS)
def test_a_chest_comes_with_its_items_and_the_suffix_may_be_left_out(flat, save, name):
    save(name.upper(), CHESTS[name])
    assert flat("import a 1 64 1") == {"size": [1, 1, 1], "placed": 1, "substituted": {}}
    assert flat("block 1 64 1")["items"] == {"diamond": 5}


def test_an_item_that_has_another_name_here_gets_it(flat, save):
    boat = {"Items": [{"id": "minecraft:birch_boat", "count": 1}]}
    save("a.nbt", files.structure((1, 1, 1), {(0, 0, 0): "chest"}, {(0, 0, 0): boat}))
    assert flat("import a 1 64 1", "block 1 64 1")["items"] == {"boat": 1}


def test_the_colours_of_a_model_become_blocks(flat, save):
    colours = ["RGBA", b"\xc0\x20\x20\xff\x20\x30\xc0\xff".ljust(1024, b"\0")]
    save("a.vox", files.vox(*files.model((3, 1, 1), [(0, 0, 0, 1), (2, 0, 0, 2)]), colours))
    assert flat("import a 1 64 1") == {"size": [3, 1, 1], "placed": 2, "substituted": {}}
    assert [flat.block(x, 64, 1).split("_")[0] for x in (1, 2, 3)] == ["red", "air", "blue"]


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([], "ba. ... ..."),
        (["rotate 90"], ".b. .a. ..."),
        (["rotate 270"], "... a.. b.."),
        (["mirror x"], ".ab ... ..."),
        (["mirror z"], "... ba. ..."),
        (["export clipboard b", "import b"], "ba. ... ..."),
    ],
)
def test_cells_that_are_not_listed_are_left_alone(flat, save, steps, expected):
    save("a.nbt", SPARSE)
    flat("fill 0 70 0 2 70 2 glass")
    assert flat("import a")["substituted"] == {}
    flat(*steps, "paste 0 70 0")
    rows = ("".join(flat.block(x, 70, z)[0] for x in range(3)) for z in range(3))
    assert " ".join(rows).replace("g", ".") == expected


def test_a_chest_between_two_regions_keeps_its_items(flat, save):
    ends = [files.region((x, 0, 0), (1, 1, 1), ["bricks"], [0]) for x in (0, 2)]
    save("a.litematic", files.litematica(*ends))
    flat("setblock 1 64 1 chest", "give coal 3", "store 1 64 1 coal")
    assert flat("import a 0 64 1")["placed"] == 2
    assert flat("block 1 64 1")["items"] == {"coal": 3}


def test_old_fences_and_stairs_are_connected_in_the_world_and_in_a_structure(flat, save, blocks):
    fences = {(0, 0, 0): (85, 0), (1, 0, 0): (85, 0)}
    stairs = {(0, 0, 2): (53, 2), (0, 0, 3): (53, 0)}
    path = save("a.schematic", files.mcedit((2, 1, 4), fences | stairs))
    flat("import a 15 70 0")
    built = [flat.block(15 + x, 70, z) for x, _, z in fences | stairs]
    assert ("east=true" in built[0], "west=true" in built[1], "outer" in built[2]) == (True,) * 3
    legend = structure_keys(path, {"kind": "structure"}, blocks)["legend"]
    assert set(map(blocks.parse, legend.values())) == set(map(blocks.parse, built))


def test_a_loose_box_is_connected_as_it_would_be_in_the_world(flat, blocks):
    names = ["air", "stone", "oak_fence", "glass_pane", "oak_stairs", "oak_stairs[facing=east]"]
    choices = np.array(list(map(blocks.parse, names)), np.uint16)
    states = np.random.default_rng(0).choice(choices, (2, 30, 17))
    flat.session.editor.clipboard = Build(states)
    flat("paste 0 70 0")
    assert np.array_equal(
        connected(states, blocks), Region.at((0, 70, 0), states.shape).read(flat.grid)
    )


def test_a_structure_of_a_recipe_leaves_a_file_s_gaps_alone(save, blocks):
    root = files.structure((1, 3, 1), {(0, 0, 0): "bricks", (0, 2, 0): "air"})
    keys = structure_keys(save("a.nbt", root), {"kind": "structure"}, blocks)
    assert keys["variants"]["schematic"]["model"][1:] == [BLANK, OPEN]


def test_too_many_unknown_blocks_are_refused(flat, save):
    names = {(x, 0, 0): f"block_{x}" for x in range(4097)}
    row = files.region((0, 0, 0), (4097, 1, 1), names.values(), range(4097))
    save("a.litematic", files.litematica(row))
    with pytest.raises(GameError, match="limit of 4,096 unknown blocks"):
        flat("import a")


def test_the_files_that_can_be_imported_are_listed(flat, save):
    for name in ("b.vox", "A.SCHEM", "notes.txt"):
        save(name, b"")
    assert importable_files(CommandContext(flat.sim, flat.session.sender)) == ["A.SCHEM", "b.vox"]


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ({"Text1": "[Shop]", "Text2": "64", "Text4": "\N{SECTION SIGN}4Red"}, "[Shop]|64||Red"),
        (
            {"Text1": '{"text":"A","bold":true,"extra":[{"text":"b"},"c"]}', "Text2": "null"},
            "Abc|||",
        ),
        ({"front_text": {"messages": ['"One"', '""', '["T",{"text":"wo"}]', '""']}}, "One||Two|"),
        ({"front_text": {"messages": ["true", "{", "[1]", "a\x1b"]}}, "true|{|[1]|a"),
        ({"front_text": {"messages": [{"text": "Hi", "color": "red"}, {"": "you"}]}}, "Hi|you||"),
        ({"front_text": {"messages": ['""'] * 4}, "back_text": {"messages": ["Back"]}}, "Back|||"),
    ],
    ids=["plain", "1.8", "1.20", "1.21.5", "components", "back"],
)
def test_a_sign_keeps_its_words(flat, save, tags, expected):
    save("a.nbt", files.structure((1, 1, 1), {(0, 0, 0): "sign[rotation=3]"}, {(0, 0, 0): tags}))
    assert flat("import a 1 64 1")["substituted"] == {}
    assert "|".join(flat.grid.block_entities.get((1, 64, 1)).data.lines) == expected


def test_other_programs_can_read_an_exported_sign_and_barrel(flat, save):
    lines = ['"Caf\N{LATIN SMALL LETTER E WITH ACUTE}"', "", "\\", "\N{TROPICAL FISH}"]
    blocks = {(0, 0, 0): "oak_sign", (1, 0, 0): "barrel"}
    entities = {
        (0, 0, 0): {"front_text": {"messages": list(map(json.dumps, lines))}},
        (1, 0, 0): DIAMONDS,
    }
    path = save("a.nbt", files.structure((2, 1, 1), blocks, entities))
    flat("import a 0 64 1", "export 0 64 1 1 64 1 b")
    root = pynbt.NBTFile(io.BytesIO(gzip.decompress(path.with_name("b.schem").read_bytes())))
    tags = {own["Id"].value: own for own in root["BlockEntities"]}
    assert tags.keys() == {"minecraft:sign", "minecraft:barrel"}
    messages = tags["minecraft:sign"]["front_text"]["messages"]
    assert [json.loads(message.value) for message in messages] == lines


def test_a_structure_of_a_recipe_has_the_text_of_its_signs(open_game, save, tmp_path):
    blocks = {(0, 0, 0): (4, 0), (0, 1, 0): (63, 4)}
    save(
        "post.schematic", files.mcedit((1, 2, 1), blocks, [files.xyz((0, 1, 0)) | {"Text2": "Hi"}])
    )
    recipe = tmp_path / "posts.toml"
    recipe.write_text(
        'base = "flat"\nlayers.post = { kind = "structure", file = "post.schematic" }'
    )
    with open_game(recipe=recipe) as game:
        game("save")
    game = open_game()
    ((cell, _),) = game.world.generator.planners["post"].nearest((0, 0, 0)).pieces[0].markers
    with game.loaded([column_of(cell)]):
        assert game.block(*cell).startswith("oak_sign")
        assert game.grid.block_entities.get(cell).data.lines == ["", "Hi", "", ""]
