import numpy as np
import pytest
from PIL import Image

from tests.support import own_content, stitched
from voxelsea.world.base.errors import GameError
from voxelsea.world.content.block_types import AIR
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.recipe_file import (
    pack_recipe,
    read_preset,
    read_recipe,
    save_recipe,
    unpack_recipe,
)

Y, Z, X = np.indices((256, 32, 32)) - np.array([0, 16, 16])[:, None, None, None]
BLOBS = "noise.blobs = { scale = [12, 12, 12] }"


@pytest.fixture(params=[False, True], ids=["blocks", "smooth"])
def paint(request, tmp_path):
    def states_of(*layers, top=""):
        lines = [f"layers.l{number} = {{ {layer} }}" for number, layer in enumerate(layers)]
        (tmp_path / "r.toml").write_text("\n".join(['base = "flat"', top, *lines]))
        recipe = unpack_recipe(pack_recipe(read_recipe(tmp_path / "r.toml")))
        generator = Generator(recipe, 1, own_content().blocks, smooth=request.param)
        return stitched(lambda key: generator.column(key).states, (-1, 0), (-1, 0))

    return states_of


def test_spheres_and_boxes_stack_in_order(paint):
    ball = 'kind = "sphere", block = "sand", center = [1, 66, -2], radius = 7.5'
    bite = 'kind = "box", block = "air", corners = [[9, 60, 0], [0, 70, -4]]'
    inside = (X - 1) ** 2 + (Y - 66) ** 2 + (Z + 2) ** 2 < 7.5**2
    box = (abs(X - 4.5) < 5) & (abs(Y - 65) <= 5) & (abs(Z + 2) <= 2)
    assert ((paint(ball, bite) != AIR) == ((inside | (Y < 64)) & ~box)).all()
    assert ((paint(bite, ball) != AIR) == (inside | ((Y < 64) & ~box))).all()
    assert (paint(ball, bite + ', before = "l0"') == paint(bite, ball)).all()


def test_a_cut_clears_one_side_of_a_height(paint):
    solid = paint('kind = "cut", above = 40', 'kind = "cut", below = 30') != AIR
    assert (solid == (abs(Y - 35) <= 5)).all()


def test_noise_adds_and_subtracts_the_same_cells(paint):
    add, subtract = 'kind = "add", block = "clay"', 'kind = "subtract"'
    where = ', noise = "blobs", threshold = 0.1, y = [40, 90]'
    added, taken = (paint(kind + where, top=BLOBS) for kind in (add, subtract))
    changed = added != paint()
    assert 0.2 < changed[40:91].mean() < 0.6 and not (changed[:40].any() or changed[91:].any())
    assert (changed[:64] == (taken == AIR)[:64]).all()


def test_a_structure_crosses_borders_and_stays_cubes(paint, blocks):
    model = 'model = ["s.s ___", "g"], legend = { s = "stone", g = "glass", _ = "air" }'
    states = paint(f'kind = "stamp", at = [-1, 63, -1], {model}')
    names = [[blocks[state].name for state in row] for row in states[63, 15:17, 15:18]]
    assert names == [["stone", "grass_block", "stone"], ["air"] * 3]
    assert states[63, 15, 15] == blocks.parse("stone") and states[64, 15, 15] == blocks.parse(
        "glass"
    )


@pytest.mark.parametrize(("depth", "white"), [(np.uint8, 255), (np.uint16, 65535)])
def test_a_height_map_is_placed_and_kept_in_the_recipe(paint, tmp_path, depth, white):
    Image.fromarray(np.array([[0, white, white], [0, white, 0]], depth)).save(tmp_path / "h.png")
    layer = 'kind = "heightmap", file = "h.png", block = "stone", at = [-8, -4], y = [70, 86]'
    layer += ", scale = 8"
    heights = (paint(layer) != AIR).sum(axis=0) - 1
    assert heights[12, 7:26:2].tolist() == [63, 72, 76, 80, 84, 86, 86, 86, 86, 63]
    assert heights[11:22:2, 24].tolist() == [63, 84, 80, 76, 72, 63]
    recipe = read_recipe(tmp_path / "r.toml")
    (tmp_path / "h.png").unlink()
    assert read_recipe(save_recipe(recipe, tmp_path)) == recipe


@pytest.mark.parametrize(
    ("layer", "complaint"),
    [
        ('kind = "cut"', "either `above` or `below`"),
        ('kind = "cut", above = 3, before = "nowhere"', "l0.before: unknown layer"),
        ('kind = "stamp", at = [0, 0, 0], model = ["x"], legend = {}', "'x' is not in the legend"),
        ('kind = "heightmap", file = "no.png"', "l0.file: cannot read"),
        ('kind = "heightmap", file = "r.toml", block = "stone", at = [0, 0], y = [0, 9]', "PNG"),
    ],
)
def test_mistakes_are_named(paint, layer, complaint):
    with pytest.raises(GameError, match=complaint):
        paint(layer)


def test_a_saved_recipe_reads_back_the_same(tmp_path):
    assert read_recipe(save_recipe(read_preset("default"), tmp_path)) == read_preset("default")
