"""Buffers, textures and framebuffers."""

import contextlib
import ctypes
import functools
import weakref
from collections.abc import Callable, Iterator, Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pyglet import gl

from voxelsea.render.gl.context import is_software
from voxelsea.render.gl.limits import ARRAY_LAYERS, BUFFER_TEXELS
from voxelsea.render.gl.program import Unit
from voxelsea.world.base.arrays import U8x1, U8x4
from voxelsea.world.base.errors import GameError

_BYTES = ctypes.POINTER(ctypes.c_uint8)
_units_with_buffer_textures: set[Unit] = set()


def generate(gen_function: Callable[..., None]) -> int:
    """Returns one new name from a `glGen...` function."""
    name = gl.GLuint()
    gen_function(1, name)
    return int(name.value)


def free_with(owner: object, delete: Callable[[int], None], name: int) -> None:
    """Deletes an OpenGL object when its owner is garbage-collected."""

    def free() -> None:
        if gl.current_context:  # a window that has closed took everything with it
            delete(name)

    weakref.finalize(owner, free).atexit = False


def unbind_buffer_textures() -> None:
    """Apple's driver can crash if any buffer's data is set while any buffer texture is bound."""
    while _units_with_buffer_textures:
        gl.glActiveTexture(gl.GL_TEXTURE0 + _units_with_buffer_textures.pop())
        gl.glBindTexture(gl.GL_TEXTURE_BUFFER, 0)


class Buffer:
    """A block of memory on the GPU. Making or replacing one unbinds every buffer texture."""

    def __init__(self, size: int = 0) -> None:
        self.id = generate(gl.glGenBuffers)
        free_with(self, gl.current_context.delete_buffer, self.id)
        self._allocate(size, None)

    def replace(self, data: NDArray[np.generic]) -> None:
        """Replaces the contents, in new storage so that the GPU need not finish with the old."""
        data = np.ascontiguousarray(data)
        self._allocate(data.nbytes, data.ctypes.data)

    def copy_to(self, other: "Buffer", offset: int) -> None:
        """Copies all of it on the GPU, in turn with the draws, so that the CPU need not wait."""
        gl.glBindBuffer(gl.GL_COPY_READ_BUFFER, self.id)
        gl.glBindBuffer(gl.GL_COPY_WRITE_BUFFER, other.id)
        gl.glCopyBufferSubData(
            gl.GL_COPY_READ_BUFFER, gl.GL_COPY_WRITE_BUFFER, 0, offset, self.size
        )

    @contextlib.contextmanager
    def mapped(self) -> Iterator[U8x1]:
        """Lends its bytes, to be read within a `with` block. A graphics card would stop for it."""
        gl.glBindBuffer(gl.GL_COPY_READ_BUFFER, self.id)
        address = gl.glMapBufferRange(gl.GL_COPY_READ_BUFFER, 0, self.size, gl.GL_MAP_READ_BIT)
        try:
            yield np.ctypeslib.as_array(ctypes.cast(address, _BYTES), (self.size,))
        finally:
            gl.glUnmapBuffer(gl.GL_COPY_READ_BUFFER)

    def _allocate(self, size: int, address: int | None) -> None:
        self.size = size
        unbind_buffer_textures()
        gl.glBindBuffer(gl.GL_COPY_WRITE_BUFFER, self.id)
        gl.glBufferData(gl.GL_COPY_WRITE_BUFFER, size, address, gl.GL_DYNAMIC_DRAW)


class VertexArray:
    """An index buffer with no attributes: a shader fetches a vertex's data by `gl_VertexID`."""

    def __init__(self, indices: NDArray[np.integer]) -> None:
        self._id = generate(gl.glGenVertexArrays)
        self._buffer = Buffer()
        free_with(self, gl.current_context.delete_vao, self._id)
        self.replace(indices)
        self.bind()
        gl.glBindBuffer(gl.GL_ELEMENT_ARRAY_BUFFER, self._buffer.id)

    def replace(self, indices: NDArray[np.integer]) -> None:
        self.count = indices.size
        self._buffer.replace(indices.astype(np.uint32, copy=False))

    def bind(self) -> None:
        gl.glBindVertexArray(self._id)

    def draw(self, start: int = 0, end: int | None = None) -> None:
        """Draws the triangles of all the indices, or of some."""
        count = (self.count if end is None else end) - start
        self.bind()
        gl.glDrawElements(gl.GL_TRIANGLES, count, gl.GL_UNSIGNED_INT, 4 * start)


