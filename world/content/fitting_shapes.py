"""The shapes of a house's fittings: containers, gates, signs, switches and ornaments."""

from voxelsea.world.base.space import DOWN, EAST, NORTH, SOUTH, UP, WEST
from voxelsea.world.content.shapes import (
    CUBE,
    FACING,
    FLAG,
    WATERLOGGED,
    Box,
    Properties,
    Shape,
    behind,
    turned,
)

ROTATIONS = 16  # of a sign. 0 faces south, and they go clockwise
_ANY_FACING = {"facing": ("up", "down", *FACING["facing"])}
_POWERED = {"powered": FLAG}
_MOUNTED = {"face": ("wall", "floor", "ceiling")} | FACING | _POWERED
_SHOWN_ON_THE_FLOOR = {"face": "floor"}
_ALONG: dict[str, Box] = {
    "x": (0, 6, 6, 16, 10, 10),
    "y": (6, 0, 6, 10, 16, 10),
    "z": (6, 6, 0, 10, 10, 16),
}


def _never(_: Properties) -> bool:
    return False


def _tipped(box: Box, facing: str) -> Box:
    """Points the top of a box, which was written upright, toward any of the six sides."""
    x0, y0, z0, x1, y1, z1 = box
    if facing == "up":
        return box
    if facing == "down":
        return x0, 16 - y1, z0, x1, 16 - y0, z1
    return turned((x0, z0, 16 - y1, x1, z1, 16 - y0), facing)


def _mounted(box: Box, properties: Properties) -> Box:
    """Puts a box that was written on the floor, facing north, where a switch is."""
    if properties["face"] == "wall":
        return _tipped(box, properties["facing"])
    outward = "up" if properties["face"] == "floor" else "down"
    return turned(_tipped(box, outward), properties["facing"])


def _mounting_side(properties: Properties) -> int:
    return {"floor": DOWN, "ceiling": UP, "wall": behind(properties)}[properties["face"]]


def _chest(properties: Properties) -> list[Box]:
    """A half of a double chest reaches the other."""
    half = properties.get("type")
    box = 0 if half == "right" else 1, 0, 1, 16 if half == "left" else 15, 14, 15
    return [turned(box, properties["facing"])]


def _gate_ends(properties: Properties) -> tuple[int, ...]:
    return (WEST, EAST) if properties["facing"] in ("north", "south") else (NORTH, SOUTH)


def _button(properties: Properties) -> list[Box]:
    height = 1 if properties["powered"] == "true" else 2
    return [_mounted((5, 0, 6, 11, height, 10), properties)]


def _cauldron(_: Properties) -> list[Box]:
    walls = [turned((0, 3, 0, 14, 16, 2), side) for side in FACING["facing"]]
    legs = [turned((0, 0, 0, 3, 3, 3), side) for side in FACING["facing"]]
    return [*walls, *legs, (2, 3, 2, 14, 4, 14)]


def _hopper(properties: Properties) -> list[Box]:
    rim = [turned((0, 11, 0, 14, 16, 2), side) for side in FACING["facing"]]
    facing = properties["facing"]
    spout = (6, 0, 6, 10, 4, 10) if facing == "down" else turned((6, 4, 0, 10, 8, 4), facing)
    return [*rim, (0, 10, 0, 16, 11, 16), (4, 4, 4, 12, 10, 12), spout]


def _anvil(properties: Properties) -> list[Box]:
    parts = (
        (2, 0, 2, 14, 4, 14),
        (4, 4, 3, 12, 5, 13),
        (6, 5, 4, 10, 10, 12),
        (3, 10, 0, 13, 16, 16),
    )
    return [turned(part, properties["facing"]) for part in parts]


def _rod(properties: Properties) -> list[Box]:
    parts = (6, 0, 6, 10, 1, 10), (7, 1, 7, 9, 16, 9)
    return [_tipped(part, properties["facing"]) for part in parts]


FITTINGS = {
    "chest": Shape(_chest, FACING | WATERLOGGED, "chest", faces="player"),
    "barrel": Shape(lambda _: [CUBE], _ANY_FACING, faces="player", behaviour="chest"),
    "hopper": Shape(
        _hopper,
        {"facing": ("down", *FACING["facing"])} | WATERLOGGED,
        faces="in",
        behaviour="hopper",
    ),
    "gate": Shape(
        lambda properties: [turned((0, 0, 6, 16, 16, 10), properties["facing"])],
        FACING | {"open": FLAG} | WATERLOGGED,
        "gate",
        tall=True,
        behaviour="door",
        is_solid=lambda properties: properties["open"] == "false",
        holds_fence=_gate_ends,
    ),
    "sign": Shape(
        lambda _: [(3, 0, 3, 13, 16, 13)],
        {"rotation": tuple(map(str, range(ROTATIONS)))} | WATERLOGGED,
        "sign",
        lambda _: DOWN,
        shown={"rotation": "7"},
        behaviour="sign",
        tags=("lightweight",),
        is_solid=_never,
    ),
    "wall_sign": Shape(
        lambda properties: [turned((0, 4, 14, 16, 12, 16), properties["facing"])],
        FACING | WATERLOGGED,
        "wall_sign",
        behind,
        faces="out",
        behaviour="sign",
        tags=("lightweight",),
        is_solid=_never,
    ),
    "lever": Shape(
        lambda properties: [_mounted((5, 0, 3, 11, 8, 13), properties)],
        _MOUNTED | WATERLOGGED,
        "lever",
        _mounting_side,
        shown=_SHOWN_ON_THE_FLOOR,
        behaviour="lever",
        is_solid=_never,
    ),
    "button": Shape(
        _button,
        _MOUNTED | WATERLOGGED,
        attached_side=_mounting_side,
        shown=_SHOWN_ON_THE_FLOOR,
        behaviour="button",
        is_solid=_never,
    ),
    "plate": Shape(
        lambda _: [(1, 0, 1, 15, 1, 15)],
        _POWERED | WATERLOGGED,
        "plate",
        lambda _: DOWN,
        behaviour="pressure_plate",
        tags=("lightweight",),
        is_solid=_never,
    ),
    "chain": Shape(
        lambda properties: [_ALONG[properties["axis"]]],
        {"axis": ("y", "x", "z")} | WATERLOGGED,
        "chain",
    ),
    "pot": Shape(lambda _: [(5, 0, 5, 11, 6, 11)], WATERLOGGED, "pot", behaviour="flower_pot"),
    "campfire": Shape(
        lambda _: [(0, 0, 0, 16, 7, 16)],
        FACING | {"lit": ("true", "false")} | WATERLOGGED,
        "campfire",
        behaviour="campfire",
    ),
    "cauldron": Shape(_cauldron, WATERLOGGED),
    "anvil": Shape(_anvil, FACING | WATERLOGGED),
    "rod": Shape(_rod, _ANY_FACING | WATERLOGGED, faces="out"),
}
