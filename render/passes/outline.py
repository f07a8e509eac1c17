"""Outlines the block that the player aims at."""

from collections.abc import Sequence

from pyglet import gl

from render.gl.objects import generate
from render.gl.program import Program
from world.collision import Bounds, shifted
from world.space import Point

_VERTICES = 12 * 6  # two triangles an edge, since core OpenGL has no wide lines


class OutlinePass:
    def __init__(self) -> None:
        self._program = Program("outline")
        self._low, self._high = self._program.location("low"), self._program.location("high")
        self._vertex_array = generate(gl.glGenVertexArrays)

    def draw(self, boxes: Sequence[Bounds], eye: Point) -> None:
        self._program.use()
        gl.glBindVertexArray(self._vertex_array)
        gl.glEnable(gl.GL_BLEND)
        gl.glDisable(gl.GL_CULL_FACE)
        for box in boxes:
            relative = shifted(box, -eye[0], -eye[1], -eye[2])
            gl.glUniform3f(self._low, *relative[:3])
            gl.glUniform3f(self._high, *relative[3:])
            gl.glDrawArrays(gl.GL_TRIANGLES, 0, _VERTICES)
        gl.glEnable(gl.GL_CULL_FACE)
        gl.glDisable(gl.GL_BLEND)
