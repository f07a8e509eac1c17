"""The sky."""

import numpy as np
from pyglet import gl

from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import VertexArray, blend_by_alpha, disabled, enabled
from voxelsea.render.pipeline.render_pass import RenderPass, RenderResources

_COLUMNS, _ROWS = 12, 32  # as in shaders/sky/sky_dome.vert
_HALO = 0.3  # radians around the sun or the moon, within which its light is found for each pixel


class SkyPass(RenderPass):
    """Draws the sky, with its sun, moon, stars and clouds, behind what has been drawn so far."""

    def __init__(self, resources: RenderResources) -> None:
        super().__init__(resources)
        above = _COLUMNS + 1
        firsts = np.arange(_ROWS)[:, None] * above + np.arange(_COLUMNS)
        self._grid = VertexArray(firsts[..., None] + (0, 1, above + 1, above + 1, above, 0))

    def draw_opaque(self, frame: FrameContext) -> None:
        macros = ["STARRY"] if frame.sky.stars > 0 else []
        if frame.sky_shows_through:
            gl.glBlendFunc(gl.GL_ONE_MINUS_DST_ALPHA, gl.GL_DST_ALPHA)
            with disabled(gl.GL_DEPTH_TEST), enabled(gl.GL_BLEND):
                frame.cover("sky/sky.frag", *macros)
            blend_by_alpha()
        elif macros or frame.graphics.wants("clouds"):
            frame.cover("sky/sky.frag", *macros)
        else:
            self._draw_clear_sky(frame)

    def _draw_clear_sky(self, frame: FrameContext) -> None:
        """Shades the vertices of a coarse grid, and single pixels only near the sun and moon."""
        frame.use("post/screen.vert", "sky/sky.frag")  # to precompile it, wherever the sun is
        frame.use("sky/sky_dome.vert", "sky/sky_dome.frag")
        self._grid.bind()
        gl.glDrawElements(gl.GL_TRIANGLES, self._grid.count, gl.GL_UNSIGNED_INT, None)
        for direction in (frame.sky.sun, -frame.sky.sun):
            if frame.camera.sees(frame.camera.eye + direction[None], np.array([_HALO]))[0]:
                with enabled(gl.GL_SCISSOR_TEST):
                    gl.glScissor(*frame.camera.box_around(direction, _HALO))
                    frame.cover("sky/sky.frag")
