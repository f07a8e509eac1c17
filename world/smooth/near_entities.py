"""Finds the smooth ground that each entity could meet in the next tick."""

import numpy as np

from voxelsea.world.base.arrays import Bool1, F64x1, F64x2
from voxelsea.world.base.space import Bounds
from voxelsea.world.base.vectors import plus, point_of
from voxelsea.world.grid.entities import Entities
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.ground import NO_NEARBY_GROUND, NearbyGround
from voxelsea.world.jit.kernels import helper, kernel, routine
from voxelsea.world.physics.mover import limited
from voxelsea.world.smooth.local_surface import GroundData, ground_data, triangles_near
from voxelsea.world.smooth.probing import is_buried, swept_bounds

# What a tick can add to an entity's speed before it moves: a current, and gravity or buoyancy.
_ACCELERATION = (0.03, 0.25, 0.03)
_NUMBERS = 9  # in a triangle


class GroundNearEntities:
    """The latest ground near the entities, which those at rest use again. An edit outdates it."""

    def __init__(self) -> None:
        self._nearby = NO_NEARBY_GROUND
        self._bounds: F64x2 = np.zeros((0, 6))  # [entity]: the box that it was found in

    def find(self, grid: Grid, wanted: Bool1) -> NearbyGround:
        entities = grid.entities.all
        bounds = np.full((entities.total, 6), np.nan)
        self._nearby = _find(
            ground_data(grid), entities, wanted, self._nearby, self._bounds, bounds
        )
        self._bounds = bounds
        return self._nearby


@helper
def _box_and_bounds(entities: Entities, index: int) -> tuple[Bounds, Bounds]:
    """An entity's box, and the box around all the places that it could move to."""
    middle = point_of(entities.position[index])
    half = entities.size[index] / 2
    box = plus(middle, (1.0, 1.0, 1.0), -half) + plus(middle, (1.0, 1.0, 1.0), half)
    east, up, south = entities.velocity[index]
    return box, swept_bounds(box, (limited(east), limited(up), limited(south)), _ACCELERATION)


@routine
def _appended(numbers: F64x1, count: int, more: F64x1) -> F64x1:
    """Writes after the first `count` numbers of an array, or of a longer copy of it."""
    if count + len(more) > len(numbers):
        old = numbers
        numbers = np.empty(2 * (count + len(more)))
        for index in range(count):
            numbers[index] = old[index]
    for index in range(len(more)):
        numbers[count + index] = more[index]
    return numbers


@kernel
def _find(
    ground: GroundData,
    entities: Entities,
    wanted: Bool1,
    old: NearbyGround,
    old_bounds: F64x2,
    new_bounds: F64x2,
) -> NearbyGround:
    firsts = np.zeros(len(new_bounds) + 1, np.int64)
    buried = np.zeros(len(new_bounds), np.bool_)
    numbers = np.empty(0)
    for index in range(len(buried)):
        firsts[index + 1] = firsts[index]
        if not wanted[index]:
            continue
        box, bounds = _box_and_bounds(entities, index)
        is_at_rest = index < len(old_bounds)
        for side in range(6):
            new_bounds[index, side] = bounds[side]
            is_at_rest = is_at_rest and old_bounds[index, side] == bounds[side]
        if is_at_rest:
            triangles = old.triangles[old.firsts[index] : old.firsts[index + 1]]
            buried[index] = old.buried[index]
        else:
            triangles = triangles_near(ground, bounds)
            buried[index] = is_buried(ground, box)
        numbers = _appended(numbers, _NUMBERS * firsts[index], triangles.ravel())
        firsts[index + 1] += len(triangles)
    return NearbyGround(numbers[: _NUMBERS * firsts[-1]].reshape(-1, 3, 3), firsts, buried)
