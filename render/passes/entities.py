"""Draws what moves: debris, lit TNT and falling blocks, fish, and particles."""

from dataclasses import replace

import numpy as np
from pyglet import gl

from voxelsea.render.entities.fish_models import fish_corners
from voxelsea.render.entities.instances import FIRST_QUAD, LIGHTS, WATER_DEPTH, Instances
from voxelsea.render.frame.context import FrameContext
from voxelsea.render.frame.scene import InstanceBatch
from voxelsea.render.gl.objects import BufferTexture, blended, enabled
from voxelsea.render.gl.program import Unit
from voxelsea.render.terrain.meshing.faces import Faces
from voxelsea.world.base.arrays import F32x2
from voxelsea.world.content.sea_life import load_species

_FISH_SIGHT = 75  # in body lengths, for each step of detail
_GHOST_LIGHT = (0.6, 0.6, 0.6, 1)
_SHRINKING = 6  # over the last blocks of that, a fish dwindles away


class BodyPass:
    def __init__(self, instances: Instances, faces: Faces) -> None:
        self._instances, self._faces = instances, faces

    def prepare(self, frame: FrameContext, bodies: InstanceBatch) -> None:
        self._records = self._instances.pack(bodies, self._faces.tables.span, frame.camera.eye)

    def draw(self, frame: FrameContext, *macros: str) -> None:
        frame.use("entities/body.vert", "entities/body.frag", *macros)
        if len(self._records):
            with enabled(gl.GL_BLEND, gl.GL_CULL_FACE):
                self._instances.draw(self._records, quads=6)

    def draw_ghosts(self, frame: FrameContext, ghosts: InstanceBatch | None) -> None:
        """Whole blocks, lit as if in the open. They are grouped by how many faces they have."""
        if ghosts:
            records = self._instances.pack(ghosts, self._faces.tables.span, frame.camera.eye)
            records[:, LIGHTS], records[:, WATER_DEPTH] = _GHOST_LIGHT, 0
            frame.use("entities/body.vert", "entities/body.frag")
            with enabled(gl.GL_BLEND, gl.GL_CULL_FACE):
                for quads in np.unique(records[:, FIRST_QUAD + 1]).tolist():
                    self._instances.draw(records[records[:, FIRST_QUAD + 1] == quads], int(quads))


class FishPass:
    def __init__(self, instances: Instances) -> None:
        models = [fish_corners(species) for species in load_species().values()]
        ends = np.cumsum([0, *(len(corners) // 4 for corners in models)], dtype=np.int32)
        self._instances, self._spans = instances, np.column_stack((ends[:-1], ends[1:]))
        self._corners = BufferTexture.of(Unit.fish_corners, gl.GL_RGBA32F, np.concatenate(models))

    def prepare(self, frame: FrameContext, fish: InstanceBatch) -> None:
        if len(fish.sizes):
            fish = self._in_sight(frame, fish)
        self._records = self._instances.pack(fish, self._spans, frame.camera.eye)

    def _in_sight(self, frame: FrameContext, fish: InstanceBatch) -> InstanceBatch:
        camera, sight = frame.camera, _FISH_SIGHT * frame.graphics.detail * fish.sizes
        spare = sight - np.linalg.norm(fish.positions - camera.eye, axis=1)
        fish = replace(fish, sizes=fish.sizes * np.clip(spare / _SHRINKING, 0, 1))
        # With a margin, so that one just out of view still casts its shadow into it.
        return fish.only((spare > 0) & camera.sees(fish.positions, fish.sizes + 2))

    def draw(self, frame: FrameContext, *macros: str) -> None:
        frame.use("entities/fish.vert", "entities/coloured.frag", *macros)
        if len(self._records):
            self._corners.bind()
            with enabled(gl.GL_CULL_FACE):
                for first, end in self._spans.tolist():
                    if len(school := self._records[self._records[:, FIRST_QUAD] == first]):
                        self._instances.draw(school, quads=end - first)


class ParticlePass:
    def __init__(self, instances: Instances, faces: Faces) -> None:
        self._instances, self._faces = instances, faces

    def split(self, frame: FrameContext, particles: InstanceBatch) -> tuple[F32x2, F32x2]:
        """Those beyond the water's surface, and those on the eye's side. The furthest are first."""
        records = self._instances.pack(particles, self._faces.tables.span, frame.camera.eye)
        if not len(records):
            return records, records
        records = records[np.argsort(-np.linalg.norm(records[:, :3], axis=1))]
        beyond = (records[:, WATER_DEPTH] > 0) != (frame.waterline > 0)
        return records[beyond], records[~beyond]

    def draw(self, frame: FrameContext, records: F32x2) -> None:
        frame.use("entities/particle.vert", "entities/particle.frag", "BLENDED")
        if len(records):
            with blended():
                self._instances.draw(records, quads=1)
