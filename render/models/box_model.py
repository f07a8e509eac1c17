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
from voxelsea.world.content.model_textures import TEXTURE_SIDE, Patch, Size, unfolded
from voxelsea.world.content.textures import TEXTURES

_INSET = 0.02  # in texels, so that the edge of a face never shows its neighbour in the texture
_CORNERS = np.array(((-1, -1), (1, -1), (1, 1), (-1, 1)))  # right and up
# The directions of right and up in each face's texture, as it is seen from outside the box.
_FACE_AXES = {
    "front": ((1, 0, 0), (0, 1, 0)),
    "left": ((0, 0, -1), (0, 1, 0)),
    "back": ((-1, 0, 0), (0, 1, 0)),
    "right": ((0, 0, 1), (0, 1, 0)),
    "top": ((1, 0, 0), (0, 0, -1)),
    "bottom": ((1, 0, 0), (0, 0, 1)),
}
_NORMALS = {face: np.cross(*axes) for face, axes in _FACE_AXES.items()}
_OUTWARD = {face: _NORMALS[face] + _CORNERS @ axes for face, axes in _FACE_AXES.items()}
_OTHER_SIDE = {"left": "right", "right": "left"}


class Box(NamedTuple):
    """One box of a model. Boxes with the same name share their part of the texture."""

    name: str
    bone: str
    corner: Point  # the lowest, in the model at rest
    size: Size
    inflation: float = 0.0  # how far it is grown on each side, to wrap another box
    glows: bool = False
    tinted: bool = False  # by its instance's colour of coat
    mirrored: bool = False  # its texture is, from left to right
    # Masks of an instance's flags: it shows if all of the first are set, and none of the second.
    when: int = 0
    unless: int = 0


@dataclass(frozen=True)
class BoxModel:
    """Boxes on a skeleton. Its texture is textures/models/<name>.png."""

    name: str
    skeleton: Skeleton
    boxes: Sequence[Box]

    @functools.cached_property
    def patches(self) -> dict[str, dict[str, Patch]]:
        """Where each face of each box is in the texture."""
        return unfolded({box.name: box.size for box in self.boxes})

    def texture(self) -> U8x3:
        """The game's own."""
        with Image.open(TEXTURES / "models" / f"{self.name}.png") as image:
            return np.array(image.convert("RGBA"))

    def vertices(self) -> F32x2:
        """Returns four vertices for each face, as shaders/entities/box_model.vert reads them."""
        faces = itertools.product(self.boxes, _FACE_AXES)
        quads = [self._quad(box, face) for box, face in faces if all(self._patch(box, face)[2:])]
        return np.concatenate(quads)

    def _patch(self, box: Box, face: str) -> Patch:
        return self.patches[box.name][_OTHER_SIDE.get(face, face) if box.mirrored else face]

    def _quad(self, box: Box, face: str) -> F32x2:
        left, top, width, height = self._patch(box, face)
        half = np.divide(box.size, 2)
        across = (width / 2 - _INSET) * (-1 if box.mirrored else 1)
        texels = _CORNERS * (across, _INSET - height / 2) + (left + width / 2, top + height / 2)
        quad = np.empty((4, 12), np.float32)
        quad[:, :3] = box.corner + half + _OUTWARD[face] * (half + box.inflation)
        quad[:, 3] = self.skeleton.index[box.bone]
        quad[:, 4:7] = _NORMALS[face]
        quad[:, 7] = box.glows + 2 * box.tinted
        quad[:, 8:10] = texels / TEXTURE_SIDE
        quad[:, 10:] = box.when, box.unless
        return quad
