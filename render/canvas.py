"""Flat drawing for the interface: rectangles, text and block icons, gathered into one draw call.

Coordinates are interface pixels from the top left. Each is a whole number of screen pixels.
"""

import functools

import numpy as np
from pyglet import gl

from render.atlas import read_texture
from render.font import glyph_boxes, text_width
from render.gl.objects import Buffer, TextureArray, blend_by_alpha, blended, generate
from render.gl.program import Unit, use_program
from world.arrays import F32x2

Colour = tuple[float, float, float, float]
Rect = tuple[float, float, float, float]  # left, top, width, height

WHITE: Colour = (1, 1, 1, 1)
_ATTRIBUTES = (2, 3, 4, 4)  # position, texel, colour and tint: see shaders/canvas.frag
VERTEX_FLOATS = sum(_ATTRIBUTES)
_FONT, _PLAIN = -1, -2
_TRIANGLES = [0, 1, 2, 1, 2, 3, 2, 3, 0, 3, 0, 1]  # from left, top, right and bottom


class Canvas:
    def __init__(self) -> None:
        self.width = self.height = 0.0
        self._parts: list[F32x2] = []
        self._buffer = Buffer()
        self._font = TextureArray(Unit.font, [read_texture("font")[None]])
        self._vertex_array = generate(gl.glGenVertexArrays)
        gl.glBindVertexArray(self._vertex_array)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer.id)
        for index, floats in enumerate(_ATTRIBUTES):
            offset = 4 * sum(_ATTRIBUTES[:index])
            gl.glEnableVertexAttribArray(index)
            gl.glVertexAttribPointer(index, floats, gl.GL_FLOAT, False, 4 * VERTEX_FLOATS, offset)

    def begin(self, size: tuple[int, int], scale: int) -> None:
        self.width, self.height = size[0] / scale, size[1] / scale
        gl.glViewport(0, 0, *size)

    def rect(self, rect: Rect, colour: Colour) -> None:
        self._parts.append(_rectangle(rect, colour))

    def frame(self, rect: Rect, colour: Colour) -> None:
        x, y, width, height = rect
        for top in (y, y + height - 1):
            self.rect((x, top, width, 1), colour)
        for left in (x, x + width - 1):
            self.rect((left, y + 1, 1, height - 2), colour)

    def text(self, text: str, x: float, y: float, colour: Colour = WHITE, size: int = 1) -> None:
        self.place(_shadowed_text(text, colour), int(x), int(y), size)

    def centred(self, text: str, y: float, colour: Colour = WHITE, size: int = 1) -> None:
        self.text(text, (self.width - text_width(text) * size) / 2, y, colour, size)

    def place(self, vertices: F32x2, x: float, y: float, size: float = 1) -> None:
        moved = vertices.copy()
        moved[:, :2] = vertices[:, :2] * size + (x, y)
        self._parts.append(moved)

    def finish(self) -> None:
        if self._parts:
            vertices, self._parts = np.concatenate(self._parts), []
            self._buffer.replace(vertices)
            program = use_program("canvas.vert", "canvas.frag")
            self._font.bind()
            gl.glUniform2f(program.location("size"), self.width, self.height)
            gl.glBindVertexArray(self._vertex_array)
            blend_by_alpha()
            with blended():
                gl.glDrawArrays(gl.GL_TRIANGLES, 0, len(vertices))


def _vertices(screen: F32x2, texture: F32x2, layer: int, colour: Colour) -> F32x2:
    vertices = np.zeros((6 * len(screen), VERTEX_FLOATS), np.float32)
    vertices[:, 0:2] = screen[:, _TRIANGLES].reshape(-1, 2)
    vertices[:, 2:4] = texture[:, _TRIANGLES].reshape(-1, 2)
    vertices[:, 4:9] = layer, *colour
    return vertices


@functools.lru_cache(maxsize=512)
def _rectangle(rect: Rect, colour: Colour) -> F32x2:
    x, y, width, height = rect
    box = np.array([[x, y, x + width, y + height]], np.float32)
    return _vertices(box, box, _PLAIN, colour)


@functools.lru_cache(maxsize=256)
def _shadowed_text(text: str, colour: Colour) -> F32x2:
    screen, texture = glyph_boxes(text)
    shadow = _vertices(screen + 1, texture, _FONT, (0.04, 0.06, 0.1, 0.7 * colour[3]))
    return np.concatenate((shadow, _vertices(screen, texture, _FONT, colour)))
