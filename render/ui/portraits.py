"""A flat picture of a skin's face, for menus and the map."""

import functools

import numpy as np

from voxelsea.render.gl.targets import Texture
from voxelsea.render.models.player import SKINS
from voxelsea.render.ui.canvas import Canvas, picture_of
from voxelsea.world.base.arrays import U8x3

_SKIN_SIZE = (16, 36)  # in texels, with room for a hat
FACE_SIDE = 10
_TOP_LEFT = (-8, 24)  # in the model
_FACE = np.s_[3 : 3 + FACE_SIDE, 3 : 3 + FACE_SIDE]


def draw_face(canvas: Canvas, skin: str, x: float, y: float, scale: float = 1) -> None:
    """Draws only the head, in a square of `FACE_SIDE` times `scale`."""
    canvas.picture((x, y, FACE_SIDE * scale, FACE_SIDE * scale), _face(skin))


def _front_of_head(skin: str) -> U8x3:
    """Returns the fronts of the head's boxes, painted from back to front."""
    model = SKINS[skin]
    texture = model.texture()
    pixels = np.zeros((*_SKIN_SIZE[::-1], 4), np.uint8)
    boxes = [box for box in model.boxes if box.bone == "head"]
    for box in sorted(boxes, key=lambda box: box.corner[2] + box.size[2] + box.inflation):
        left, top, width, height = model.patches[box.name]["front"]
        front = texture[top : top + height, left : left + width]
        x = round(box.corner[0] - _TOP_LEFT[0])
        y = round(_TOP_LEFT[1] - box.corner[1] - height)
        np.copyto(pixels[y : y + height, x : x + width], front, where=front[..., 3:] > 0)
    return pixels


@functools.cache
def _face(skin: str) -> Texture:
    return picture_of(_front_of_head(skin)[_FACE], sharp=True)
