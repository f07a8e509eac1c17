"""What a block's shape is, and the geometry of its boxes."""

import functools
import itertools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from voxelsea.world.base.space import NO_SIDE, SIDE_NAMES

Box = tuple[int, int, int, int, int, int]  # lowest and highest corner, in sixteenths of a block
Properties = Mapping[str, str]

CUBE: Box = (0, 0, 0, 16, 16, 16)
WHOLE_SIDE = 0b1111
MOST_BOXES = 9
FENCES, WALLS, STAIRS = range(1, 4)  # the groups of blocks that connect; panes count as walls
MATTRESS_TOP = 8
CORNERS = ("straight", "outer_left", "outer_right", "inner_left", "inner_right")  # of stairs
FLAG = ("false", "true")
WATERLOGGED = {"waterlogged": FLAG}
FACING = {"facing": ("north", "south", "west", "east")}
_THIN_MODELS = ("cross", "crop", "fire", "torch", "vine")


@dataclass(frozen=True)
class Shape:
    """The geometry of a kind of block, such as a slab or a door, and its properties."""

    boxes: Callable[[Properties], list[Box]]
    # Each property's values, the default first.
    properties: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    model: str = "boxes"  # how it is drawn: see render/terrain/meshing/state_faces.py
    # The side on which it needs a block to hold it.
    attached_side: Callable[[Properties], int] = lambda _: NO_SIDE
    washes_away: bool = False  # and so cannot be placed in a liquid
    tall: bool = False  # it stops a jump, as if it were half as high again
    shown: Properties = field(default_factory=dict)  # in its icon, and in the hand
    connects: int = 0  # FENCES, WALLS or STAIRS: to the blocks with the same number here
    # When placed, it faces as the player does, or toward the player, or out from or into the wall.
    faces: Literal["ahead", "player", "out", "in"] = "ahead"
    behaviour: str = ""  # this and the tags are what every block of the shape has
    tags: tuple[str, ...] = ()
    is_solid: Callable[[Properties], bool] = lambda _: True  # or its boxes are only to aim at
    # The sides on which a fence ends, though it has no whole face there.
    holds_fence: Callable[[Properties], tuple[int, ...]] = lambda _: ()

    @property
    def is_thin(self) -> bool:
        """Whether it is drawn as little more than its texture, as a plant is."""
        return self.model in _THIN_MODELS


def flag(is_set: bool) -> str:
    """The value of a property that is true or false."""
    return FLAG[is_set]


def behind(properties: Properties) -> int:
    """The side that a block has its back to."""
    return SIDE_NAMES.index(properties["facing"]) ^ 1


def turned(box: Box, facing: str) -> Box:
    """Turns a box that was written facing north."""
    x0, y0, z0, x1, y1, z1 = box
    for _ in range(("north", "east", "south", "west").index(facing)):
        x0, z0, x1, z1 = 16 - z1, x0, 16 - z0, x1
    return x0, y0, z0, x1, y1, z1


@functools.cache
def touched_quarters(box: Box, side: int) -> int:
    """The quarters of a cell's side that a box covers any part of."""
    x0, y0, z0 = (low // 8 * 8 for low in box[:3])
    x1, y1, z1 = (-(-high // 8) * 8 for high in box[3:])
    return covered_quarters([(x0, y0, z0, x1, y1, z1)], side)


def covered_quarters(boxes: list[Box], side: int) -> int:
    """Four bits: the quarters of a cell's side that the boxes cover.

    Opposite sides number their quarters alike, so the masks of two neighbours can be combined.
    """
    axis = side >> 1
    u, v = (other for other in range(3) if other != axis)
    touching = [box for box in boxes if (box[axis + 3] == 16 if side & 1 else box[axis] == 0)]
    return sum(
        1 << bit
        for bit, (a, b) in enumerate(itertools.product((0, 8), repeat=2))
        if any(
            box[u] <= a and a + 8 <= box[u + 3] and box[v] <= b and b + 8 <= box[v + 3]
            for box in touching
        )
    )