def draw_triangles(vertices: int) -> None:
    """Draws vertices that the shader makes from `gl_VertexID` alone."""
    gl.glBindVertexArray(_no_vertices())
    gl.glDrawArrays(gl.GL_TRIANGLES, 0, vertices)


@functools.cache
def _no_vertices() -> int:
    return generate(gl.glGenVertexArrays)


def blend_by_alpha() -> None:
    gl.glBlendEquation(gl.GL_FUNC_ADD)
    gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)


@contextlib.contextmanager
def enabled(*capabilities: int) -> Iterator[None]:
    """Switches on capabilities within a `with` block, and off again after it."""
    for capability in capabilities:
        gl.glEnable(capability)
    try:
        yield
    finally:
        for capability in capabilities:
            gl.glDisable(capability)


@contextlib.contextmanager
def disabled(capability: int) -> Iterator[None]:
    """Switches off something that is on, such as the depth test, within a `with` block."""
    gl.glDisable(capability)
    try:
        yield
    finally:
        gl.glEnable(capability)


@contextlib.contextmanager
def blended() -> Iterator[None]:
    """Blends and writes no depth within a `with` block, so as to hide nothing drawn later."""
    gl.glDepthMask(False)
    try:
        with enabled(gl.GL_BLEND):
            yield
    finally:
        gl.glDepthMask(True)


