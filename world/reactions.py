"""Which cells cannot stay as they are: liquids, loose sand, TNT beside lava, and what leans."""

from typing import NamedTuple

import numpy as np

from world.arrays import I64x1, U8x1, U16x1
from world.blocks import AIR, DRY, LAVA
from world.cells import NOWHERE, Cells, state_beside, state_of, step
from world.jit import helper, kernel
from world.liquids import next_liquid
from world.matter import Matter
from world.space import DOWN, SIDEWAYS

_FALL_TICKS = 2
_MOST_DISTURBED = 1 + 6 * (1 + len(SIDEWAYS))  # by one cell
_RECENT = 4096


class Reactions(NamedTuple):
    addresses: I64x1
    states: U16x1  # what each becomes
    delays: U8x1  # in ticks


@helper
def _reaction(cells: Cells, matter: Matter, address: int) -> tuple[int, int]:
    state = state_of(cells, address)
    if matter.falls[state] and matter.replaceable[state_beside(cells, address, DOWN)]:
        return AIR, _FALL_TICKS
    for side in range(6 if matter.explodes[state] else 0):
        if matter.fluid[state_beside(cells, address, side)] == LAVA:
            return AIR, 1
    if matter.floods[state] or matter.soaked[state] != state:
        return next_liquid(cells, matter, address)
    return state, 0


@kernel
def find_reactions(cells: Cells, matter: Matter, addresses: I64x1) -> Reactions:
    """Those of some cells that would change."""
    found, count = np.empty_like(addresses), 0
    states, delays = np.empty(len(found), np.uint16), np.empty(len(found), np.uint8)
    for address in addresses:
        found[count] = address
        states[count], delays[count] = _reaction(cells, matter, address)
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
def disturbed_by(cells: Cells, matter: Matter, changed: I64x1) -> I64x1:
    """The cells, their neighbours, and where liquid in those might now spread. A few may repeat."""
    found, count = np.empty(_MOST_DISTURBED * len(changed), np.int64), 0
    recent = np.full(_RECENT, NOWHERE, np.int64)
    for centre in changed:
        count = _note(centre, recent, found, count)
        for side in range(6):
            near = step(cells, centre, side)
            count = _note(near, recent, found, count)
            if near != NOWHERE and matter.fluid[state_of(cells, near)] != DRY:
                for onward in SIDEWAYS:
                    if matter.fluid[state_beside(cells, near, onward)] == DRY:
                        count = _note(step(cells, near, onward), recent, found, count)
    return found[:count]


@kernel
def _leaning_on(cells: Cells, matter: Matter, supports: I64x1) -> I64x1:
    found, count = np.empty(6 * len(supports), np.int64), 0
    for support in supports:
        for side in range(6):
            if matter.leans[state_beside(cells, support, side)] == side ^ 1:
                found[count] = step(cells, support, side)
                count += 1
    return found[:count]


def held_by(cells: Cells, matter: Matter, addresses: I64x1, states: U16x1) -> I64x1:
    """What loses its hold if cells take new states: a torch on a wall, or a whole stalk of kelp."""
    held, latest = addresses[:0], addresses[matter.floods[states]]
    while len(latest := _leaning_on(cells, matter, latest)):
        latest = np.setdiff1d(latest, np.concatenate((addresses, held)))
        held = np.concatenate((held, latest))
    return held
