"""The table of block shapes. Collision, rays, light and meshing all read their geometry here."""

from voxelsea.world.base.space import DOWN, SIDE_NAMES, UP
from voxelsea.world.content.fitting_shapes import FITTINGS
from voxelsea.world.content.shapes import (
    CORNERS,
    CUBE,
    FACING,
    FENCES,
    FLAG,
    MATTRESS_TOP,
    STAIRS,
    WALLS,
    WATERLOGGED,
    Box,
    Properties,
    Shape,
    behind,
    turned,
)

_CLOCKWISE = {"north": "east", "east": "south", "south": "west", "west": "north"}
_HALF = {"half": ("bottom", "top")}
_UPRIGHT: Box = (0, 0, 13, 16, 16, 16)
_SUBMERGED = {"waterlogged": ("true", "false")}
_PLANT: Box = (3, 0, 3, 13, 13, 13)
_HALVES = {"bottom": (0, 0, 0, 16, 8, 16), "top": (0, 8, 0, 16, 16, 16)}


def _slab(properties: Properties) -> list[Box]:
    return [_HALVES.get(properties["type"], CUBE)]


def _stairs(properties: Properties) -> list[Box]:
    """Steps side by side, so that few faces lie inside the block."""
    _, bottom, _, _, top, _ = _HALVES[properties["half"]]
    turn, _, hand = properties["shape"].partition("_")
    # A corner to the right is the same as one to the left, turned a quarter clockwise.
    facing = _CLOCKWISE[properties["facing"]] if hand == "right" else properties["facing"]
    back = [(0, 0, 0, 16, 16, 8)]
    front = [(0, bottom, 8, 16, top, 16)]
    if turn == "outer":
        back = [(0, 0, 0, 8, 16, 8), (8, bottom, 0, 16, top, 8)]
    elif turn == "inner":
        front = [(0, 0, 8, 8, 16, 16), (8, bottom, 8, 16, top, 16)]
    return [turned(step, facing) for step in back + front]


def _connecting(
    post: Box, arm: list[Box], values: tuple[str, str], group: int, *, tall: bool
) -> Shape:
    """A post, with an arm toward each neighbour. The arm is written going north."""

    def boxes(properties: Properties) -> list[Box]:
        sides = [side for side in FACING["facing"] if properties[side] == values[1]]
        return [post, *(turned(box, side) for side in sides for box in arm)]

    properties = dict.fromkeys(FACING["facing"], values) | WATERLOGGED
    shown = {"west": values[1], "east": values[1]}
    return Shape(boxes, properties, tall=tall, shown=shown, connects=group)


def _door(properties: Properties) -> list[Box]:
    swung = (0, 0, 0, 3, 16, 16) if properties["hinge"] == "left" else (13, 0, 0, 16, 16, 16)
    return [turned(swung if properties["open"] == "true" else _UPRIGHT, properties["facing"])]


def _trapdoor(properties: Properties) -> list[Box]:
    if properties["open"] == "true":
        return [turned(_UPRIGHT, properties["facing"])]
    return [(0, 13, 0, 16, 16, 16) if properties["half"] == "top" else (0, 0, 0, 16, 3, 16)]


def _bed(properties: Properties) -> list[Box]:
    """Legs, a frame, a mattress and, at the head, a pillow. It faces its head."""
    head = properties["part"] == "head"
    z = 0 if head else 13
    legs = [(x, 0, z, x + 3, 3, z + 3) for x in (0, 13)]
    parts = [*legs, (0, 3, 0, 16, 5, 16), (0, 5, 0, 16, MATTRESS_TOP, 16)]
    if head:
        parts.append((2, MATTRESS_TOP, 1, 14, MATTRESS_TOP + 1, 7))
    return [turned(part, properties["facing"]) for part in parts]


def _vine(properties: Properties) -> list[Box]:
    """Its flags are the sides that it covers. With none, it covers all four walls."""
    sides = [side for side in FACING["facing"] if properties[side] == "true"]
    wall = 0, 0, 0, 16, 16, 1
    boxes = [turned(wall, side) for side in sides]
    if properties["up"] == "true":
        boxes.append((0, 15, 0, 16, 16, 16))
    return boxes or [turned(wall, side) for side in FACING["facing"]]


