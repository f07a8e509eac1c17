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

_EYE = 1.6
_FAR = 28
_YAWS = range(-180, 180, 15)


class Viewpoint(NamedTuple):
    feet: Point
    yaw: float
    pitch: float


class Scenery:
    def __init__(self, generator: Generator) -> None:
        self.generator, self.blocks = generator, generator.blocks
        self.draft = functools.lru_cache(64)(self._draft)

    def _draft(self, key: ColumnKey) -> ProtoColumn:
        return self.generator.proto_column(key[0] * SIDE, key[1] * SIDE)

    def biome(self, cell: Cell) -> int:
        x, _, z = cell
        return int(self.draft((x >> 4, z >> 4)).biomes[RIM + (z & 15), RIM + (x & 15)])

    def clear_cells(self, cell: Cell, yaw: float, pitch: float, reach: int) -> list[Cell]:
        """One for each block that someone standing in a cell sees along a line."""
        (x, y, z), (dx, dy, dz), cells = feet_in(cell), look_direction(yaw, pitch), []
        for step in range(reach):
            i, j, k = seen = cell_of((x + dx * step, y + _EYE + dy * step, z + dz * step))
            state = self.draft((i >> 4, k >> 4)).states[j % HEIGHT, k & 15, i & 15]
            if not 0 <= j < HEIGHT or self.blocks.tables.collides[state]:
                break
            cells.append(seen)
        return cells

    def widest_view(self, cell: Cell, pitch: float) -> tuple[Viewpoint, float]:
        """The way that shows most of the biome, and how open it is from 0 to 1."""
        rays = [self.clear_cells(cell, yaw, 0, _FAR) for yaw in _YAWS]
        lengths = [sum(self.biome(seen) == self.biome(cell) for seen in ray) for ray in rays]
        fans = [sum((lengths * 3)[len(rays) + n - 2 :][:5]) for n in range(len(rays))]
        yaw = float(_YAWS[fans.index(max(fans))])
        return Viewpoint(feet_in(cell), yaw, pitch), max(fans) / (5 * _FAR)

    def open_yaw(self, cell: Cell, wanted: float) -> float | None:
        """The nearest to a yaw, within a right angle, that has a clear view."""
        for turn in sorted(range(-90, 91, 15), key=abs):
            sides = range(-24, 25, 8)
            rays = (self.clear_cells(cell, wanted + turn + side, -4, _FAR) for side in sides)
            if all(len(ray) == _FAR for ray in rays):
                return float(round(wanted + turn + 180) % 360 - 180)
        return None

    def sees(self, cell: Cell, target: Cell) -> bool:
        yaw, pitch, reach = _aim(cell, target)
        return len(self.clear_cells(cell, yaw, pitch, reach)) == reach

    def view_of(self, cell: Cell, target: Cell) -> Viewpoint | None:
        """Toward a target, if nothing is in the way or crowds the view of it."""
        yaw, pitch, reach = _aim(cell, target)
        lines = [(turn, reach * 2 // 3) for turn in (-20, -10, 10, 20)]
        clear = all(len(self.clear_cells(cell, yaw + turn, pitch, n)) == n for turn, n in lines)
        return Viewpoint(feet_in(cell), yaw, pitch) if clear and self.sees(cell, target) else None


def _aim(cell: Cell, target: Cell) -> tuple[float, float, int]:
    """The yaw, the pitch and the distance from someone standing in a cell."""
    east, up, south = target[0] - cell[0], target[1] + 0.5 - cell[1] - _EYE, target[2] - cell[2]
    pitch = round(math.degrees(math.atan2(-up, math.hypot(east, south))), 1)
    return yaw_toward(east, south), pitch, int(math.hypot(east, up, south))
