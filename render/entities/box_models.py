"""Draws box models: any number of them, of any kinds, in one call."""

import numpy as np
from pyglet import gl

from voxelsea.render.entities.instances import (
    EXTRAS,
    FIRST_QUAD,
    QUAD_COUNT,
    BoneMatrices,
    Instances,
)
from voxelsea.render.frame.context import FrameContext
from voxelsea.render.frame.scene import BoxModels
from voxelsea.render.gl.objects import BufferTexture, TextureArray, enabled
from voxelsea.render.gl.program import Unit
from voxelsea.render.models.registry import MODELS
from voxelsea.world.base.space import Point

_BOX_QUADS = 6


class ModelStore:
    """The vertices and the textures of every box model, on the GPU."""

    def __init__(self) -> None:
        meshes = [model.vertices() for model in MODELS]
        ends = np.cumsum([0, *(len(mesh) // 4 for mesh in meshes)], dtype=np.int32)
        self.spans = np.column_stack((ends[:-1], ends[1:]))
        self.vertices = BufferTexture.of(Unit.model_vertices, gl.GL_RGBA32F, np.concatenate(meshes))
        layers = np.stack([model.texture() for model in MODELS])
        self.textures = TextureArray(Unit.model_textures, [layers])


class BoxModelBatch:
    """Some posed box models, packed once in a frame and then drawn in any of its phases."""

    def __init__(self, instances: Instances, store: ModelStore) -> None:
        self._instances = instances
        self._store = store
        self._bones = BoneMatrices()
        self._quads = 0

    def prepare(self, models: BoxModels | None, eye: Point, only_box: int | None = None) -> None:
        """`only_box` is the index of one box in each model, to draw with none of the others."""
        self._quads = 0
        if not models or not len(models.instances.sizes):
            return
        self._records = self._instances.pack(models.instances, self._store.spans, eye)
        self._records[:, EXTRAS + 1] = models.instances.states
        if only_box is not None:
            self._records[:, FIRST_QUAD] += _BOX_QUADS * only_box
            self._records[:, QUAD_COUNT] = _BOX_QUADS
        self._quads = int(self._records[:, QUAD_COUNT].max())
        self._bones.replace(models.bones)

    def draw(self, frame: FrameContext, *macros: str) -> None:
        frame.use_program("entities/box_model.vert", "entities/box_model.frag", *macros)
        if self._quads:
            self._store.textures.bind()
            buffers = self._store.vertices, self._bones.texture
            with enabled(gl.GL_CULL_FACE):
                self._instances.draw(self._records, self._quads, *buffers)
