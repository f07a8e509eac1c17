"""Draws box models: any number of them, of any kinds, in a few calls."""

from collections.abc import Sequence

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
from voxelsea.render.models.box_model import BoxModel
from voxelsea.render.models.registry import ModelRegistry
from voxelsea.world.base.arrays import F32x2
from voxelsea.world.base.space import Point
from voxelsea.world.jit.memo import memoised_on_disk

_BOX_QUADS = 6
# A call runs as many vertices for each model as its largest has, so those of a size go together.
_SIZE_CLASSES = (48, 128, 1024, 2560)  # in quads


class ModelStore:
    """The vertices and the textures of every box model, on the GPU."""

    def __init__(self, registry: ModelRegistry) -> None:
        meshes = _meshes_of(registry.models)
        ends = np.cumsum([0, *(len(mesh) // 4 for mesh in meshes)], dtype=np.int32)
        self.spans = np.column_stack((ends[:-1], ends[1:]))
        self.radii = registry.radii
        self.vertices = BufferTexture.of(Unit.model_vertices, gl.GL_RGBA32F, np.concatenate(meshes))
        self.textures = TextureArray(Unit.model_textures, [registry.textures()])


@memoised_on_disk()
def _meshes_of(models: Sequence[BoxModel]) -> list[F32x2]:
    distinct = {id(model): model for model in models}
    vertices = {key: model.vertices() for key, model in distinct.items()}
    return [vertices[id(model)] for model in models]


class BoxModelBatch:
    """Some posed box models, packed once in a frame and then drawn in any of its phases."""

    def __init__(self, instances: Instances, store: ModelStore) -> None:
        self._instances = instances
        self._store = store
        self._bones = BoneMatrices()
        self._calls: list[F32x2] = []  # the records of each

    def prepare(self, models: BoxModels | None, eye: Point, only_box: int | None = None) -> None:
        """`only_box` is the index of one box in each model, to draw with none of the others."""
        self._calls = []
        if not models or models.instances.is_empty:
            return
        records = self._instances.pack(models.instances, self._store.spans, eye)
        records[:, EXTRAS + 1] = models.instances.states
        if only_box is not None:
            records[:, FIRST_QUAD] += _BOX_QUADS * only_box
            records[:, QUAD_COUNT] = _BOX_QUADS
        classes = np.searchsorted(_SIZE_CLASSES, records[:, QUAD_COUNT])
        self._calls = [records[classes == each] for each in np.flatnonzero(np.bincount(classes))]
        self._bones.replace(models.bones)

    def draw(self, frame: FrameContext, *macros: str) -> None:
        frame.use_program("entities/box_model.vert", "entities/box_model.frag", *macros)
        if self._calls:
            self._store.textures.bind()
            buffers = self._store.vertices, self._bones.texture
            with enabled(gl.GL_CULL_FACE):
                for records in self._calls:
                    self._instances.draw(records, int(records[:, QUAD_COUNT].max()), *buffers)
