import re

import pytest
from PIL import Image

from tests.world.gen.support import generator_from
from voxelsea.game.worlds import WorldOptions, open_world
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.paths import ROOT
from voxelsea.world.gen.recipe_file import (
    pack_recipe,
    preset_names,
    read_preset,
    read_recipe,
    unpack_recipe,
)

MISTAKES = [
    ("noise.hills.octave = 3", "at noise.hills: unknown key 'octave'; did you mean 'octaves'"),
    ("noise.hills.octaves = 9", "at noise.hills.octaves: Expected `int` <= 8"),
    ("noise.hills.scale = [0, 9]", "at noise.hills.scale[0]: Expected `float` >= 1"),
    ("noise.hills.gain = nan", "at noise.hills.gain"),
    ('noise.hills.gain = "big"', "at noise.hills.gain: Expected `float`, got `str`"),
    ("noise = 3", "at noise: Expected `object`"),
    ("nosie = {}", "at the top: unknown key 'nosie'; did you mean 'noise'"),
    ('splines.base.input = "inlad"', "at splines.base: unknown 2D noise or spline 'inlad'; did"),
    ('splines.base.input = "height"', "depends on itself"),
    ('splines.spare = { input = "hils", points = [[0, 0]] }', "at splines.spare: unknown"),
    ("splines.base.points = [[1, 0], [0, 0]]", "at splines.base: `points` must be in rising order"),
    ('splines.hills = { input = "heat", points = [[0, 0]] }', "a noise has that name too"),
    (
        'biomes.desert.top = "snad"',
        "at biomes.desert.top: unknown block 'snad'; did you mean 'sand'",
    ),
    ('biomes.desert.grass = "green"', 'at biomes.desert.grass: a colour is written like "#'),
    ('biomes.dessert.top = "sand"', "at biomes.dessert.when: with no ranges, 'dessert' hides"),
    ("noise.hills.scale = [9, 9, 9]", "'hills' is a 3D noise"),
    ("biomes.desert.when.heigth = [0, 1]", "at biomes.desert.when: unknown 2D noise or spline"),
    ("biomes.desert.when.height = [9, 1]", "`height` must have its lower end first"),
    ("biomes.desert = false", "at layers.cover.rules["),
    ("trees.oak.radius = 7", "at trees.oak.radius: Expected `float` <= 6"),
    ('trees.oak.wood = "teak"', "at trees.oak: unknown block 'teak'"),
    ('layers.sea.kind = "seas"', "at layers.sea.kind: unknown kind 'seas'; did you mean 'sea'"),
    ('layers.land.noise = "hills"', "at layers.land: unknown 3D noise 'hills'"),
    ('layers.trees.rules = [{ tree = "oka" }]', "at layers.trees.rules[0]: unknown tree 'oka'"),
    ('layers.cover.rules = [{ on = ["sand"] }]', "at layers.cover.rules[0]: a rule needs"),
    ('spawn.biomes = ["shore"]', "at spawn: unknown biome 'shore'"),
    ("\n".join(f'layers.n{n} = {{ kind = "sea", level = 1 }}' for n in range(64)), "length <= 64"),
    ("layers.shipwreck.spacing = 100", "at layers.shipwreck.spacing: Expected `int` that's a mul"),
    ("layers.shipwreck.spacing = 32", "at layers.shipwreck: its `spacing` must be at least 58"),
    ('layers.a = { kind = "structure", base = "wreck" }', "unknown structure 'wreck'"),
    ('layers.shipwreck.legend.P = "plank"', "at layers.shipwreck.legend.P: unknown block 'plank'"),
    ('layers.shipwreck.legend._ = "air"', "the letter '_' has a meaning already"),
    ("layers.shipwreck.legend.C.lot = 1", "unknown key 'lot'; did you mean 'loot'"),
    ('layers.shipwreck.legend.C.loot = "captian"', "unknown loot table 'captian'; did you mean"),
    ("layers.shipwreck.variants.sloop.sank = 1", "unknown key 'sank'; did you mean 'sink'"),
    ('layers.vents.variants.tower.model = ["b?"]', "variants.tower: the model's letter '?' is not"),
    ('layers.vents.variants.tower.model = [". ."]', "variants.tower: the model has no blocks"),
    ('layers.mineshaft.parts.seam.model = ["j"]', "must be on exactly one side of its model"),
    ('layers.ocean_temple.on = "cave"', "a variant in a cave is at most 16 blocks across"),
    ('layers.dungeon.variants.cell.model = ["F", "c"]', "in a cave needs at least 3 levels"),
    ('layers.dungeon.legend.C.block = "stone"', "'spoils' can only be in a chest"),
    (f'layers.vents.parts.tall.model = ["{"b" * 40}"]', "a part is wider than twice its `reach`"),
    ('layers.vents.biomes = ["deep"]', "at layers.vents.biomes: unknown biome 'deep'"),
    ('layers.vents.loot.a = [{ item = "a", leads_to = "ship" }]', "unknown structure 'ship'"),
    ('layers.vents.loot.a = [{ item = "a", count = [3, 1] }]', "`count` must have its lower end"),
    ('layers.hut = { kind = "structure", file = "no.toml" }', "at layers.hut.file: cannot read"),
    ('places.lush_cave.block = "ivy"', "at places.lush_cave: unknown block 'ivy'"),
    ("biomes.dessert = false", "at biomes: unknown name 'dessert'; did you mean 'desert'"),
    ('biomes.desert.when.height = [0, "a"]', "at biomes.desert.when: each field needs a range"),
    ("noise.peaks.warp.bye = 1", "at noise.peaks.warp: unknown key 'bye'; did you mean 'by'"),
    ("layers.sea.levels = 1", "at layers.sea: unknown key 'levels'; did you mean 'level'"),
    ("layers.land.squash = [[0, 10]]", "at layers.land.squash[0][1]: Expected `float` <= 1"),
    ('layers.trees.rules = [{ tre = "oak" }]', "rules[0]: unknown key 'tre'; did you mean 'tree'"),
    ("spawn.near = [{ within = 20, beyond = 30 }]", "at spawn.near[0]: `beyond` must not"),
    ("spawn.near = [{ withn = 20 }]", "at spawn.near[0]: unknown key 'withn'; did you mean 'wi"),
    ('layers.trees = false\ntrees.oak.wood = "teak"', "at trees.oak: unknown block 'teak'"),
    ('layers.soil = false\nbiomes.desert.top = "snad"', "at biomes.desert.top: unknown block"),
    ("layers.sea = { level = 1, Level = 2 }", "at layers: 'level' and 'Level' differ only in"),
    ("layers.sea.level = ", "line 2"),
    ("#" * (1 << 20), "the limit is 1 MiB"),
]


