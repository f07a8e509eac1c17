"""Which columns a player needs, and how urgently."""

import functools
import math
from collections import deque
from dataclasses import dataclass
from typing import Self

from voxelsea.world.base.space import (
    SIDE,
    ColumnKey,
    Point,
    column_of,
    look_direction,
    with_neighbours,
)

_HEADINGS = 16  # turning through one of these changes the order of work
_UNSEEN_DELAY = 3


@dataclass(frozen=True)
class LoadArea:
    """The circle of columns around a player that is kept loaded, and the way that they look.

    It is rounded to columns and to sixteenths of a turn, so that it changes only now and then.
    """

    centre: ColumnKey
    distance: int  # in blocks
    heading: int = 0
    half_angle: int = 180  # of the camera's view from side to side, in degrees

    @classmethod
    def of(cls, position: Point, distance: int, yaw: float, view_angle: float) -> Self:
        heading = round(yaw / 360 * _HEADINGS) % _HEADINGS
        half_angle = math.ceil(view_angle / 2 + 180 / _HEADINGS)
        return cls(column_of(position), distance, heading, half_angle)

    def in_view(self) -> set[ColumnKey]:
        """The columns to draw: all within the distance of any point of the centre column."""
        return self._placed(_flood(self.distance))

    def working_set(self, slack: int = 0) -> set[ColumnKey]:
        """The columns to load: those in view, and the neighbours that make their light exact."""
        return self._placed(_flood_with_neighbours(self.distance + slack))

    def beyond(self, other: Self | None, slack: int = 0) -> set[ColumnKey]:
        """Those of the working set that are not in another area's. It is quick for a short step."""
        if other is None:
            return self.working_set(slack)
        step = other.centre[0] - self.centre[0], other.centre[1] - self.centre[1]
        return self._placed(_left_out(self.distance + slack, other.distance + slack, step))

    def needs(self, key: ColumnKey) -> bool:
        """Whether a column is in the working set."""
        offset = key[0] - self.centre[0], key[1] - self.centre[1]
        return offset in _flood_with_neighbours(self.distance)

    def priority(self, key: ColumnKey) -> float:
        """A column's place in the order of work: lowest for the nearest that the camera sees."""
        dx, dz = key[0] - self.centre[0], key[1] - self.centre[1]
        distance = math.hypot(dx, dz)
        east, south, cosine = self._cone
        seen = dx * east + dz * south + 2 >= distance * cosine
        return distance if seen else distance * _UNSEEN_DELAY

    @functools.cached_property
    def _cone(self) -> tuple[float, float, float]:
        east, _, south = look_direction(self.heading * 360 / _HEADINGS, 0)
        return east, south, math.cos(math.radians(min(self.half_angle, 180)))

    def _placed(self, offsets: frozenset[ColumnKey]) -> set[ColumnKey]:
        x, z = self.centre
        return {(x + dx, z + dz) for dx, dz in offsets}


@functools.lru_cache(maxsize=8)
def _flood(distance: int) -> frozenset[ColumnKey]:
    """Floods outward from column (0, 0), as far as the gap to it is less than a distance."""
    found = {(0, 0)}
    edge = deque([(0, 0)])
    while edge:
        x, z = edge.popleft()
        for key in ((x - 1, z), (x + 1, z), (x, z - 1), (x, z + 1)):
            gap = SIDE * math.hypot(*(max(abs(along) - 1, 0) for along in key))
            if key not in found and gap < distance:
                found.add(key)
                edge.append(key)
    return frozenset(found)


@functools.lru_cache(maxsize=8)
def _flood_with_neighbours(distance: int) -> frozenset[ColumnKey]:
    return frozenset(with_neighbours(_flood(distance)))


@functools.lru_cache(maxsize=64)
def _left_out(distance: int, other_distance: int, step: ColumnKey) -> frozenset[ColumnKey]:
    """The working set around column (0, 0), less that around another column."""
    others = {(x + step[0], z + step[1]) for x, z in _flood_with_neighbours(other_distance)}
    return _flood_with_neighbours(distance) - others
