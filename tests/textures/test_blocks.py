"""The committed block textures keep the promises that the renderer relies on."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.support import own_content
from voxelsea import textures
from voxelsea.render.terrain.meshing.faces import Faces
from voxelsea.textures.paint import blocks, palette
from voxelsea.textures.paint.canvas import Pixels
from voxelsea.textures.paint.sprites import paint as paint_sprites

FILES = {
    path.stem: np.asarray(Image.open(path))
    for path in Path(textures.__file__).with_name("blocks").glob("*.png")
}
DECLARED = {state.variant or state.name: state for state in own_content().blocks.states}
LEAVES = [name for name in DECLARED if name.endswith("_leaves")]
PLANTS = [name for name, state in DECLARED.items() if state.block.shape in ("cross", "sea_cross")]
LAYERS = Faces(own_content().blocks).layer_of
# These have no holes, though a door has and a lever's handle is drawn as if it had.
WHOLE = {"lever", *(name for name in LAYERS if name.endswith("door_bottom"))}
CUT_OUT = sorted(
    {name for name in LAYERS if LAYERS[name] == "cutout"} - WHOLE | {"grass_block_side_overlay"}
)
TRANSLUCENT = {"water": 175, "ice": 190} | {f"{dye}_stained_glass": 120 for dye in palette.DYES}
TINTED = ["grass_block_top", "grass_block_side_overlay", "oak_leaves", "short_grass", "water"]
LANDSCAPE = ["stone", "dirt", "sand", "grass_block_top", "water", "snow"]


def alpha(name: str) -> Pixels:
    return FILES[name][..., 3]


def test_files_are_what_the_painter_paints() -> None:
    painted = blocks.paint()
    assert FILES.keys() == painted.keys()
    assert [name for name in FILES if not np.array_equal(FILES[name], painted[name])] == []


def test_every_item_has_the_icon_that_the_painter_paints() -> None:
    painted = paint_sprites()
    content = own_content()
    assert painted.keys() == set(content.textures.sprites)
    assert painted.keys() > {f"items/{name}" for name in content.items.declared}
    for name, pixels in painted.items():
        assert np.array_equal(content.textures.read(name), pixels)


def test_files_are_16_by_16_rgba() -> None:
    assert {pixels.shape for pixels in FILES.values()} == {(16, 16, 4)}


def test_only_see_through_blocks_use_alpha() -> None:
    assert {name for name in FILES if alpha(name).min() < 255} == {*CUT_OUT, *TRANSLUCENT}


@pytest.mark.parametrize("name", CUT_OUT)
def test_cut_outs_are_solid_or_clear(name: str) -> None:
    assert set(alpha(name).flat) == {0, 255}


@pytest.mark.parametrize("name", CUT_OUT)
def test_cut_outs_keep_their_colour_when_averaged(name: str) -> None:
    rgb = FILES[name][..., :3]
    assert rgb.mean(axis=(0, 1)) == pytest.approx(rgb[alpha(name) > 0].mean(axis=0), abs=1)


@pytest.mark.parametrize(("name", "usual"), TRANSLUCENT.items())
def test_translucent_blocks_are_never_solid_or_clear(name: str, usual: int) -> None:
    assert np.median(alpha(name)) == pytest.approx(usual, abs=5)
    assert not np.isin(alpha(name), (0, 255)).any()


@pytest.mark.parametrize("name", TINTED)
def test_tinted_textures_are_light_grey(name: str) -> None:
    seen = FILES[name][alpha(name) > 0, :3]
    assert (seen == seen[:, :1]).all()
    assert seen.mean() == pytest.approx(200, abs=8)


@pytest.mark.parametrize("name", LANDSCAPE)
def test_landscape_is_calm_and_has_no_patch_that_would_repeat(name: str) -> None:
    brightness = FILES[name][..., :3].mean(axis=2)
    assert brightness.std() < 12
    assert np.ptp(brightness.reshape(2, 8, 2, 8).mean(axis=(1, 3))) < 4


@pytest.mark.parametrize("name", LEAVES)
def test_leaves_are_mostly_filled(name: str) -> None:
    assert 0.7 < (alpha(name) > 0).mean() < 0.9


@pytest.mark.parametrize("name", PLANTS)
def test_plants_stand_on_the_ground(name: str) -> None:
    assert alpha(name)[-1].any()


def test_grass_fringe_hangs_from_the_top() -> None:
    fringe = alpha("grass_block_side_overlay")
    assert fringe[0].all()
    assert not fringe[8:].any()


@pytest.mark.parametrize("name", ["torch", "redstone_torch"])
def test_torch_fills_exactly_its_model(name: str) -> None:
    model = np.zeros((16, 16), bool)
    model[6:, 7:9] = True
    assert np.array_equal(alpha(name) > 0, model)


def test_a_rail_reaches_the_sides_that_its_shape_names() -> None:
    rails = [state for state in own_content().blocks.states if state.name.endswith("rail")]
    assert rails
    for state in rails:
        shape = state.properties["shape"]
        if shape.startswith("ascending"):
            shape = "east_west" if shape.endswith(("east", "west")) else "north_south"
        solid = alpha(state.block.texture or state.name) > 0
        edges = {"north": solid[0], "south": solid[-1], "west": solid[:, 0], "east": solid[:, -1]}
        reached = {side for side, edge in edges.items() if edge[[2, 3, 12, 13]].all()}
        assert reached == set(shape.split("_")), state
