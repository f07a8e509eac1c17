"""Keeps an undo from taking away what other players have built since."""

import itertools

import numpy as np

from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.journal import Transaction, UndoRecord


def spare_others_work(grid: Grid, transaction: Transaction) -> None:
    """Takes out of a transaction's records each cell in which another author has built since.

    Its columns must be loaded. Liquid that flowed in, or a door that was opened, is no building.
    """
    theirs = _later_by_others(grid, transaction)
    if not theirs:
        return
    records = [*transaction.records, *theirs]
    lengths = [len(record.states.values) for record in records]
    addresses = np.concatenate([record.states.addresses(grid.rows) for record in records])
    old = np.concatenate([record.states.values for record in records])
    sequences = np.repeat([record.sequence for record in records], lengths)
    is_theirs = np.arange(len(old)) >= sum(lengths[: len(transaction.records)])

    # Each cell's history, the latest first. What an edit made is what the next one found there.
    order = np.lexsort((-sequences, addresses))
    order = order[addresses[order] >= 0]
    is_latest = np.diff(addresses[order], prepend=-1) != 0
    new = np.where(is_latest, grid.states_at(addresses[order]), np.roll(old[order], 1))
    block_of = grid.blocks.block_of
    is_building = ~grid.physics.replaceable[new] & (block_of[new] != block_of[old[order]])
    builds = np.cumsum(is_building & is_theirs[order])
    builds_in_other_cells = np.maximum.accumulate(np.append(0, builds)[:-1] * is_latest)
    is_built_over = np.zeros(len(old), np.bool_)
    is_built_over[order] = builds > builds_in_other_cells

    spans = itertools.pairwise(np.cumsum([0, *lengths]))
    for record, (start, end) in zip(transaction.records, spans, strict=False):
        spared = is_built_over[start:end]
        record.states = record.states.only(~spared)
        for x, y, z in grid.cells_at(addresses[start:end][spared]).tolist():
            record.block_entities.pop((x, y, z), None)


def _later_by_others(grid: Grid, transaction: Transaction) -> list[UndoRecord]:
    start = transaction.records[0].sequence
    columns = transaction.columns
    return [
        record
        for other in grid.journal.transactions.values()
        if other.author != transaction.author and other.records[-1].sequence > start
        for record in other.records
        if record.sequence > start and not columns.isdisjoint(record.states.columns)
    ]
