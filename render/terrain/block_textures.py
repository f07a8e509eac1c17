"""The textures of blocks and items on the GPU, and their animations."""

import math

import numpy as np
from numpy.typing import NDArray

from voxelsea.render.gl.objects import TextureArray
from voxelsea.render.gl.program import Unit
from voxelsea.render.terrain.atlas import Atlas
from voxelsea.render.terrain.mipmaps import mipmaps
from voxelsea.render.terrain.quad_store import QuadStore
from voxelsea.world.base.arrays import U8x1
from voxelsea.world.content.animations import Moment

_TICKS_PER_SECOND = 20
# See `_pack_corners` in render/terrain/meshing/faces.py.
_LAYER_SHIFT, _LAYER_MASK = 10, 4095
_VARIED_AND_FRAMES = np.array([1 << 16, 1 << 16, 31 << 26, 0], np.uint32)


class _AnimatedLayer:
    """A layer whose pixels are replaced as its animation plays, so that no shader need know."""

    def __init__(self, atlas: Atlas, layer: int) -> None:
        image = atlas.images[layer]
        count = len(image.frames)
        levels = mipmaps(list(image.frames), np.full(count, atlas.is_cutout[layer]), atlas.side)
        self._frames = np.hstack([level.reshape(count, -1) for level in levels])
        self._animation = image.animation
        self._layer = layer
        self._shown = Moment(0)

    def show(self, tick: int, array: TextureArray) -> None:
        moment = self._animation.at(tick)
        if moment != self._shown:
            self._shown = moment
            array.replace_layer(self._layer, self._pixels(moment))

    def _pixels(self, moment: Moment) -> U8x1:
        frame: U8x1 = self._frames[moment.frame]
        weight = round(256 * moment.blend)
        if not weight:
            return frame
        blended = frame * np.uint16(256 - weight)
        blended += self._frames[moment.following] * np.uint16(weight)
        return (blended >> 8).astype(np.uint8)


class BlockTextures:
    """The array that shaders know as `blocks`. A layer keeps its number whatever the pack."""

    def __init__(self, atlas: Atlas, quads: QuadStore) -> None:
        self._quads = quads
        self.use(atlas)

    def use(self, atlas: Atlas) -> None:
        self.atlas = atlas
        first_frames = [image.frames[0] for image in atlas.images]
        self._array = TextureArray(Unit.blocks, mipmaps(first_frames, atlas.is_cutout, atlas.side))
        self._animated = [
            _AnimatedLayer(atlas, layer)
            for layer, image in enumerate(atlas.images)
            if len(image.frames) > 1
        ]
        self._quads.replace_corners(_corners_for(atlas))

    def animate(self, seconds: float) -> None:
        tick = math.floor(round(seconds * _TICKS_PER_SECOND, 3))
        for layer in self._animated:
            layer.show(tick, self._array)

    def bind(self) -> None:
        self._array.bind()


def _corners_for(atlas: Atlas) -> NDArray[np.uint32]:
    """A pack draws its pictures to line up with the cell, and times its own animations.

    So the faces that have one are not `varied`, and do not cycle through the layers of `frames`.
    """
    faces = atlas.faces
    is_replaced = np.array([f"blocks/{name}" in atlas.pack.textures for name in faces.textures])
    corners = faces.corners.copy()
    layers = corners[:, 0, 3] >> _LAYER_SHIFT & _LAYER_MASK
    corners[is_replaced[layers]] &= ~_VARIED_AND_FRAMES
    return corners
