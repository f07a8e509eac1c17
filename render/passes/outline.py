"""Outlines the block that the player aims at."""

from collections.abc import Sequence

from pyglet import gl

from render.gl.objects import blended, draw_triangles
from render.shot import Shot
from world.collision import Bounds, shifted

_VERTICES = 12 * 6  # two triangles an edge, since core OpenGL has no wide lines


def draw_outline(shot: Shot, boxes: Sequence[Bounds]) -> None:
    x, y, z = shot.camera.eye
    for box in boxes:
        program, relative = shot.use("outline.vert", "outline.frag"), shifted(box, -x, -y, -z)
        gl.glUniform3f(program.location("low"), *relative[:3])
        gl.glUniform3f(program.location("high"), *relative[3:])
        with blended():
            draw_triangles(_VERTICES)
