"""Finds random places at which a creature could appear."""

import math
from typing import NamedTuple

import numpy as np

from voxelsea.game.creatures.terrain import Terrain, footing, light_at, span_of
from voxelsea.world.base.arrays import Bool1, F64x2
from voxelsea.world.base.rng import roll
from voxelsea.world.base.space import HEIGHT, Point
from voxelsea.world.content.block_types import DRY
from voxelsea.world.grid.cells import NOWHERE, locate, state_at
from voxelsea.world.jit.kernels import helper, quick_kernel


class SpawnArea(NamedTuple):
    """A ring around a point, and how far it reaches above and below that."""

    centre: Point
    nearest: float
    furthest: float
    depth: int


class SpawnNeeds(NamedTuple):
    """The room and the light that a creature needs to appear."""

    width: float
    height: float
    least_sky: int
    most_sky: int
    most_lamplight: int


def find_places(
    terrain: Terrain, simulated: Bool1, area: SpawnArea, needs: SpawnNeeds, tries: int, seed: int
) -> F64x2:
    """Tries some upright lines of cells, and returns a place for the feet in each that has any.

    A place is dry, and on a whole block that nothing shows through.
    """
    return _find_places(terrain, simulated, area, needs, tries, seed)


@helper
def _floor_over(terrain: Terrain, x: int, y: int, z: int, needs: SpawnNeeds) -> float:
    """Where one would stand on the block in a cell, or -1."""
    above = state_at(terrain.cells, x, y + 1, z)
    if not terrain.blocks.opaque[state_at(terrain.cells, x, y, z)] or terrain.tops[above] > 0.2:
        return -1.0
    span = span_of(needs.width)
    floor = footing(terrain, x, z, y + 1.0, span, needs.height)
    if floor < y + 0.5 or terrain.blocks.fluid[above] != DRY:
        return -1.0
    for cell in range(span * span):
        middle = (x + cell % span + 0.5, y + 1.5, z + cell // span + 0.5)
        sky, lamps = light_at(terrain.cells, middle)
        if not needs.least_sky <= sky <= needs.most_sky or lamps > needs.most_lamplight:
            return -1.0
    return floor


@quick_kernel
def _find_places(
    terrain: Terrain, simulated: Bool1, area: SpawnArea, needs: SpawnNeeds, tries: int, seed: int
) -> F64x2:
    places = np.empty((tries, 3))
    count = 0
    middle = span_of(needs.width) / 2
    level = math.floor(area.centre[1])
    for attempt in range(tries):
        angle = math.tau * roll(seed, attempt, 0, 0)
        radius = area.nearest + (area.furthest - area.nearest) * roll(seed, attempt, 1, 0)
        x = math.floor(area.centre[0] + radius * math.cos(angle))
        z = math.floor(area.centre[2] + radius * math.sin(angle))
        address = locate(terrain.cells, x, 0, z)
        if address == NOWHERE or not simulated[address >> 16]:
            continue
        floors = 0
        for y in range(max(level - area.depth, 1), min(level + area.depth, HEIGHT - 4)):
            floor = _floor_over(terrain, x, y, z, needs)
            floors += floor >= 0
            # Each new floor replaces the choice so far at these odds, which makes all as likely.
            if floor >= 0 and roll(seed, attempt, 2, y) * floors < 1:
                places[count, 0], places[count, 1], places[count, 2] = x + middle, floor, z + middle
        count += floors > 0
    return places[:count]
