"""Draws particles, the furthest first."""

import numpy as np
from pyglet import gl

from render.gl.program import Program
from render.instances import Instances
from world.arrays import F32x2


class ParticlePass:
    def __init__(self, instances: Instances) -> None:
        self._instances, self._program = instances, Program("particle")

    def draw(self, records: F32x2) -> None:
        if len(records):
            self._program.use()
            gl.glDepthMask(False)
            far_to_near = np.argsort(-np.linalg.norm(records[:, :3], axis=1))
            self._instances.draw(records[far_to_near], quads=1)
            gl.glDepthMask(True)
