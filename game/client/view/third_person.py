"""The camera that shows one's own body."""

import itertools
import math
from dataclasses import replace
from enum import IntEnum

from voxelsea.render.frame.camera import Camera
from voxelsea.world.base.space import Bounds, Point, look_direction
from voxelsea.world.base.vectors import plus
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.grid.cells import Cells, state_at
from voxelsea.world.grid.grid import Grid
from voxelsea.world.jit.kernels import helper, kernel
from voxelsea.world.physics.collision import block_box

_DISTANCE = 4.0
_CLEARANCE = 0.16  # half the side of a cube around the camera, which holds its near plane
_RAY_OFFSETS = [(0.0, 0.0, 0.0), *itertools.product((-_CLEARANCE, _CLEARANCE), repeat=3)]


class Perspective(IntEnum):
    """Where the camera is, in the order in which a key cycles through them."""

    FIRST_PERSON = 0
    BEHIND = 1
    IN_FRONT = 2


def third_person_camera(grid: Grid, at_eye: Camera, perspective: Perspective) -> Camera:
    """Moves a camera away from the player's eye, as far as there is room for it."""
    camera = at_eye
    if perspective == Perspective.IN_FRONT:
        camera = replace(camera, yaw=camera.yaw + 180, pitch=-camera.pitch)
    eye = camera.eye
    backward = look_direction(camera.yaw + 180, -camera.pitch)
    room = _room_among_blocks(grid.cells, grid.blocks.tables, eye, backward)
    # Smooth ground has no thin parts to slip between a ray from each corner of the cube.
    for east, up, south in _RAY_OFFSETS:
        origin = eye[0] + east, eye[1] + up, eye[2] + south
        if hit := grid.ground.cast_ray(origin, backward, room):
            room = min(room, math.dist(origin, hit.point))
    return replace(camera, eye=plus(eye, backward, room))


@helper
def _cells_along(start: float, direction: float) -> tuple[int, int]:
    """The range of cells on one axis that the cube can touch."""
    end = start + direction * _DISTANCE
    return math.floor(min(start, end) - _CLEARANCE), math.ceil(max(start, end) + _CLEARANCE)


@helper
def _distance_to(box: Bounds, eye: Point, direction: Point) -> float:
    """How far the cube goes before it touches a box, if it ever does."""
    entry, leaving = 0.0, math.inf
    for axis in range(3):
        low = box[axis] - _CLEARANCE - eye[axis]
        high = box[axis + 3] + _CLEARANCE - eye[axis]
        if direction[axis] != 0:
            a, b = low / direction[axis], high / direction[axis]
            entry = max(entry, min(a, b))
            leaving = min(leaving, max(a, b))
        elif not low < 0 < high:
            return math.inf
    return entry if entry < leaving else math.inf


@kernel
def _room_among_blocks(cells: Cells, blocks: BlockTables, eye: Point, direction: Point) -> float:
    """How far a small cube around the camera can go from the eye. Plants do not stop it."""
    room = _DISTANCE
    x0, x1 = _cells_along(eye[0], direction[0])
    y0, y1 = _cells_along(eye[1], direction[1])
    z0, z1 = _cells_along(eye[2], direction[2])
    for y in range(y0, y1):
        for z in range(z0, z1):
            for x in range(x0, x1):
                state = state_at(cells, x, y, z)
                solid = blocks.collides[state] and not blocks.smooth[state]
                for index in range(blocks.box_count[state] if solid else 0):
                    box = block_box(blocks, state, index, x, y, z)
                    room = min(room, _distance_to(box, eye, direction))
    return room
