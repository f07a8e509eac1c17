"""Gives fences, walls, panes and the corners of stairs the shape that their neighbours call for."""

import numpy as np

from voxelsea.world.base.arrays import I64x1, U16x1
from voxelsea.world.base.space import EAST, NORTH, SIDEWAYS, SOUTH, WEST
from voxelsea.world.content.block_connections import UPSIDE_DOWN, Connections
from voxelsea.world.content.shapes import STAIRS
from voxelsea.world.grid.cells import NOWHERE, Cells, state_beside, state_of, step
from voxelsea.world.jit.kernels import helper, kernel

_TO_THE_LEFT = (SOUTH, NORTH, 0, 0, WEST, EAST)  # of each side
_NO_STAIRS = -1


@helper
def _orientation_beside(cells: Cells, connections: Connections, address: int, side: int) -> int:
    state = state_beside(cells, address, side)
    return int(connections.orientation[state]) if connections.group[state] == STAIRS else _NO_STAIRS


@helper
def _corner(cells: Cells, connections: Connections, address: int, orientation: int) -> int:
    """An index into CORNERS. Stairs turn toward those that cross ahead of them or behind."""
    facing = orientation % UPSIDE_DOWN
    for behind in range(2):
        other = _orientation_beside(cells, connections, address, facing ^ behind)
        other_facing = other % UPSIDE_DOWN
        same_half = other != _NO_STAIRS and other & UPSIDE_DOWN == orientation & UPSIDE_DOWN
        if same_half and other_facing >> 1 != facing >> 1:
            next_in_row = _orientation_beside(
                cells, connections, address, other_facing ^ 1 ^ behind
            )
            if next_in_row != orientation:
                return 1 + 2 * behind + (other_facing != _TO_THE_LEFT[facing])
    return 0


@helper
def _connected(cells: Cells, connections: Connections, address: int, state: int) -> int:
    index = 0
    if connections.group[state] == STAIRS:
        index = _corner(cells, connections, address, connections.orientation[state])
    else:
        for bit, side in enumerate(SIDEWAYS):
            near = state_beside(cells, address, side)
            alike = connections.group[near] == connections.group[state]
            index |= (alike or connections.sturdy[near, side ^ 1]) << bit
    return int(connections.variants[state, index])


@kernel
def find_reconnections(
    cells: Cells, connections: Connections, changed: I64x1
) -> tuple[I64x1, U16x1]:
    """Those of some cells and their neighbours that need another state, and that. A few repeat."""
    found = np.empty(5 * len(changed), np.int64)
    states = np.empty(5 * len(changed), np.uint16)
    count = 0
    for centre in changed:
        for way in range(5):
            address = step(cells, centre, SIDEWAYS[way]) if way < 4 else centre
            if address != NOWHERE and connections.group[state_of(cells, address)]:
                state = state_of(cells, address)
                found[count] = address
                states[count] = _connected(cells, connections, address, state)
                count += states[count] != state
    return found[:count], states[:count]
