"""A face of a block, and the models that most blocks have: boxes, plants, fire and liquids."""

import functools
import math
from collections.abc import Callable
from typing import NamedTuple

from voxelsea.world.base.space import (
    DOWN,
    EAST,
    NO_SIDE,
    NORMALS,
    NORTH,
    SIDE_NAMES,
    SIDEWAYS,
    SOUTH,
    UP,
    WEST,
    Point,
)
from voxelsea.world.content.block_types import SOURCE, BlockState
from voxelsea.world.content.shapes import CUBE, MATTRESS_TOP, Box, touched_quarters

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
_FLAME_HEIGHT = 23


class Face(NamedTuple):
    """One quad of a block's model."""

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
    scattered: bool = False  # it stands a little off the middle of its cell
    thin: bool = False  # it shows from behind too, as a plant does
    flexibility: float = 0.0  # how far wind and currents move it, from 0 to 1
    rooted: bool = False  # it bends from its foot
    varied: tuple[bool, bool] = (False, False)  # each cell shifts its texture along u, and along v
    strata: bool = False
    frames: int = 1  # of its texture, if that is animated


@functools.cache
def side_corners(box: Box, side: int) -> tuple[tuple[Point, ...], tuple[tuple[int, int], ...]]:
    """Returns a side's corners and texels. The texture is fixed to the cell: a slab shows half."""
    right, up = SIDE_AXES[side]
    corners = []
    texels = []
    for along_right, along_up in CORNER_SIGNS:
        toward = NORMALS[side] + along_right * NORMALS[right] + along_up * NORMALS[up]
        corner = [box[axis + 3] if toward[axis] > 0 else box[axis] for axis in range(3)]
        x, y, z = corner
        u, v = (corner[way >> 1] if way & 1 else 16 - corner[way >> 1] for way in (right, up))
        corners.append((x, y, z))
        texels.append((u, 16 - v))
    return tuple(corners), tuple(texels)


def box_face(state: BlockState, box: Box, side: int) -> Face:
    corners, texels = side_corners(box, side)
    block = state.block
    top = _top_side(state)
    axis = top >> 1
    texture = block.texture or state.name
    tint = block.tint
    if block.shape in ("door", "tall_cross"):
        if state.properties["half"] == "upper":
            texture = block.top or texture
        # The picture has its hinges on the left.
        if block.shape == "door" and _hinge_side(state) == SIDE_AXES[side][0]:
            texels = tuple((16 - u, v) for u, v in texels)
    elif block.shape == "bed":
        if box[1] == MATTRESS_TOP:
            texture = block.front or texture
        elif box[4] < MATTRESS_TOP:
            texture = block.bottom or texture
    elif block.front and SIDE_NAMES[side] == state.properties.get("facing"):
        texture = block.front
    elif side == top ^ 1 and block.bottom:
        texture = block.bottom
        tint = ""
    elif side >> 1 == axis:
        texture = block.top or texture
    elif SIDE_AXES[side][0] >> 1 == axis:  # the grain of a lying log runs along it
        texels = texels[1:] + texels[:1]
    on_border = box[(side >> 1) + 3 * (side & 1)] == CUBE[3 * (side & 1)]
    on_border |= block.shape == "path"  # or the ground around would shade its top like a pit
    border = side if on_border else NO_SIDE
    quarters = touched_quarters(box, side)
    glows = any(block.light) and not block.front  # a furnace is only lit by its own fire
    must_line_up = bool(block.top) and side >> 1 != axis  # as the fringe on the side of grass does
    varied = (block.varied, block.varied and not must_line_up)
    strata = block.strata and side not in (UP, DOWN)
    look = (texture, block.layer, tint, glows)
    place = (side, border, quarters)
    return Face(corners, texels, *look, *place, varied=varied, strata=strata, frames=block.frames)


def _top_side(state: BlockState) -> int:
    """Returns where a block's top is, since a log or a barrel can lie on its side."""
    if state.block.shape == "barrel":
        return SIDE_NAMES.index(state.properties["facing"])
    return 2 * "xyz".index(state.properties.get("axis", "y")) + 1


def _hinge_side(portal: BlockState) -> int:
    """Returns the side of its cell on which a door's hinge is."""
    facing = SIDE_NAMES.index(portal.properties["facing"])
    if portal.properties["open"] == "true":
        return facing ^ 1
    side = SIDE_AXES[facing][0]
    return side ^ 1 if portal.properties["hinge"] == "right" else side


def _back_face(face: Face) -> Face:
    order = (1, 0, 3, 2)
    corners = tuple(face.corners[i] for i in order)
    texels = tuple(face.texels[i] for i in order)
    return face._replace(corners=corners, texels=texels)


def plain_boxes(state: BlockState) -> list[Face]:
    return [box_face(state, box, side) for box, side in exposed_sides(*state.boxes)]


