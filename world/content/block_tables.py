"""The shape and the light of each block state, as arrays that kernels can read."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import Bool1, U8x1, U8x2, U8x3, U16x1
from voxelsea.world.content.block_types import UNKNOWN, BlockState
from voxelsea.world.content.shapes import MOST_BOXES, WHOLE_SIDE, Box, covered_quarters

SPARE_STATES = 4096  # for names in a saved world that this version does not know


class BlockTables(NamedTuple):
    """The collision boxes, light and liquid of every block state, in arrays indexed by state."""

    opaque: Bool1  # a whole cube that nothing shows through
    cover: U8x2  # [state, side]: the quarters of that side that stop light and sight
    smooth: Bool1  # it is ground that has a density, and shows as a surface in place of a cube
    shades: Bool1  # ends the free descent of skylight
    emission: U16x1  # packed like a cell's light
    optics: U16x1  # states with the same number here give and pass the same light
    fluid: U8x1
    level: U8x1  # of its liquid; a waterlogged block is a source
    collides: Bool1
    tall: Bool1  # it stops what is up to half a block above it
    box_count: U8x1
    boxes: U8x3  # [state, box]: see `shapes.Box`


def build_tables(states: Sequence[BlockState]) -> BlockTables:
    """The spare states at their end are like UNKNOWN."""
    count = len(states) + SPARE_STATES
    tables = BlockTables(
        opaque=np.zeros(count, np.bool_),
        cover=np.zeros((count, 6), np.uint8),
        smooth=np.zeros(count, np.bool_),
        shades=np.zeros(count, np.bool_),
        emission=np.zeros(count, np.uint16),
        optics=np.zeros(count, np.uint16),
        fluid=np.zeros(count, np.uint8),
        level=np.zeros(count, np.uint8),
        collides=np.zeros(count, np.bool_),
        tall=np.zeros(count, np.bool_),
        box_count=np.zeros(count, np.uint8),
        boxes=np.zeros((count, MOST_BOXES, 6), np.uint8),
    )
    cover_of = functools.cache(_cover_of)
    for number, state in enumerate(states):
        red, green, blue = state.block.light
        tables.emission[number] = red << 8 | green << 4 | blue
        tables.smooth[number] = state.smooth
        tables.shades[number] = state.block.shades
        tables.fluid[number] = state.fluid
        tables.level[number] = state.level
        tables.collides[number] = state.collides
        tables.tall[number] = state.shape.tall and state.collides
        tables.box_count[number] = len(state.boxes)
        if state.boxes:
            tables.boxes[number, : len(state.boxes)] = state.boxes
        if state.block.layer == "solid":
            tables.cover[number] = cover_of(*state.boxes)
    tables.opaque[:] = (tables.cover == WHOLE_SIDE).all(axis=1)
    optics = np.column_stack((tables.cover, tables.shades, tables.emission))
    tables.optics[:] = np.unique(optics, axis=0, return_inverse=True)[1].ravel()
    for table in tables:
        table[len(states) :] = table[UNKNOWN]
    return tables


def _cover_of(*boxes: Box) -> list[int]:
    return [covered_quarters(list(boxes), side) for side in range(6)]
