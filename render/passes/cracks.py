"""The block-breaking animation."""

from pyglet import gl

from voxelsea.render.entities.instances import single_instance
from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import blended, enabled
from voxelsea.render.pipeline.render_pass import RenderPass
from voxelsea.render.terrain.atlas import sprite_layer


class CrackPass(RenderPass):
    """Draws the cracks on the block that is being broken."""

    def is_idle(self, frame: FrameContext) -> bool:
        return not frame.scene.marks.cracks

    def draw_opaque(self, frame: FrameContext) -> None:
        program = frame.use_program("ui/cracks.vert", "ui/cracks.frag")
        if not (cracks := frame.scene.marks.cracks):
            return
        faces = self.resources.faces
        instances = self.resources.instances
        block = single_instance(cracks.cell, cracks.state, cracks.progress)
        records = instances.pack(block, faces.tables.span, frame.camera.eye)
        first, end = faces.tables.span[cracks.state].tolist()
        gl.glUniform1f(program.location("layer"), sprite_layer("signs/cracks", faces))
        with blended(), enabled(gl.GL_CULL_FACE):
            instances.draw(records, quads=end - first)
