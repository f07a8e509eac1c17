"""The bloom pass."""

from pyglet import gl

from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import enabled
from voxelsea.render.gl.program import Unit
from voxelsea.render.gl.targets import HDR, RenderTarget, Texture, halved
from voxelsea.render.pipeline.render_pass import RenderPass, RenderResources

_LEVELS = 6


class BloomPass(RenderPass):
    """Spreads the brightest light into a halo, by scaling the picture down and back up."""

    def __init__(self, resources: RenderResources) -> None:
        super().__init__(resources)
        self._levels = [RenderTarget(Texture(Unit.blurred, HDR)) for _ in range(_LEVELS)]

    def post_process(self, frame: FrameContext) -> None:
        if not frame.graphics.wants("bloom"):
            return
        first = 2 - frame.graphics.detail
        source = self._blur(frame, self.resources.water_volume.picture, first, "BRIGHT_PASS")
        for level in range(first + 1, _LEVELS):
            source = self._blur(frame, source, level)
        with enabled(gl.GL_BLEND):
            for level in reversed(range(first, _LEVELS - 1)):
                source = self._blur(frame, source, level)
        source.bind()

    def _blur(self, frame: FrameContext, source: Texture, level: int, *macros: str) -> Texture:
        self._levels[level].draw_into(halved(frame.camera.size, level + 1))
        source.bind(Unit.blurred)
        frame.draw_fullscreen("post/blur.frag", *macros)
        return self._levels[level].textures[0]
