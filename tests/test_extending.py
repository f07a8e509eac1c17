import re

import pytest
from PIL import Image

from tests.support import middle
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.paths import ROOT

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
    add("fish.toml")
    game = open_game(preset="ocean", simulation_distance=32)
    game("fly on", "tp {} {} {}".format(*game("locate coral_reef")["position"]), "tick 30")
    assert list(game.content.fish).index("candy_goby") in game.sim.fish.array["species"]
    assert game.picture().std() > 0


def test_an_added_texture_replaces_the_games_own(home, open_game):
    (home / "textures/blocks").mkdir(parents=True)
    Image.new("RGB", (16, 16), "black").save(path := home / "textures/blocks/grass_block_top.png")
    with open_game(preset="flat") as game:
        game("time set noon", "tp 0 64 0 0 90")
        assert middle(game.picture()).max() < 30
    Image.new("RGB", (32, 32)).save(path)
    with pytest.raises(GameError, match="must be 16 by 16"):
        open_game().picture()


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("blocks.toml", "a = { Shape = 'Stair' }", "at 'a': unknown shape 'stair'; did you mean"),
        ("blocks.toml", "a = { light = [16, 0, 0] }", "at 'a'.*light"),
        ("blocks.toml", "a = { texture = '../font' }", "at 'a'.*texture"),
        ("blocks.toml", "'a b' = {}", "letters, digits and underscores"),
        ("blocks.toml", "water = {}", "cannot be changed"),
        ("blocks.toml", "a = {", "blocks.toml: "),
        ("blocks.toml", "a = {}", "needs the texture .*a.png"),
        ("fish.toml", EXAMPLES["fish.toml"].replace("K", "Q"), "'q' has no colour"),
    ],
)
def test_a_mistake_is_named(add, open_game, name, text, complaint):
    add(name, text)
    with pytest.raises(GameError, match=complaint):
        open_game(preset="flat").picture()
