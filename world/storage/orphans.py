"""Block entities whose blocks are gone, because one row of a column was lost and not the other."""

from collections.abc import Mapping

from voxelsea.world.base.arrays import U16x3
from voxelsea.world.base.space import HEIGHT, SIDE, Cell
from voxelsea.world.content.block_types import UNKNOWN
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.grid.block_entities import BlockEntity
from voxelsea.world.grid.column import Column, SavedColumn


def orphans_among(
    entities: Mapping[Cell, BlockEntity], states: U16x3, blocks: BlockRegistry
) -> dict[Cell, int]:
    """The cells of those that lack their block, and the block that each needs.

    Nothing can be said of an unknown block or kind, whose addition may yet come back.
    """
    orphans = {}
    for cell, entity in entities.items():
        state = blocks[int(states[_index_of(cell)])]
        is_known = entity.kind in blocks.defaults and state.block is not blocks[UNKNOWN].block
        if state.behaviour != entity.kind and is_known:
            orphans[cell] = blocks.parse(entity.kind)
    return orphans


def with_blocks(column: Column, changes: Mapping[Cell, int]) -> SavedColumn:
    """A column as it would have been saved, had some of its blocks been others."""
    saved = column.as_saved()
    for cell, state in changes.items():
        saved.states[_index_of(cell)] = state
    return saved


def _index_of(cell: Cell) -> tuple[int, int, int]:
    x, y, z = cell
    return y % HEIGHT, z % SIDE, x % SIDE
