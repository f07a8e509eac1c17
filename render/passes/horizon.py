"""The low-detail land and sea beyond the loaded columns."""

import numpy as np
from pyglet import gl

from voxelsea.render.frame.camera import Camera
from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import BufferTexture, VertexArray, blended, enabled
from voxelsea.render.gl.program import Unit
from voxelsea.render.horizon.tiles import HorizonTiles
from voxelsea.render.horizon.triangles import HorizonView, choose_triangles
from voxelsea.render.passes.terrain import TerrainPass
from voxelsea.render.pipeline.render_pass import RenderPass, RenderResources, UpdateContext
from voxelsea.world.base.space import column_of

_VERTEX_BYTES = 32


class HorizonPass(RenderPass):
    """Streams and culls the horizon's tiles, and draws their land."""

    def __init__(self, resources: RenderResources) -> None:
        super().__init__(resources)
        world = resources.world
        faces = resources.faces
        self.vertices = BufferTexture(Unit.far_vertices, gl.GL_RGBA32I, 1 << 22)
        write = self.vertices.write
        self.tiles = HorizonTiles(
            world, faces, lambda first, data: write(first * _VERTEX_BYTES, data)
        )
        self._terrain = resources.find(TerrainPass)
        self._macros = ["SMOOTH"] if world.grid.ground.is_smooth else []
        self._sea_level = world.generator.sea_level
        water = faces.of(world.blocks.defaults["water"])[0]
        self._water_layer = faces.textures.index(water.texture)
        self._land = VertexArray(np.zeros(0, int))
        self._sea = VertexArray(np.zeros(0, int))
        self._culled_for: tuple[Camera, bytes, bytes] | None = None

    @property
    def quads_drawn(self) -> int:
        return (self._land.count + self._sea.count) // 6

    def update(self, context: UpdateContext) -> None:
        self.tiles.update(context.delayed_centre, context.camera.horizon, context.graphics.detail)

    def prepare(self, frame: FrameContext) -> None:
        camera = frame.camera.rounded
        slots = self._terrain.slots
        inputs = (camera, slots.tobytes(), self.tiles.shown.tobytes())
        if inputs == self._culled_for:
            return
        self._culled_for = inputs
        view = HorizonView(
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

    def draw_opaque(self, frame: FrameContext) -> None:
        frame.use_program("terrain/horizon.vert", "terrain/horizon.frag", *self._macros)
        with enabled(gl.GL_CULL_FACE):
            self._draw(self._land)

    def draw_water_crossings(self, frame: FrameContext) -> None:
        self.draw_sea(frame, "water/crossings")

    def draw_sea(self, frame: FrameContext, shader: str) -> None:
        """Draws the far sea with a pair of the near water's shaders, named without a suffix."""
        program = frame.use_program(
            f"{shader}.vert", f"{shader}.frag", "TRANSLUCENT", "BLENDED", "FAR"
        )
        gl.glUniform1f(program.location("water_layer"), self._water_layer)
        with blended():
            self._draw(self._sea)

    def _draw(self, triangles: VertexArray) -> None:
        if triangles.count:
            self.vertices.bind()
            triangles.bind()
            gl.glDrawElements(gl.GL_TRIANGLES, triangles.count, gl.GL_UNSIGNED_INT, None)


class HorizonSeaPass(RenderPass):
    """Draws the surface of the horizon's sea."""

    def __init__(self, resources: RenderResources) -> None:
        super().__init__(resources)
        self._horizon = resources.find(HorizonPass)

    def draw_translucent(self, frame: FrameContext) -> None:
        self._horizon.draw_sea(frame, "water/translucent")
