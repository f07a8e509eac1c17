"""The models that have several textures, or parts at an angle, such as signs and campfires.

Each is written facing north, in sixteenths of a block, and then turned.
"""

import math
from collections.abc import Callable, Iterable

import numpy as np

from voxelsea.render.terrain.meshing.models import (
    Face,
    box_face,
    cross,
    exposed_sides,
    plain_boxes,
    side_corners,
)
from voxelsea.world.base.space import DOWN, EAST, NO_SIDE, NORMALS, NORTH, SOUTH, UP, WEST, Point
from voxelsea.world.content.block_types import BlockState
from voxelsea.world.content.fitting_shapes import ROTATIONS
from voxelsea.world.content.shapes import Box, turned

X, Y, Z = range(3)
BOARDS: dict[str, Box] = {"sign": (0, 8, 7, 16, 16, 9), "wall_sign": (0, 4, 14, 16, 12, 16)}
_MIDDLE = (8, 8, 8)
_CLOCKWISE = {"north": 0, "east": 90, "south": 180, "west": 270}  # in degrees, from above
_LEVER_LEAN = 40
_POTTED_SCALE, _POT_SOIL = 0.72, 4
_GATE_POSTS: tuple[Box, ...] = ((0, 5, 7, 2, 16, 9), (14, 5, 7, 16, 16, 9))
_GATE_BARS: dict[str, tuple[Box, ...]] = {
    "false": ((2, 6, 7, 14, 9, 9), (2, 12, 7, 14, 15, 9), (6, 9, 7, 10, 12, 9)),
    "true": (
        *((x, y, 1, x + 2, y + 3, 7) for x in (0, 14) for y in (6, 12)),
        *((x, 9, 1, x + 2, 12, 3) for x in (0, 14)),
    ),
}


def clockwise_from_north(state: BlockState) -> float:
    """Returns the way that a block faces, in degrees."""
    if "rotation" in state.shape.properties:
        return 180 + 360 * int(state.properties["rotation"]) / ROTATIONS
    return _CLOCKWISE[state.properties["facing"]]


def _part(
    box: Box, texture: str, sides: Iterable[int] = range(6), like: Box | None = None
) -> list[Face]:
    """Returns some sides of a box. With `like`, they show the texels of that other box."""
    return [
        Face(
            side_corners(box, side)[0],
            side_corners(like or box, side)[1],
            texture,
            "solid",
            "",
            False,
            side,
        )
        for side in sides
    ]


def _rotated(faces: list[Face], axis: int, degrees: float, pivot: Point = _MIDDLE) -> list[Face]:
    """Turns faces clockwise, as seen from the positive end of an axis."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    first, second = (axis + 1) % 3, (axis + 2) % 3
    matrix = np.eye(3)
    matrix[[first, first, second, second], [first, second, first, second]] = cos, -sin, sin, cos
    corners = (np.subtract([face.corners for face in faces], pivot) @ matrix + pivot).round(6)
    sides = [*(NORMALS @ matrix @ NORMALS.T).argmax(axis=1).tolist(), NO_SIDE]
    if degrees % 90:  # solid faces are culled by their side, which these only come near
        faces = [face._replace(layer="cutout") for face in faces]
    return [
        face._replace(corners=tuple(map(tuple, own)), side=sides[face.side])
        for face, own in zip(faces, corners.tolist(), strict=True)
    ]


def _facing(state: BlockState, faces: list[Face]) -> list[Face]:
    return _rotated(faces, Y, clockwise_from_north(state))


def _upright_cross(
    state: BlockState, texture: str, foot: float, width: float, height: float
) -> list[Face]:
    """Returns a plant's two faces, raised, and scaled in width and in height."""
    faces = []
    for face in cross(state):
        corners = tuple(
            (8 + (x - 8) * width, foot + y * height, 8 + (z - 8) * width)
            for x, y, z in face.corners
        )
        faces.append(face._replace(corners=corners, texture=texture, layer="cutout"))
    return faces


def _chest(state: BlockState) -> list[Face]:
    """A half of a double chest ends in a strip with half of the clasp on it."""
    half = state.properties.get("type")
    if half not in ("left", "right"):
        return plain_boxes(state)
    block = state.block
    side = block.texture or state.name
    top = block.top or side
    west, strip_west, clasp_west, end = (1, 14, 6, WEST) if half == "left" else (2, 0, 8, EAST)
    body = west, 0, 1, west + 13, 14, 15
    strip = strip_west, 0, 1, strip_west + 2, 14, 15
    clasp = clasp_west, 0, 1, clasp_west + 2, 14, 15
    faces = [
        *_part(body, side, (NORTH, SOUTH, end)),
        *_part(body, top, (UP, DOWN)),
        *_part(strip, block.front or side, [NORTH], clasp),
        *_part(strip, side, (SOUTH, end ^ 1), clasp),
        *_part(strip, top, (UP, DOWN), clasp),
    ]
    return _facing(state, faces)


