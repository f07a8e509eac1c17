"""Draws the land and the sea beyond the columns."""

import numpy as np
from pyglet import gl

from voxelsea.render.frame.camera import Camera
from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import BufferTexture, VertexArray, blended, enabled
from voxelsea.render.gl.program import Unit
from voxelsea.render.horizon.tiles import Tiles
from voxelsea.render.horizon.triangles import View, choose_triangles
from voxelsea.render.terrain.meshing.faces import Faces
from voxelsea.world.base.arrays import I32x2
from voxelsea.world.base.space import column_of
from voxelsea.world.world import World

_VERTEX_BYTES = 32


class HorizonPass:
    def __init__(self, world: World, faces: Faces) -> None:
        self.vertices = BufferTexture(Unit.far_vertices, gl.GL_RGBA32I, 1 << 22)
        write = self.vertices.write
        self.tiles = Tiles(world, faces, lambda first, data: write(first * _VERTEX_BYTES, data))
        self._style = ["SMOOTH"] * world.grid.smooth
        self._sea_level = world.generator.sea_level
        self._water_layer = faces.textures.index(
            faces.of(world.blocks.defaults["water"])[0].texture
        )
        self._land, self._sea = VertexArray(np.zeros(0, int)), VertexArray(np.zeros(0, int))
        self._chosen_for: tuple[Camera, bytes, bytes] | None = None

    @property
    def quads(self) -> int:
        return (self._land.count + self._sea.count) // 6

    def prepare(self, camera: Camera, slots: I32x2) -> None:
        camera = camera.rounded
        if self._chosen_for == (question := (camera, slots.tobytes(), self.tiles.shown.tobytes())):
            return
        self._chosen_for = question
        view = View(
            camera.eye,
            column_of(camera.eye),
            camera.frustum(),
            slots,
            float(camera.horizon),
            self._sea_level,
        )
        land, sea = choose_triangles(view, self.tiles.shown, self.tiles.vertices)
        self._land.replace(land)
        self._sea.replace(sea)

    def draw_land(self, frame: FrameContext) -> None:
        frame.use("terrain/horizon.vert", "terrain/horizon.frag", *self._style)
        with enabled(gl.GL_CULL_FACE):
            self._draw(self._land)

    def draw_sea(self, frame: FrameContext, name: str = "translucent") -> None:
        """With the near water's own shaders."""
        program = frame.use(
            f"water/{name}.vert", f"water/{name}.frag", "TRANSLUCENT", "BLENDED", "FAR"
        )
        gl.glUniform1f(program.location("water_layer"), self._water_layer)
        with blended():
            self._draw(self._sea)

    def _draw(self, triangles: VertexArray) -> None:
        if triangles.count:
            self.vertices.bind()
            triangles.bind()
            gl.glDrawElements(gl.GL_TRIANGLES, triangles.count, gl.GL_UNSIGNED_INT, None)
