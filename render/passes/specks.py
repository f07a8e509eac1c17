"""The specks that drift in water."""

from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import blended
from voxelsea.render.pipeline.render_pass import RenderPass

_SPECKS = 900


class SpeckPass(RenderPass):
    """Draws specks around a diver. The vertex shader places them, so they need no data."""

    def draw_translucent(self, frame: FrameContext) -> None:
        if frame.graphics.wants("specks") and frame.waterline > -0.25:
            frame.use_program("water/specks.vert", "water/specks.frag", "BLENDED")
            self.resources.quads.bind()
            with blended():
                self.resources.quads.draw_generated(_SPECKS)
