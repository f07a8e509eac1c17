"""Draws the sky behind the opaque world."""

from pyglet import gl

from render.gl.objects import blend_by_alpha, enabled
from render.shot import Shot


def draw_sky(shot: Shot) -> None:
    """It shows through the far edge of the world too, except in a frame that must be cheap."""
    gl.glBlendFunc(gl.GL_ONE_MINUS_DST_ALPHA, gl.GL_DST_ALPHA)
    with enabled(gl.GL_DEPTH_TEST if shot.direct else gl.GL_BLEND):
        shot.cover("sky.frag", *["STARRY"] * (shot.sky.stars > 0))
    blend_by_alpha()
