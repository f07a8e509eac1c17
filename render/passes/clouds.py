"""The cloud layer."""

from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.program import Unit
from voxelsea.render.gl.targets import HDR, RenderTarget, Texture
from voxelsea.render.pipeline.render_pass import RenderPass, RenderResources

_MAX_HEIGHTS = (240, 1080)  # in pixels, by the step of detail


class CloudPass(RenderPass):
    """Draws the clouds to a texture that the sky pass stretches. They are soft, so it is small."""

    def __init__(self, resources: RenderResources) -> None:
        super().__init__(resources)
        self._target = RenderTarget(Texture(Unit.cloud_layer, HDR))

    def prepare(self, frame: FrameContext) -> None:
        if frame.graphics.wants("clouds"):
            screen_width, screen_height = frame.camera.size
            height = min(screen_height, _MAX_HEIGHTS[frame.graphics.detail - 1])
            width = max(screen_width * height // screen_height, 1)
            self._target.draw_into((width, height))
            frame.draw_fullscreen("sky/cloud_layer.frag")
