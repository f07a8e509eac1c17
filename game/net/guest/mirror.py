"""Keeps one loaded column of a guest's grid the same as the server's, apart from predictions."""

import numpy as np

from voxelsea.game.net.guest.held_cells import HeldCells
from voxelsea.game.net.wire.cell_codec import ColumnCells, column_crc, patch_hermite, unpack_cells
from voxelsea.game.net.wire.messages import ColumnChange
from voxelsea.world.base.arrays import U16x1, U16x3
from voxelsea.world.base.space import ColumnKey
from voxelsea.world.editing.edit import overwrite
from voxelsea.world.grid.column import SavedColumn
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.ground import NO_DENSITY_CHANGE, DensityChange
from voxelsea.world.grid.hermite import NO_HERMITE
from voxelsea.world.smooth.reshaping import nearness_at

_NO_CELLS = ColumnCells(np.zeros(0, np.int64), np.zeros(0, np.uint16))


class ColumnMirror:
    """Writes the server's changes into one loaded column, and settles the guest's predictions."""

    def __init__(self, grid: Grid, key: ColumnKey) -> None:
        self._grid = grid
        self._key = key
        self._hermite = grid.hermite.get(key, NO_HERMITE)  # the server's
        self._held: tuple[HeldCells, HeldCells] | None = None  # states, and nearness
        self._held_until = 0  # the last request that has changed anything

    def hold(
        self, request: int, states: ColumnCells = _NO_CELLS, nearness: ColumnCells = _NO_CELLS
    ) -> None:
        """Keeps what a prediction has changed, given the values that it replaced."""
        self._held = self._held or (HeldCells(), HeldCells())
        self._held[0].hold(states, request)
        self._held[1].hold(nearness, request)
        self._held_until = request

    def release(self, handled: int) -> bool:
        """Settles the predictions that the server has caught up with. Returns whether all are."""
        if self._held:
            states, nearness = (plane.release(handled) for plane in self._held)
            if self._held_until <= handled:
                self._held = None
            if len(states.cells) or len(nearness.cells) or not self._held:
                self._write(states, nearness)
        return not self._held

    def change(self, change: ColumnChange, own_states: U16x1) -> None:
        """`own_states` has the guest's number for each of the server's."""
        if change.removed_edges or change.added_edges:
            self._hermite = patch_hermite(self._hermite, change.removed_edges, change.added_edges)
        cells, states = unpack_cells(change.states)
        self._receive(ColumnCells(cells, own_states[states]), unpack_cells(change.nearness))

    def replace(self, column: SavedColumn) -> None:
        self._hermite = column.hermite
        self._receive(_every_cell(column.states), _every_cell(column.nearness))

    def crc(self) -> int:
        """That of the column without its predictions."""
        states = self._grid.column_states(self._key)
        nearness = self._grid.column_nearness(self._key)
        if self._held:
            states = self._held[0].as_on_server(states)
            nearness = None if nearness is None else self._held[1].as_on_server(nearness)
        return column_crc(states, nearness, self._grid.blocks)

    def _receive(self, states: ColumnCells, nearness: ColumnCells) -> None:
        if self._held:
            states = self._held[0].receive(states)
            nearness = self._held[1].receive(nearness)
        self._write(states, nearness)

    def _write(self, states: ColumnCells, nearness: ColumnCells) -> None:
        grid = self._grid
        row = grid.rows[self._key] << 16
        density = NO_DENSITY_CHANGE
        if grid.ground.is_smooth:
            addresses = row | nearness.cells
            differs = nearness_at(grid, addresses) != nearness.values
            # A prediction's sharp edges stay while any of it is held.
            hermite = grid.hermite.get(self._key, NO_HERMITE) if self._held else self._hermite
            whole = {self._key: hermite}
            density = DensityChange(addresses[differs], nearness.values[differs], whole=whole)
        overwrite(grid, row | states.cells, states.values, density)


def _every_cell(plane: U16x3 | None) -> ColumnCells:
    return _NO_CELLS if plane is None else ColumnCells(np.arange(plane.size), plane.ravel())
