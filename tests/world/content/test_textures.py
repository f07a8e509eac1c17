"""Every kind of PNG gives its picture. Pillow cannot write most of them, so the test does."""

import struct
import zlib

import numpy as np
import pytest

from voxelsea.world.base.errors import GameError
from voxelsea.world.content.additions import Additions
from voxelsea.world.content.textures import Textures

GREY, COLOUR, PALETTE, GREY_ALPHA, COLOUR_ALPHA = 0, 2, 3, 4, 6
BIT_DEPTHS = {
    GREY: (1, 2, 4, 8, 16),
    COLOUR: (8, 16),
    PALETTE: (1, 2, 4, 8),
    GREY_ALPHA: (8, 16),
    COLOUR_ALPHA: (8, 16),
}
CHANNELS = {GREY: 1, COLOUR: 3, PALETTE: 1, GREY_ALPHA: 2, COLOUR_ALPHA: 4}
KINDS = [(kind, depth) for kind, depths in BIT_DEPTHS.items() for depth in depths]


def encode(samples, kind, depth, chunks):
    bits = samples[..., None] >> np.arange(depth)[::-1] & 1
    rows = b"".join(b"\0" + np.packbits(row).tobytes() for row in bits)
    header = struct.pack(">IIBBBBB", 16, 16, depth, kind, 0, 0, 0)
    png = b"\x89PNG\r\n\x1a\n"
    for name, data in {
        b"IHDR": header,
        **chunks,
        b"IDAT": zlib.compress(rows),
        b"IEND": b"",
    }.items():
        png += (
            struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        )
    return png


def read(home, png):
    (home / "textures/blocks").mkdir(parents=True)
    (home / "textures/blocks/a.png").write_bytes(png)
    return Textures(Additions.read()).read("blocks/a")


@pytest.mark.parametrize("transparency_chunk", [False, True])
@pytest.mark.parametrize(("kind", "depth"), KINDS)
def test_every_kind_of_png_gives_its_picture(home, kind, depth, transparency_chunk):
    random = np.random.default_rng(depth)
    samples = random.integers(2**depth, size=(16, 16, CHANNELS[kind]))
    samples[0, 0] = 2**depth // 2
    levels = samples * 255 / (2**depth - 1)
    expected = np.full((16, 16, 4), 255.0)
    chunks = {}
    if kind == PALETTE:
        palette = random.integers(256, size=(2**depth, 4), dtype=np.uint8)
        chunks[b"PLTE"] = palette[:, :3].tobytes()
        expected[..., :3] = palette[samples[..., 0], :3]
        if transparency_chunk:
            chunks[b"tRNS"] = palette[:, 3].tobytes()
            expected[..., 3] = palette[samples[..., 0], 3]
    elif kind in (GREY_ALPHA, COLOUR_ALPHA):
        expected[..., :3] = levels[..., :-1]
        expected[..., 3] = levels[..., -1]
    else:
        expected[..., :3] = levels
        if transparency_chunk:
            chunks[b"tRNS"] = samples[0, 0].astype(">u2").tobytes()
            expected[(samples == samples[0, 0]).all(axis=2), 3] = 0
    np.testing.assert_allclose(read(home, encode(samples, kind, depth, chunks)), expected, atol=1)


@pytest.mark.parametrize("length", [0, 20, 60])
def test_a_png_that_is_cut_short_is_named(home, length):
    samples = np.random.default_rng(1).integers(256, size=(16, 16, 3))
    with pytest.raises(GameError, match=r"a\.png is not a whole PNG"):
        read(home, encode(samples, COLOUR, 8, {})[:length])
