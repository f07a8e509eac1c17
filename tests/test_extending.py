import re
import shutil

import numpy as np
import pytest
from PIL import Image

from tests.support import middle
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.paths import ROOT
from voxelsea.world.content.registry import load_content

EXAMPLES = dict(
    re.findall(
        r"`(\w+\.toml)`:\n\n```toml\n(.*?)```", (ROOT / "docs/extending.md").read_text(), re.S
    )
)


@pytest.fixture
def add(home):
    home.mkdir()

    def write(name, text=None):
        text = (text or EXAMPLES[name]).replace("\n", "\r\n")
        (home / name).write_bytes(text.encode("utf-8-sig"))

    return write


@pytest.mark.slow
def test_added_blocks_survive_being_taken_away(add, home, open_game, tmp_path):
    add("blocks.toml")
    (recipe := tmp_path / "r.toml").write_text(
        'base = "flat"\nlayers.top = { kind = "band", block = "clay_slab[type=top]", y = [64, 64] }'
    )
    with open_game(recipe=recipe) as game:
        game("setblock 0 70 0 bright_bricks", "setblock 1 70 0 calcite_stairs[facing=east]", "save")
        assert game("block 0 71 0")["rgb"] == [14, 11, 7]
        assert game.grid.blocks[game.grid.blocks.parse("bookshelf")].block.material == "wool"
        before = [game.block(*cell) for cell in ((0, 70, 0), (1, 70, 0), (99, 64, 0))]
    (home / "blocks.toml").unlink()
    with open_game() as game:
        assert game("block 0 71 0")["light"] == 0 and game.picture().std() > 0
        game("setblock 2 70 0 stone", "setblock 99 70 0 stone", "save")
    add("blocks.toml")
    game = open_game()
    assert [game.block(*cell) for cell in ((0, 70, 0), (1, 70, 0), (99, 64, 0))] == before
    assert game("block 0 71 0")["light"] == 14


def test_an_added_fish_swims_on_the_reef(add, open_game):
    add("fish.toml", EXAMPLES["fish.toml"].replace("coral_reef", "Coral reef"))
    game = open_game(preset="ocean", simulation_distance=32)
    assert not game.world.warnings
    game("fly on", "tp {} {} {}".format(*game("locate coral_reef")["position"]), "tick 30")
    assert list(game.content.fish).index("candy_goby") in game.sim.fish.array["species"]
    assert game.picture().std() > 0


def test_a_biome_that_no_preset_has_is_named_unless_the_world_has_it(add, open_game, tmp_path):
    add("fish.toml", EXAMPLES["fish.toml"].replace('"coral_reef"', '"corel reef", "lush_caves"'))
    grass = (ROOT / "world/data/sea_plants.toml").read_text()
    add("sea_plants.toml", grass.replace('"beach"', '"my lake"'))
    of_fish, of_plant = open_game(preset="flat").world.warnings
    assert of_fish == (
        "fish.toml, at 'candy_goby': unknown biome 'corel reef'; did you mean 'coral_reef'?"
    )
    assert re.match("sea_plants.toml, at .*'my lake'", of_plant)
    (recipe := tmp_path / "r.toml").write_text('base = "flat"\nbiomes = {plains=false, My_Lake={}}')
    game = open_game("lake", recipe=recipe)
    assert list(game.world.warnings) == [of_fish]
    assert any(plant.lives_in("My_Lake") for plant in game.content.sea_plants.values())


def paint(path, colour):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (16, 16), colour).save(path, "PNG")


def test_names_and_keys_may_be_in_any_letter_case(add, home):
    add("blocks.toml")
    add("loot.toml")
    clean = load_content()
    for name in ("blocks.toml", "loot.toml"):
        (home / name).unlink()
        add(
            name.title(),
            EXAMPLES[name].upper().replace('"BRICKS"', '\N{NO-BREAK SPACE}"Bricks.PNG"'),
        )
    paint(home / "Textures/BLOCKS/Bricks.PNG", "red")
    paint(home / "Textures/Items/Apple_Pie.png", "blue")
    (home / "Textures/Items/._Apple_Pie.png").write_bytes(b"what a Mac leaves beside a file")
    content = load_content()
    dirt = content.blocks.parse("dirt")
    assert content.blocks.declared == clean.blocks.declared
    assert content.loot[dirt].drops == {"dirt": 1, "apple": 0.1}
    assert content.textures.read("blocks/bricks")[0, 0].tolist() == [255, 0, 0, 255]
    assert set(content.textures.sprites) - set(clean.textures.sprites) == {"items/apple_pie"}


