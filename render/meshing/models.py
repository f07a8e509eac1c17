"""The faces of each block state, built from the table of shapes."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from world.blocks import DRY, SOURCE, Blocks, State
from world.shapes import CUBE, WHOLE_SIDE, Box, touched_quarters
from world.space import DOWN, EAST, NO_SIDE, NORMALS, NORTH, SOUTH, UP, WEST, Point

# Seen from outside, each side's rightward and upward directions.
SIDE_AXES = {
    WEST: (SOUTH, UP),
    EAST: (NORTH, UP),
    DOWN: (EAST, SOUTH),
    UP: (EAST, NORTH),
    NORTH: (WEST, UP),
    SOUTH: (EAST, UP),
}
CORNER_SIGNS = ((-1, -1), (1, -1), (1, 1), (-1, 1))  # along those axes, anticlockwise

_TORCH: Box = (7, 0, 7, 9, 10, 9)
_TORCH_LEAN = 0.4


@dataclass(frozen=True)
class Face:
    corners: tuple[Point, ...]  # in sixteenths of a block
    texels: tuple[tuple[int, int], ...]
    texture: str
    layer: str
    tint: str
    glows: bool
    side: int  # the way it faces; NO_SIDE is lit by its own cell alone
    border: int = NO_SIDE  # the side of the cell that it lies on, where a neighbour can hide it
    quarters: int = 0  # the part of that side that it takes up
    liquid: bool = False
    flowing: bool = False
    scattered: bool = False
    thin: bool = False  # it shows from behind as well
    give: float = 0.0  # to wind and currents, from 0 to 1
    rooted: bool = False  # it bends from its foot


def faces_of(state: State, blocks: Blocks) -> list[Face]:
    give, rooted = 1 - state.block.rigidity, state.shape.model == "cross"
    faces = [
        replace(face, give=give, rooted=rooted and give > 0)
        for face in _MODELS[state.shape.model](state)
    ]
    if state.fluid != DRY:
        liquid = state if state.shape.model == "liquid" else blocks[blocks.defaults["water"]]
        faces += _liquid(liquid)
    return faces


def _box_face(state: State, box: Box, side: int) -> Face:
    """One side of a box. The texture is pinned to the cell, so a slab shows half of it."""
    right, up = SIDE_AXES[side]
    corners, texels = [], []
    for along_right, along_up in CORNER_SIGNS:
        toward = NORMALS[side] + along_right * NORMALS[right] + along_up * NORMALS[up]
        x, y, z = corner = [box[axis + 3 * (toward[axis] > 0)] for axis in range(3)]
        u, v = (corner[way >> 1] if way & 1 else 16 - corner[way >> 1] for way in (right, up))
        corners.append((x, y, z))
        texels.append((u, 16 - v))
    block, axis = state.block, "xyz".index(state.properties.get("axis", "y"))
    texture, tint = block.texture or state.name, block.tint
    if side == DOWN and block.bottom:
        texture, tint = block.bottom, ""
    elif side >> 1 == axis:
        texture = block.top or texture
    elif right >> 1 == axis:  # the grain of a lying log runs along it
        texels = texels[1:] + texels[:1]
    on_border = box[(side >> 1) + 3 * (side & 1)] == CUBE[3 * (side & 1)]
    border = side if on_border else NO_SIDE
    glows = any(block.light)
    return Face(tuple(corners), tuple(texels), texture, block.layer, tint, glows, side, border)


def _reversed(face: Face) -> Face:
    order = (1, 0, 3, 2)
    corners, texels = (tuple(face.corners[i] for i in order), tuple(face.texels[i] for i in order))
    return replace(face, corners=corners, texels=texels)


def _boxes(state: State) -> list[Face]:
    return [
        replace(_box_face(state, box, side), quarters=touched_quarters(box, side))
        for box in state.boxes
        for side in range(6)
        if not any(_hides(other, box, side) for other in state.boxes)
    ]


def _hides(other: Box, box: Box, side: int) -> bool:
    axis = side >> 1
    touching = other[axis] == box[axis + 3] if side & 1 else other[axis + 3] == box[axis]
    across = [a for a in range(3) if a != axis]
    return touching and all(other[a] <= box[a] and box[a + 3] <= other[a + 3] for a in across)


def _cross(state: State) -> list[Face]:
    flat = replace(_box_face(state, CUBE, SOUTH), side=NO_SIDE, border=NO_SIDE)
    flat = replace(flat, scattered=state.block.scattered, thin=True)
    if state.properties.get("vertical_direction") == "down":
        flat = replace(flat, texels=flat.texels[::-1])
    faces = []
    for turn in (1, -1):
        inward = [((x - 8) / math.sqrt(2) * 1.2, y) for x, y, _ in flat.corners]
        faces.append(replace(flat, corners=tuple((8 + d, y, 8 + d * turn) for d, y in inward)))
    return faces


def _pad(state: State) -> list[Face]:
    top = _box_face(state, state.boxes[0], UP)
    return [top, replace(_reversed(top), side=NO_SIDE)]


def _torch(state: State) -> list[Face]:
    wall = state.shape.leans(state.properties)
    east, _, south = NORMALS[wall].tolist()
    faces = []
    for side in range(6):
        face = replace(_box_face(state, _TORCH, side), side=NO_SIDE, border=NO_SIDE)
        if side in (UP, DOWN):
            shift = -1 if side == UP else 7  # to the flame, or to the foot of the stick
            face = replace(face, texels=tuple((u, v + shift) for u, v in face.texels))
        if wall != DOWN:
            out = [(x, y + 3.5, z, 7.5 - y * _TORCH_LEAN) for x, y, z in face.corners]
            leaning = tuple((x + east * by, y, z + south * by) for x, y, z, by in out)
            face = replace(face, corners=leaning)
        faces.append(face)
    return faces


def _liquid(state: State) -> list[Face]:
    """A whole cube. The mesher gives each face the heights of its upper corners."""
    faces = [
        replace(
            _box_face(state, CUBE, side),
            quarters=WHOLE_SIDE,
            liquid=True,
            flowing=state.level != SOURCE,
        )
        for side in range(6)
    ]
    faces[UP] = replace(faces[UP], border=NO_SIDE)
    return faces


_MODELS: dict[str, Callable[[State], list[Face]]] = {
    "boxes": _boxes,
    "cross": _cross,
    "pad": _pad,
    "torch": _torch,
    "liquid": lambda _: [],
}
