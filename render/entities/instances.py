"""Instanced drawing: many copies of a few quads in one call."""

import numpy as np
from numpy.typing import ArrayLike
from pyglet import gl

from voxelsea.render.frame.scene import InstanceBatch
from voxelsea.render.gl.objects import BufferTexture
from voxelsea.render.gl.program import Unit
from voxelsea.render.terrain.quad_store import QuadStore
from voxelsea.world.base.arrays import F32x2, F64x3, I32x2
from voxelsea.world.base.space import Point
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.sampling import surroundings

_RECORD_FLOATS = 20
# Places in an instance's record.
LIGHTS = slice(4, 8)
WATER_DEPTH = 8
FIRST_QUAD = 9
QUAD_COUNT = 10
EXTRAS = 16


class Instances:
    """Packs instances into the records that shaders/include/instance.glsl reads, and draws them."""

    def __init__(self, grid: Grid, store: QuadStore) -> None:
        self._grid = grid
        self._store = store
        self._records = BufferTexture(Unit.instances, gl.GL_RGBA32F, 4 * _RECORD_FLOATS)

    def pack(self, batch: InstanceBatch, spans: I32x2, eye: Point) -> F32x2:
        """Returns a record for each. `spans` has each model's first quad, and one past its last."""
        records = np.zeros((len(batch.sizes), _RECORD_FLOATS), np.float32)
        if len(records):
            first, end = spans[batch.states].T
            records[:, :3] = batch.positions - eye
            records[:, 3] = batch.sizes
            records[:, 4:9] = surroundings(self._grid, np.ascontiguousarray(batch.positions))
            records[:, FIRST_QUAD] = first
            records[:, QUAD_COUNT] = end - first
            records[:, 12:16] = batch.colours
            records[:, EXTRAS : EXTRAS + batch.extras.shape[1]] = batch.extras
        return records

    def draw(self, records: F32x2, quads: int, *textures: BufferTexture) -> None:
        """`textures` are any that the shader reads beside the records and the blocks' faces."""
        self._records.replace(records)
        for texture in (self._records, *textures):
            texture.bind()
        self._store.bind()
        gl.glDrawElementsInstanced(
            gl.GL_TRIANGLES, 6 * quads, gl.GL_UNSIGNED_INT, None, len(records)
        )


class BoneMatrices:
    """The matrices that shaders/include/bones.glsl reads."""

    def __init__(self) -> None:
        self.texture = BufferTexture(Unit.bones, gl.GL_RGBA32F, 3 * 16)

    def replace(self, matrices: F64x3) -> None:
        self.texture.replace(matrices[:, :3].astype(np.float32))


def plain_instances(positions: ArrayLike, states: ArrayLike, extras: ArrayLike) -> InstanceBatch:
    """Returns a batch of opaque instances, of size 1."""
    places = np.array(positions, float)
    colours = np.zeros((len(places), 4))
    colours[:, 3] = 1
    return InstanceBatch(
        places, np.ones(len(places)), np.array(states, np.uint16), colours, np.array(extras, float)
    )


def single_instance(position: Point, state: int = 0, extra: float = 0) -> InstanceBatch:
    return plain_instances([position], [state], [[extra]])
