"""The sky."""

import numpy as np
from pyglet import gl

from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import VertexArray, blend_by_alpha, disabled, enabled
from voxelsea.render.pipeline.render_pass import RenderPass, RenderResources

# As in shaders/sky/sky_grid.vert.
_COLUMNS = 12
_ROWS = 32
_HALO = 0.3  # radians around the sun or the moon, within which its light is found for each pixel
_HALOS = np.full(2, _HALO)


class SkyPass(RenderPass):
    """Draws the sky, with its sun, moon, stars and clouds, behind what has been drawn so far."""

    def __init__(self, resources: RenderResources) -> None:
        super().__init__(resources)
        above = _COLUMNS + 1
        firsts = np.arange(_ROWS)[:, None] * above + np.arange(_COLUMNS)
        self._grid = VertexArray(firsts[..., None] + (0, 1, above + 1, above + 1, above, 0))

    def draw_opaque(self, frame: FrameContext) -> None:
        macros = ["STARS"] if frame.sky.stars > 0 else []
        if frame.sky_shows_through:
            gl.glBlendFunc(gl.GL_ONE_MINUS_DST_ALPHA, gl.GL_DST_ALPHA)
            with disabled(gl.GL_DEPTH_TEST), enabled(gl.GL_BLEND):
                frame.draw_fullscreen("sky/sky.frag", *macros)
            blend_by_alpha()
        elif macros or frame.graphics.wants("clouds"):
            frame.draw_fullscreen("sky/sky.frag", *macros)
        else:
            self._draw_clear_sky(frame)

    def _draw_clear_sky(self, frame: FrameContext) -> None:
        """Shades the vertices of a coarse grid, and single pixels only near the sun and moon."""
        # Selected so that it is precompiled, wherever the sun is.
        frame.use_program("post/screen.vert", "sky/sky.frag")
        frame.use_program("sky/sky_grid.vert", "sky/sky_grid.frag")
        self._grid.draw()
        directions = np.array((frame.sky.sun, frame.sky.moon))
        are_seen = frame.camera.sees(frame.camera.eye + directions, _HALOS)
        for direction, is_seen in zip(directions, are_seen, strict=True):
            if is_seen:
                with enabled(gl.GL_SCISSOR_TEST):
                    gl.glScissor(*frame.camera.box_around(direction, _HALO))
                    frame.draw_fullscreen("sky/sky.frag")
