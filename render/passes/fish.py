"""Fish."""

from dataclasses import replace

import numpy as np
from pyglet import gl

from voxelsea.render.entities.fish_models import fish_corners
from voxelsea.render.entities.instances import FIRST_QUAD
from voxelsea.render.frame.context import FrameContext
from voxelsea.render.frame.scene import InstanceBatch
from voxelsea.render.gl.objects import BufferTexture, enabled
from voxelsea.render.gl.program import Unit
from voxelsea.render.pipeline.render_pass import RenderPass, RenderResources

_DRAW_DISTANCE = 75  # in body lengths, for each step of detail
_SHRINK_BLOCKS = 6  # over the last blocks of that, a fish shrinks to nothing


class FishPass(RenderPass):
    """Draws the fish, with one instanced call for each species."""

    shadow_order = 1

    def __init__(self, resources: RenderResources) -> None:
        super().__init__(resources)
        models = [fish_corners(species) for species in resources.world.content.fish.values()]
        ends = np.cumsum([0, *(len(corners) // 4 for corners in models)], dtype=np.int32)
        self._spans = np.column_stack((ends[:-1], ends[1:]))
        self._corners = BufferTexture.of(Unit.fish_corners, gl.GL_RGBA32F, np.concatenate(models))

    def is_idle(self, frame: FrameContext) -> bool:
        return frame.scene.fish.is_empty

    def prepare(self, frame: FrameContext) -> None:
        fish = _visible(frame, frame.scene.fish)
        self._records = self.resources.instances.pack(fish, self._spans, frame.camera.eye)

    def draw_shadow(self, frame: FrameContext) -> None:
        self._draw(frame, "SHADOW_PASS")

    def draw_opaque(self, frame: FrameContext) -> None:
        self._draw(frame)

    def _draw(self, frame: FrameContext, *macros: str) -> None:
        frame.use_program("entities/fish.vert", "entities/coloured.frag", *macros)
        if not len(self._records):
            return
        with enabled(gl.GL_CULL_FACE):
            for first, end in self._spans.tolist():
                of_species = self._records[self._records[:, FIRST_QUAD] == first]
                if len(of_species):
                    self.resources.instances.draw(of_species, end - first, self._corners)


def _visible(frame: FrameContext, fish: InstanceBatch) -> InstanceBatch:
    """Returns the fish that are in view, with the furthest shrunk."""
    camera = frame.camera
    limit = _DRAW_DISTANCE * frame.graphics.detail * fish.sizes
    to_limit = limit - np.linalg.norm(fish.positions - camera.eye, axis=1)
    fish = replace(fish, sizes=fish.sizes * np.clip(to_limit / _SHRINK_BLOCKS, 0, 1))
    # With a margin, so that one just out of view still casts its shadow into it.
    return fish.only((to_limit > 0) & camera.sees(fish.positions, fish.sizes + 2))
