"""Blocks that are drawn outside the grid: moving ones, and the preview of a paste."""

from dataclasses import replace

import numpy as np
from pyglet import gl

from voxelsea.render.entities.instances import LIGHTS, QUAD_COUNT, WATER_DEPTH
from voxelsea.render.frame.context import FrameContext
from voxelsea.render.frame.scene import InstanceBatch
from voxelsea.render.gl.objects import enabled
from voxelsea.render.pipeline.render_pass import RenderPass
from voxelsea.render.sea.waves import waves_at

_SHADERS = ("entities/block.vert", "entities/textured.frag")
_GHOST_LIGHT = (0.6, 0.6, 0.6, 1)
# How much a block rides the waves, by its distance from the surface.
_BOBBING = ((0.6, 1.2), (1, 0))


class MovingBlockPass(RenderPass):
    """Draws moving blocks: debris, lit TNT and falling blocks."""

    def is_idle(self, frame: FrameContext) -> bool:
        return frame.scene.moving_blocks.is_empty

    def prepare(self, frame: FrameContext) -> None:
        blocks = frame.scene.moving_blocks
        if frame.graphics.wants("waves"):
            blocks = self._lifted_by_waves(frame, blocks)
        spans = self.resources.faces.tables.span
        self._records = self.resources.instances.pack(blocks, spans, frame.camera.eye)

    def draw_shadow(self, frame: FrameContext) -> None:
        self._draw(frame, "SHADOW_PASS")

    def draw_opaque(self, frame: FrameContext) -> None:
        self._draw(frame)

    def _lifted_by_waves(self, frame: FrameContext, blocks: InstanceBatch) -> InstanceBatch:
        positions = blocks.positions.copy()
        waves = waves_at(frame.scene.seconds, frame.graphics.strengths.wave_height)
        levels, lifts = self.resources.swell.surface(positions, frame.camera.eye, waves)
        positions[:, 1] += lifts * np.interp(np.abs(levels - positions[:, 1]), *_BOBBING)
        return replace(blocks, positions=positions)

    def _draw(self, frame: FrameContext, *macros: str) -> None:
        frame.use_program(*_SHADERS, *macros)
        if len(self._records):
            with enabled(gl.GL_BLEND, gl.GL_CULL_FACE):
                self.resources.instances.draw(self._records, quads=6)


class GhostPass(RenderPass):
    """Draws the blocks that a paste would place, see-through and lit as if in the open."""

    def draw_translucent(self, frame: FrameContext) -> None:
        if not (ghosts := frame.scene.marks.ghosts):
            return
        instances = self.resources.instances
        records = instances.pack(ghosts, self.resources.faces.tables.span, frame.camera.eye)
        records[:, LIGHTS] = _GHOST_LIGHT
        records[:, WATER_DEPTH] = 0
        frame.use_program(*_SHADERS)
        with enabled(gl.GL_BLEND, gl.GL_CULL_FACE):
            for quads in np.unique(records[:, QUAD_COUNT]).tolist():
                instances.draw(records[records[:, QUAD_COUNT] == quads], int(quads))
