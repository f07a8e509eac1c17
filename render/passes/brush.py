"""The preview of a sculpting brush."""

import numpy as np
from pyglet import gl

from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import blended, draw_triangles
from voxelsea.render.pipeline.render_pass import RenderPass

_COLOUR = (0.45, 0.85, 1.0)
_BLOCKED_COLOUR = (1.0, 0.45, 0.1)
_VERTICES = 6 * 8 * 8 * 6  # as in shaders/ui/brush.vert


class BrushPass(RenderPass):
    """Shows where a sculpting brush would act, as a translucent sphere or box."""

    def is_idle(self, frame: FrameContext) -> bool:
        return not frame.scene.marks.brush

    def draw_translucent(self, frame: FrameContext) -> None:
        program = frame.use_program("ui/brush.vert", "ui/brush.frag")
        marks = frame.scene.marks
        if not (brush := marks.brush):
            return
        centre = np.subtract(brush.centre, frame.camera.eye).tolist()
        colour = _BLOCKED_COLOUR if marks.blocked else _COLOUR
        gl.glUniform4f(program.location("sphere"), *centre, brush.radius)
        gl.glUniform1f(program.location("roundness"), brush.shape == "sphere")
        gl.glUniform3f(program.location("colour"), *colour)
        with blended():
            draw_triangles(_VERTICES)
