"""Lines of sight through the world as generated, for choosing what to look at and from where."""

import functools
import math
from typing import NamedTuple

from voxelsea.world.base.space import (
    HEIGHT,
    SIDE,
    Cell,
    ColumnKey,
    Point,
    cell_of,
    look_direction,
    yaw_toward,
)
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.search.standing_room import feet_in
from voxelsea.world.gen.terrain.proto_column import RIM, ProtoColumn

_EYE_HEIGHT = 1.6
_VIEW_DISTANCE = 28
_YAWS = range(-180, 180, 15)


class Viewpoint(NamedTuple):
    """A place to stand, and the way to look from it."""

    feet: Point
    yaw: float
    pitch: float


class SightLines:
    """Casts rays through terrain as it is generated, to find what a player would see."""

    def __init__(self, generator: Generator) -> None:
        self.generator = generator
        self.blocks = generator.blocks
        self.proto_column = functools.lru_cache(64)(self._generate)

    def _generate(self, key: ColumnKey) -> ProtoColumn:
        return self.generator.proto_column(key[0] * SIDE, key[1] * SIDE)

    def biome(self, cell: Cell) -> int:
        x, _, z = cell
        return int(self.proto_column((x >> 4, z >> 4)).biomes[RIM + (z & 15), RIM + (x & 15)])

    def ground(self, x: int, z: int) -> int:
        """The y of the highest ground, before any cave was carved."""
        return int(self.proto_column((x >> 4, z >> 4)).ground[RIM + (z & 15), RIM + (x & 15)])

    def collides(self, cell: Cell) -> bool:
        return bool(self.blocks.tables.collides[self._state(cell)])

    def fluid(self, cell: Cell) -> int:
        return int(self.blocks.tables.fluid[self._state(cell)])

    def _state(self, cell: Cell) -> int:
        x, y, z = cell
        return int(self.proto_column((x >> 4, z >> 4)).states[y % HEIGHT, z & 15, x & 15])

    def clear_cells(self, cell: Cell, yaw: float, pitch: float, reach: int) -> list[Cell]:
        """The cells along a ray from the eyes of a player in `cell`, until it hits a block.

        There is one for each block of distance, up to `reach`.
        """
        x, y, z = feet_in(cell)
        dx, dy, dz = look_direction(yaw, pitch)
        cells = []
        for step in range(reach):
            seen = cell_of((x + dx * step, y + _EYE_HEIGHT + dy * step, z + dz * step))
            if not 0 <= seen[1] < HEIGHT or self.collides(seen):
                break
            cells.append(seen)
        return cells

    def widest_view(self, cell: Cell, pitch: float) -> tuple[Viewpoint, float]:
        """The view that shows most of the cell's own biome, and how open it is from 0 to 1."""
        rays = [self.clear_cells(cell, yaw, 0, _VIEW_DISTANCE) for yaw in _YAWS]
        biome = self.biome(cell)
        lengths = [sum(self.biome(seen) == biome for seen in ray) for ray in rays]
        # A view is a fan of five neighbouring rays.
        count = len(rays)
        fans = [sum(lengths[(n + side) % count] for side in range(-2, 3)) for n in range(count)]
        yaw = float(_YAWS[fans.index(max(fans))])
        return Viewpoint(feet_in(cell), yaw, pitch), max(fans) / (5 * _VIEW_DISTANCE)

    def open_yaw(self, cell: Cell, wanted: float) -> float | None:
        """The yaw nearest to `wanted`, within a right angle, that has a clear view."""
        for turn in sorted(range(-90, 91, 15), key=abs):
            sides = range(-24, 25, 8)
            if all(self._is_clear(cell, wanted + turn + s, -4, _VIEW_DISTANCE) for s in sides):
                return float(round(wanted + turn + 180) % 360 - 180)
        return None

    def sees(self, cell: Cell, target: Cell) -> bool:
        """Whether a player in `cell` has a clear line to a target."""
        return self._is_clear(cell, *_aim(cell, target))

    def view_of(self, cell: Cell, target: Cell) -> Viewpoint | None:
        """The view toward a target, if nothing blocks it or crowds it from the sides."""
        yaw, pitch, reach = _aim(cell, target)
        for turn in (-20, -10, 10, 20):
            if not self._is_clear(cell, yaw + turn, pitch, reach * 2 // 3):
                return None
        return Viewpoint(feet_in(cell), yaw, pitch) if self.sees(cell, target) else None

    def _is_clear(self, cell: Cell, yaw: float, pitch: float, reach: int) -> bool:
        return len(self.clear_cells(cell, yaw, pitch, reach)) == reach


def view_toward(cell: Cell, target: Cell) -> Viewpoint:
    yaw, pitch, _ = _aim(cell, target)
    return Viewpoint(feet_in(cell), yaw, pitch)


def _aim(cell: Cell, target: Cell) -> tuple[float, float, int]:
    """The yaw, pitch and distance to a target from the eyes of a player in `cell`."""
    east = target[0] - cell[0]
    up = target[1] + 0.5 - cell[1] - _EYE_HEIGHT
    south = target[2] - cell[2]
    pitch = round(math.degrees(math.atan2(-up, math.hypot(east, south))), 1)
    return yaw_toward(east, south), pitch, int(math.hypot(east, up, south))
