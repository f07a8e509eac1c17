"""What hurts players and creatures alike: falls, water, fire, and the blocks that they touch."""

import math
from enum import IntEnum

import numpy as np

from voxelsea.world.base.arrays import U8x1
from voxelsea.world.base.space import HEIGHT, Bounds, Point
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.content.block_types import LAVA, UNKNOWN, BlockState
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.grid.cells import Cells, state_at
from voxelsea.world.grid.creature_state import HURT_TICKS, CreatureState
from voxelsea.world.grid.density import SAMPLE, density_at
from voxelsea.world.grid.grid import Grid
from voxelsea.world.jit.kernels import helper, quick_kernel
from voxelsea.world.jit.memo import memoised_on_disk

SAFE_FALL = 3
LAVA_DAMAGE, DROWNING_DAMAGE = 4, 2
FULL_BREATH = 300  # in ticks
PANG_TICKS = 20  # between the hurts of drowning, and of burning
LAVA_BURN_TICKS, FIRE_BURN_TICKS = 300, 160
_BURIED = 0.3  # the density at the head. Less may be only a bulge of the surface
_SLACK = 0.001


class Hazard(IntEnum):
    """What a block does to a body, the worst last. Blocks have the middle three as tags."""

    NONE = 0
    HOT = 1  # it hurts those who stand on it
    PRICKLY = 2  # and those who touch it
    FIRE = 3
    LAVA = 4


@memoised_on_disk(key=lambda blocks: blocks.fingerprint)
def hazard_table(blocks: BlockRegistry) -> U8x1:
    """The hazard of each block state."""
    return blocks.table(np.uint8, _hazard_of)


def hazards_to(grid: Grid, hazards: U8x1, box: Bounds, eye: Point) -> tuple[int, bool]:
    """The worst hazard that a body touches, and whether its head is buried."""
    return _hazards_to(grid.cells, grid.blocks.tables, hazards, box, eye)


def _hazard_of(state: BlockState) -> int:
    if state.fluid == LAVA:
        return Hazard.LAVA
    tagged = (Hazard.FIRE, Hazard.PRICKLY, Hazard.HOT)
    return next((hazard for hazard in tagged if state.has_tag(hazard.name.lower())), Hazard.NONE)


@helper
def wound(state: CreatureState, amount: int, attacker: int) -> None:
    """Takes health from a creature."""
    state["health"] = max(int(state["health"]) - amount, 0)
    state["hurt_ticks"] = HURT_TICKS
    state["attacker"] = attacker
    state["love_ticks"] = 0
    state["is_sitting"] = False


@helper
def worst_hazard(cells: Cells, blocks: BlockTables, hazards: U8x1, box: Bounds) -> int:
    x, z = math.floor((box[0] + box[3]) / 2), math.floor((box[2] + box[5]) / 2)
    floor = state_at(cells, x, math.floor(box[1] - _SLACK), z)
    if not blocks.collides[floor]:
        lower = state_at(cells, x, math.floor(box[1] - SAMPLE[1] - _SLACK), z)
        floor = lower if blocks.smooth[lower] else floor
    worst = int(hazards[floor]) if hazards[floor] <= Hazard.PRICKLY else 0
    for j in range(math.floor(box[1]), math.ceil(box[4])):
        for k in range(math.floor(box[2] + _SLACK), math.ceil(box[5] - _SLACK)):
            for i in range(math.floor(box[0] + _SLACK), math.ceil(box[3] - _SLACK)):
                hazard = int(hazards[state_at(cells, i, j, k)])
                if hazard != Hazard.HOT:
                    worst = max(worst, hazard)
    return worst


@helper
def is_suffocating(cells: Cells, blocks: BlockTables, eye: Point) -> bool:
    """Whether a head is inside a solid block, or deep in smooth ground."""
    state = state_at(cells, math.floor(eye[0]), math.floor(eye[1]), math.floor(eye[2]))
    if blocks.smooth[state]:
        return density_at(cells, blocks, eye) > _BURIED
    return bool(blocks.opaque[state]) and state != UNKNOWN and eye[1] < HEIGHT


@quick_kernel
def _hazards_to(
    cells: Cells, blocks: BlockTables, hazards: U8x1, box: Bounds, eye: Point
) -> tuple[int, bool]:
    return worst_hazard(cells, blocks, hazards, box), is_suffocating(cells, blocks, eye)
