"""The cells that are awake, and the tick at which each is due. All others cost nothing."""

from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import Bool1, I64x1, I64x2
from voxelsea.world.base.space import SIDE
from voxelsea.world.grid.cells import NOWHERE, Cells
from voxelsea.world.grid.journal import NO_CAUSE
from voxelsea.world.jit.kernels import helper, kernel


class Area(NamedTuple):
    """The columns that are simulated, if they and their neighbours are loaded."""

    column_x: int
    column_z: int
    distance: int  # in blocks, from any point of that column


class ScheduledTicks:
    def __init__(self) -> None:
        self.now = 0
        self._addresses: I64x1 = np.zeros(0, np.int64)  # distinct, and in order
        self._dues: I64x1 = np.zeros(0, np.int64)
        self._causes: I64x1 = np.zeros(0, np.int64)

    def __len__(self) -> int:
        return len(self._addresses)

    def add(self, addresses: I64x1, dues: I64x1, cause: int = NO_CAUSE) -> None:
        """A cell that is named twice keeps the earlier tick, and the later cause."""
        if len(addresses):
            addresses = np.concatenate((self._addresses, addresses))
            order = addresses.argsort(kind="stable")
            firsts = np.flatnonzero(np.diff(addresses[order], prepend=NOWHERE))
            self._addresses = addresses[order[firsts]]
            self._dues = np.minimum.reduceat(np.concatenate((self._dues, dues))[order], firsts)
            causes = np.concatenate((self._causes, np.full(len(dues), cause)))
            self._causes = np.maximum.reduceat(causes[order], firsts)

    def take_due(self, cells: Cells, area: Area, most: int) -> tuple[I64x1, I64x1]:
        """With their causes. By due tick and then by position, whatever the order of loading."""
        due = np.flatnonzero(_are_due(cells, self._addresses, self._dues, self.now, area))
        if len(due) > most:
            x, z = cells.keys[self._addresses[due] >> 16].T
            due = due[np.lexsort((x, z, self._dues[due]))[:most]]
        taken = self._addresses[due], self._causes[due]
        self._forget(due)
        return taken

    def cancel(self, cause: int) -> I64x1:
        own = np.flatnonzero(self._causes == cause)
        cancelled = self._addresses[own]
        self._forget(own)
        return cancelled

    def dismiss(self, addresses: I64x1) -> None:
        self._forget(np.flatnonzero(np.isin(self._addresses, addresses)))

    def reassign(self, cause: int, heir: int) -> None:
        self._causes = np.where(self._causes == cause, heir, self._causes)

    def of_row(self, row: int) -> I64x2:
        span = self._span(row)
        return np.column_stack((self._addresses[span] & 0xFFFF, self._dues[span]))

    def forget_row(self, row: int) -> int:
        """Returns the latest cause among its cells."""
        cause = int(self._causes[span := self._span(row)].max(initial=NO_CAUSE))
        self._forget(span)
        return cause

    def _span(self, row: int) -> I64x1:
        return np.arange(*self._addresses.searchsorted((row << 16, row + 1 << 16)))

    def _forget(self, indices: I64x1) -> None:
        if len(indices):
            self._addresses = np.delete(self._addresses, indices)
            self._dues, self._causes = (
                np.delete(self._dues, indices),
                np.delete(self._causes, indices),
            )


@helper
def is_simulated(cells: Cells, row: int, area: Area) -> bool:
    if row == NOWHERE:
        return False
    east = max(abs(cells.keys[row, 0] - area.column_x) - 1, 0) * SIDE
    south = max(abs(cells.keys[row, 1] - area.column_z) - 1, 0) * SIDE
    simulated: bool = east * east + south * south < area.distance * area.distance
    for link in range(9):
        simulated &= cells.links[row, link] != NOWHERE
    return simulated


@kernel
def _are_due(cells: Cells, addresses: I64x1, dues: I64x1, now: int, area: Area) -> Bool1:
    due = np.empty(len(addresses), np.bool_)
    for index in range(len(addresses)):
        due[index] = dues[index] <= now and is_simulated(cells, addresses[index] >> 16, area)
    return due
