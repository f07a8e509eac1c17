"""Finds the plain block that is nearest to a colour, going by the game's own textures."""

import functools

import numpy as np
from PIL import Image

from voxelsea.world.base.arrays import F64x1, F64x2, I64x1, U8x2
from voxelsea.world.content.block_types import BlockType
from voxelsea.world.content.declarations import own_entries
from voxelsea.world.content.textures import TEXTURES

_MATERIALS = ("concrete", "terracotta", "wool", "stone", "soft_stone", "snow", "soil")
_MOST_GRAIN = 0.035  # the distance of a plain texture's pixels from its mean, in Oklab
# Björn Ottosson's Oklab: from linear light to the eye's cones, and from their cube roots to it.
_TO_CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
)
_TO_OKLAB = np.array(
    [
        [0.2104542553, 0.7936177850, -0.0040720468],
        [1.9779984951, -2.4285922050, 0.4505937099],
        [0.0259040371, 0.7827717662, -0.8086757660],
    ]
)
# A grey that comes out too light shows less than one that comes out pink.
_WEIGHTS = (1, 2, 2)
_MATCHED_AT_ONCE = 4096  # which bounds the memory


def nearest_block(colour: str) -> str:
    """The plain block whose pixels are, on average, the least different from `#rrggbb`."""
    (index,) = nearest_blocks(np.array([list(bytes.fromhex(colour[1:]))], np.uint8)).tolist()
    name: str = plain_blocks()[0][index]
    return name


def nearest_blocks(colours: U8x2) -> I64x1:
    """The same for rows of red, green and blue, as indices into `plain_blocks`."""
    _, means, variances = plain_blocks()
    nearest = np.empty(len(colours), np.int64)
    for start in range(0, len(colours), _MATCHED_AT_ONCE):
        part = slice(start, start + _MATCHED_AT_ONCE)
        differences = _oklab(colours[part])[:, None] - means
        nearest[part] = ((differences**2).sum(axis=2) + variances).argmin(axis=1)
    return nearest


@functools.cache
def plain_blocks() -> tuple[list[str], F64x2, F64x1]:
    """The names of the plain blocks, and the mean and the variance of each one's pixels."""
    names = []
    means = []
    variances = []
    for name, block in own_entries("blocks.toml", BlockType).items():
        if not _is_inert_cube(block):
            continue
        with Image.open(TEXTURES / "blocks" / f"{block.texture or name}.png") as image:
            pixels = _oklab(np.asarray(image.convert("RGB")).reshape(-1, 3))
        variance = pixels.var(axis=0).sum()
        if variance <= _MOST_GRAIN**2:
            names.append(name)
            means.append(pixels.mean(axis=0))
            variances.append(variance)
    return names, np.array(means), np.array(variances)


def _is_inert_cube(block: BlockType) -> bool:
    """Whether it looks the same from all sides, does nothing, and is one of Minecraft's too."""
    is_cube = block.shape == "cube" and block.layer == "solid" and block.material in _MATERIALS
    has_sides = block.top or block.bottom or block.tint or block.variant_of
    return is_cube and not (has_sides or block.behaviour or any(block.light) or block.stand_in)


def _oklab(pixels: np.ndarray) -> F64x2:
    """From rows of red, green and blue bytes to a space in which distance is as the eye sees it."""
    levels = pixels / 255
    linear = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    colours: F64x2 = np.cbrt(linear @ _TO_CONES.T) @ _TO_OKLAB.T * _WEIGHTS
    return colours
