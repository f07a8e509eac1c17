"""A model made of textured boxes on the bones of a skeleton."""

import functools
import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PIL import Image

from voxelsea.render.models.skeleton import Skeleton
from voxelsea.world.base.arrays import F32x2, U8x3
from voxelsea.world.base.space import Point
from voxelsea.world.content.textures import TEXTURES

TEXTURE_SIDE = 64
_INSET = 0.02  # in texels, so that the edge of a face never shows its neighbour in the texture
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))  # right and up
# The directions of right and up in each face's texture, as it is seen from outside the box.
_FACE_AXES = {
    "front": ((1, 0, 0), (0, 1, 0)),
    "left": ((0, 0, -1), (0, 1, 0)),
    "back": ((-1, 0, 0), (0, 1, 0)),
    "right": ((0, 0, 1), (0, 1, 0)),
    "top": ((1, 0, 0), (0, 0, -1)),
    "bottom": ((1, 0, 0), (0, 0, 1)),
}

Patch = tuple[int, int, int, int]  # of a texture: left, top, width and height


class Box(NamedTuple):
    """One box of a model. Boxes with the same name share their part of the texture."""

    name: str
    bone: str
    corner: Point  # the lowest, in the model at rest
    size: tuple[int, int, int]
    inflation: float = 0.0  # how far it is grown on each side, to wrap another box
    glows: bool = False


@dataclass(frozen=True)
class BoxModel:
    """Boxes on a skeleton. Its texture is textures/models/<name>.png."""

    name: str
    skeleton: Skeleton
    boxes: Sequence[Box]

    @functools.cached_property
    def patches(self) -> dict[str, dict[str, Patch]]:
        """Where each face of each box is in the texture. The boxes are unfolded, in rows."""
        patches = {}
        left = top = row_height = 0
        for box in {box.name: box for box in self.boxes}.values():
            width, height, depth = box.size
            if left + 2 * (width + depth) > TEXTURE_SIDE:
                left, top, row_height = 0, top + row_height, 0
            patches[box.name] = {
                "top": (left + depth, top, width, depth),
                "bottom": (left + depth + width, top, width, depth),
                "right": (left, top + depth, depth, height),
                "front": (left + depth, top + depth, width, height),
                "left": (left + depth + width, top + depth, depth, height),
                "back": (left + 2 * depth + width, top + depth, width, height),
            }
            left += 2 * (width + depth)
            row_height = max(row_height, depth + height)
        return patches

    def texture(self) -> U8x3:
        with Image.open(TEXTURES / "models" / f"{self.name}.png") as image:
            return np.array(image.convert("RGBA"))

    def vertices(self) -> F32x2:
        """Returns four vertices for each face, as shaders/entities/box_model.vert reads them."""
        vertices = []
        for box, (face, axes) in itertools.product(self.boxes, _FACE_AXES.items()):
            right, up = np.array(axes)
            normal = np.cross(right, up)
            half = np.divide(box.size, 2)
            left, top, width, height = self.patches[box.name][face]
            bone = self.skeleton.index[box.bone]
            for x, y in _CORNERS:
                outward = normal + x * right + y * up
                position = box.corner + half + outward * (half + box.inflation)
                u = (left + width / 2 + x * (width / 2 - _INSET)) / TEXTURE_SIDE
                v = (top + height / 2 - y * (height / 2 - _INSET)) / TEXTURE_SIDE
                vertices.append((*position, bone, *normal, box.glows, u, v, 0, 0))
        return np.array(vertices, np.float32)
