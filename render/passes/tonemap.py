"""The last pass, which puts the picture on the screen."""

from voxelsea.render.frame.context import FINAL_SHADER, FrameContext
from voxelsea.render.pipeline.render_pass import RenderPass


class TonemapPass(RenderPass):
    """Adds light shafts and bloom to the picture, and maps its light to the screen's colours."""

    def post_process(self, frame: FrameContext) -> None:
        frame.bind_screen()
        frame.draw_fullscreen(FINAL_SHADER)
