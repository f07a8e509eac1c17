"""Power, which a lever, a button or a pressure plate gives to the blocks beside it."""

from typing import TYPE_CHECKING

import numpy as np

from voxelsea.game.core.block_behaviour import BlockBatch, set_all
from voxelsea.world.base.arrays import Bool1, I64x1, U16x1
from voxelsea.world.base.space import HEIGHT, NO_SIDE, NORMALS, Cell
from voxelsea.world.content.block_types import BlockState
from voxelsea.world.editing.edit import are_editable
from voxelsea.world.grid.journal import UNDO
from voxelsea.world.ticking.block_ticks import neighbours_of

if TYPE_CHECKING:
    from voxelsea.game.core.world_simulation import WorldSimulation


class Power:
    """Finds what a source of power reaches, and tells those blocks when it goes on or off.

    A source reaches its six neighbours, and those of the solid block that it is attached to.
    """

    def __init__(self, sim: "WorldSimulation") -> None:
        self._sim = sim
        self._grid = sim.grid
        self.is_source: Bool1 = sim.grid.blocks.table(np.bool_, _is_source)  # by state
        self._is_lamp = sim.grid.blocks.table(np.bool_, _is_lamp)
        self._anything = np.ones_like(self.is_source)
        tables = sim.grid.blocks.tables
        self._conducts = tables.opaque | (tables.box_count == 0)  # a support may have just gone

    def reaches(self, cell: Cell) -> bool:
        """Whether any source powers some part of the block in a cell."""
        parts = self._grid.addresses_of(np.array(self._sim.block_hooks.parts(cell)))
        return bool(self._are_powered(parts).any())

    def update_around(self, sources: I64x1, states: U16x1, cause: int) -> None:
        """Tells the blocks near some sources that have come or gone, and that had these states."""
        if (wanted := self._sim.block_hooks.wants_power) is None:
            return
        for cell in BlockBatch(self._grid, self._reached(sources, states, wanted), cause):
            behaviour = self._sim.block_hooks.of(self._grid.state(cell))
            behaviour.power_changed(cell, cause, is_on=self.reaches(cell))

    def update_lamps_near(self, sources: I64x1, states: U16x1, cause: int) -> None:
        """The same for lamps alone, and for any number of sources."""
        if len(sources):
            self.update_lamps(self._reached(sources, states, self._is_lamp), cause)

    def update_lamps(self, lamps: I64x1, cause: int) -> None:
        """Lights those that have power, and darkens the rest. An undo restores them itself."""
        if not len(lamps) or self._grid.journal.author_of(cause) == UNDO:
            return
        is_on = self._are_powered(lamps)
        set_all(self._grid, lamps[is_on], cause, lit="true")
        set_all(self._grid, lamps[~is_on], cause, lit="false")

    def explosives_near(self, source: Cell) -> I64x1:
        address = self._grid.address_of(source)
        return self._reached(address, self._grid.states_at(address), self._grid.physics.explodes)

    def _are_powered(self, addresses: I64x1) -> Bool1:
        grid = self._grid
        near = np.append(addresses, neighbours_of(grid, addresses, self._conducts))
        sources = neighbours_of(grid, near, self.is_source)
        return np.isin(addresses, self._reached(sources, grid.states_at(sources), self._anything))

    def _reached(self, sources: I64x1, states: U16x1, wanted: Bool1) -> I64x1:
        """The cells that some sources reach, of those whose states are wanted."""
        grid = self._grid
        sides = grid.physics.attached_side[states]
        is_attached = sides != NO_SIDE
        cells = grid.cells_at(sources[is_attached]) + NORMALS[sides[is_attached]]
        supports = grid.addresses_of(cells[(cells[:, 1] >= 0) & (cells[:, 1] < HEIGHT)])
        supports = supports[self._conducts[grid.states_at(supports)]]
        reached = neighbours_of(grid, np.append(sources, supports), wanted)
        return reached[are_editable(grid, reached)]


def _is_source(state: BlockState) -> bool:
    is_switch = "powered" in state.shape.properties
    return state.properties["powered"] == "true" if is_switch else state.has_tag("powers")


def _is_lamp(state: BlockState) -> bool:
    return state.behaviour == "lamp" and "lit" in state.properties
