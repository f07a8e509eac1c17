"""Puts back what a deed overwrote."""

import numpy as np

from voxelsea.world.base.arrays import I64x1, U16x1
from voxelsea.world.base.space import ColumnKey
from voxelsea.world.editing.edit import apply_edit
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.hermite import HermiteData
from voxelsea.world.grid.journal import CellValues, Transaction, UndoRecord
from voxelsea.world.smooth.shaping import DensityChange
from voxelsea.world.ticking.streaming import Progress


def columns_of(transaction: Transaction) -> set[ColumnKey]:
    return {key for note in transaction.notes for key in (*note.states.columns, *note.hermite)}


def restore(grid: Grid, transaction: Transaction, cause: int, progress: Progress | None) -> int:
    """Its columns must be loaded. Returns how many cells changed."""
    # A large edit was made in parts with columns of their own, and goes back part by part.
    apart = sum(len(columns_of(Transaction([note]))) for note in transaction.notes) == len(
        columns_of(transaction)
    )
    parts, changed = (
        [Transaction([note]) for note in transaction.notes] if apart else [transaction],
        0,
    )
    later = _later_notes(grid, transaction) if transaction.notes else []
    for done, part in enumerate(parts):
        if progress:
            progress("Putting back", done / len(parts))
        addresses, states = _take_back(grid, part, later, "states")
        shaping = DensityChange(
            *_take_back(grid, part, later, "nearness"), whole=_take_back_cuts(part, later)
        )
        changed += len(
            apply_edit(
                grid, addresses, states, cause, shaping if grid.smooth else None, joining=False
            )
        )
    return changed


def _take_back(
    grid: Grid, transaction: Transaction, later: list[UndoRecord], plane: str
) -> tuple[I64x1, U16x1]:
    """What each cell held before the deed first changed it.

    An older deed may have changed the same cell since, as when its water flowed in. What that
    overwrote was this deed's work, and must not come back when the older one is undone.
    """
    parts: list[CellValues] = [getattr(note, plane) for note in transaction.notes]
    addresses = np.concatenate([part.addresses(grid.rows) for part in parts])
    values = np.concatenate([part.values for part in parts])
    if not len(addresses) or (len(parts) == 1 and not later):
        return addresses, values
    moments = np.repeat(
        [note.moment for note in transaction.notes], [len(part.values) for part in parts]
    )
    addresses, firsts = np.unique(addresses, return_index=True)
    for note in later:
        theirs = (part := getattr(note, plane)).addresses(grid.rows)
        at = np.minimum(addresses.searchsorted(theirs), len(addresses) - 1)
        setattr(
            note, plane, part.only((addresses[at] != theirs) | (moments[firsts[at]] > note.moment))
        )
    return addresses, values[firsts]


def _take_back_cuts(
    transaction: Transaction, later: list[UndoRecord]
) -> dict[ColumnKey, HermiteData]:
    firsts = {key: note for note in reversed(transaction.notes) for key in note.hermite}
    for note in later:
        for key in note.hermite.keys() & firsts.keys():
            if firsts[key].moment < note.moment:
                del note.hermite[key]
    return {key: note.hermite[key] for key, note in firsts.items()}


def _later_notes(grid: Grid, transaction: Transaction) -> list[UndoRecord]:
    others, start = grid.journal.transactions.values(), transaction.notes[0].moment
    going = (other for other in others if other.notes[-1].moment > start)
    return [note for other in going for note in other.notes if note.moment > start]
