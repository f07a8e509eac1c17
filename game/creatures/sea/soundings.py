"""Measures the water under the open sky, or under ice."""

import math
from typing import NamedTuple

from voxelsea.game.creatures.sea.water import is_open_water, water_ends
from voxelsea.game.creatures.terrain import Terrain
from voxelsea.world.base.arrays import Bool1
from voxelsea.world.base.space import HEIGHT, Point
from voxelsea.world.grid.cells import NOWHERE, locate, state_of
from voxelsea.world.jit.kernels import quick_kernel


class Sounding(NamedTuple):
    """The heights between which there is water."""

    bed: float
    surface: float

    @property
    def depth(self) -> float:
        return self.surface - self.bed


def take_sounding(terrain: Terrain, simulated: Bool1, place: Point) -> Sounding:
    """The highest water over or under a place. There is none beneath ground, or unsimulated."""
    return Sounding(*_take_sounding(terrain, simulated, place))


@quick_kernel
def _take_sounding(terrain: Terrain, simulated: Bool1, place: Point) -> tuple[float, float]:
    x, _, z = place
    bottom = locate(terrain.cells, math.floor(x), 0, math.floor(z))
    if bottom == NOWHERE or not simulated[bottom >> 16]:
        return 0.0, 0.0
    for y in range(HEIGHT - 1, 0, -1):
        if is_open_water(terrain, (x, float(y), z)):
            return water_ends(terrain, (x, float(y), z), -1), y + 1.0
        if terrain.blocks.opaque[state_of(terrain.cells, bottom + 256 * y)]:
            break
    return 0.0, 0.0
