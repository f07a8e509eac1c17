"""Which cells cannot stay as they are: liquids, loose sand, TNT beside lava, and what leans."""

from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import I64x1, U8x1, U16x1
from voxelsea.world.base.space import DOWN, SIDEWAYS
from voxelsea.world.content.block_physics import BlockPhysics
from voxelsea.world.content.blocks import AIR, DRY, LAVA
from voxelsea.world.grid.cells import NOWHERE, Cells, state_beside, state_of, step
from voxelsea.world.jit.kernels import helper, kernel
from voxelsea.world.physics.liquids import next_liquid

_FALL_TICKS = 2
_MOST_DISTURBED = 1 + 6 * (1 + len(SIDEWAYS))  # by one cell
_RECENT = 4096


class Reactions(NamedTuple):
    addresses: I64x1
    states: U16x1  # what each becomes
    delays: U8x1  # in ticks


@helper
def _reaction(cells: Cells, physics: BlockPhysics, address: int) -> tuple[int, int]:
    state = state_of(cells, address)
    if physics.falls[state] and physics.replaceable[state_beside(cells, address, DOWN)]:
        return AIR, _FALL_TICKS
    for side in range(6 if physics.explodes[state] else 0):
        if physics.fluid[state_beside(cells, address, side)] == LAVA:
            return AIR, 1
    if physics.floods[state] or physics.waterlogged[state] != state:
        return next_liquid(cells, physics, address)
    return state, 0


@kernel
def find_reactions(cells: Cells, physics: BlockPhysics, addresses: I64x1) -> Reactions:
    """Those of some cells that would change."""
    found, count = np.empty_like(addresses), 0
    states, delays = np.empty(len(found), np.uint16), np.empty(len(found), np.uint8)
    for address in addresses:
        found[count] = address
        states[count], delays[count] = _reaction(cells, physics, address)
        count += states[count] != state_of(cells, address)
    return Reactions(found[:count], states[:count], delays[:count])


@helper
def _note(address: int, recent: I64x1, found: I64x1, count: int) -> int:
    bucket = address * 0x9E3779B1 >> 16 & _RECENT - 1
    if address == NOWHERE or recent[bucket] == address:
        return count
    recent[bucket] = found[count] = address
    return count + 1


@kernel
def disturbed_by(cells: Cells, physics: BlockPhysics, changed: I64x1) -> I64x1:
    """The cells, their neighbours, and where liquid in those might now spread. A few may repeat."""
    found, count = np.empty(_MOST_DISTURBED * len(changed), np.int64), 0
    recent = np.full(_RECENT, NOWHERE, np.int64)
    for centre in changed:
        count = _note(centre, recent, found, count)
        for side in range(6):
            near = step(cells, centre, side)
            count = _note(near, recent, found, count)
            if near != NOWHERE and physics.fluid[state_of(cells, near)] != DRY:
                for onward in SIDEWAYS:
                    if physics.fluid[state_beside(cells, near, onward)] == DRY:
                        count = _note(step(cells, near, onward), recent, found, count)
    return found[:count]


@kernel
def _leaning_on(cells: Cells, physics: BlockPhysics, supports: I64x1) -> I64x1:
    found, count = np.empty(6 * len(supports), np.int64), 0
    for support in supports:
        for side in range(6):
            if physics.attached_side[state_beside(cells, support, side)] == side ^ 1:
                found[count] = step(cells, support, side)
                count += 1
    return found[:count]


def held_by(cells: Cells, physics: BlockPhysics, addresses: I64x1, states: U16x1) -> I64x1:
    """What loses its hold if cells take new states: a torch on a wall, or a whole stalk of kelp."""
    held, latest = addresses[:0], addresses[physics.floods[states]]
    while len(latest := _leaning_on(cells, physics, latest)):
        latest = np.setdiff1d(latest, np.concatenate((addresses, held)))
        held = np.concatenate((held, latest))
    return held
