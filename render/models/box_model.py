"""A model made of textured boxes on the bones of a skeleton."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PIL import Image

from voxelsea.render.models.carving import bare_cells, carved, slopes
from voxelsea.render.models.skeleton import Skeleton
from voxelsea.world.base.arrays import Bool3, F32x2, F32x3, F64x4, U8x3
from voxelsea.world.base.space import Point
from voxelsea.world.content.model_textures import TEXTURE_SIDE, Patch, Size, unfolded
from voxelsea.world.content.models import Carving
from voxelsea.world.content.textures import TEXTURES

VERTEX_FLOATS = 16
# Places in a vertex.
POSITION, BONE, NORMAL, TEXEL, NEXT_BONE, NEXT_SHARE = (
    slice(3),
    3,
    slice(4, 7),
    slice(8, 10),
    12,
    13,
)
_INSET = 0.02  # in texels, so that the edge of a face never shows its neighbour in the texture
_ROUNDNESS = 0.95  # how far the normals of a carved box lean toward those of its smooth shape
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
    carving: Carving | None = None
    bends_to: str = ""  # the last of the bones that it bends along


@dataclass(frozen=True)
class BoxModel:
    """Boxes on a skeleton. Its texture is textures/models/<name>.png."""

    name: str
    skeleton: Skeleton
    boxes: Sequence[Box]
    texture_size: int = TEXTURE_SIDE

    @functools.cached_property
    def patches(self) -> dict[str, dict[str, Patch]]:
        """Where each face of each box is in the texture."""
        return unfolded({box.name: box.size for box in self.boxes}, self.texture_size)

    def texture(self) -> U8x3:
        """The game's own."""
        with Image.open(TEXTURES / "models" / f"{self.name}.png") as image:
            return np.array(image.convert("RGBA"))

    @functools.cached_property
    def radius(self) -> float:
        """In blocks: about how far it reaches from its origin."""
        ends = np.array([(box.corner, np.add(box.corner, box.size)) for box in self.boxes])
        return float(np.linalg.norm(np.abs(ends).max(axis=1), axis=1).max() * self.skeleton.texel)

    def vertices(self) -> F32x2:
        """Returns four vertices for each quad, as shaders/entities/box_model.vert reads them."""
        quads = [quads for box in self.boxes for quads in self.faces(box).values()]
        return np.concatenate(quads).reshape(-1, VERTEX_FLOATS)

    def faces(self, box: Box) -> dict[str, F32x3]:
        """The quads that face each way. A plain box has one, and a flat box only two in all."""
        cells = self._cells(box)
        leans = _ROUNDNESS * slopes(cells) if box.carving else np.zeros((*cells.shape, 3))
        shown = (face for face in _FACE_AXES if all(self._patch(box, face)[2:]))
        return {face: self._quads(box, face, cells, leans) for face in shown}

    def _patch(self, box: Box, face: str) -> Patch:
        return self.patches[box.name][_OTHER_SIDE.get(face, face) if box.mirrored else face]

    def _cells(self, box: Box) -> Bool3:
        """What a box is divided into: texels if it is carved, or else slices if it bends."""
        if box.carving:
            return carved(box.size, box.carving)[:: -1 if box.mirrored else 1]
        counts = [1, 1, 1]
        if box.bends_to:
            pivots = self.skeleton.pivots(self.skeleton.chain(box.bone, box.bends_to))
            axis = np.abs(pivots[-1] - pivots[0]).argmax()
            counts[axis] = max(box.size[axis], 1)
        return np.ones(counts, bool)

    def _quads(self, box: Box, face: str, cells: Bool3, leans: F64x4) -> F32x3:
        """One for each cell that has no neighbour on that side."""
        is_bare = bare_cells(cells, _NORMALS[face])
        bare = np.argwhere(is_bare)[:, None]
        # From -1 to 1 across the box.
        corners = (2 * bare + 1 + _OUTWARD[face]) / cells.shape - 1
        half = np.divide(box.size, 2)
        left, top, width, height = self._patch(box, face)
        texels = (corners * half - _INSET * _OUTWARD[face]) @ np.transpose(_FACE_AXES[face])
        texels *= (-1 if box.mirrored else 1, -1)
        quads = np.zeros((len(bare), 4, VERTEX_FLOATS), np.float32)
        quads[..., POSITION] = box.corner + half + corners * (half + box.inflation)
        quads[..., NORMAL] = _NORMALS[face] + leans[is_bare][:, None]
        quads[..., 7] = box.glows + 2 * box.tinted
        quads[..., TEXEL] = texels + np.array((left + width / 2, top + height / 2))
        quads[..., 10:12] = box.when, box.unless
        chain = self.skeleton.chain(box.bone, box.bends_to or box.bone)
        quads[..., BONE], quads[..., NEXT_BONE], quads[..., NEXT_SHARE] = self.skeleton.skinning(
            chain, quads[..., POSITION]
        )
        return quads