def _gate(state: BlockState) -> list[Face]:
    """Its leaves open the way that it faces."""
    parts = *_GATE_POSTS, *_GATE_BARS[state.properties["open"]]
    boxes = [turned(part, state.properties["facing"]) for part in parts]
    return [box_face(state, box, side) for box, side in exposed_sides(*boxes)]


def _wall_sign(state: BlockState) -> list[Face]:
    return _facing(state, _part(BOARDS["wall_sign"], state.block.texture or state.name))


def _sign(state: BlockState) -> list[Face]:
    planks = state.block.texture or state.name
    board = _part(BOARDS["sign"], planks)
    post = _part((7, 0, 7, 9, 8, 9), state.block.bottom or planks, (WEST, EAST, DOWN, NORTH, SOUTH))
    return _facing(state, board + post)


def _lever(state: BlockState) -> list[Face]:
    """When it is on, it points down a wall, or along a floor the way that it faces."""
    texture = state.block.texture or state.name
    stick = (7, 1, 7, 9, 11, 9)
    handle = _part(stick, texture, (WEST, EAST, NORTH, SOUTH), like=(7, 0, 7, 9, 10, 9))
    handle += _part(stick, texture, [UP], like=(7, 0, 6, 9, 10, 8))
    lean = _LEVER_LEAN if state.properties["powered"] == "true" else -_LEVER_LEAN
    faces = _part((5, 0, 4, 11, 3, 12), state.block.bottom or texture)
    faces += _rotated(handle, X, lean, pivot=(8, 1, 8))
    if state.properties["face"] == "wall":
        faces = _rotated(faces, X, 90)
    elif state.properties["face"] == "ceiling":
        faces = _rotated(faces, Z, 180)
    return _facing(state, faces)


def _plate(state: BlockState) -> list[Face]:
    height = 0.4 if state.properties["powered"] == "true" else 1
    return [
        face._replace(corners=tuple((x, y * height, z) for x, y, z in face.corners))
        for face in plain_boxes(state)
    ]


def _chain(state: BlockState) -> list[Face]:
    """Two strips of links cross. They are side by side in the texture, at its left."""
    texture = state.block.texture or state.name
    faces = []
    for left, degrees in ((0, 45), (3, -45)):
        corners = (6.5, 0, 8), (9.5, 0, 8), (9.5, 16, 8), (6.5, 16, 8)
        texels = (left, 16), (left + 3, 16), (left + 3, 0), (left, 0)
        strip = Face(corners, texels, texture, "cutout", "", False, NO_SIDE, thin=True)
        faces += _rotated([strip], Y, degrees)
    axis = state.properties["axis"]
    return faces if axis == "y" else _rotated(faces, Z if axis == "x" else X, 90)


def _pot(state: BlockState) -> list[Face]:
    """`top` is its soil, and `front` its plant."""
    block = state.block
    clay = block.texture or state.name
    faces = []
    for facing in _CLOCKWISE:
        faces += _part(turned((5, 0, 5, 10, 6, 6), facing), clay)
    faces += _part((6, 0, 6, 10, _POT_SOIL, 10), block.top or clay, (UP, DOWN))
    if block.front:
        faces += _upright_cross(state, block.front, _POT_SOIL, _POTTED_SCALE, _POTTED_SCALE)
    return faces


def _log(bark: str, end: str, west: int, bottom: int) -> list[Face]:
    """Returns a campfire's log, which lies from north to south."""
    upright = west, 0, bottom, west + 4, 16, bottom + 4
    faces = _part(upright, bark, (WEST, EAST, NORTH, SOUTH))
    faces += _part(upright, end, (UP, DOWN), like=(6, 0, 6, 10, 16, 10))
    return _rotated(faces, X, 90)


def _campfire(state: BlockState) -> list[Face]:
    """`top` is the ends of its logs, `bottom` its ashes, and `front` its flames if it has any."""
    block = state.block
    bark = block.texture or state.name
    end = block.top or bark
    lower = _log(bark, end, 1, 0) + _log(bark, end, 11, 0)
    upper = _rotated(_log(bark, end, 1, 3) + _log(bark, end, 11, 3), Y, 90)
    burning = _part((5, 0, 1, 11, 1, 15), block.bottom or bark, (UP, NORTH, SOUTH))
    if block.front:
        burning += _upright_cross(state, block.front, foot=1, width=0.8, height=1.15)
        burning = [face._replace(glows=True) for face in burning]
    return _facing(state, lower + upper + burning)


MODELS: dict[str, Callable[[BlockState], list[Face]]] = {
    "chest": _chest,
    "gate": _gate,
    "sign": _sign,
    "wall_sign": _wall_sign,
    "lever": _lever,
    "plate": _plate,
    "chain": _chain,
    "pot": _pot,
    "campfire": _campfire,
}
