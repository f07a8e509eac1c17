"""Draws the blocks, a layer at a time."""

from pyglet import gl

from render.gl.objects import blended, enabled
from render.meshing.faces import CUTOUT, SOLID, TRANSLUCENT
from render.meshing.visibility import visible_sections
from render.quad_store import QuadStore
from render.shot import Shot
from world.arrays import F64x2, I32x2


class TerrainPass:
    def __init__(self, store: QuadStore) -> None:
        self._store = store

    def within(self, shot: Shot, planes: F64x2) -> I32x2:
        """The spans of the sections inside some planes, from near to far."""
        store, camera = self._store, shot.camera
        return visible_sections(store.spans, store.keys, planes, camera.eye, float(camera.distance))

    def draw_opaque(self, shot: Shot, spans: I32x2, *macros: str) -> None:
        with enabled(gl.GL_CULL_FACE):
            self._draw(shot, spans, SOLID, "terrain.vert", "terrain.frag", *macros)
            self._draw(shot, spans, CUTOUT, "terrain.vert", "terrain.frag", "CUTOUT", *macros)

    def draw_translucent(self, shot: Shot, spans: I32x2, name: str = "translucent") -> None:
        """With no depth written, a face that is out of order is still never missing."""
        # Water in a waterlogged block shares planes with it, and must lose.
        gl.glPolygonOffset(0.05, 2)
        with blended(), enabled(gl.GL_POLYGON_OFFSET_FILL):
            program = f"{name}.vert", f"{name}.frag", "TRANSLUCENT", "BLENDED"
            self._draw(shot, spans[::-1], TRANSLUCENT, *program)

    def _draw(self, shot: Shot, spans: I32x2, layer: int, *program: str) -> None:
        spans = spans[spans[:, layer + 1] > 0]
        shot.use(*program)
        if len(spans):
            starts = spans[:, : layer + 1].sum(axis=1, dtype=spans.dtype)
            self._store.draw(starts, spans[:, layer + 1])
