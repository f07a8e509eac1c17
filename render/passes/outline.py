"""Wireframe boxes."""

from collections.abc import Sequence

from pyglet import gl

from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import blended, disabled, draw_triangles
from voxelsea.render.pipeline.render_pass import RenderPass
from voxelsea.world.base.space import Bounds
from voxelsea.world.physics.collision import shifted

_VERTICES = 12 * 6  # two triangles an edge, since core OpenGL has no wide lines
_DARK = (0.001, 0.001, 0.0025, 0.75)
_BRIGHT = (1.0, 0.75, 0.1, 1.0)
_FAINT = (*_BRIGHT[:3], 0.3)


class OutlinePass(RenderPass):
    """Outlines the block that the player aims at."""

    def is_idle(self, frame: FrameContext) -> bool:
        return not frame.scene.marks.target

    def draw_translucent(self, frame: FrameContext) -> None:
        _draw_boxes(frame, frame.scene.marks.target, _DARK)


class SelectionPass(RenderPass):
    """Outlines a selection or a paste, which shows faintly through whatever hides it."""

    def draw_translucent(self, frame: FrameContext) -> None:
        if boxes := frame.scene.marks.frames:
            with disabled(gl.GL_DEPTH_TEST):
                _draw_boxes(frame, boxes, _FAINT)
            _draw_boxes(frame, boxes, _BRIGHT)


def _draw_boxes(frame: FrameContext, boxes: Sequence[Bounds], colour: tuple[float, ...]) -> None:
    program = frame.use_program("ui/outline.vert", "ui/outline.frag")
    x, y, z = frame.camera.eye
    for box in boxes:
        relative = shifted(box, -x, -y, -z)
        gl.glUniform3f(program.location("low"), *relative[:3])
        gl.glUniform3f(program.location("high"), *relative[3:])
        gl.glUniform4f(program.location("colour"), *colour)
        with blended():
            draw_triangles(_VERTICES)