@pytest.mark.parametrize("name", ["fish.toml", "textures/blocks/marble.png"])
def test_two_files_that_differ_only_in_case_are_both_named(home, name):
    path = home / name
    twin = path.with_name(path.name.title())
    paint(path, "red")
    if twin.exists():
        pytest.skip("this file system cannot hold both")
    paint(twin, "blue")
    with pytest.raises(GameError, match=f"{twin.name} and {path.name} differ only in letter case"):
        load_content()


@pytest.mark.slow
def test_an_open_world_keeps_its_content_and_the_next_reads_the_files_again(
    add, home, open_game, tmp_path
):
    for name in ("blocks.toml", "items.toml", "crafting.toml", "loot.toml", "fish.toml"):
        add(name)
    paint(home / "textures/blocks/bricks.png", "red")
    paint(home / "textures/items/apple_pie.png", "red")
    (recipe := tmp_path / "r.toml").write_text('base = "flat"')

    def colour_of_bricks(game):
        game("time set noon", "setblock 0 63 0 bright_bricks", "tp 0.5 64 0.5 0 90")
        return np.argmax(middle(game.picture(32, 32)))

    with open_game(recipe=recipe, mode="survival") as game:
        for path in (recipe, *home.glob("textures/*/*"), *(ROOT / "world/data").glob("*.toml")):
            (home / path.name if path.is_relative_to(ROOT) else path).write_text("[broken")
        game("give apple 2", "give glow_berries", "craft apple_pie", "tick 2")
        game("tp 200 64 0", "setblock 200 64 3 calcite_slab", "explode 200 60 9", "tick 2", "save")
        assert colour_of_bricks(game) == 0
    with pytest.raises(GameError, match=r"\.toml: "):
        open_game()
    for path in home.glob("*.toml"):
        path.unlink()
    shutil.rmtree(home / "textures")
    add("blocks.toml", "bright_bricks = {}")
    paint(home / "textures/blocks/bright_bricks.png", "blue")
    assert colour_of_bricks(open_game()) == 2


def test_an_added_texture_replaces_the_games_own(home, open_game):
    (home / "textures/blocks").mkdir(parents=True)
    Image.new("RGB", (16, 16), "black").save(path := home / "textures/blocks/grass_block_top.png")
    with open_game(preset="flat") as game:
        game("time set noon", "tp 0 64 0 0 90")
        assert middle(game.picture()).max() < 30
    Image.new("RGB", (32, 48)).save(path)
    with pytest.raises(GameError, match="32 by 48 pixels, and must be square"):
        open_game().picture()


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("blocks.toml", "a = { Shape = 'Stair' }", "at 'a': unknown shape 'stair'; did you mean"),
        ("blocks.toml", "a = { light = [16, 0, 0] }", "at 'a'.*light"),
        ("blocks.toml", "a = { texture = '../font' }", "at 'a': a name is of .*texture"),
        ("blocks.toml", "a = { stand_in = 'b[' }", "at 'a': a block is written like"),
        ("blocks.toml", "[a]\ntop = \u201cb\u201d", "line 2.*top = .b.'; use straight quotes"),
        ("fish.toml", EXAMPLES["fish.toml"].replace("#ffffff", "white"), "a colour is written"),
        ("blocks.toml", "'a b' = {}", "letters, digits and underscores"),
        ("blocks.toml", "water = {}", "cannot be changed"),
        ("blocks.toml", "a = {", "blocks.toml: "),
        ("blocks.toml", "a = {}", "needs the texture .*a.png"),
        ("items.toml", "a = {}", "needs the texture .*a.png"),
        ("blocks.toml", "a = {}\nA = {}", "'a' and 'A' differ only in letter case"),
        ("blocks.toml", "a = { top = 'b', Top = 'c' }", "at 'a': 'top' and 'Top' differ only"),
        ("fish.toml", EXAMPLES["fish.toml"].replace("K", "Q"), "'q' has no colour"),
    ],
)
def test_a_mistake_is_named(add, open_game, name, text, complaint):
    add(name, text)
    with pytest.raises(GameError, match=complaint):
        open_game(preset="flat").picture()
