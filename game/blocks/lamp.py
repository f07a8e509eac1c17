"""Lamps."""

import numpy as np

from voxelsea.game.core.block_behaviour import BlockBatch, BlockBehaviour
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.world.base.space import Cell
from voxelsea.world.content.shapes import flag


class Lamp(BlockBehaviour):
    """A block that a switch turns on and off, by its property `lit`."""

    def __init__(self, sim: WorldSimulation) -> None:
        super().__init__(sim)
        self._is_dark = self.blocks.table(
            np.bool_, lambda state: state.properties.get("lit") == "false"
        )

    def placed(self, batch: BlockBatch) -> None:
        """One that is set lit stays so, with or without power."""
        dark = batch.only(self._is_dark[self.grid.states_at(batch.addresses)])
        self.sim.power.update_lamps(dark.addresses, batch.cause)

    def power_changed(self, cell: Cell, cause: int, *, is_on: bool) -> None:
        self.set_properties(cell, cause, lit=flag(is_on))
