"""Rain, snow and lightning."""

import numpy as np
from pyglet import gl

from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import BufferTexture, blended
from voxelsea.render.gl.program import Unit
from voxelsea.render.gl.targets import HDR, MIPMAPPED, TILED, RenderTarget, Texture
from voxelsea.render.pipeline.render_pass import RenderPass, RenderResources
from voxelsea.render.weather.bolts import bolt_segments

_RINGS_SIDE = 256  # in texels, for each step of detail
_DROPS, _STORM_DROPS, _FLAKES, _SPLASHES = 5000, 3000, 12_000, 700


class RainRingPass(RenderPass):
    """Draws a tile of the rings that raindrops make, for water and puddles to sample."""

    def __init__(self, resources: RenderResources) -> None:
        super().__init__(resources)
        self._target = RenderTarget(Texture(Unit.rain_rings, HDR, TILED | MIPMAPPED))

    def prepare(self, frame: FrameContext) -> None:
        if frame.scene.weather.is_wet:
            side = _RINGS_SIDE * frame.graphics.detail
            self._target.draw_into((side, side))
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)  # in case its shader is skipped
            frame.draw_fullscreen("weather/rings.frag")
            gl.glGenerateMipmap(gl.GL_TEXTURE_2D)


class PrecipitationPass(RenderPass):
    """Draws raindrops, splashes and snowflakes. The vertex shaders place them, with no data."""

    def draw_translucent(self, frame: FrameContext) -> None:
        weather = frame.scene.weather
        if not weather.rain:
            return
        share = 0 if _is_under_the_sea(frame) else weather.rain
        has_snow = self.resources.shelter.has_snow(frame.camera.eye)
        self.resources.quads.bind()
        with blended():
            frame.use_program("weather/splash.vert", "weather/splash.frag", "DRY")
            self.resources.quads.draw_generated(share * _SPLASHES)
            frame.use_program("weather/falling.vert", "weather/falling.frag", "DRY")
            self.resources.quads.draw_generated(share * (_DROPS + _STORM_DROPS * weather.thunder))
            frame.use_program("weather/falling.vert", "weather/falling.frag", "DRY", "SNOW")
            self.resources.quads.draw_generated(share * _FLAKES if has_snow else 0)


class LightningPass(RenderPass):
    """Draws each bolt as a glowing ribbon along every piece of it."""

    def __init__(self, resources: RenderResources) -> None:
        super().__init__(resources)
        self._segments = BufferTexture(Unit.instances, gl.GL_RGBA32F, 1 << 16)

    def draw_translucent(self, frame: FrameContext) -> None:
        weather = frame.scene.weather
        if not (weather.bolts or weather.rain):
            return
        # It is selected before any bolt comes, so that it is compiled by then.
        program = frame.use_program("weather/bolt.vert", "weather/bolt.frag")
        for bolt in () if _is_under_the_sea(frame) else weather.bolts:
            segments = bolt_segments(bolt.seed)
            self._segments.replace(segments.astype(np.float32))
            self.resources.quads.bind()
            self._segments.bind()
            gl.glUniform3f(program.location("foot"), *np.subtract(bolt.point, frame.camera.eye))
            gl.glUniform1f(program.location("brightness"), bolt.brightness)
            with blended():
                self.resources.quads.draw_generated(len(segments))


def _is_under_the_sea(frame: FrameContext) -> bool:
    """From there, what is in the air would show in front of the surface, which writes no depth."""
    return frame.waterline > 0 or frame.sea_overhead > 1
