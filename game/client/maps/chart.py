"""What a map layer draws, and the colours that it draws with."""

import functools
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from voxelsea.render.frame.colours import ICON_TINTS
from voxelsea.render.terrain.atlas import read_texture
from voxelsea.world.base.arrays import F64x1, F64x3, U8x3
from voxelsea.world.content.blocks import AIR, UNKNOWN, BlockRegistry

Legend = dict[str, tuple[int, ...]]
_SKY = (176.0, 212.0, 244.0)


@dataclass(frozen=True)
class Chart:
    pixels: U8x3
    pixels_per_block: float
    extent: str
    legend: Legend


def block_colour(blocks: BlockRegistry, state: int, tints: dict[str, F64x1] | None = None) -> F64x1:
    """Seen from above and afar. `tints` are a biome's, from 0 to 1."""
    if state == AIR:
        return np.array(_SKY)
    block = blocks[state].block
    colour = _mean_colour(
        block.top
        or block.texture
        or blocks[state if state < blocks.declared_count else UNKNOWN].name
    )
    return colour * (tints or {}).get(block.tint, np.array(ICON_TINTS[block.tint]))


def flooded_and_shaded(
    ground: F64x3, water: ArrayLike, depths: ArrayLike, slopes: ArrayLike
) -> F64x3:
    """The ground's colours, seen through any water and lit from the north-west."""
    depth, relief = np.expand_dims(depths, -1), np.tanh(0.7 * np.sum(slopes, axis=0))[..., None]
    clear = 0.55 * np.exp(-depth / 7)
    sea = ground * clear + np.multiply(water, 1 - clear) * np.exp(-depth / 90)
    shaded: F64x3 = np.where(depth > 0, sea * (1 + 0.2 * relief), ground * (1 + 0.45 * relief))
    return shaded


def swatch(colour: F64x1) -> tuple[int, ...]:
    return tuple(np.clip(colour, 0, 255).round().astype(int).tolist())


@functools.cache
def _mean_colour(texture: str) -> F64x1:
    pixels = read_texture(f"blocks/{texture}").reshape(-1, 4)
    colour: F64x1 = np.average(pixels[:, :3], axis=0, weights=pixels[:, 3])
    return colour
