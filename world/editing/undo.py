"""Puts back what a transaction overwrote."""

import numpy as np

from voxelsea.world.base.arrays import I64x1, U16x1
from voxelsea.world.base.progress import ProgressCallback
from voxelsea.world.base.space import Cell, ColumnKey
from voxelsea.world.editing.edit import apply_edit, set_block_entities
from voxelsea.world.grid.block_entities import BlockEntity
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.ground import DensityChange
from voxelsea.world.grid.hermite import HermiteData
from voxelsea.world.grid.journal import CellValues, Transaction, UndoRecord


def restore(
    grid: Grid,
    transaction: Transaction,
    cause: int,
    progress: ProgressCallback | None,
    *,
    is_redo: bool = False,
) -> int:
    """Undoes a transaction whose columns are loaded, as a new one. Returns the cells changed.

    A redo undoes an undo. It comes after all other transactions, so it leaves their records alone.
    """
    records = [record for record in transaction.records if record.states.columns]
    # A large edit was made in parts with columns of their own, and goes back part by part.
    # The last goes first, since the smooth ground of one part can reach into the next.
    each_columns = [key for record in records for key in record.states.changed_columns]
    apart = len(each_columns) == len(set(each_columns))
    parts = [[record] for record in reversed(records)] if apart else [records]
    later = _later_records(grid, records[0].sequence) if records and not is_redo else []
    changed = 0
    for done, part in enumerate(parts):
        if progress:
            progress("Putting back", done / len(parts))
        addresses, states = _first_values(grid, part, later, "states")
        reshaped, nearness = _first_values(grid, part, later, "nearness")
        density = DensityChange(reshaped, nearness, whole=_first_hermite(part, later))
        changed += len(apply_edit(grid, addresses, states, cause, density, connecting=False))
    set_block_entities(grid, restorable_block_entities(grid, transaction), cause)
    return changed


def restorable_block_entities(
    grid: Grid, transaction: Transaction
) -> dict[Cell, BlockEntity | None]:
    """The block entity that each cell had before a transaction first changed it.

    One whose block has not come back, because its placing was undone meanwhile, is left out.
    """
    firsts = {}
    for record in reversed(transaction.records):
        firsts.update(record.block_entities)
    return {
        cell: entity
        for cell, entity in firsts.items()
        if entity is None or entity.kind == grid.blocks[grid.state(cell)].behaviour
    }


def lost_to(grid: Grid, transaction: Transaction) -> tuple[Transaction, int] | None:
    """The other transaction that has since replaced the first block of this one, and that block.

    Water that was already on its way may wash off a new torch, for instance.
    """
    first = transaction.records[0]
    address = first.states.addresses(grid.rows)[:1]
    present = grid.blocks.block_of[grid.states_at(address)]
    for other in grid.journal.transactions.values():
        for record in other.records:
            if record.sequence > first.sequence:
                is_there = np.isin(record.states.addresses(grid.rows), address)
                replaced = record.states.values[is_there]
                if (grid.blocks.block_of[replaced] != present).any():
                    return other, int(replaced[0])
    return None


def _first_values(
    grid: Grid, records: list[UndoRecord], later: list[UndoRecord], plane: str
) -> tuple[I64x1, U16x1]:
    """What each cell held before the first of some records, in "states" or in "nearness".

    It also takes those cells out of the `later` records. A later transaction, such as a flood, may
    have overwritten the blocks that are being undone, and its own undo must not bring them back.
    """
    parts: list[CellValues] = [getattr(record, plane) for record in records]
    addresses = np.concatenate([part.addresses(grid.rows) for part in parts])
    values = np.concatenate([part.values for part in parts])
    if not len(addresses) or (len(parts) == 1 and not later):
        return addresses, values
    lengths = [len(part.values) for part in parts]
    sequences = np.repeat([record.sequence for record in records], lengths)
    addresses, firsts = np.unique(addresses, return_index=True)
    for record in later:
        part = getattr(record, plane)
        theirs = part.addresses(grid.rows)
        at = np.minimum(addresses.searchsorted(theirs), len(addresses) - 1)
        unaffected = (addresses[at] != theirs) | (sequences[firsts[at]] > record.sequence)
        setattr(record, plane, part.only(unaffected))
    return addresses, values[firsts]


def _first_hermite(
    records: list[UndoRecord], later: list[UndoRecord]
) -> dict[ColumnKey, HermiteData]:
    firsts = {key: record for record in reversed(records) for key in record.hermite}
    for record in later:
        for key in record.hermite.keys() & firsts.keys():
            if firsts[key].sequence < record.sequence:
                del record.hermite[key]
    return {key: record.hermite[key] for key, record in firsts.items()}


def _later_records(grid: Grid, start: int) -> list[UndoRecord]:
    """The records of other transactions that come after some point."""
    others = grid.journal.transactions.values()
    ongoing = (other for other in others if other.records[-1].sequence > start)
    return [record for other in ongoing for record in other.records if record.sequence > start]
