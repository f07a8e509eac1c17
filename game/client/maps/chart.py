"""What all maps share: the colours of blocks, water and hillshading, and the finished image."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxelsea.render.frame.colours import ICON_TINTS
from voxelsea.render.packs.pack import NO_PACK, ResourcePack
from voxelsea.world.base.arrays import F64x1, F64x3, U8x3
from voxelsea.world.content.block_types import AIR, TINTS, UNKNOWN
from voxelsea.world.content.blocks import BlockRegistry

Legend = dict[str, tuple[int, ...]]  # a colour for each label
_SKY = (176.0, 212.0, 244.0)
_UNTINTED = dict.fromkeys(TINTS, np.ones(3))


@dataclass(frozen=True)
class MapImage:
    """One layer of a map as pixels, with its scale and its legend."""

    pixels: U8x3
    pixels_per_block: float
    extent: str  # the area that it covers, in words
    legend: Legend


def block_colour(
    blocks: BlockRegistry,
    state: int,
    tints: dict[str, F64x1] | None = None,
    pack: ResourcePack = NO_PACK,
) -> F64x1:
    """Returns the average colour of a block's top, from 0 to 255.

    `tints` are a biome's, from 0 to 1. Without them, the block is tinted as its icon is.
    """
    if state == AIR:
        return np.array(_SKY)
    block = blocks[state].block
    name = blocks[state if state < blocks.declared_count else UNKNOWN].name
    colour = pack.image(f"blocks/{block.top or block.texture or name}", blocks.textures).mean_colour
    icon_tint = np.array(ICON_TINTS[block.tint])
    return colour * (tints or {}).get(block.tint, icon_tint)


def surface_colours(
    blocks: BlockRegistry,
    states: NDArray[np.integer],
    tints: NDArray[np.integer],
    depths: ArrayLike,
    slopes: ArrayLike,
    pack: ResourcePack,
) -> F64x3:
    """Returns the colours of an area's top blocks. `tints` has a plane of RGB for each of TINTS."""
    palette = np.zeros((states.max() + 1, 3))
    tint_layers = np.zeros(len(palette), np.intp)
    for state in np.flatnonzero(np.bincount(states.ravel())).tolist():
        palette[state] = block_colour(blocks, state, _UNTINTED, pack)
        tint_layers[state] = ("", *TINTS).index(blocks[state].block.tint)
    ground = palette[states] * np.choose(tint_layers[states][..., None], [255, *tints]) / 255
    return flooded_and_shaded(ground, tints[TINTS.index("water")], depths, slopes)


def flooded_and_shaded(
    ground: F64x3, water: ArrayLike, depths: ArrayLike, slopes: ArrayLike
) -> F64x3:
    """Returns the ground's colours, seen through any water and hillshaded from the north-west."""
    depth = np.expand_dims(depths, -1)
    light = np.tanh(0.7 * np.sum(slopes, axis=0))[..., None]  # from -1 to 1
    transparency = 0.55 * np.exp(-depth / 7)
    sea = ground * transparency + np.multiply(water, 1 - transparency) * np.exp(-depth / 90)
    shaded: F64x3 = np.where(depth > 0, sea * (1 + 0.2 * light), ground * (1 + 0.45 * light))
    return shaded


def swatch(colour: F64x1) -> tuple[int, ...]:
    """Rounds a colour to three bytes, for a legend."""
    return tuple(np.clip(colour, 0, 255).round().astype(int).tolist())
