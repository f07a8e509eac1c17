"""Draws debris, lit TNT and falling blocks."""

from render.gl.program import Program
from render.instances import Instances
from world.arrays import F32x2


class BodyPass:
    def __init__(self, instances: Instances) -> None:
        self._instances, self._program = instances, Program("body")

    def draw(self, records: F32x2) -> None:
        if len(records):
            self._program.use()
            self._instances.draw(records, quads=6)
