"""Puts back what a deed overwrote."""

import numpy as np

from world.arrays import I64x1, U16x1
from world.edit import apply_edit
from world.grid import Grid
from world.journal import Deed, Note, Values
from world.smooth.cuts import Cuts
from world.smooth.shaping import Shaping
from world.space import ColumnKey


def columns_of(deed: Deed) -> set[ColumnKey]:
    return {key for note in deed.notes for key in (*note.states.columns, *note.cuts)}


def restore(grid: Grid, deed: Deed, cause: int) -> int:
    """Its columns must be loaded. Returns how many cells changed."""
    addresses, states = _take_back(grid, deed, "states")
    shaping = Shaping(*_take_back(grid, deed, "nearness"), whole=_take_back_cuts(grid, deed))
    return len(
        apply_edit(grid, addresses, states, cause, shaping if grid.smooth else None, joining=False)
    )


def _take_back(grid: Grid, deed: Deed, plane: str) -> tuple[I64x1, U16x1]:
    """What each cell held before the deed first changed it.

    An older deed may have changed the same cell since, as when its water flowed in. What that
    overwrote was this deed's work, and must not come back when the older one is undone.
    """
    parts: list[Values] = [getattr(note, plane) for note in deed.notes]
    addresses = np.concatenate([part.addresses(grid.rows) for part in parts])
    values, later = np.concatenate([part.values for part in parts]), _later_notes(grid, deed)
    if not len(addresses) or (len(parts) == 1 and not later):
        return addresses, values
    moments = np.repeat([note.moment for note in deed.notes], [len(part.values) for part in parts])
    addresses, firsts = np.unique(addresses, return_index=True)
    for note in later:
        theirs = (part := getattr(note, plane)).addresses(grid.rows)
        at = np.minimum(addresses.searchsorted(theirs), len(addresses) - 1)
        setattr(
            note, plane, part.only((addresses[at] != theirs) | (moments[firsts[at]] > note.moment))
        )
    return addresses, values[firsts]


def _take_back_cuts(grid: Grid, deed: Deed) -> dict[ColumnKey, Cuts]:
    firsts = {key: note for note in reversed(deed.notes) for key in note.cuts}
    for note in _later_notes(grid, deed):
        for key in note.cuts.keys() & firsts.keys():
            if firsts[key].moment < note.moment:
                del note.cuts[key]
    return {key: note.cuts[key] for key, note in firsts.items()}


def _later_notes(grid: Grid, deed: Deed) -> list[Note]:
    others, start = grid.journal.deeds.values(), deed.notes[0].moment
    going = (other for other in others if other.notes[-1].moment > start)
    return [note for other in going for note in other.notes if note.moment > start]
