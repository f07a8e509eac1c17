"""The shapes that add and remove ground."""

from dataclasses import dataclass

import numpy as np

from voxelsea.world.base.arrays import F64x1, F64x2
from voxelsea.world.base.space import HEIGHT, Point, cell_of
from voxelsea.world.grid.density import DEEPEST
from voxelsea.world.grid.region import Region

BRUSH_SHAPES = ("sphere", "box")
MOST_RADIUS = 32


@dataclass(frozen=True)
class Brush:
    shape: str
    centre: Point
    radius: float  # of a box, half its side

    @property
    def region(self) -> Region:
        """The cells whose density it can change."""
        (x, y, z), far = cell_of(self.centre), int(self.radius + DEEPEST) + 1
        low, high = (min(max(end, 0), HEIGHT - 1) for end in (y - far, y + far))
        return Region((x - far, low, z - far), (x + far, high, z + far))

    def depths(self, points: F64x2) -> F64x1:
        """How far inside it each point is."""
        offsets = points - self.centre
        if self.shape == "box":
            depths: F64x1 = self.radius - np.abs(offsets).max(axis=-1)
        else:
            depths = self.radius - np.sqrt((offsets * offsets).sum(axis=-1))
        return depths

    def crossings(self, insides: F64x2, ways: F64x2) -> tuple[F64x1, F64x2]:
        """How far rays from within run along an axis before they leave it, and its normal there."""
        offsets = insides - self.centre
        along = (offsets * ways).sum(axis=1)
        if self.shape == "box":
            return self.radius - along, ways
        aside = (offsets * offsets).sum(axis=1) - along * along
        runs = np.sqrt(np.maximum(self.radius * self.radius - aside, 0)) - along
        return runs, (offsets + runs[:, None] * ways) / self.radius
