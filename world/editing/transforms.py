"""Rotates and mirrors a build: its cells, and the way that each block faces."""

import numpy as np

from voxelsea.world.base.arrays import U16x3
from voxelsea.world.content.blocks import BlockRegistry

_CLOCKWISE = {
    "north": "east",
    "east": "south",
    "south": "west",
    "west": "north",
    "x": "z",
    "z": "x",
}
_MIRRORED = {"x": {"east": "west", "west": "east"}, "z": {"north": "south", "south": "north"}}
_UPSIDE_DOWN = {
    word: other
    for pair in (("top", "bottom"), ("upper", "lower"), ("up", "down"), ("floor", "ceiling"))
    for word, other in (pair, pair[::-1])
}
_LEFT_RIGHT = {
    "left": "right",
    "right": "left",
    "inner_left": "inner_right",
    "inner_right": "inner_left",
    "outer_left": "outer_right",
    "outer_right": "outer_left",
}


def rotated(build: U16x3, blocks: BlockRegistry, quarters: int) -> U16x3:
    """Rotates by quarter turns, clockwise as seen from above."""
    for _ in range(quarters % 4):
        build = _reoriented(np.rot90(build, -1, axes=(1, 2)), blocks, _CLOCKWISE)
    return build


def mirrored(build: U16x3, blocks: BlockRegistry, axis: str) -> U16x3:
    """Mirrors along "x", which swaps east and west, or along "z"."""
    flipped = np.flip(build, 2 if axis == "x" else 1)
    return _reoriented(flipped, blocks, _MIRRORED[axis] | _LEFT_RIGHT)


def upside_down(build: U16x3, blocks: BlockRegistry) -> U16x3:
    return _reoriented(np.flip(build, 0), blocks, _UPSIDE_DOWN)


def _reoriented(build: U16x3, blocks: BlockRegistry, words: dict[str, str]) -> U16x3:
    """Replaces words in each block's property values and, as on a fence, property names."""
    table = np.arange(build.max() + 1, dtype=np.uint16)
    for number in np.flatnonzero(np.bincount(build.ravel())).tolist():
        properties = blocks[number].properties.items()
        changes = {words.get(key, key): words.get(value, value) for key, value in properties}
        table[number] = blocks.variant(number, **changes)
    return table[build]
