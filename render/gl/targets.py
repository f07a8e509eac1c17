"""Textures that are drawn into, and then read by later passes."""

import numpy as np
from pyglet import gl

from voxelsea.render.gl.limits import TEXTURE_SIDE
from voxelsea.render.gl.objects import free_with, generate
from voxelsea.render.gl.program import Unit
from voxelsea.world.base.arrays import U8x3
from voxelsea.world.base.errors import GameError

Size = tuple[int, int]

# Texel formats.
HDR = gl.GL_RGBA16F
FLOATS = gl.GL_RGBA32F
BYTES = gl.GL_RGBA8
DEPTH = gl.GL_DEPTH_COMPONENT24
DEPTH_AND_STENCIL = gl.GL_DEPTH24_STENCIL8
# The channels, the type and the attachment of each depth format.
_DEPTH_FORMATS = {
    DEPTH: (gl.GL_DEPTH_COMPONENT, gl.GL_FLOAT, gl.GL_DEPTH_ATTACHMENT),
    DEPTH_AND_STENCIL: (
        gl.GL_DEPTH_STENCIL,
        gl.GL_UNSIGNED_INT_24_8,
        gl.GL_DEPTH_STENCIL_ATTACHMENT,
    ),
}
# Sampling parameters, which are combined with `|`.
NEAREST = {gl.GL_TEXTURE_MIN_FILTER: gl.GL_NEAREST, gl.GL_TEXTURE_MAG_FILTER: gl.GL_NEAREST}
TILED = {gl.GL_TEXTURE_WRAP_S: gl.GL_REPEAT, gl.GL_TEXTURE_WRAP_T: gl.GL_REPEAT}
MIPMAPPED = {gl.GL_TEXTURE_MIN_FILTER: gl.GL_LINEAR_MIPMAP_LINEAR}
NEAREST_MIPMAP = {gl.GL_TEXTURE_MIN_FILTER: gl.GL_LINEAR_MIPMAP_NEAREST}
DEPTH_COMPARISON = {gl.GL_TEXTURE_COMPARE_MODE: gl.GL_COMPARE_REF_TO_TEXTURE}
_DEFAULT_SAMPLING = {
    gl.GL_TEXTURE_MIN_FILTER: gl.GL_LINEAR,
    gl.GL_TEXTURE_WRAP_S: gl.GL_CLAMP_TO_EDGE,
    gl.GL_TEXTURE_WRAP_T: gl.GL_CLAMP_TO_EDGE,
}


class Texture:
    """A 2D texture that is bound to one texture unit."""

    def __init__(
        self, unit: Unit, texel_format: int, sampling: dict[int, int] = _DEFAULT_SAMPLING
    ) -> None:
        self.id = generate(gl.glGenTextures)
        self.texel_format = texel_format
        self.size = (0, 0)
        self._unit = unit
        free_with(self, gl.current_context.delete_texture, self.id)
        self.bind()
        for parameter, value in (_DEFAULT_SAMPLING | sampling).items():
            gl.glTexParameteri(gl.GL_TEXTURE_2D, parameter, value)

    def bind(self, unit: Unit | None = None) -> None:
        gl.glActiveTexture(gl.GL_TEXTURE0 + (self._unit if unit is None else unit))
        gl.glBindTexture(gl.GL_TEXTURE_2D, self.id)

    def resize(self, size: Size) -> None:
        self.bind()
        if size != self.size:
            layout = _DEPTH_FORMATS.get(self.texel_format, (gl.GL_RGBA, gl.GL_FLOAT))
            self._allocate(size, layout[0], layout[1], None)

    def fill(self, pixels: U8x3) -> None:
        """Replaces the pixels, in new storage so that the GPU need not finish with the old."""
        pixels = np.ascontiguousarray(pixels)
        height, width, _ = pixels.shape
        self.bind()
        self._allocate((width, height), gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data)

    def _allocate(self, size: Size, channels: int, data_type: int, address: int | None) -> None:
        TEXTURE_SIDE.check(max(size))
        self.size = size
        source = channels, data_type, address
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, self.texel_format, *size, 0, *source)


class RenderTarget:
    """A framebuffer that draws into textures."""

    def __init__(self, *textures: Texture) -> None:
        self.id = generate(gl.glGenFramebuffers)
        self.textures = textures
        self._size = (0, 0)
        free_with(self, gl.current_context.delete_framebuffer, self.id)

    def draw_into(self, size: Size) -> None:
        """Binds the framebuffer at this size. It also binds the textures, for later passes."""
        for texture in self.textures:
            texture.resize(size)
        draw_into(self.id, size)
        if size != self._size:
            self._attach()
            self._size = size

    def copy_from(self, other: "RenderTarget", buffers: int) -> None:
        """Copies some of the buffers of another of the same size. This one must be bound."""
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, other.id)
        gl.glBlitFramebuffer(0, 0, *self._size, 0, 0, *self._size, buffers, gl.GL_NEAREST)

    def _attach(self) -> None:
        colours: list[int] = []
        for texture in self.textures:
            if texture.texel_format in _DEPTH_FORMATS:
                attachment = _DEPTH_FORMATS[texture.texel_format][2]
            else:
                attachment = gl.GL_COLOR_ATTACHMENT0 + len(colours)
                colours.append(attachment)
            gl.glFramebufferTexture(gl.GL_FRAMEBUFFER, attachment, texture.id, 0)
        gl.glDrawBuffers(len(colours), (gl.GLenum * len(colours))(*colours))
        gl.glReadBuffer(colours[0] if colours else gl.GL_NONE)
        if gl.glCheckFramebufferStatus(gl.GL_FRAMEBUFFER) != gl.GL_FRAMEBUFFER_COMPLETE:
            raise GameError("the graphics driver cannot draw a picture of that size")


def current_framebuffer() -> int:
    name = gl.GLint()
    gl.glGetIntegerv(gl.GL_DRAW_FRAMEBUFFER_BINDING, name)
    return int(name.value)


def draw_into(framebuffer: int, size: Size) -> None:
    gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, framebuffer)
    gl.glViewport(0, 0, *size)


def halved(size: Size, times: int = 1) -> Size:
    return max(size[0] >> times, 1), max(size[1] >> times, 1)
