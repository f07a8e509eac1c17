"""The table of block shapes. Collision, rays, light and meshing all read their geometry here."""

import functools
import itertools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from voxelsea.world.base.space import DOWN, NO_SIDE, SIDE_NAMES, UP

Box = tuple[int, int, int, int, int, int]  # lowest and highest corner, in sixteenths of a block
Properties = Mapping[str, str]

CUBE: Box = (0, 0, 0, 16, 16, 16)
WHOLE_SIDE = 0b1111
MOST_BOXES = 9
FENCES, WALLS, STAIRS = range(1, 4)  # the groups of blocks that connect; panes count as walls
MATTRESS_TOP = 8
CORNERS = ("straight", "outer_left", "outer_right", "inner_left", "inner_right")  # of stairs
_FLAG = ("false", "true")
_HALF = {"half": ("bottom", "top")}
_UPRIGHT: Box = (0, 0, 13, 16, 16, 16)
_WATERLOGGED = {"waterlogged": _FLAG}
_FACING = {"facing": ("north", "south", "west", "east")}
_SUBMERGED = {"waterlogged": ("true", "false")}
_PLANT: Box = (3, 0, 3, 13, 13, 13)
_HALVES = {"bottom": (0, 0, 0, 16, 8, 16), "top": (0, 8, 0, 16, 16, 16)}


@dataclass(frozen=True)
class Shape:
    """The geometry of a kind of block, such as a slab or a door, and its properties."""

    boxes: Callable[[Properties], list[Box]]
    # Each property's values, the default first.
    properties: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    model: Literal["boxes", "cross", "crop", "fire", "pad", "torch", "liquid"] = "boxes"
    # The side on which it needs a block to hold it.
    attached_side: Callable[[Properties], int] = lambda _: NO_SIDE
    washes_away: bool = False  # and so cannot be placed in a liquid
    tall: bool = False  # it stops a jump, as if it were half as high again
    shown: Properties = field(default_factory=dict)  # in its icon, and in the hand
    connects: int = 0  # FENCES, WALLS or STAIRS: to the blocks with the same number here
    # When placed, it faces as the player does, or toward the player, or out from the wall.
    faces: Literal["ahead", "player", "out"] = "ahead"
    behaviour: str = ""  # this and the tags are what every block of the shape has
    tags: tuple[str, ...] = ()


def _slab(properties: Properties) -> list[Box]:
    return [_HALVES.get(properties["type"], CUBE)]


def _stairs(properties: Properties) -> list[Box]:
    """Steps side by side, so that few faces lie inside the block."""
    _, bottom, _, _, top, _ = _HALVES[properties["half"]]
    turn, _, hand = properties["shape"].partition("_")
    own, other = (0, 8) if hand == "left" else (8, 0)
    back = [(0, 0, 0, 16, 16, 8)]
    front = [(0, bottom, 8, 16, top, 16)]
    if turn == "outer":
        back = [(own, 0, 0, own + 8, 16, 8), (other, bottom, 0, other + 8, top, 8)]
    elif turn == "inner":
        front = [(own, 0, 8, own + 8, 16, 16), (other, bottom, 8, other + 8, top, 16)]
    return [_turned(step, properties["facing"]) for step in back + front]


def _connecting(
    post: Box, arm: list[Box], values: tuple[str, str], group: int, *, tall: bool
) -> Shape:
    """A post, with an arm toward each neighbour. The arm is written going north."""

    def boxes(properties: Properties) -> list[Box]:
        sides = [side for side in _FACING["facing"] if properties[side] == values[1]]
        return [post, *(_turned(box, side) for side in sides for box in arm)]

    properties = dict.fromkeys(_FACING["facing"], values) | _WATERLOGGED
    shown = {"west": values[1], "east": values[1]}
    return Shape(boxes, properties, tall=tall, shown=shown, connects=group)


def _door(properties: Properties) -> list[Box]:
    swung = (0, 0, 0, 3, 16, 16) if properties["hinge"] == "left" else (13, 0, 0, 16, 16, 16)
    return [_turned(swung if properties["open"] == "true" else _UPRIGHT, properties["facing"])]


def _trapdoor(properties: Properties) -> list[Box]:
    if properties["open"] == "true":
        return [_turned(_UPRIGHT, properties["facing"])]
    return [(0, 13, 0, 16, 16, 16) if properties["half"] == "top" else (0, 0, 0, 16, 3, 16)]


def _bed(properties: Properties) -> list[Box]:
    """Legs, a frame, a mattress and, at the head, a pillow. It faces its head."""
    head = properties["part"] == "head"
    z = 0 if head else 13
    legs = [(x, 0, z, x + 3, 3, z + 3) for x in (0, 13)]
    parts = [*legs, (0, 3, 0, 16, 5, 16), (0, 5, 0, 16, MATTRESS_TOP, 16)]
    if head:
        parts.append((2, MATTRESS_TOP, 1, 14, MATTRESS_TOP + 1, 7))
    return [_turned(part, properties["facing"]) for part in parts]


def _behind(properties: Properties) -> int:
    return SIDE_NAMES.index(properties["facing"]) ^ 1


def _turned(box: Box, facing: str) -> Box:
    """Turns a box that was written facing north."""
    x0, y0, z0, x1, y1, z1 = box
    for _ in range(("north", "east", "south", "west").index(facing)):
        x0, z0, x1, z1 = 16 - z1, x0, 16 - z0, x1
    return x0, y0, z0, x1, y1, z1


