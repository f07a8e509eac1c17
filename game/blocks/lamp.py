"""Lamps."""

from voxelsea.game.core.block_behaviour import BlockBatch, BlockBehaviour
from voxelsea.world.base.space import Cell
from voxelsea.world.content.shapes import flag


class Lamp(BlockBehaviour):
    """A block that a switch turns on and off, by its property `lit`."""

    def placed(self, batch: BlockBatch) -> None:
        power = self.sim.power
        dark = batch.addresses[power.is_dark_lamp[self.grid.states_at(batch.addresses)]]
        if len(dark):
            self.set_all(
                BlockBatch(self.grid, dark[power.are_powered(dark)], batch.cause), lit="true"
            )

    def power_changed(self, cell: Cell, cause: int, *, is_on: bool) -> None:
        self.set_properties(cell, cause, lit=flag(is_on))
