"""What takes its shape from its neighbours: fences, walls, panes, and the corners of stairs."""

import functools
from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import Bool2, I64x1, U8x1, U16x1, U16x2
from voxelsea.world.base.space import EAST, NORTH, SIDE_NAMES, SIDEWAYS, SOUTH, WEST
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.content.shapes import CORNERS, CUBE, WHOLE_SIDE
from voxelsea.world.grid.cells import NOWHERE, Cells, state_beside, state_of, step
from voxelsea.world.jit.kernels import helper, kernel

_KINDS = {"fence": 1, "wall": 2, "pane": 2, "stairs": 3}  # a block joins its own kind
_STAIRS = _KINDS["stairs"]
_TO_THE_LEFT = (SOUTH, NORTH, 0, 0, WEST, EAST)  # of each side
CONNECTED_PROPERTIES = {"shape", *(SIDE_NAMES[side] for side in SIDEWAYS)}


class Connections(NamedTuple):
    """Each array is indexed by state."""

    kind: U8x1
    stance: U8x1  # of stairs: the side that they face, and 8 more if they are upside down
    firm: Bool2  # [state, side]: a fence or a pane can end on it
    variants: U16x2  # [state, a bit for each of SIDEWAYS that joins, or an index into CORNERS]


@functools.cache
def connections_of(blocks: BlockRegistry) -> Connections:
    tables, count = blocks.tables, len(blocks.tables.opaque)
    whole = tables.collides & (tables.boxes[:, 0] == CUBE).all(axis=1) & ~tables.shades
    firm = whole[:, None] | (tables.cover == WHOLE_SIDE)
    connections = Connections(
        np.zeros(count, np.uint8), np.zeros(count, np.uint8), firm, np.zeros((count, 16), np.uint16)
    )
    kin: dict[tuple[object, ...], list[int]] = {}
    for number, state in enumerate(blocks.states[: blocks.declared_count]):
        if kind := _KINDS.get(state.block.shape, 0):
            own = state.properties
            if kind == _STAIRS:
                connections.stance[number] = SIDE_NAMES.index(own["facing"]) | 8 * (
                    own["half"] == "top"
                )
                index = CORNERS.index(own["shape"])
            else:
                arms = (own[SIDE_NAMES[side]] not in ("false", "none") for side in SIDEWAYS)
                index = sum(arm << bit for bit, arm in enumerate(arms))
            rest = (value for key, value in own.items() if key not in CONNECTED_PROPERTIES)
            alike = kin.setdefault((state.name, *rest), [number] * 16)
            alike[index], connections.kind[number] = number, kind
    for alike in kin.values():
        connections.variants[alike] = alike
    return connections


@helper
def _stance_beside(cells: Cells, connections: Connections, address: int, side: int) -> int:
    state = state_beside(cells, address, side)
    return int(connections.stance[state]) if connections.kind[state] == _STAIRS else -1


@helper
def _corner(cells: Cells, connections: Connections, address: int, stance: int) -> int:
    """Stairs turn toward those that cross ahead of them or behind, unless they are in a row."""
    facing = stance & 7
    for behind in range(2):
        other = _stance_beside(cells, connections, address, facing ^ behind)
        crosses = other >= 0 and other & 8 == stance & 8 and (other & 7) >> 1 != facing >> 1
        if (
            crosses
            and _stance_beside(cells, connections, address, (other & 7) ^ 1 ^ behind) != stance
        ):
            return 1 + 2 * behind + (other & 7 != _TO_THE_LEFT[facing])
    return 0


@helper
def _joined(cells: Cells, connections: Connections, address: int, state: int) -> int:
    index = 0
    if connections.kind[state] == _STAIRS:
        index = _corner(cells, connections, address, connections.stance[state])
    else:
        for bit, side in enumerate(SIDEWAYS):
            near = state_beside(cells, address, side)
            index |= (
                connections.kind[near] == connections.kind[state]
                or connections.firm[near, side ^ 1]
            ) << bit
    return int(connections.variants[state, index])


@kernel
def find_joins(cells: Cells, connections: Connections, changed: I64x1) -> tuple[I64x1, U16x1]:
    """Those of some cells and their neighbours that need another shape, and that. A few repeat."""
    found, states = np.empty(5 * len(changed), np.int64), np.empty(5 * len(changed), np.uint16)
    count = 0
    for centre in changed:
        for way in range(5):
            address = step(cells, centre, SIDEWAYS[way]) if way < 4 else centre
            if address != NOWHERE and connections.kind[state_of(cells, address)]:
                state = state_of(cells, address)
                found[count], states[count] = address, _joined(cells, connections, address, state)
                count += states[count] != state
    return found[:count], states[:count]