@functools.cache
def exposed_sides(*boxes: Box) -> list[tuple[Box, int]]:
    sides = ((box, side) for box in boxes for side in range(6))
    return [(box, side) for box, side in sides if not any(_hides(o, box, side) for o in boxes)]


def _hides(other: Box, box: Box, side: int) -> bool:
    axis = side >> 1
    touching = other[axis] == box[axis + 3] if side & 1 else other[axis + 3] == box[axis]
    across = [a for a in range(3) if a != axis]
    return touching and all(other[a] <= box[a] and box[a + 3] <= other[a + 3] for a in across)


def cross(state: BlockState) -> list[Face]:
    """Returns the two diagonal faces of a plant."""
    flat = box_face(state, CUBE, SOUTH)._replace(side=NO_SIDE, border=NO_SIDE)
    flat = flat._replace(scattered=state.block.scattered, thin=True)
    if state.properties.get("vertical_direction") == "down":
        flat = flat._replace(texels=flat.texels[::-1])
    faces = []
    for turn in (1, -1):
        inward = [((x - 8) / math.sqrt(2) * 1.2, y) for x, y, _ in flat.corners]
        faces.append(flat._replace(corners=tuple((8 + d, y, 8 + d * turn) for d, y in inward)))
    return faces


def _sheet(state: BlockState, side: int, foot: float, head: float, height: float) -> Face:
    """Returns a thin face along a side. Its foot and its head stand so far in from that side."""
    face = box_face(state, CUBE, side)._replace(side=NO_SIDE, border=NO_SIDE, thin=True)
    east, _, south = NORMALS[side].tolist()
    inward = [(x, y * height / 16, z, head if y else foot) for x, y, z in face.corners]
    return face._replace(
        corners=tuple((x - east * by, y, z - south * by) for x, y, z, by in inward)
    )


def _crop(state: BlockState) -> list[Face]:
    """Returns four rows of stalks, which cross like a # and fan out a little."""
    return [_sheet(state, side, 4.5, 3, 16) for side in SIDEWAYS]


def _fire(state: BlockState) -> list[Face]:
    """Returns flames up each side that it clings to, or else a whole blaze on the floor."""
    walls = [side for side in SIDEWAYS if state.properties[SIDE_NAMES[side]] == "true"]
    faces = [_sheet(state, side, 0.3, 1.5, _FLAME_HEIGHT) for side in walls]
    if state.properties["up"] == "true":
        for face in cross(state):  # these hang from the ceiling
            corners = tuple((x, 7 + y * 9 / 16, z) for x, y, z in face.corners)
            faces.append(face._replace(corners=corners, texels=face.texels[::-1]))
    if faces:
        return faces
    rim = [_sheet(state, side, 0.5, 2.5, 17) for side in SIDEWAYS]
    return rim + [_sheet(state, side, 4, 10, _FLAME_HEIGHT) for side in SIDEWAYS]


def _vine(state: BlockState) -> list[Face]:
    """Returns a face just off each side that it covers."""
    faces = []
    for box in state.boxes:
        axis = next(axis for axis in range(3) if box[axis + 3] - box[axis] == 1)
        inward = 2 * axis + (box[axis] == 0)
        faces.append(box_face(state, box, inward)._replace(side=NO_SIDE, thin=True))
    return faces


def _pad(state: BlockState) -> list[Face]:
    """Returns the top and the underside of a lily pad."""
    top = box_face(state, state.boxes[0], UP)
    return [top, _back_face(top)._replace(side=NO_SIDE)]


def _torch(state: BlockState) -> list[Face]:
    wall = state.shape.attached_side(state.properties)
    east, _, south = NORMALS[wall].tolist()
    faces = []
    for side in range(6):
        face = box_face(state, _TORCH, side)._replace(side=NO_SIDE, border=NO_SIDE)
        if side in (UP, DOWN):
            shift = -1 if side == UP else 7  # to the flame, or to the foot of the stick
            face = face._replace(texels=tuple((u, v + shift) for u, v in face.texels))
        if wall != DOWN:
            out = [(x, y + 3.5, z, 7.5 - y * _TORCH_LEAN) for x, y, z in face.corners]
            leaning = tuple((x + east * by, y, z + south * by) for x, y, z, by in out)
            face = face._replace(corners=leaning)
        faces.append(face)
    return faces


def liquid(state: BlockState) -> list[Face]:
    """Returns a whole cube. The mesher gives each face the heights of its upper corners."""
    faces = [box_face(state, CUBE, side) for side in range(6)]
    faces = [face._replace(liquid=True, flowing=state.level != SOURCE) for face in faces]
    faces[UP] = faces[UP]._replace(border=NO_SIDE, flowing=True)  # wherever it slopes
    return faces


MODELS: dict[str, Callable[[BlockState], list[Face]]] = {
    "boxes": plain_boxes,
    "cross": cross,
    "crop": _crop,
    "fire": _fire,
    "pad": _pad,
    "torch": _torch,
    "vine": _vine,
    "liquid": liquid,
}
