"""Outlines the block that the player aims at, and a selection."""

from collections.abc import Sequence

from pyglet import gl

from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import blended, draw_triangles, enabled
from voxelsea.world.physics.collision import Bounds, shifted

_VERTICES = 12 * 6  # two triangles an edge, since core OpenGL has no wide lines
_DARK, _BRIGHT = (0.001, 0.001, 0.0025, 0.75), (1.0, 0.75, 0.1, 1.0)
_HIDDEN = (*_BRIGHT[:3], 0.3)


def draw_outline(
    frame: FrameContext, boxes: Sequence[Bounds], colour: tuple[float, ...] = _DARK
) -> None:
    x, y, z = frame.camera.eye
    for box in boxes:
        program, relative = (
            frame.use("ui/outline.vert", "ui/outline.frag"),
            shifted(box, -x, -y, -z),
        )
        gl.glUniform3f(program.location("low"), *relative[:3])
        gl.glUniform3f(program.location("high"), *relative[3:])
        gl.glUniform4f(program.location("colour"), *colour)
        with blended():
            draw_triangles(_VERTICES)


def draw_frames(frame: FrameContext, boxes: Sequence[Bounds]) -> None:
    """They show faintly through whatever hides them."""
    draw_outline(frame, boxes, _HIDDEN)
    with enabled(gl.GL_DEPTH_TEST):
        draw_outline(frame, boxes, _BRIGHT)
