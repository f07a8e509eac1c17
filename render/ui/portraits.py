"""Flat pictures of a skin from the front, for menus and the map."""

import functools

import numpy as np

from voxelsea.render.gl.targets import Texture
from voxelsea.render.models.player import SKINS
from voxelsea.render.ui.canvas import Canvas, picture_of
from voxelsea.world.base.arrays import U8x3

SKIN_SIZE = (16, 36)  # in texels, with room for a hat
FACE_SIDE = 10
_TOP_LEFT = (-8, 24)  # in the model
_FACE = np.s_[3 : 3 + FACE_SIDE, 3 : 3 + FACE_SIDE]


def draw_skin(canvas: Canvas, skin: str, x: float, y: float, scale: float = 1) -> None:
    """Draws a whole figure, `SKIN_SIZE` times `scale`, from its top left. See `skin_of`."""
    width, height = SKIN_SIZE
    canvas.picture((x, y, width * scale, height * scale), _figure(skin))


def draw_face(canvas: Canvas, skin: str, x: float, y: float, scale: float = 1) -> None:
    """Draws only the head, in a square of `FACE_SIDE` times `scale`."""
    canvas.picture((x, y, FACE_SIDE * scale, FACE_SIDE * scale), _face(skin))


def front_view(skin: str, bone: str | None = None) -> U8x3:
    """Returns the fronts of a skin's boxes, or those of one bone, painted from back to front."""
    model = SKINS[skin]
    texture = model.texture()
    pixels = np.zeros((*SKIN_SIZE[::-1], 4), np.uint8)
    boxes = [box for box in model.boxes if bone in (None, box.bone)]
    for box in sorted(boxes, key=lambda box: box.corner[2] + box.size[2] + box.inflation):
        left, top, width, height = model.patches[box.name]["front"]
        front = texture[top : top + height, left : left + width]
        x = round(box.corner[0] - _TOP_LEFT[0])
        y = round(_TOP_LEFT[1] - box.corner[1] - height)
        np.copyto(pixels[y : y + height, x : x + width], front, where=front[..., 3:] > 0)
    return pixels


@functools.cache
def _figure(skin: str) -> Texture:
    return picture_of(front_view(skin), sharp=True)


@functools.cache
def _face(skin: str) -> Texture:
    return picture_of(front_view(skin, "head")[_FACE], sharp=True)
