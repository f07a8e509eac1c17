"""Noise textures: ripples, caustics, clouds, currents and lava."""

import math
from typing import NamedTuple

from pyglet import gl

from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.context import is_software
from voxelsea.render.gl.program import Unit
from voxelsea.render.gl.targets import (
    BYTES,
    HDR,
    MIPMAPPED,
    NEAREST_MIPMAP,
    TILED,
    RenderTarget,
    Texture,
)
from voxelsea.render.pipeline.render_pass import RenderPass, RenderResources


class _Pattern(NamedTuple):
    """A tiling texture, and the shader that draws it."""

    shader: str
    unit: Unit
    texel_format: int
    side: int  # in texels, for each step of detail
    effects: tuple[str, ...]  # those that read it; with none, it is always drawn
    seconds: float = 0  # for which it may be kept; with 0, it is drawn in every frame


_PATTERNS = (
    _Pattern("water/ripples.frag", Unit.ripples, HDR, 128, ()),
    _Pattern("water/caustics.frag", Unit.caustics, BYTES, 256, ("caustics", "light_shafts")),
    _Pattern("sky/clouds.frag", Unit.clouds, HDR, 384, ("clouds", "cloud_shadows"), 0.5),
    _Pattern("water/currents.frag", Unit.currents, HDR, 128, ("sway",)),
    _Pattern("terrain/lava_pattern.frag", Unit.lava_pattern, BYTES, 256, (), math.inf),
)


class PatternPass(RenderPass):
    """Draws small tiles of noise as they change, so that other shaders need only sample them."""

    def __init__(self, resources: RenderResources) -> None:
        super().__init__(resources)
        self._targets = [
            RenderTarget(Texture(pattern.unit, pattern.texel_format, _sampling(pattern)))
            for pattern in _PATTERNS
        ]
        self._drawn_for: dict[_Pattern, tuple[int, object]] = {}  # a side, and a moment

    def prepare(self, frame: FrameContext) -> None:
        for pattern, target in zip(_PATTERNS, self._targets, strict=True):
            side = pattern.side * frame.graphics.detail
            moment = frame.scene.seconds // pattern.seconds if pattern.seconds else object()
            if self._drawn_for.get(pattern) == (side, moment) and not frame.is_precompiling:
                target.textures[0].bind()
            elif not pattern.effects or frame.graphics.wants(*pattern.effects):
                target.draw_into((side, side))
                gl.glClear(gl.GL_COLOR_BUFFER_BIT)  # in case its shader is skipped
                frame.draw_fullscreen(pattern.shader)
                gl.glGenerateMipmap(gl.GL_TEXTURE_2D)
                self._drawn_for[pattern] = side, moment


def _sampling(pattern: _Pattern) -> dict[int, int]:
    """Blending two mipmaps is slow in software, and caustics and lava show no seam without it."""
    if is_software() and pattern.unit in (Unit.caustics, Unit.lava_pattern):
        return TILED | NEAREST_MIPMAP
    return TILED | MIPMAPPED
