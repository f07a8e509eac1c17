"""Finds the cells that must change: liquids, loose sand, TNT by lava, and unsupported blocks."""

from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import I64x1, U8x1, U16x1
from voxelsea.world.base.space import DOWN, SIDEWAYS
from voxelsea.world.content.block_physics import BlockPhysics
from voxelsea.world.content.block_types import AIR, DRY, LAVA
from voxelsea.world.grid.cells import NOWHERE, Cells, state_beside, state_of, step
from voxelsea.world.jit.kernels import helper, kernel
from voxelsea.world.physics.liquids import next_liquid

_FALL_TICKS = 2
_MAX_DISTURBED = 1 + 6 * (1 + len(SIDEWAYS))  # by one cell
_RECENT_BUCKETS = 4096


class Reactions(NamedTuple):
    """Cells that are about to change, with the new state and the delay of each."""

    addresses: I64x1
    states: U16x1  # what each becomes
    delays: U8x1  # in ticks


@helper
def _reaction(cells: Cells, physics: BlockPhysics, address: int) -> tuple[int, int]:
    """The state that a cell should take next, and the delay in ticks."""
    state = state_of(cells, address)
    if physics.falls[state] and physics.replaceable[state_beside(cells, address, DOWN)]:
        return AIR, _FALL_TICKS
    if physics.explodes[state]:
        for side in range(6):
            if physics.fluid[state_beside(cells, address, side)] == LAVA:
                return AIR, 1
    if physics.floods[state] or physics.waterlogged[state] != state:
        return next_liquid(cells, physics, address)
    return state, 0


@kernel
def find_reactions(cells: Cells, physics: BlockPhysics, addresses: I64x1) -> Reactions:
    """Returns the reactions of those of the given cells that would change."""
    found = np.empty_like(addresses)
    states = np.empty(len(found), np.uint16)
    delays = np.empty(len(found), np.uint8)
    count = 0
    for address in addresses:
        found[count] = address
        states[count], delays[count] = _reaction(cells, physics, address)
        count += states[count] != state_of(cells, address)
    return Reactions(found[:count], states[:count], delays[:count])


@helper
def _add_if_new(address: int, recent: I64x1, found: I64x1, count: int) -> int:
    """Appends an address unless a small cache of recent ones has it. Returns the new count."""
    bucket = address * 0x9E3779B1 >> 16 & _RECENT_BUCKETS - 1
    if address == NOWHERE or recent[bucket] == address:
        return count
    recent[bucket] = found[count] = address
    return count + 1


@kernel
def disturbed_by(cells: Cells, physics: BlockPhysics, changed: I64x1) -> I64x1:
    """The changed cells, their neighbours, and where liquid in those might now spread.

    A few cells may be listed twice.
    """
    found = np.empty(_MAX_DISTURBED * len(changed), np.int64)
    count = 0
    recent = np.full(_RECENT_BUCKETS, NOWHERE, np.int64)
    for centre in changed:
        count = _add_if_new(centre, recent, found, count)
        for side in range(6):
            neighbour = step(cells, centre, side)
            count = _add_if_new(neighbour, recent, found, count)
            if neighbour != NOWHERE and physics.fluid[state_of(cells, neighbour)] != DRY:
                for onward in SIDEWAYS:
                    if physics.fluid[state_beside(cells, neighbour, onward)] == DRY:
                        count = _add_if_new(step(cells, neighbour, onward), recent, found, count)
    return found[:count]


@kernel
def _attached_to(cells: Cells, physics: BlockPhysics, supports: I64x1) -> I64x1:
    """The cells whose blocks are attached to any of the supports."""
    found = np.empty(6 * len(supports), np.int64)
    count = 0
    for support in supports:
        for side in range(6):
            if physics.attached_side[state_beside(cells, support, side)] == side ^ 1:
                found[count] = step(cells, support, side)
                count += 1
    return found[:count]


def held_by(cells: Cells, physics: BlockPhysics, addresses: I64x1, states: U16x1) -> I64x1:
    """The cells that lose their support if others take new states: a torch, or a stalk of kelp."""
    held = addresses[:0]
    attached = _attached_to(cells, physics, addresses[physics.floods[states]])
    while len(attached):
        new = np.setdiff1d(attached, np.concatenate((addresses, held)))
        held = np.concatenate((held, new))
        attached = _attached_to(cells, physics, new)
    return held
