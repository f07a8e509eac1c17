"""Flat drawing for the interface: rectangles, text, icons and pictures, in as few calls as can be.

Coordinates are interface pixels from the top left. Each is a whole number of screen pixels.
"""

import functools

import numpy as np
from pyglet import gl

from voxelsea.render.gl.objects import Buffer, TextureArray, blend_by_alpha, blended, generate
from voxelsea.render.gl.program import Unit, use_program
from voxelsea.render.gl.targets import BYTES, MIPMAPPED, Texture
from voxelsea.render.terrain.atlas import font_texture
from voxelsea.render.ui.font import LINE_HEIGHT, glyph_boxes, runs, text_width
from voxelsea.render.ui.system_fonts import MAGNIFIED, rendered
from voxelsea.world.base.arrays import F32x2, U8x3

Colour = tuple[float, float, float, float]
Rect = tuple[float, float, float, float]  # left, top, width, height

WHITE: Colour = (1, 1, 1, 1)
_ATTRIBUTES = (2, 3, 4, 4)  # position, texel, colour and tint: see shaders/ui/canvas.frag
VERTEX_FLOATS = sum(_ATTRIBUTES)
# These stand in place of a texture's layer.
_FONT = -1
_PLAIN = -2
_PICTURE = -3
_SHADOW = (0.04, 0.06, 0.1)
_TRIANGLES = [0, 1, 2, 1, 2, 3, 2, 3, 0, 3, 0, 1]  # from left, top, right and bottom


class Canvas:
    """Collects a frame's 2D drawing between `begin` and `finish`, and then draws it in order."""

    def __init__(self) -> None:
        self.width = self.height = 0.0
        self.scale = 1  # screen pixels along one of the interface
        self._parts: list[F32x2] = []
        self._pictures: list[tuple[int, Texture]] = []  # each with the number of its part
        self._buffer = Buffer()
        self._font = TextureArray(Unit.font, [font_texture()[None]])
        self._vertex_array = generate(gl.glGenVertexArrays)
        gl.glBindVertexArray(self._vertex_array)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer.id)
        for index, floats in enumerate(_ATTRIBUTES):
            offset = 4 * sum(_ATTRIBUTES[:index])
            gl.glEnableVertexAttribArray(index)
            gl.glVertexAttribPointer(index, floats, gl.GL_FLOAT, False, 4 * VERTEX_FLOATS, offset)

    def begin(self, size: tuple[int, int], scale: int) -> None:
        self.scale = scale
        self.width = size[0] / scale
        self.height = size[1] / scale
        gl.glViewport(0, 0, *size)

    def rect(self, rect: Rect, colour: Colour) -> None:
        self._parts.append(_rectangle(rect, colour))

    def rects(self, boxes: F32x2, colour: Colour) -> None:
        """Fills many rectangles. Each row is a left, a top, a right and a bottom."""
        self._parts.append(_vertices(boxes, boxes, _PLAIN, colour))

    def frame(self, rect: Rect, colour: Colour) -> None:
        """Outlines a rectangle."""
        x, y, width, height = rect
        for top in (y, y + height - 1):
            self.rect((x, top, width, 1), colour)
        for left in (x, x + width - 1):
            self.rect((left, y + 1, 1, height - 2), colour)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        colour: Colour = WHITE,
        size: int = 1,
        *,
        shadow: bool = True,
    ) -> None:
        x, y = int(x), int(y)
        for run, in_pixel_font in runs(text):
            if in_pixel_font:
                self.place(_pixel_text(run, colour, shadow), x, y, size)
            else:
                texture = _system_text(run)
                height = LINE_HEIGHT * size
                width = texture.size[0] / MAGNIFIED * size
                for shift, ink in ((size / 2, (*_SHADOW, 0.7 * colour[3])), (0, colour)):
                    self.picture((x + shift, y + shift, width, height), texture, ink)
            x += text_width(run) * size

    def picture(self, rect: Rect, texture: Texture, colour: Colour = WHITE) -> None:
        x, y, width, height = rect
        boxes = np.array([[[x, y, x + width, y + height]], [[0, 0, 1, 1]]], np.float32)
        self._pictures.append((len(self._parts), texture))
        self._parts.append(_vertices(boxes[0], boxes[1], _PICTURE, colour))

    def centred(self, text: str, y: float, colour: Colour = WHITE, size: int = 1) -> None:
        self.text(text, (self.width - text_width(text) * size) / 2, y, colour, size)

    def place(self, vertices: F32x2, x: float, y: float, size: float = 1) -> None:
        """Draws ready-made vertices, such as an icon's, moved and scaled."""
        moved = vertices.copy()
        moved[:, :2] = vertices[:, :2] * size + (x, y)
        self._parts.append(moved)

    def finish(self) -> None:
        if self._parts:
            starts = np.cumsum([0, *map(len, self._parts)]).tolist()
            drawn = 0
            self._buffer.replace(np.concatenate(self._parts))
            program = use_program("ui/canvas.vert", "ui/canvas.frag")
            self._font.bind()
            gl.glUniform2f(program.location("size"), self.width, self.height)
            gl.glBindVertexArray(self._vertex_array)
            blend_by_alpha()
            with blended():
                for part, texture in self._pictures:
                    gl.glDrawArrays(gl.GL_TRIANGLES, drawn, starts[part] - drawn)
                    drawn = starts[part]
                    texture.bind()
                gl.glDrawArrays(gl.GL_TRIANGLES, drawn, starts[-1] - drawn)
            self._parts = []
            self._pictures = []


def tinted(vertices: F32x2, colour: Colour) -> F32x2:
    """Returns ready-made vertices with their colours multiplied by another."""
    copy = vertices.copy()
    copy[:, 5:9] *= colour
    return copy


def picture_of(pixels: U8x3, *, sharp: bool = False) -> Texture:
    """Returns a texture for `Canvas.picture`, from RGB or RGBA pixels."""
    magnification = {gl.GL_TEXTURE_MAG_FILTER: gl.GL_NEAREST if sharp else gl.GL_LINEAR}
    texture = Texture(Unit.inset, BYTES, MIPMAPPED | magnification)
    texture.fill(np.pad(pixels, ((0, 0), (0, 0), (0, 4 - pixels.shape[2])), constant_values=255))
    gl.glGenerateMipmap(gl.GL_TEXTURE_2D)
    return texture


@functools.lru_cache(maxsize=128)
def _system_text(text: str) -> Texture:
    return picture_of(rendered(text))


def _vertices(screen: F32x2, texture: F32x2, layer: int, colour: Colour) -> F32x2:
    vertices = np.zeros((6 * len(screen), VERTEX_FLOATS), np.float32)
    vertices[:, 0:2] = screen[:, _TRIANGLES].reshape(-1, 2)
    vertices[:, 2:4] = texture[:, _TRIANGLES].reshape(-1, 2)
    vertices[:, 4:9] = layer, *colour
    return vertices


@functools.lru_cache(maxsize=4096)
def _rectangle(rect: Rect, colour: Colour) -> F32x2:
    x, y, width, height = rect
    box = np.array([[x, y, x + width, y + height]], np.float32)
    return _vertices(box, box, _PLAIN, colour)


@functools.lru_cache(maxsize=256)
def _pixel_text(text: str, colour: Colour, shadowed: bool) -> F32x2:
    screen, texture = glyph_boxes(text)
    opacity = 0.7 * colour[3] if shadowed else 0
    shadow = _vertices(screen + 1, texture, _FONT, (*_SHADOW, opacity))
    return np.concatenate((shadow, _vertices(screen, texture, _FONT, colour)))
