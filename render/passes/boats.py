"""Boats and fishing tackle, and the wakes of boats."""

from collections.abc import Iterable

import numpy as np
from pyglet import gl

from voxelsea.render.entities.boat_models import Part, corners_of
from voxelsea.render.entities.instances import BoneMatrices, single_instance
from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import BufferTexture, blended
from voxelsea.render.gl.program import Unit
from voxelsea.render.pipeline.render_pass import RenderPass, RenderResources
from voxelsea.world.base.arrays import F32x2

_SEEN_PARTS = [part for part in Part if part != Part.LID]
_NO_SPANS = np.zeros((1, 2), np.int32)


class BoatPass(RenderPass):
    """Draws boats, oars, bobbers and lines. It must be the last to draw anything opaque.

    Then it draws a lid over each boat, into the depth buffer alone. Water, foam and rain inside the
    hull all fail the depth test, so that no shader of theirs need know of boats.
    """

    shadow_order = 1

    def __init__(self, resources: RenderResources) -> None:
        super().__init__(resources)
        models = [corners_of(part) for part in Part]
        ends = np.cumsum([0, *(len(corners) // 4 for corners in models)], dtype=np.int32)
        self._spans = np.column_stack((ends[:-1], ends[1:]))
        self._corners = BufferTexture.of(Unit.model_vertices, gl.GL_RGBA32F, np.concatenate(models))
        self._bones = BoneMatrices()
        self._records: dict[int, F32x2] = {}  # by part

    def is_idle(self, frame: FrameContext) -> bool:
        return not frame.scene.boats

    def prepare(self, frame: FrameContext) -> None:
        self._records = {}
        if boats := frame.scene.boats:
            records = self.resources.instances.pack(boats.instances, self._spans, frame.camera.eye)
            parts = boats.instances.states
            self._records = {part: records[parts == part] for part in set(parts.tolist())}
            self._bones.replace(boats.bones)

    def draw_shadow(self, frame: FrameContext) -> None:
        self._draw(frame, _SEEN_PARTS, "SHADOW_PASS")

    def draw_opaque(self, frame: FrameContext) -> None:
        self._draw(frame, _SEEN_PARTS)
        if Part.LID in self._records:
            gl.glColorMask(False, False, False, False)
            self._draw(frame, [Part.LID])
            gl.glColorMask(True, True, True, True)

    def _draw(self, frame: FrameContext, parts: Iterable[Part], *macros: str) -> None:
        frame.use_program("entities/boat.vert", "entities/boat.frag", *macros)
        for part in filter(self._records.__contains__, parts):
            first, end = self._spans[part].tolist()
            buffers = self._corners, self._bones.texture
            self.resources.instances.draw(self._records[part], end - first, *buffers)


class WakePass(RenderPass):
    """Draws the foam behind boats. The water writes no depth, so the two cannot fight."""

    def __init__(self, resources: RenderResources) -> None:
        super().__init__(resources)
        self._corners = BufferTexture(Unit.model_vertices, gl.GL_RGBA32F, 16)

    def is_idle(self, frame: FrameContext) -> bool:
        return not frame.scene.wakes

    def draw_translucent(self, frame: FrameContext) -> None:
        frame.use_program("water/wake.vert", "water/wake.frag", "DRY", "BLENDED")
        instances = self.resources.instances
        for wake in frame.scene.wakes:
            mesh = np.zeros((*wake.points.shape[:2], 8), np.float32)
            mesh[..., :3] = wake.points - wake.origin
            mesh[..., 4:] = wake.foam
            quads = np.stack((mesh[:-1, :-1], mesh[1:, :-1], mesh[1:, 1:], mesh[:-1, 1:]), axis=2)
            self._corners.replace(quads)
            records = instances.pack(single_instance(wake.origin), _NO_SPANS, frame.camera.eye)
            with blended():
                instances.draw(records, quads.shape[0] * quads.shape[1], self._corners)
