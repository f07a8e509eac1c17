"""Shows where a brush would act, as a glassy shell."""

from pyglet import gl

from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import blended, draw_triangles
from voxelsea.world.grid.brush import Brush

_AZURE, _AMBER = (0.45, 0.85, 1.0), (1.0, 0.45, 0.1)
_VERTICES = 6 * 8 * 8 * 6  # as in shaders/ui/brush.vert


def draw_brush(frame: FrameContext, brush: Brush | None, *, blocked: bool) -> None:
    program = frame.use("ui/brush.vert", "ui/brush.frag")
    if brush:
        centre = (middle - eye for middle, eye in zip(brush.centre, frame.camera.eye, strict=True))
        gl.glUniform4f(program.location("ball"), *centre, brush.radius)
        gl.glUniform1f(program.location("roundness"), brush.shape == "sphere")
        gl.glUniform3f(program.location("colour"), *(_AMBER if blocked else _AZURE))
        with blended():
            draw_triangles(_VERTICES)
