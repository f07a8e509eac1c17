"""Keeps an undo from taking away what other players have built or sculpted since.

The columns of the transaction must be loaded.
"""

import numpy as np

from voxelsea.world.base.arrays import Bool1
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.hermite import NO_HERMITE
from voxelsea.world.grid.journal import Transaction, UndoRecord
from voxelsea.world.smooth.hermite_changes import HermiteChange


def is_built_over(grid: Grid, transaction: Transaction) -> bool:
    """Whether another author has since built in any cell that a transaction changed."""
    theirs = _later_by_others(grid, transaction)
    return bool(theirs) and any(map(np.any, _built_over(grid, transaction.records, theirs)))


def spare_others_work(grid: Grid, transaction: Transaction) -> None:
    """Takes out of a transaction's records what would overwrite other authors' later work."""
    own = transaction.records
    theirs = _later_by_others(grid, transaction)
    if not theirs:
        return
    for record, spared in zip(own, _built_over(grid, own, theirs), strict=True):
        for x, y, z in grid.cells_at(record.states.addresses(grid.rows)[spared]).tolist():
            record.block_entities.pop((x, y, z), None)
        record.states = record.states.only(~spared)
    _spare_densities(grid, own, theirs)
    _spare_hermite(grid, own, theirs)


def _later_by_others(grid: Grid, transaction: Transaction) -> list[UndoRecord]:
    if not transaction.records:
        return []
    start = transaction.records[0].sequence
    columns = transaction.columns
    return [
        record
        for other in grid.journal.transactions.values()
        if other.author != transaction.author and other.records[-1].sequence > start
        for record in other.records
        if record.sequence > start and not columns.isdisjoint(record.columns)
    ]


def _built_over(grid: Grid, own: list[UndoRecord], theirs: list[UndoRecord]) -> list[Bool1]:
    """For each of its own records, the cells in which one of theirs has later set a block.

    Liquid that flowed in, or a door that was opened, is no building.
    """
    records = [*own, *theirs]
    lengths = [len(record.states.values) for record in records]
    addresses = np.concatenate([record.states.addresses(grid.rows) for record in records])
    old = np.concatenate([record.states.values for record in records])
    sequences = np.repeat([record.sequence for record in records], lengths)
    is_theirs = np.arange(len(old)) >= sum(lengths[: len(own)])

    # Each cell's history, the latest first. What an edit made is what the next one found there.
    order = np.lexsort((-sequences, addresses))
    order = order[addresses[order] >= 0]
    is_latest = np.diff(addresses[order], prepend=-1) != 0
    new = np.where(is_latest, grid.states_at(addresses[order]), np.roll(old[order], 1))
    block_of = grid.blocks.block_of
    is_building = ~grid.physics.replaceable[new] & (block_of[new] != block_of[old[order]])

    # An edit is built over if the running count of their builds has risen within its cell.
    builds = np.cumsum(is_building & is_theirs[order])
    builds_in_other_cells = np.maximum.accumulate(np.append(0, builds)[:-1] * is_latest)
    built_over = np.zeros(len(old), np.bool_)
    built_over[order] = builds > builds_in_other_cells
    return np.split(built_over, np.cumsum(lengths))[: len(own)]


def _spare_densities(grid: Grid, own: list[UndoRecord], theirs: list[UndoRecord]) -> None:
    """A cell that they have reshaped keeps its density, unless its block is to be put back."""
    reshaped = np.concatenate([record.nearness.addresses(grid.rows) for record in theirs])
    restored = np.concatenate([record.states.addresses(grid.rows) for record in own])
    spared = np.setdiff1d(reshaped, restored)
    for record in own if len(spared) else ():
        record.nearness = record.nearness.only(
            ~np.isin(record.nearness.addresses(grid.rows), spared)
        )


def _spare_hermite(grid: Grid, own: list[UndoRecord], theirs: list[UndoRecord]) -> None:
    """A record has a column's whole Hermite data, so their changes are made again in that."""
    their_sequences = {record.sequence for record in theirs}
    in_order = sorted([*own, *theirs], key=lambda record: record.sequence)
    firsts = {key: record for record in reversed(own) for key in record.hermite}
    for key, first in firsts.items():
        later = [
            each for each in in_order if key in each.hermite and each.sequence > first.sequence
        ]
        versions = [*(record.hermite[key] for record in later), grid.hermite.get(key, NO_HERMITE)]
        for record, old, new in zip(later, versions, versions[1:], strict=False):
            if record.sequence in their_sequences:
                first.hermite[key] = HermiteChange.between(old, new).applied_to(first.hermite[key])
