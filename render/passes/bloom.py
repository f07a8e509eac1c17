"""Spreads the brightest light into a halo, by shrinking the picture and growing it back."""

from pyglet import gl

from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import enabled
from voxelsea.render.gl.program import Unit
from voxelsea.render.gl.targets import LIGHT, Target, Texture, halved

_HALVINGS = 6


class BloomPass:
    def __init__(self) -> None:
        self._levels = [Target(Texture(Unit.blurred, LIGHT)) for _ in range(_HALVINGS)]

    def draw(self, frame: FrameContext, picture: Texture) -> None:
        first = 2 - frame.graphics.detail
        source = self._blur(frame, picture, first, "BRIGHTEST")
        for level in range(first + 1, _HALVINGS):
            source = self._blur(frame, source, level)
        with enabled(gl.GL_BLEND):
            for level in reversed(range(first, _HALVINGS - 1)):
                source = self._blur(frame, source, level)
        source.bind()

    def _blur(self, frame: FrameContext, source: Texture, level: int, *macros: str) -> Texture:
        self._levels[level].draw_into(halved(frame.camera.size, level + 1))
        source.bind(Unit.blurred)
        frame.cover("post/blur.frag", *macros)
        return self._levels[level].textures[0]
