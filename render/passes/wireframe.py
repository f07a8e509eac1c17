"""The edges of the terrain's triangles."""

from pyglet import gl

from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import blended, enabled
from voxelsea.render.passes.terrain import TerrainPass
from voxelsea.render.pipeline.render_pass import RenderPass, RenderResources


class WireframePass(RenderPass):
    """Draws lines over smooth ground and solid cubes, if `wireframe` is on."""

    def __init__(self, resources: RenderResources) -> None:
        super().__init__(resources)
        self._terrain = resources.find(TerrainPass)

    def draw_opaque(self, frame: FrameContext) -> None:
        if not frame.graphics.wireframe:
            return
        gl.glPolygonMode(gl.GL_FRONT_AND_BACK, gl.GL_LINE)
        gl.glPolygonOffset(-1, -2)
        try:
            with blended(), enabled(gl.GL_POLYGON_OFFSET_LINE):
                self._terrain.draw_solids(frame, "terrain/wireframe.frag")
        finally:  # a shader that the driver rejects must not leave the next frame in lines
            gl.glPolygonMode(gl.GL_FRONT_AND_BACK, gl.GL_FILL)
