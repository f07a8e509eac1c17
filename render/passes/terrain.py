"""Draws the blocks, a layer at a time."""

from pyglet import gl

from render.gl.program import Program
from render.meshing.faces import CUTOUT, LAYERS, SOLID, TRANSLUCENT
from render.quad_store import QuadStore
from world.arrays import I32x2


class TerrainPass:
    def __init__(self, store: QuadStore) -> None:
        self._store = store
        self._programs = [Program("terrain", layer.upper()) for layer in LAYERS]

    def draw_opaque(self, near_to_far: I32x2) -> None:
        self._draw(near_to_far, SOLID)
        self._draw(near_to_far, CUTOUT)

    def draw_translucent(self, near_to_far: I32x2) -> None:
        """With no depth written, a face that is out of order is still never missing."""
        gl.glEnable(gl.GL_BLEND)
        gl.glDepthMask(False)
        # Water in a waterlogged block shares planes with it, and must lose.
        gl.glEnable(gl.GL_POLYGON_OFFSET_FILL)
        gl.glPolygonOffset(0.05, 2)
        self._draw(near_to_far[::-1], TRANSLUCENT)
        gl.glDisable(gl.GL_POLYGON_OFFSET_FILL)
        gl.glDepthMask(True)
        gl.glDisable(gl.GL_BLEND)

    def _draw(self, spans: I32x2, layer: int) -> None:
        spans = spans[spans[:, layer + 1] > 0]
        if len(spans):
            self._programs[layer].use()
            starts = spans[:, : layer + 1].sum(axis=1, dtype=spans.dtype)
            self._store.draw(starts, spans[:, layer + 1])
