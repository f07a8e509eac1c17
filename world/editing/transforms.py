"""Turns and mirrors a build: its cells, and the way that each block faces."""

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
_ACROSS = {"x": {"east": "west", "west": "east"}, "z": {"north": "south", "south": "north"}}
_HANDS = {"left": "right", "right": "left"}
_HANDS |= {f"{turn}_{a}": f"{turn}_{b}" for turn in ("inner", "outer") for a, b in _HANDS.items()}


def rotated(build: U16x3, blocks: BlockRegistry, quarters: int) -> U16x3:
    """Clockwise, as seen from above."""
    for _ in range(quarters % 4):
        build = _renamed(np.rot90(build, -1, axes=(1, 2)), blocks, _CLOCKWISE)
    return build


def mirrored(build: U16x3, blocks: BlockRegistry, axis: str) -> U16x3:
    """Along x, east and west change places."""
    return _renamed(np.flip(build, 2 if axis == "x" else 1), blocks, _ACROSS[axis] | _HANDS)


def _renamed(build: U16x3, blocks: BlockRegistry, words: dict[str, str]) -> U16x3:
    """A word may be the name of a property, as on a fence, or its value."""
    table = np.arange(build.max() + 1, dtype=np.uint16)
    for number in np.flatnonzero(np.bincount(build.ravel())).tolist():
        properties = blocks[number].properties.items()
        changes = {words.get(key, key): words.get(value, value) for key, value in properties}
        table[number] = blocks.variant(number, **changes)
    return table[build]
