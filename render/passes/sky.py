"""Draws the sky wherever no block was drawn."""

from pyglet import gl

from render.gl.objects import generate
from render.gl.program import Program


class SkyPass:
    def __init__(self) -> None:
        self._program = Program("sky")
        self._vertex_array = generate(gl.glGenVertexArrays)

    def draw(self) -> None:
        self._program.use()
        gl.glBindVertexArray(self._vertex_array)
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, 3)
