"""Draws what moves: debris, lit TNT and falling blocks, fish, and particles."""

from dataclasses import replace

import numpy as np
from pyglet import gl

from render.gl.objects import BufferTexture, blended, enabled
from render.gl.program import Unit
from render.instances import FIRST_QUAD, LIGHTS, WATER_DEPTH, Instances
from render.meshing.faces import Faces
from render.scene import Things
from render.sea.fish_models import fish_corners
from render.shot import Shot
from world.arrays import F32x2
from world.sea_life import load_species

_FISH_SIGHT = 75  # in body lengths, for each step of detail
_GHOST_LIGHT = (0.6, 0.6, 0.6, 1)
_SHRINKING = 6  # over the last blocks of that, a fish dwindles away


class BodyPass:
    def __init__(self, instances: Instances, faces: Faces) -> None:
        self._instances, self._faces = instances, faces

    def prepare(self, shot: Shot, bodies: Things) -> None:
        self._records = self._instances.pack(bodies, self._faces.tables.span, shot.camera.eye)

    def draw(self, shot: Shot, *macros: str) -> None:
        shot.use("body.vert", "body.frag", *macros)
        if len(self._records):
            with enabled(gl.GL_BLEND, gl.GL_CULL_FACE):
                self._instances.draw(self._records, quads=6)

    def draw_ghosts(self, shot: Shot, ghosts: Things | None) -> None:
        """Whole blocks, lit as if in the open. They are grouped by how many faces they have."""
        if ghosts:
            records = self._instances.pack(ghosts, self._faces.tables.span, shot.camera.eye)
            records[:, LIGHTS], records[:, WATER_DEPTH] = _GHOST_LIGHT, 0
            shot.use("body.vert", "body.frag")
            with enabled(gl.GL_BLEND, gl.GL_CULL_FACE):
                for quads in np.unique(records[:, FIRST_QUAD + 1]).tolist():
                    self._instances.draw(records[records[:, FIRST_QUAD + 1] == quads], int(quads))


class FishPass:
    def __init__(self, instances: Instances) -> None:
        models = [fish_corners(species) for species in load_species().values()]
        ends = np.cumsum([0, *(len(corners) // 4 for corners in models)], dtype=np.int32)
        self._instances, self._spans = instances, np.column_stack((ends[:-1], ends[1:]))
        self._corners = BufferTexture.of(Unit.fish_corners, gl.GL_RGBA32F, np.concatenate(models))

    def prepare(self, shot: Shot, fish: Things) -> None:
        if len(fish.sizes):
            fish = self._in_sight(shot, fish)
        self._records = self._instances.pack(fish, self._spans, shot.camera.eye)

    def _in_sight(self, shot: Shot, fish: Things) -> Things:
        camera, sight = shot.camera, _FISH_SIGHT * shot.graphics.detail * fish.sizes
        spare = sight - np.linalg.norm(fish.positions - camera.eye, axis=1)
        fish = replace(fish, sizes=fish.sizes * np.clip(spare / _SHRINKING, 0, 1))
        # With a margin, so that one just out of view still casts its shadow into it.
        return fish.only((spare > 0) & camera.sees(fish.positions, fish.sizes + 2))

    def draw(self, shot: Shot, *macros: str) -> None:
        shot.use("fish.vert", "coloured.frag", *macros)
        if len(self._records):
            self._corners.bind()
            with enabled(gl.GL_CULL_FACE):
                for first, end in self._spans.tolist():
                    if len(school := self._records[self._records[:, FIRST_QUAD] == first]):
                        self._instances.draw(school, quads=end - first)


class ParticlePass:
    def __init__(self, instances: Instances, faces: Faces) -> None:
        self._instances, self._faces = instances, faces

    def split(self, shot: Shot, particles: Things) -> tuple[F32x2, F32x2]:
        """Those beyond the water's surface, and those on the eye's side. The furthest are first."""
        records = self._instances.pack(particles, self._faces.tables.span, shot.camera.eye)
        if not len(records):
            return records, records
        records = records[np.argsort(-np.linalg.norm(records[:, :3], axis=1))]
        beyond = (records[:, WATER_DEPTH] > 0) != (shot.waterline > 0)
        return records[beyond], records[~beyond]

    def draw(self, shot: Shot, records: F32x2) -> None:
        shot.use("particle.vert", "particle.frag", "BLENDED")
        if len(records):
            with blended():
                self._instances.draw(records, quads=1)
