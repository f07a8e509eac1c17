"""Sizes and animations, which are alike for added textures and for those of a resource pack."""

import io

import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from tests.render.packs.support import BLUE, RED, mcmeta, plain, png
from voxelsea.world.base.errors import GameError
from voxelsea.world.content.additions import Additions
from voxelsea.world.content.texture_images import decode_texture
from voxelsea.world.content.textures import Textures


def numbered(columns, rows, width=16, height=16):
    """A sheet in which each frame's red is its index."""
    reds = np.arange(rows * columns).reshape(rows, columns).repeat(height, 0).repeat(width, 1)
    return png(np.dstack((reds, 0 * reds, 0 * reds)))


def played(image, ticks):
    return [int(image.frames[image.animation.at(tick).frame, -1, -1, 0]) for tick in range(ticks)]


@pytest.mark.parametrize(
    ("sheet", "animation", "expected"),
    [
        (numbered(1, 3), {}, [0, 1, 2, 0]),
        (numbered(3, 1), {}, [0, 1, 2, 0]),
        (numbered(1, 2), {"frametime": 2}, [0, 0, 1, 1, 0]),
        (numbered(1, 2), {"frametime": 2.0}, [0, 0, 1, 1, 0]),
        (
            numbered(1, 4),
            {"frames": [3, {"index": 1, "time": 2}, {"index": 3}]},
            [3, 1, 1, 3, 3, 1],
        ),
        (numbered(1, 2), {"frames": [1, 7, 0]}, [1, 0, 1]),
        (numbered(2, 2), {"width": 16, "height": 16}, [0, 1, 2, 3, 0]),
        (numbered(1, 3, height=32), {"height": 32}, [0, 1, 2, 0]),
        (numbered(1, 3), {"width": 1, "height": 3}, [0, 1, 2, 0]),
    ],
)
def test_frames_play_as_in_minecraft(sheet, animation, expected):
    assert played(decode_texture("a.png", sheet, mcmeta(**animation)), len(expected)) == expected


def test_an_interpolated_frame_blends_into_the_next():
    image = decode_texture("a.png", numbered(1, 2), mcmeta(frametime=4, interpolate=True))
    assert [image.animation.at(tick) for tick in (0, 1, 7)] == [
        (0, 1, 0),
        (0, 1, 0.25),
        (1, 0, 0.75),
    ]


def test_an_mcmeta_may_have_the_slips_of_one_who_types_it():
    text = b'// slowly\n{"note": "a\nb", "animation": {\n  // ticks\n  "frametime": 5,\n}}}'
    assert decode_texture("a.png", numbered(1, 2), text).animation.ends == (5, 10)


def test_an_mcmeta_may_be_about_something_else():
    image = decode_texture("a.png", plain(RED), b'{"texture": {"blur": true}}')
    assert len(image.frames) == 1


@pytest.mark.parametrize(
    ("side", "scaled"), [(1, 16), (8, 16), (16, 16), (32, 32), (48, 128), (128, 128), (512, 128)]
)
def test_any_size_becomes_one_that_can_be_drawn(side, scaled):
    pixels = np.full((side, side, 3), BLUE)
    pixels[: (side + 1) // 2] = RED
    (frame,) = decode_texture("a.png", png(pixels)).frames
    assert frame.shape == (scaled, scaled, 4)
    assert (frame[: scaled // 2, :, :3] == RED).all()
    assert side == 1 or (frame[scaled // 2 :, :, :3] == BLUE).all()


def test_scaling_down_averages_only_what_shows():
    pixels = np.tile([[(*RED, 255), (*BLUE, 0)]], (256, 128, 1))
    (frame,) = decode_texture("a.png", png(pixels)).frames
    assert (np.abs(frame - np.array([*RED, 128])) <= 1).all()


def test_an_editors_long_history_is_ignored():
    history = PngImagePlugin.PngInfo()
    history.add_text("XML:com.adobe.xmp", "x" * (4 << 20), zip=True)
    file = io.BytesIO()
    Image.new("RGB", (16, 16), RED).save(file, "PNG", pnginfo=history)
    assert decode_texture("a.png", file.getvalue()).mean_colour.tolist() == [*RED]


def test_a_server_cannot_send_frames_without_end():
    files = {"png": numbered(1, 1000, 2, 2), "png.mcmeta": mcmeta()}
    sent = {f"textures/blocks/a{n}.{end}": files[end] for n in range(5) for end in files}
    textures = Textures(Additions.received(sent))
    assert [len(textures.image(f"blocks/a{n}").frames) for n in range(4)] == [1000] * 4
    with pytest.raises(GameError, match="more than 4,096 animation frames"):
        textures.image("blocks/a4")
