"""Puts back what a deed overwrote."""

import numpy as np

from world.arrays import I64x1, U16x1
from world.edit import apply_edit
from world.grid import Grid
from world.journal import Deed, Note, Values
from world.smooth.cuts import Cuts
from world.smooth.shaping import Shaping
from world.space import ColumnKey
from world.streaming import Progress


def columns_of(deed: Deed) -> set[ColumnKey]:
    return {key for note in deed.notes for key in (*note.states.columns, *note.cuts)}


def restore(grid: Grid, deed: Deed, cause: int, progress: Progress | None) -> int:
    """Its columns must be loaded. Returns how many cells changed."""
    # A large edit was made in parts with columns of their own, and goes back part by part.
    apart = sum(len(columns_of(Deed([note]))) for note in deed.notes) == len(columns_of(deed))
    parts, changed = [Deed([note]) for note in deed.notes] if apart else [deed], 0
    later = _later_notes(grid, deed) if deed.notes else []
    for done, part in enumerate(parts):
        if progress:
            progress("Putting back", done / len(parts))
        addresses, states = _take_back(grid, part, later, "states")
        shaping = Shaping(
            *_take_back(grid, part, later, "nearness"), whole=_take_back_cuts(part, later)
        )
        changed += len(
            apply_edit(
                grid, addresses, states, cause, shaping if grid.smooth else None, joining=False
            )
        )
    return changed


def _take_back(grid: Grid, deed: Deed, later: list[Note], plane: str) -> tuple[I64x1, U16x1]:
    """What each cell held before the deed first changed it.

    An older deed may have changed the same cell since, as when its water flowed in. What that
    overwrote was this deed's work, and must not come back when the older one is undone.
    """
    parts: list[Values] = [getattr(note, plane) for note in deed.notes]
    addresses = np.concatenate([part.addresses(grid.rows) for part in parts])
    values = np.concatenate([part.values for part in parts])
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


def _take_back_cuts(deed: Deed, later: list[Note]) -> dict[ColumnKey, Cuts]:
    firsts = {key: note for note in reversed(deed.notes) for key in note.cuts}
    for note in later:
        for key in note.cuts.keys() & firsts.keys():
            if firsts[key].moment < note.moment:
                del note.cuts[key]
    return {key: note.cuts[key] for key, note in firsts.items()}


def _later_notes(grid: Grid, deed: Deed) -> list[Note]:
    others, start = grid.journal.deeds.values(), deed.notes[0].moment
    going = (other for other in others if other.notes[-1].moment > start)
    return [note for other in going for note in other.notes if note.moment > start]
