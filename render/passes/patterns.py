"""Animated noise textures: ripples, caustics, clouds and currents."""

from typing import NamedTuple

from pyglet import gl

from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.program import Unit
from voxelsea.render.gl.targets import BYTES, HDR, MIPMAPPED, TILED, RenderTarget, Texture
from voxelsea.render.pipeline.render_pass import RenderPass, RenderResources


class _Pattern(NamedTuple):
    """A tiling texture, and the shader that draws it."""

    shader: str
    unit: Unit
    texel_format: int
    side: int  # in texels, for each step of detail
    effects: tuple[str, ...]  # those that read it; with none, it is always drawn


_PATTERNS = (
    _Pattern("water/ripples.frag", Unit.ripples, HDR, 128, ()),
    _Pattern("water/caustics.frag", Unit.caustics, BYTES, 256, ("caustics", "light_shafts")),
    _Pattern("sky/clouds.frag", Unit.clouds, HDR, 384, ("clouds", "cloud_shadows")),
    _Pattern("water/currents.frag", Unit.currents, HDR, 128, ("sway",)),
)


class PatternPass(RenderPass):
    """Draws small tiles of noise once a frame, so that other shaders need only sample them."""

    def __init__(self, resources: RenderResources) -> None:
        super().__init__(resources)
        self._targets = [
            RenderTarget(Texture(pattern.unit, pattern.texel_format, TILED | MIPMAPPED))
            for pattern in _PATTERNS
        ]

    def prepare(self, frame: FrameContext) -> None:
        for pattern, target in zip(_PATTERNS, self._targets, strict=True):
            if not pattern.effects or frame.graphics.wants(*pattern.effects):
                side = pattern.side * frame.graphics.detail
                target.draw_into((side, side))
                gl.glClear(gl.GL_COLOR_BUFFER_BIT)  # in case its shader is skipped
                frame.draw_fullscreen(pattern.shader)
                gl.glGenerateMipmap(gl.GL_TEXTURE_2D)
