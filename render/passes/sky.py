"""Draws the sky behind the opaque world."""

import numpy as np
from pyglet import gl

from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import VertexArray, blend_by_alpha, enabled
from voxelsea.render.gl.program import Unit
from voxelsea.render.gl.targets import LIGHT, Target, Texture

_COLUMNS, _ROWS = 12, 32  # as in shaders/sky/sky_dome.vert
_HALO = 0.3  # radians around the sun or the moon, beyond which vertices can follow its light
_CLOUD_LINES = (240, 1080)  # at most, for each step of detail


class SkyPass:
    def __init__(self) -> None:
        self._clouds = Target(Texture(Unit.cloud_layer, LIGHT))
        firsts = np.arange(_ROWS)[:, None] * (_COLUMNS + 1) + np.arange(_COLUMNS)
        above = _COLUMNS + 1
        self._dome = VertexArray(firsts[..., None] + (0, 1, above + 1, above + 1, above, 0))

    def prepare(self, frame: FrameContext) -> None:
        """Clouds are soft, so they are drawn small and stretched."""
        if frame.graphics.wants("clouds"):
            width, height = frame.camera.size
            lines = min(height, _CLOUD_LINES[frame.graphics.detail - 1])
            self._clouds.draw_into((max(width * lines // height, 1), lines))
            frame.cover("sky/cloud_layer.frag")

    def draw(self, frame: FrameContext) -> None:
        starry, showing_through = frame.sky.stars > 0, frame.sky_shows_through
        gl.glBlendFunc(gl.GL_ONE_MINUS_DST_ALPHA, gl.GL_DST_ALPHA)
        with enabled(gl.GL_BLEND if showing_through else gl.GL_DEPTH_TEST):
            # So that a rehearsal compiles it, wherever the sun is.
            frame.use("post/screen.vert", "sky/sky.frag", *["STARRY"] * starry)
            if starry or showing_through or frame.graphics.wants("clouds"):
                frame.cover("sky/sky.frag", *["STARRY"] * starry)
            else:
                self._draw_plain(frame)
        blend_by_alpha()

    def _draw_plain(self, frame: FrameContext) -> None:
        """A smooth sky is worked out at the vertices of a grid, and by pixels only near the sun."""
        frame.use("sky/sky_dome.vert", "sky/sky_dome.frag")
        self._dome.bind()
        gl.glDrawElements(gl.GL_TRIANGLES, self._dome.count, gl.GL_UNSIGNED_INT, None)
        for way in (frame.sky.sun, -frame.sky.sun):
            if frame.camera.sees(frame.camera.eye + way[None], np.array([_HALO]))[0]:
                with enabled(gl.GL_SCISSOR_TEST):
                    gl.glScissor(*frame.camera.box_around(way, _HALO))
                    frame.cover("sky/sky.frag")
