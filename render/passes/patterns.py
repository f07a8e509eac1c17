"""Draws small tiles of moving noise once a frame, so that a pixel of the world need only look."""

from pyglet import gl

from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.program import Unit
from voxelsea.render.gl.targets import BYTES, LIGHT, MIPMAPPED, TILED, Target, Texture

# Each one's layout, its side for each step of detail, and the effects that read it, if not all.
_PATTERNS = {
    Unit.ripples: (LIGHT, 128, ()),
    Unit.caustics: (BYTES, 256, ("caustics", "light_shafts")),
    Unit.clouds: (LIGHT, 384, ("clouds", "cloud_shadows")),
    Unit.currents: (LIGHT, 128, ("sway",)),
}


class PatternPass:
    def __init__(self) -> None:
        self._targets = {
            unit: Target(Texture(unit, layout, TILED | MIPMAPPED))
            for unit, (layout, _, _) in _PATTERNS.items()
        }

    def draw(self, frame: FrameContext) -> None:
        for unit, (_, side, readers) in _PATTERNS.items():
            if not readers or frame.graphics.wants(*readers):
                self._targets[unit].draw_into((side * frame.graphics.detail,) * 2)
                frame.cover(f"{'sky' if unit is Unit.clouds else 'water'}/{unit.name}.frag")
                gl.glGenerateMipmap(gl.GL_TEXTURE_2D)
