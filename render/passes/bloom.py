"""Spreads the brightest light into a halo, by shrinking the picture and growing it back."""

from pyglet import gl

from render.gl.objects import enabled
from render.gl.program import Unit
from render.gl.targets import LIGHT, Target, Texture, halved
from render.shot import Shot

_HALVINGS = 6


class BloomPass:
    def __init__(self) -> None:
        self._levels = [Target(Texture(Unit.blurred, LIGHT)) for _ in range(_HALVINGS)]

    def draw(self, shot: Shot, picture: Texture) -> None:
        first = 2 - shot.graphics.detail
        source = self._blur(shot, picture, first, "BRIGHTEST")
        for level in range(first + 1, _HALVINGS):
            source = self._blur(shot, source, level)
        with enabled(gl.GL_BLEND):
            for level in reversed(range(first, _HALVINGS - 1)):
                source = self._blur(shot, source, level)
        source.bind()

    def _blur(self, shot: Shot, source: Texture, level: int, *macros: str) -> Texture:
        self._levels[level].draw_into(halved(shot.camera.size, level + 1))
        source.bind(Unit.blurred)
        shot.cover("blur.frag", *macros)
        return self._levels[level].textures[0]
