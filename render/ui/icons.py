"""Icons for the canvas. A block's is projected from the same faces that the world is drawn with."""

import numpy as np

from voxelsea.render.frame.colours import ICON_TINTS
from voxelsea.render.terrain.atlas import sprite_layer
from voxelsea.render.terrain.meshing.faces import Faces
from voxelsea.render.terrain.meshing.models import Face
from voxelsea.render.ui.canvas import VERTEX_FLOATS
from voxelsea.world.base.arrays import F32x2, F64x3
from voxelsea.world.base.space import NO_SIDE, NORTH, UP, WEST
from voxelsea.world.content.block_types import BlockState
from voxelsea.world.content.blocks import BlockRegistry

_SHADES = {UP: 1.0, NORTH: 0.8, WEST: 0.62, NO_SIDE: 1.0}  # the sides that an icon shows
_FLAT_SHAPES = ("door", "ladder", "pad", "chain")
# From x, y and z to the screen, seen from above the north-west corner.
_PROJECTION = np.array([[-0.45, -0.225], [0, -0.55], [0.45, -0.225]])
_SMALL, _MOST_ENLARGED = 12.5, 2.2
_SQUARE = np.array([(0, 16), (16, 16), (16, 0), (0, 0)])
_TWO_TRIANGLES = [0, 1, 2, 2, 3, 0]


def is_flat(state: BlockState) -> bool:
    """Returns whether a block is shown as its flat texture, rather than as its model."""
    return state.shape.is_thin or state.block.shape in _FLAT_SHAPES


def block_icon(state: int, blocks: BlockRegistry, faces: Faces) -> F32x2:
    """Returns the vertices of an icon 16 pixels square."""
    block_faces = faces.of(state)
    if is_flat(blocks[state]):
        return _quad(block_faces[0], faces, _SQUARE, _SQUARE, 1.0)
    shown = [face for face in block_faces if face.side in _SHADES]
    shown.sort(key=lambda face: np.mean(face.corners, axis=0) @ (-1, 0.1, -1))
    screens = _enlarged_if_small((np.array([face.corners for face in shown]) - 8) @ _PROJECTION) + 8
    return np.concatenate(
        [
            _quad(face, faces, screen, np.array(face.texels), _SHADES[face.side])
            for face, screen in zip(shown, screens, strict=True)
        ]
    )


def _enlarged_if_small(corners: F64x3) -> F64x3:
    """A button or a lantern would be a speck. The origin is the middle of the icon."""
    low, high = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
    scale = min(_SMALL / (high - low).max(), _MOST_ENLARGED)
    enlarged: F64x3 = (corners - (low + high) / 2) * scale
    return enlarged if scale > 1 else corners


def sprite_icon(name: str, faces: Faces) -> F32x2:
    layer = sprite_layer(name, faces)
    return _vertices(_SQUARE, _SQUARE, (layer, 1, 1, 1, 1, *ICON_TINTS[""], 0))


def _quad(face: Face, faces: Faces, screen: F32x2, texels: F32x2, shade: float) -> F32x2:
    layer = faces.textures.index(face.texture)
    solid = face.layer == "solid"
    return _vertices(screen, texels, (layer, shade, shade, shade, 1, *ICON_TINTS[face.tint], solid))


def _vertices(screen: F32x2, texels: F32x2, attributes: tuple[float, ...]) -> F32x2:
    """Returns two triangles. `attributes` is the texture's layer, the colour and the tint."""
    vertices = np.empty((4, VERTEX_FLOATS), np.float32)
    vertices[:, 0:2] = screen
    vertices[:, 2:4] = texels / 16
    vertices[:, 4:] = attributes
    return vertices[_TWO_TRIANGLES]