SHAPES = {
    "none": Shape(lambda _: []),
    "cube": Shape(lambda _: [CUBE]),
    "pillar": Shape(lambda _: [CUBE], {"axis": ("y", "x", "z")}),
    "fronted": Shape(lambda _: [CUBE], FACING, faces="player"),
    "bed": Shape(
        _bed,
        FACING | {"part": ("foot", "head")} | WATERLOGGED,
        # Each half holds the other.
        attached_side=lambda properties: behind(properties) ^ (properties["part"] == "foot"),
        shown={"part": "head", "facing": "south"},
        behaviour="bed",
        tags=("freestanding",),
    ),
    "path": Shape(lambda _: [(0, 0, 0, 16, 15, 16)]),
    "slab": Shape(_slab, {"type": ("bottom", "top", "double")} | WATERLOGGED),
    "stairs": Shape(
        _stairs,
        FACING | _HALF | {"shape": CORNERS} | WATERLOGGED,
        shown={"facing": "south"},
        connects=STAIRS,
    ),
    "fence": _connecting(
        (6, 0, 6, 10, 16, 10), [(7, y, 0, 9, y + 3, 6) for y in (6, 12)], FLAG, FENCES, tall=True
    ),
    "wall": _connecting(
        (4, 0, 4, 12, 16, 12), [(5, 0, 0, 11, 14, 4)], ("none", "low"), WALLS, tall=True
    ),
    "pane": _connecting((7, 0, 7, 9, 16, 9), [(7, 0, 0, 9, 16, 7)], FLAG, WALLS, tall=False),
    "door": Shape(
        _door,
        FACING
        | {"half": ("lower", "upper"), "hinge": ("left", "right"), "open": FLAG}
        | WATERLOGGED,
        attached_side=lambda _: DOWN,
        shown={"half": "upper"},
        behaviour="door",
    ),
    "trapdoor": Shape(
        _trapdoor, FACING | _HALF | {"open": FLAG} | WATERLOGGED, faces="out", behaviour="door"
    ),
    "ladder": Shape(
        lambda properties: [turned((0, 0, 15, 16, 16, 16), properties["facing"])],
        FACING | WATERLOGGED,
        attached_side=behind,
        faces="out",
        tags=("climbable",),
    ),
    "carpet": Shape(
        lambda _: [(0, 0, 0, 16, 1, 16)],
        WATERLOGGED,
        attached_side=lambda _: DOWN,
        washes_away=True,
        tags=("lightweight",),
    ),
    "lantern": Shape(
        lambda properties: [
            (5, 0, 5, 11, 7, 11),
            (7, 7, 7, 9, 16 if properties["hanging"] == "true" else 9, 9),
        ],
        {"hanging": FLAG} | WATERLOGGED,
    ),
    "core": Shape(lambda _: [(3, 3, 3, 13, 13, 13)], WATERLOGGED),
    "web": Shape(lambda _: [(1, 0, 1, 15, 16, 15)], WATERLOGGED, "cross", washes_away=True),
    "sheet": Shape(
        lambda _: [(0, 0, 0, 16, 2, 16)],
        WATERLOGGED,
        attached_side=lambda _: DOWN,
        washes_away=True,
    ),
    "pad": Shape(
        lambda _: [(0, 0, 0, 16, 1, 16)], WATERLOGGED, "pad", lambda _: DOWN, washes_away=True
    ),
    "post": Shape(lambda _: [(1, 0, 1, 15, 16, 15)], WATERLOGGED, attached_side=lambda _: DOWN),
    "cross": Shape(lambda _: [_PLANT], WATERLOGGED, "cross", lambda _: DOWN, washes_away=True),
    "tall_cross": Shape(
        lambda _: [(2, 0, 2, 14, 16, 14)],
        {"half": ("lower", "upper")},
        "cross",
        lambda _: DOWN,
        washes_away=True,
        shown={"half": "upper"},
        behaviour="tall_plant",
    ),
    "vine": Shape(
        _vine,
        dict.fromkeys((*FACING["facing"], "up"), FLAG),
        "vine",
        washes_away=True,
        tags=("climbable",),
    ),
    "sea_cross": Shape(lambda _: [_PLANT], _SUBMERGED, "cross", lambda _: DOWN, tags=("aquatic",)),
    "hanging_cross": Shape(
        lambda _: [(3, 2, 3, 13, 16, 13)], WATERLOGGED, "cross", lambda _: UP, washes_away=True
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
        {"age": tuple(map(str, range(16)))} | dict.fromkeys((*FACING["facing"], "up"), FLAG),
        "fire",
        washes_away=True,
    ),
    "spike": Shape(
        lambda _: [(4, 0, 4, 12, 16, 12)],
        {"vertical_direction": ("up", "down")} | WATERLOGGED,
        "cross",
        lambda properties: SIDE_NAMES.index(properties["vertical_direction"]) ^ 1,
    ),
    "torch": Shape(
        lambda _: [(6, 0, 6, 10, 10, 10)], WATERLOGGED, "torch", lambda _: DOWN, washes_away=True
    ),
    "wall_torch": Shape(
        lambda properties: [turned((5, 3, 11, 11, 13, 16), properties["facing"])],
        FACING | WATERLOGGED,
        "torch",
        behind,
        washes_away=True,
    ),
    "liquid": Shape(lambda _: [], {"level": tuple(map(str, range(9)))}, "liquid"),
    **FITTINGS,
}
