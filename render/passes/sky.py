"""Draws the sky behind the opaque world."""

import numpy as np
from pyglet import gl

from render.gl.objects import VertexArray, blend_by_alpha, enabled
from render.gl.program import Unit
from render.gl.targets import LIGHT, Target, Texture
from render.shot import Shot

_COLUMNS, _ROWS = 12, 32  # as in shaders/dome.vert
_HALO = 0.3  # radians around the sun or the moon, beyond which vertices can follow its light
_CLOUD_LINES = (240, 1080)  # at most, for each step of detail


class SkyPass:
    def __init__(self) -> None:
        self._clouds = Target(Texture(Unit.cloud_layer, LIGHT))
        firsts = np.arange(_ROWS)[:, None] * (_COLUMNS + 1) + np.arange(_COLUMNS)
        above = _COLUMNS + 1
        self._dome = VertexArray(firsts[..., None] + (0, 1, above + 1, above + 1, above, 0))

    def prepare(self, shot: Shot) -> None:
        """Clouds are soft, so they are drawn small and stretched."""
        if shot.graphics.wants("clouds"):
            width, height = shot.camera.size
            lines = min(height, _CLOUD_LINES[shot.graphics.detail - 1])
            self._clouds.draw_into((max(width * lines // height, 1), lines))
            shot.cover("cloud_layer.frag")

    def draw(self, shot: Shot) -> None:
        starry, showing_through = shot.sky.stars > 0, shot.sky_shows_through
        gl.glBlendFunc(gl.GL_ONE_MINUS_DST_ALPHA, gl.GL_DST_ALPHA)
        with enabled(gl.GL_BLEND if showing_through else gl.GL_DEPTH_TEST):
            # So that a rehearsal compiles it, wherever the sun is.
            shot.use("screen.vert", "sky.frag", *["STARRY"] * starry)
            if starry or showing_through or shot.graphics.wants("clouds"):
                shot.cover("sky.frag", *["STARRY"] * starry)
            else:
                self._draw_plain(shot)
        blend_by_alpha()

    def _draw_plain(self, shot: Shot) -> None:
        """A smooth sky is worked out at the vertices of a grid, and by pixels only near the sun."""
        shot.use("dome.vert", "dome.frag")
        self._dome.bind()
        gl.glDrawElements(gl.GL_TRIANGLES, self._dome.count, gl.GL_UNSIGNED_INT, None)
        for way in (shot.sky.sun, -shot.sky.sun):
            if shot.camera.sees(shot.camera.eye + way[None], np.array([_HALO]))[0]:
                with enabled(gl.GL_SCISSOR_TEST):
                    gl.glScissor(*shot.camera.box_around(way, _HALO))
                    shot.cover("sky.frag")