SHAPES = {
    "none": Shape(lambda _: []),
    "cube": Shape(lambda _: [CUBE]),
    "pillar": Shape(lambda _: [CUBE], {"axis": ("y", "x", "z")}),
    "fronted": Shape(lambda _: [CUBE], _FACING, faces="player"),
    "chest": Shape(
        lambda _: [(1, 0, 1, 15, 14, 15)],
        _FACING | _WATERLOGGED,
        faces="player",
    ),
    "bed": Shape(
        _bed,
        _FACING | {"part": ("foot", "head")} | _WATERLOGGED,
        # Each half holds the other.
        attached_side=lambda properties: _behind(properties) ^ (properties["part"] == "foot"),
        shown={"part": "head", "facing": "south"},
        behaviour="bed",
        tags=("freestanding",),
    ),
    "slab": Shape(_slab, {"type": ("bottom", "top", "double")} | _WATERLOGGED),
    "stairs": Shape(
        _stairs,
        _FACING | _HALF | {"shape": CORNERS} | _WATERLOGGED,
        shown={"facing": "south"},
        connects=STAIRS,
    ),
    "fence": _connecting(
        (6, 0, 6, 10, 16, 10), [(7, y, 0, 9, y + 3, 6) for y in (6, 12)], _FLAG, FENCES, tall=True
    ),
    "wall": _connecting(
        (4, 0, 4, 12, 16, 12), [(5, 0, 0, 11, 14, 4)], ("none", "low"), WALLS, tall=True
    ),
    "pane": _connecting((7, 0, 7, 9, 16, 9), [(7, 0, 0, 9, 16, 7)], _FLAG, WALLS, tall=False),
    "door": Shape(
        _door,
        _FACING
        | {"half": ("lower", "upper"), "hinge": ("left", "right"), "open": _FLAG}
        | _WATERLOGGED,
        attached_side=lambda _: DOWN,
        shown={"half": "upper"},
        behaviour="door",
    ),
    "trapdoor": Shape(
        _trapdoor, _FACING | _HALF | {"open": _FLAG} | _WATERLOGGED, faces="out", behaviour="door"
    ),
    "ladder": Shape(
        lambda properties: [_turned((0, 0, 15, 16, 16, 16), properties["facing"])],
        _FACING | _WATERLOGGED,
        attached_side=_behind,
        faces="out",
        tags=("climbable",),
    ),
    "carpet": Shape(
        lambda _: [(0, 0, 0, 16, 1, 16)],
        _WATERLOGGED,
        attached_side=lambda _: DOWN,
        washes_away=True,
    ),
    "lantern": Shape(
        lambda properties: [
            (5, 0, 5, 11, 7, 11),
            (7, 7, 7, 9, 16 if properties["hanging"] == "true" else 9, 9),
        ],
        {"hanging": _FLAG} | _WATERLOGGED,
    ),
    "core": Shape(lambda _: [(3, 3, 3, 13, 13, 13)], _WATERLOGGED),
    "web": Shape(lambda _: [(1, 0, 1, 15, 16, 15)], _WATERLOGGED, "cross", washes_away=True),
    "sheet": Shape(
        lambda _: [(0, 0, 0, 16, 2, 16)],
        _WATERLOGGED,
        attached_side=lambda _: DOWN,
        washes_away=True,
    ),
    "pad": Shape(
        lambda _: [(0, 0, 0, 16, 1, 16)], _WATERLOGGED, "pad", lambda _: DOWN, washes_away=True
    ),
    "post": Shape(lambda _: [(1, 0, 1, 15, 16, 15)], _WATERLOGGED, attached_side=lambda _: DOWN),
    "cross": Shape(lambda _: [_PLANT], _WATERLOGGED, "cross", lambda _: DOWN, washes_away=True),
    "sea_cross": Shape(lambda _: [_PLANT], _SUBMERGED, "cross", lambda _: DOWN, tags=("aquatic",)),
    "hanging_cross": Shape(
        lambda _: [(3, 2, 3, 13, 16, 13)], _WATERLOGGED, "cross", lambda _: UP, washes_away=True
    ),
    "crop": Shape(
        lambda properties: [(1, 0, 1, 15, 4 + int(properties["age"]) * 3 // 2, 15)],
        {"age": tuple(map(str, range(8)))},
        "crop",
        lambda _: DOWN,
        washes_away=True,
    ),
    # Its flags are the sides that it clings to. With none, it stands on the floor.
    "fire": Shape(
        lambda _: [(1, 0, 1, 15, 14, 15)],
        {"age": tuple(map(str, range(16)))} | dict.fromkeys((*_FACING["facing"], "up"), _FLAG),
        "fire",
        washes_away=True,
    ),
    "spike": Shape(
        lambda _: [(4, 0, 4, 12, 16, 12)],
        {"vertical_direction": ("up", "down")} | _WATERLOGGED,
        "cross",
        lambda properties: SIDE_NAMES.index(properties["vertical_direction"]) ^ 1,
    ),
    "torch": Shape(
        lambda _: [(6, 0, 6, 10, 10, 10)], _WATERLOGGED, "torch", lambda _: DOWN, washes_away=True
    ),
    "wall_torch": Shape(
        lambda properties: [_turned((5, 3, 11, 11, 13, 16), properties["facing"])],
        _FACING | _WATERLOGGED,
        "torch",
        _behind,
        washes_away=True,
    ),
    "liquid": Shape(lambda _: [], {"level": tuple(map(str, range(9)))}, "liquid"),
}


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
