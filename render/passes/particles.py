"""Particles, in two passes so that the water's surface can be drawn between them."""

import numpy as np

from voxelsea.render.entities.instances import WATER_DEPTH, Instances
from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import blended
from voxelsea.render.pipeline.render_pass import RenderPass, RenderResources
from voxelsea.world.base.arrays import F32x2


class FarSideParticlePass(RenderPass):
    """Sorts all particles from far to near, and draws those across the water's surface."""

    def is_idle(self, frame: FrameContext) -> bool:
        return frame.scene.particles.is_empty

    def prepare(self, frame: FrameContext) -> None:
        spans = self.resources.faces.tables.span
        records = self.resources.instances.pack(frame.scene.particles, spans, frame.camera.eye)
        records = records[np.argsort(-np.linalg.norm(records[:, :3], axis=1))]
        across = (records[:, WATER_DEPTH] > 0) != (frame.waterline > 0)
        self._far_side = records[across]
        self.near_side = records[~across]

    def draw_translucent(self, frame: FrameContext) -> None:
        _draw(frame, self.resources.instances, self._far_side)


class NearSideParticlePass(RenderPass):
    """Draws the particles that are on the eye's side of the water's surface."""

    def __init__(self, resources: RenderResources) -> None:
        super().__init__(resources)
        self._sorted = resources.find(FarSideParticlePass)

    def is_idle(self, frame: FrameContext) -> bool:
        return self._sorted.is_idle(frame)

    def draw_translucent(self, frame: FrameContext) -> None:
        _draw(frame, self.resources.instances, self._sorted.near_side)


def _draw(frame: FrameContext, instances: Instances, records: F32x2) -> None:
    frame.use_program("entities/particle.vert", "entities/particle.frag", "BLENDED")
    if len(records):
        with blended():
            instances.draw(records, quads=1)
