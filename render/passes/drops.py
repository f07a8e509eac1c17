"""Dropped items."""

from voxelsea.render.entities.items import ItemBatch
from voxelsea.render.frame.context import FrameContext
from voxelsea.render.pipeline.render_pass import RenderPass, RenderResources


class DropPass(RenderPass):
    """Draws the items that lie in the world."""

    def __init__(self, resources: RenderResources) -> None:
        super().__init__(resources)
        self._items = ItemBatch(resources.instances, resources.world.blocks, resources.textures)

    def is_idle(self, frame: FrameContext) -> bool:
        return frame.scene.drops.instances.is_empty

    def prepare(self, frame: FrameContext) -> None:
        self._items.prepare(frame.scene.drops, frame.camera.eye)

    def draw_shadow(self, frame: FrameContext) -> None:
        self._items.draw(frame, "SHADOW_PASS")

    def draw_opaque(self, frame: FrameContext) -> None:
        self._items.draw(frame)
