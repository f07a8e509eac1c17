"""Draws many copies of a few quads in one call. include/instance.glsl unpacks them."""

import numpy as np
from pyglet import gl

from voxelsea.render.frame.scene import InstanceBatch
from voxelsea.render.gl.objects import BufferTexture
from voxelsea.render.gl.program import Unit
from voxelsea.render.terrain.quad_store import QuadStore
from voxelsea.world.base.arrays import F32x2, I32x2
from voxelsea.world.base.space import Point
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.sampling import surroundings

_FLOATS = 20
# Places in an instance's record.
LIGHTS = slice(4, 8)
WATER_DEPTH = 8
FIRST_QUAD = 9
QUAD_COUNT = 10


class Instances:
    def __init__(self, grid: Grid, store: QuadStore) -> None:
        self._grid, self._store = grid, store
        self._records = BufferTexture(Unit.instances, gl.GL_RGBA32F, 4 * _FLOATS)

    def pack(self, things: InstanceBatch, spans: I32x2, eye: Point) -> F32x2:
        """`spans` has the first quad of each model, and one past its last."""
        records = np.zeros((len(things.sizes), _FLOATS), np.float32)
        if len(records):
            first, end = spans[things.states].T
            records[:, :3], records[:, 3] = things.positions - eye, things.sizes
            records[:, 4:9] = surroundings(self._grid, np.ascontiguousarray(things.positions))
            records[:, FIRST_QUAD], records[:, QUAD_COUNT] = first, end - first
            records[:, 12:16], records[:, 16 : 16 + things.own.shape[1]] = (
                things.colours,
                things.own,
            )
        return records

    def draw(self, records: F32x2, quads: int) -> None:
        self._records.buffer.replace(records)
        self._records.bind()
        self._store.bind()
        gl.glDrawElementsInstanced(
            gl.GL_TRIANGLES, 6 * quads, gl.GL_UNSIGNED_INT, None, len(records)
        )


def single_instance(position: Point, state: int = 0, extra: float = 0) -> InstanceBatch:
    """Returns a batch of one opaque instance, of size 1."""
    positions = np.array([position], float)
    states = np.array([state], np.uint16)
    colours = np.array([(0.0, 0.0, 0.0, 1.0)])
    return InstanceBatch(positions, np.ones(1), states, colours, np.array([[extra]]))
