"""Reflections with one ray for several pixels."""

import contextlib
from collections.abc import Iterator

from pyglet import gl

from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import blend_by_alpha, enabled
from voxelsea.render.gl.program import Unit
from voxelsea.render.gl.targets import (
    DEPTH_AND_STENCIL,
    HDR,
    NEAREST,
    RenderTarget,
    Texture,
)

_COARSENESS = 3  # pixels to a ray, from side to side. Ripples lie that way, so they stay sharp
_NOTHING = (gl.GLfloat * 4)(0, 0, 0, 0)


class Reflections:
    """Two narrow pictures: the rays that water and glass reflect, and what those meet."""

    def __init__(self) -> None:
        stencil = Texture(Unit.blurred, DEPTH_AND_STENCIL)
        self._rays = RenderTarget(Texture(Unit.reflectors, HDR, NEAREST), stencil)
        self._seen = RenderTarget(Texture(Unit.reflections, HDR), stencil)

    @contextlib.contextmanager
    def tracing(self, frame: FrameContext) -> Iterator[None]:
        """Traces the rays of the faces that are drawn, from far to near, within a `with` block."""
        width, height = frame.camera.size
        size = max(width // _COARSENESS, 1), height
        self._rays.draw_into(size)
        gl.glClearBufferfv(gl.GL_COLOR, 0, _NOTHING)
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT | gl.GL_STENCIL_BUFFER_BIT)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ZERO)
        gl.glStencilFunc(gl.GL_ALWAYS, 1, 1)
        gl.glStencilOp(gl.GL_KEEP, gl.GL_KEEP, gl.GL_REPLACE)
        with enabled(gl.GL_STENCIL_TEST):
            yield
        blend_by_alpha()

        self._seen.draw_into(size)
        gl.glClearBufferfv(gl.GL_COLOR, 0, _NOTHING)
        gl.glStencilFunc(gl.GL_EQUAL, 1, 1)
        gl.glStencilOp(gl.GL_KEEP, gl.GL_KEEP, gl.GL_KEEP)
        with enabled(gl.GL_STENCIL_TEST):
            frame.draw_fullscreen("water/reflect.frag")
