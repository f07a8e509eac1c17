"""The sculpting brush, which adds and removes ground."""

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
    """A sphere or a cube, placed in the world, within which ground is added or removed."""

    shape: str
    centre: Point
    radius: float  # of a box, half its side

    @property
    def region(self) -> Region:
        """The cells whose density it can change."""
        x, y, z = cell_of(self.centre)
        reach = int(self.radius + DEEPEST) + 1
        low, high = (min(max(end, 0), HEIGHT - 1) for end in (y - reach, y + reach))
        return Region((x - reach, low, z - reach), (x + reach, high, z + reach))

    def depths(self, points: F64x2) -> F64x1:
        """The signed distance of each point from its surface, positive inside."""
        offsets = points - self.centre
        if self.shape == "box":
            depths: F64x1 = self.radius - np.abs(offsets).max(axis=-1)
        else:
            depths = self.radius - np.sqrt((offsets * offsets).sum(axis=-1))
        return depths

    def crossings(self, insides: F64x2, ways: F64x2) -> tuple[F64x1, F64x2]:
        """Casts rays from points inside it, along the axis-aligned unit vectors `ways`.

        Returns the distance at which each ray leaves the brush, and the surface's normal there.
        """
        offsets = insides - self.centre
        along = (offsets * ways).sum(axis=1)
        if self.shape == "box":
            return self.radius - along, ways
        off_axis_squared = (offsets * offsets).sum(axis=1) - along * along
        distances = np.sqrt(np.maximum(self.radius * self.radius - off_axis_squared, 0)) - along
        return distances, (offsets + distances[:, None] * ways) / self.radius
