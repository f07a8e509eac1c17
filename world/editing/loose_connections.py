"""Connects the fences and stairs of a box of blocks that is in no world."""

import itertools

import numpy as np

from voxelsea.world.base.arrays import U16x3
from voxelsea.world.base.space import HEIGHT, SECTION_CELLS, SIDE
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.editing.connections import find_reconnections
from voxelsea.world.grid.cells import lone_column

_INNER = SIDE - 2  # a column's cells along a side, less a border that only shows the neighbours


def connected(states: U16x3, blocks: BlockRegistry) -> U16x3:
    """The states as they would be if they were built in the open air. It is for small boxes."""
    height, length, width = states.shape
    padded = np.pad(states, ((0, HEIGHT - height), (1, SIDE), (1, SIDE)))
    result = padded.copy()
    is_inner = np.pad(np.ones((_INNER, _INNER), np.bool_), 1)
    for z, x in itertools.product(range(0, length, _INNER), range(0, width, _INNER)):
        window = np.s_[:, z : z + SIDE, x : x + SIDE]
        column = padded[window].copy()
        connecting = np.flatnonzero(blocks.connections.group[column])
        cells = lone_column(column.reshape(-1, SECTION_CELLS))
        addresses, new_states = find_reconnections(cells, blocks.connections, connecting)
        column.flat[addresses] = new_states
        np.copyto(result[window], column, where=is_inner)
    return result[:height, 1 : length + 1, 1 : width + 1]
