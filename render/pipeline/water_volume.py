"""Finds how much of each pixel's ray is in water, and what that does to its light."""

import contextlib
from collections.abc import Iterator

from pyglet import gl

from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import blend_by_alpha, enabled
from voxelsea.render.gl.program import Unit
from voxelsea.render.gl.targets import (
    DEPTH_AND_STENCIL,
    FLOATS,
    HDR,
    NEAREST,
    RenderTarget,
    Texture,
    halved,
)

_NO_CROSSINGS = (gl.GLfloat * 4)(0, 0, 0, 1 << 24)  # the last is a distance, as far as can be


class WaterVolume:
    """The offscreen pictures, and the steps that add water's fog to the opaque world.

    The opaque world is drawn into one picture. It is copied into `picture` as it looks through the
    water, and translucent things are then drawn over that.
    """

    def __init__(self) -> None:
        depths = Texture(Unit.depths, DEPTH_AND_STENCIL, NEAREST)
        self._opaque = RenderTarget(Texture(Unit.scene, HDR), depths)
        sums = (
            Texture(Unit.crossings, FLOATS, NEAREST),
            Texture(Unit.crossing_colours, HDR, NEAREST),
        )
        self._crossings = RenderTarget(*sums, depths)
        self._noisy_shafts = RenderTarget(Texture(Unit.blurred, HDR))
        self._shafts = RenderTarget(Texture(Unit.shafts, HDR))
        # Later passes read the depths while they are tested against them, which takes a copy.
        self.picture = Texture(Unit.picture, HDR)
        self._composite = RenderTarget(self.picture, Texture(Unit.depth_copy, DEPTH_AND_STENCIL))

    def begin_opaque(self, frame: FrameContext) -> None:
        self._opaque.draw_into(frame.camera.size)

    @contextlib.contextmanager
    def counting_crossings(self, frame: FrameContext) -> Iterator[None]:
        """Sums, within a `with` block, where each pixel's ray enters and leaves water."""
        self._crossings.draw_into(frame.camera.size)
        for attachment in range(2):
            gl.glClearBufferfv(gl.GL_COLOR, attachment, _NO_CROSSINGS)
        gl.glBlendEquationSeparate(gl.GL_FUNC_ADD, gl.GL_MIN)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE)
        gl.glStencilFunc(gl.GL_ALWAYS, 1, 1)
        gl.glStencilOp(gl.GL_KEEP, gl.GL_KEEP, gl.GL_REPLACE)
        # With depth clamped, a surface counts however near to the eye it is.
        with enabled(gl.GL_DEPTH_TEST, gl.GL_DEPTH_CLAMP, gl.GL_STENCIL_TEST):
            yield
        blend_by_alpha()

    def apply(self, frame: FrameContext) -> None:
        """Draws the opaque world into `picture`, with the water's fog and refraction."""
        size = frame.camera.size
        if frame.graphics.wants("light_shafts"):
            self._draw_shafts(frame)
        self._composite.draw_into(size)
        copied = gl.GL_DEPTH_BUFFER_BIT | gl.GL_STENCIL_BUFFER_BIT | gl.GL_COLOR_BUFFER_BIT
        self._composite.copy_from(self._opaque, copied)
        # From the air, only the pixels that some water covers need shading.
        gl.glStencilFunc(gl.GL_ALWAYS if frame.underwater_view else gl.GL_EQUAL, 1, 1)
        with enabled(gl.GL_STENCIL_TEST):
            frame.draw_fullscreen("water/volume.frag")

    def _draw_shafts(self, frame: FrameContext) -> None:
        size = halved(
            frame.camera.size, 1 if frame.graphics.detail > 1 or frame.underwater_view else 2
        )
        self._noisy_shafts.draw_into(size)
        frame.draw_fullscreen("post/shafts.frag")
        self._shafts.draw_into(size)
        frame.draw_fullscreen("post/blur.frag")