@pytest.mark.parametrize(("change", "message"), MISTAKES, ids=lambda text: text[:30])
def test_a_mistake_is_named_with_its_place(tmp_path, change, message):
    with pytest.raises(GameError, match=re.escape(message)):
        generator_from(f'base = "default"\n{change}\n', tmp_path)


def test_a_base_is_changed_key_by_key(tmp_path):
    text = """
        base = "Default"
        noise.hills.octaves = 1
        biomes.moor.when.height = [120, 130]
        layers.cracks = false
        layers.lid = { kind = "band", block = "glass", y = [255, 255] }
    """
    base, changed = read_preset("default"), generator_from(text, tmp_path).recipe
    assert (changed.noise["hills"].octaves, changed.noise["hills"].scale) == (1, (130, 130))
    assert list(changed.biomes) == ["moor", *base.biomes]
    assert list(changed.layers) == [*(name for name in base.layers if name != "cracks"), "lid"]


def test_crlf_and_a_byte_order_mark_change_nothing(tmp_path):
    text = (ROOT / "world/data/presets/default.toml").read_text()
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert read_recipe(tmp_path / "mine.toml") == read_preset("default")


def test_letter_case_changes_only_how_the_names_are_spelt(tmp_path):
    text = (ROOT / "world/data/presets/default.toml").read_text()
    capital_keys = re.sub(r"\w+(?= =)|^\[.*", lambda key: key[0].upper(), text, flags=re.MULTILINE)
    capital_values = re.sub('".*?"', lambda value: value[0].title(), text)
    for changed in (capital_keys, capital_values, "BASE = 'Default'\nNoise.HILLS.Gain = 0.45"):
        recipe = generator_from(changed.replace("TRUE", "true"), tmp_path).recipe
        assert pack_recipe(recipe).lower() == pack_recipe(read_preset("default")).lower()


def test_a_legend_keeps_its_letters_and_a_picture_is_found_in_any_case(tmp_path):
    Image.new("L", (2, 2)).save(tmp_path / "Hill.PNG")
    text = """
        base = "flat"
        layers.a = { kind = "stamp", at = [0, 70, 0], model = ["cC"], Legend = {c="clay", C="ice"} }
        layers.b = { Kind = "Heightmap", block = "ice", File = "hill.png", at = [0, 0], y = [1, 9] }
    """
    layers = generator_from(text, tmp_path).recipe.layers
    assert (layers["a"].model, layers["a"].legend) == (("cC",), {"c": "clay", "C": "ice"})
    assert layers["b"].image == (tmp_path / "Hill.PNG").read_bytes()


@pytest.mark.parametrize("preset", preset_names())
def test_a_packed_recipe_is_whole(preset):
    recipe = read_preset(preset)
    unpacked = unpack_recipe(pack_recipe(recipe))
    assert unpacked == recipe
    assert (list(unpacked.layers), list(unpacked.biomes)) == (
        list(recipe.layers),
        list(recipe.biomes),
    )


def test_the_examples_in_the_manual_make_worlds_that_open_again(tmp_path):
    examples = re.findall("```toml\n(.*?)```", (ROOT / "docs/recipes.md").read_text(), re.DOTALL)
    assert examples
    for number, example in enumerate(examples):
        (tmp_path / "mine.toml").write_text(example)
        for _ in range(2):
            options = WorldOptions(1, recipe=tmp_path / "mine.toml")
            with open_world(tmp_path, str(number), options, 1) as world:
                assert world.generator.column((0, 0)).states.any()
