"""Outlines the block that the player aims at, and a selection."""

from collections.abc import Sequence

from pyglet import gl

from render.gl.objects import blended, draw_triangles, enabled
from render.shot import Shot
from world.collision import Bounds, shifted

_VERTICES = 12 * 6  # two triangles an edge, since core OpenGL has no wide lines
_DARK, _BRIGHT = (0.001, 0.001, 0.0025, 0.75), (1.0, 0.75, 0.1, 1.0)
_HIDDEN = (*_BRIGHT[:3], 0.3)


def draw_outline(shot: Shot, boxes: Sequence[Bounds], colour: tuple[float, ...] = _DARK) -> None:
    x, y, z = shot.camera.eye
    for box in boxes:
        program, relative = shot.use("outline.vert", "outline.frag"), shifted(box, -x, -y, -z)
        gl.glUniform3f(program.location("low"), *relative[:3])
        gl.glUniform3f(program.location("high"), *relative[3:])
        gl.glUniform4f(program.location("colour"), *colour)
        with blended():
            draw_triangles(_VERTICES)


def draw_frames(shot: Shot, boxes: Sequence[Bounds]) -> None:
    """They show faintly through whatever hides them."""
    draw_outline(shot, boxes, _HIDDEN)
    with enabled(gl.GL_DEPTH_TEST):
        draw_outline(shot, boxes, _BRIGHT)
