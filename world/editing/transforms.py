"""Rotates and mirrors a build: its cells, and the way that each block faces."""

from collections.abc import Callable

import numpy as np

from voxelsea.world.base.arrays import U16x3
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.content.fitting_shapes import ROTATIONS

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
        build = np.rot90(build, -1, axes=(1, 2))
        build = _reoriented(build, blocks, _CLOCKWISE, lambda rotation: rotation + ROTATIONS // 4)
    return build


def mirrored(build: U16x3, blocks: BlockRegistry, axis: str) -> U16x3:
    """Mirrors along "x", which swaps east and west, or along "z"."""
    flipped = np.flip(build, 2 if axis == "x" else 1)
    half_turn = 0 if axis == "x" else ROTATIONS // 2
    words = _MIRRORED[axis] | _LEFT_RIGHT
    return _reoriented(flipped, blocks, words, lambda rotation: half_turn - rotation)


def upside_down(build: U16x3, blocks: BlockRegistry) -> U16x3:
    return _reoriented(np.flip(build, 0), blocks, _UPSIDE_DOWN, lambda rotation: rotation)


def _reoriented(
    build: U16x3, blocks: BlockRegistry, words: dict[str, str], turn: Callable[[int], int]
) -> U16x3:
    """Replaces words in each block's property values and, as on a fence, property names.

    `turn` gives a sign's new rotation.
    """
    table = np.arange(build.max() + 1, dtype=np.uint16)
    for number in np.flatnonzero(np.bincount(build.ravel())).tolist():
        properties = blocks[number].properties.items()
        changes = {words.get(key, key): words.get(value, value) for key, value in properties}
        if "rotation" in blocks[number].shape.properties:
            changes["rotation"] = str(turn(int(changes["rotation"])) % ROTATIONS)
        allowed = blocks[number].block.all_properties  # a hopper, say, cannot point up
        if "north_south" in allowed.get("shape", ()):  # a rail's names its ends, in a set order
            ends = {words.get(end, end) for end in changes["shape"].split("_")}
            alike = (own for own in allowed["shape"] if set(own.split("_")) == ends)
            changes["shape"] = next(alike, changes["shape"])
        possible = {key: value for key, value in changes.items() if value in allowed.get(key, ())}
        table[number] = blocks.variant(number, **possible)
    return table[build]
