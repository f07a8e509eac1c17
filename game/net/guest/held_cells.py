"""The cells of a column that a guest has changed by prediction, and what the server has there."""

import math

import numpy as np

from voxelsea.game.net.wire.cell_codec import ColumnCells
from voxelsea.world.base.arrays import U16x3
from voxelsea.world.base.space import COLUMN_SHAPE

_CELLS = math.prod(COLUMN_SHAPE)


class HeldCells:
    """One plane of a column, states or nearness, in which predicted cells are held.

    A held cell keeps its predicted value until the server has handled the request that changed it.
    It then takes the server's value, which is most often the same.
    """

    def __init__(self) -> None:
        self._until = np.zeros(_CELLS, np.int64)  # a request's number; 0 where nothing is held
        self._on_server = np.zeros(_CELLS, np.uint16)

    def hold(self, before: ColumnCells, request: int) -> None:
        """`before` has what the cells held before the prediction."""
        is_new = self._until[before.cells] == 0
        self._on_server[before.cells[is_new]] = before.values[is_new]
        self._until[before.cells] = request

    def receive(self, change: ColumnCells) -> ColumnCells:
        """Notes a change on the server, and returns the part of it that can show at once."""
        self._on_server[change.cells] = change.values
        is_free = self._until[change.cells] == 0
        return ColumnCells(change.cells[is_free], change.values[is_free])

    def release(self, handled: int) -> ColumnCells:
        """Returns the server's values for the cells whose requests it has handled."""
        cells = np.flatnonzero(self._until)
        cells = cells[self._until[cells] <= handled]
        self._until[cells] = 0
        return ColumnCells(cells, self._on_server[cells])

    def as_on_server(self, plane: U16x3) -> U16x3:
        is_held = self._until.reshape(COLUMN_SHAPE) > 0
        return np.where(is_held, self._on_server.reshape(COLUMN_SHAPE), plane)
