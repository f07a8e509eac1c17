"""What a blast breaks, and how hard it pushes."""

import itertools
import math

import numpy as np

from voxelsea.world.base.arrays import F64x1, F64x2, I64x1
from voxelsea.world.base.rng import roll
from voxelsea.world.base.space import NO_SIDE, ColumnKey, Point, cell_of
from voxelsea.world.content.block_physics import BlockPhysics
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.content.block_types import AIR, LAVA, SOURCE
from voxelsea.world.grid.cells import NOWHERE, Cells, locate, state_of
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.region import Region
from voxelsea.world.jit.kernels import helper, kernel
from voxelsea.world.physics.raycast import trace

MOST_POWER = 20  # much more would blow water away
_STEP, _STEP_COST = 0.3, 0.225
_WEAKEST, _STRONGEST = 0.7, 1.3
_SHELL = np.array([p for p in itertools.product(range(16), repeat=3) if {0, 15} & set(p)]) - 7.5
RAYS: F64x2 = _SHELL / np.sqrt((_SHELL * _SHELL).sum(axis=1, keepdims=True))


def blast_reach(power: float) -> int:
    """The distance beyond which a blast breaks and pushes nothing."""
    return math.ceil(2 * power) + 2


def columns_in_reach(centre: Point, power: float) -> list[ColumnKey]:
    x, y, z = cell_of(centre)
    far = blast_reach(power)
    return list(Region((x - far, y, z - far), (x + far, y, z + far)).columns())


def blasted_cells(grid: Grid, centre: Point, power: float, seed: int) -> I64x1:
    return np.unique(_cast_rays(grid.cells, grid.physics, RAYS, centre, power, seed))


def impulses(grid: Grid, centre: Point, power: float, boxes: F64x2) -> F64x2:
    """The speed that a blast adds to each box."""
    centre = grid.ground.open_point(centre)
    return _impulses(grid.cells, grid.blocks.colliders, centre, power, boxes)


@kernel
def _cast_rays(
    cells: Cells, physics: BlockPhysics, rays: F64x2, centre: Point, power: float, seed: int
) -> I64x1:
    found = np.empty(len(rays) * (int(power * _STRONGEST / _STEP_COST) + 1), np.int64)
    own = locate(cells, math.floor(centre[0]), math.floor(centre[1]), math.floor(centre[2]))
    # The lava that lit a fuse flows in after it, and would make every such blast a dud.
    state = AIR if own == NOWHERE else state_of(cells, own)
    ignored = own if physics.fluid[state] == LAVA and physics.level[state] != SOURCE else NOWHERE
    count = 0
    for ray in range(len(rays)):
        strength = power * (_WEAKEST + (_STRONGEST - _WEAKEST) * roll(seed, ray, 0, 0))
        x, y, z = centre
        while strength > 0:
            address = locate(cells, math.floor(x), math.floor(y), math.floor(z))
            if address not in (NOWHERE, ignored) and state_of(cells, address) != AIR:
                strength -= (physics.resistance[state_of(cells, address)] + _STEP) * _STEP
                if strength > 0 and (count == 0 or found[count - 1] != address):
                    found[count] = address
                    count += 1
            x, y, z = x + rays[ray, 0] * _STEP, y + rays[ray, 1] * _STEP, z + rays[ray, 2] * _STEP
            strength -= _STEP_COST
    return found[:count]


@helper
def _share_in_sight(cells: Cells, colliders: BlockTables, centre: Point, box: F64x1) -> float:
    """The share of a box that a blast can see, from points about half a block apart."""
    width, height = box[3] - box[0], box[4] - box[1]
    across, up = math.ceil(2 * width), math.ceil(2 * height)
    seen = 0
    for point in range(across * across * up):
        x = box[0] + width * (point % across + 0.5) / across
        z = box[2] + width * (point // across % across + 0.5) / across
        y = box[1] + height * (point // (across * across) + 0.5) / up
        way = (centre[0] - x, centre[1] - y, centre[2] - z)
        seen += trace(cells, colliders, (x, y, z), way, 1.0)[1] == NO_SIDE
    return float(seen / (across * across * up))


@kernel
def _impulses(
    cells: Cells, colliders: BlockTables, centre: Point, power: float, boxes: F64x2
) -> F64x2:
    pushes = np.zeros((len(boxes), 3))
    for index in range(len(boxes)):
        box = boxes[index]
        east, south = (box[0] + box[3]) / 2 - centre[0], (box[2] + box[5]) / 2 - centre[2]
        to_feet = box[1] - centre[1]
        up = (box[1] + box[4]) / 2 - centre[1]
        impact = 1 - math.sqrt(east * east + to_feet * to_feet + south * south) / (2 * power)
        if impact > 0:
            impact *= _share_in_sight(cells, colliders, centre, box)
            impact /= max(math.sqrt(east * east + up * up + south * south), 1e-9)
            pushes[index, 0] = east * impact
            pushes[index, 1] = up * impact
            pushes[index, 2] = south * impact
    return pushes