class BufferTexture:
    """An array that shaders index. It grows to hold whatever is written.

    Bind it just before the draw that reads it, since any upload unbinds it.
    """

    def __init__(self, unit: Unit, texel_format: int, size: int) -> None:
        self._unit = unit
        self._format = texel_format
        self._texel_bytes = _texel_bytes(texel_format)
        self._id = generate(gl.glGenTextures)
        self._staging = Buffer()
        self.buffer = Buffer(self._within_limit(size))
        free_with(self, gl.current_context.delete_texture, self._id)
        self._attach()

    def write(self, offset: int, data: NDArray[np.generic]) -> None:
        """Changes a part, through a staging buffer: a direct write would wait for the GPU."""
        if not data.nbytes:
            return
        end = offset + data.nbytes
        if end > self.buffer.size:
            self._check_limit(end)
            old = self.buffer
            self.buffer = Buffer(self._within_limit(end * 3 // 2))
            old.copy_to(self.buffer, 0)
            self._attach()
        self._staging.replace(data)
        self._staging.copy_to(self.buffer, offset)

    def replace(self, data: NDArray[np.generic]) -> None:
        self._check_limit(data.nbytes)
        self.buffer.replace(data)

    @classmethod
    def of(cls, unit: Unit, texel_format: int, data: NDArray[np.generic]) -> Self:
        texture = cls(unit, texel_format, data.nbytes)
        texture.write(0, data)
        return texture

    def bind(self) -> None:
        gl.glActiveTexture(gl.GL_TEXTURE0 + self._unit)
        gl.glBindTexture(gl.GL_TEXTURE_BUFFER, self._id)
        _units_with_buffer_textures.add(self._unit)

    def _check_limit(self, size: int) -> None:
        BUFFER_TEXELS.check(size // self._texel_bytes)

    def _within_limit(self, size: int) -> int:
        return min(size, BUFFER_TEXELS.value * self._texel_bytes)

    def _attach(self) -> None:
        self.bind()
        gl.glTexBuffer(gl.GL_TEXTURE_BUFFER, self._format, self.buffer.id)


def _texel_bytes(texel_format: int) -> int:
    sizes = {gl.GL_RGBA8: 4, gl.GL_R32I: 4, gl.GL_RG32I: 8}
    sizes |= dict.fromkeys((gl.GL_RGBA32F, gl.GL_RGBA32I, gl.GL_RGBA32UI), 16)
    return sizes[texel_format]


class TextureArray:
    """Layered pixel art, sharp up close and mipmapped far away. A level is [layer, y, x, RGBA]."""

    def __init__(self, unit: Unit, levels: Sequence[U8x4]) -> None:
        ARRAY_LAYERS.check(len(levels[0]))
        self._unit = unit
        self._sizes = [pixels.shape[2:0:-1] for pixels in levels]
        self._id = generate(gl.glGenTextures)
        target = gl.GL_TEXTURE_2D_ARRAY
        free_with(self, gl.current_context.delete_texture, self._id)
        self.bind()
        for level, pixels in enumerate(levels):
            size = pixels.shape[2::-1]
            contiguous = np.ascontiguousarray(pixels)
            layout = (gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, contiguous.ctypes.data)
            gl.glTexImage3D(target, level, gl.GL_RGBA8, *size, 0, *layout)
        gl.glTexParameteri(target, gl.GL_TEXTURE_MAX_LEVEL, len(levels) - 1)
        # Blending two levels costs a software renderer a seventh of the terrain's time.
        min_filter = gl.GL_NEAREST_MIPMAP_NEAREST if is_software() else gl.GL_NEAREST_MIPMAP_LINEAR
        gl.glTexParameteri(target, gl.GL_TEXTURE_MIN_FILTER, min_filter)
        gl.glTexParameteri(target, gl.GL_TEXTURE_MAG_FILTER, gl.GL_NEAREST)
        # Liquids scroll. Plain wrapping would let a texture's far edge sparkle along the near one.
        gl.glTexParameteri(target, gl.GL_TEXTURE_WRAP_S, gl.GL_MIRRORED_REPEAT)
        gl.glTexParameteri(target, gl.GL_TEXTURE_WRAP_T, gl.GL_MIRRORED_REPEAT)

    def bind(self) -> None:
        gl.glActiveTexture(gl.GL_TEXTURE0 + self._unit)
        gl.glBindTexture(gl.GL_TEXTURE_2D_ARRAY, self._id)

    def replace_layer(self, layer: int, pixels: U8x1) -> None:
        """`pixels` has all the levels of the layer, end to end."""
        self.bind()
        address = pixels.ctypes.data
        for level, (width, height) in enumerate(self._sizes):
            box = (0, 0, layer, width, height, 1)
            layout = (gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, address)
            gl.glTexSubImage3D(gl.GL_TEXTURE_2D_ARRAY, level, *box, *layout)
            address += 4 * width * height


class Framebuffer:
    """An offscreen framebuffer that is bound, and exists, for the length of a `with` block."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._size = size

    def __enter__(self) -> None:
        self._id = generate(gl.glGenFramebuffers)
        self._storage = [generate(gl.glGenRenderbuffers) for _ in range(2)]
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._id)
        attachments = {
            gl.GL_COLOR_ATTACHMENT0: gl.GL_RGBA8,
            gl.GL_DEPTH_ATTACHMENT: gl.GL_DEPTH_COMPONENT24,
        }
        for name, (attachment, layout) in zip(self._storage, attachments.items(), strict=True):
            gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, name)
            gl.glRenderbufferStorage(gl.GL_RENDERBUFFER, layout, *self._size)
            gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, attachment, gl.GL_RENDERBUFFER, name)
        if gl.glCheckFramebufferStatus(gl.GL_FRAMEBUFFER) != gl.GL_FRAMEBUFFER_COMPLETE:
            self.__exit__()
            raise GameError("the graphics driver cannot draw a picture of that size")

    def __exit__(self, *_: object) -> None:
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
        gl.glDeleteFramebuffers(1, gl.GLuint(self._id))
        gl.glDeleteRenderbuffers(2, (gl.GLuint * 2)(*self._storage))


def read_pixels(size: tuple[int, int]) -> Image.Image:
    """Returns what has been drawn to the current framebuffer."""
    pixels = np.empty((size[1], size[0], 4), np.uint8)
    gl.glReadPixels(0, 0, *size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data)
    return Image.fromarray(pixels[::-1, :, :3])
