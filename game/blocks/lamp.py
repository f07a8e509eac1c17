"""Lamps."""

from voxelsea.game.core.block_behaviour import BlockBehaviour
from voxelsea.game.core.player import Player
from voxelsea.world.base.space import Cell
from voxelsea.world.content.shapes import flag


class Lamp(BlockBehaviour):
    """A block that a switch turns on and off, by its property `lit`."""

    def placed_by(self, player: Player, cell: Cell, cause: int, *, sneaking: bool) -> None:
        if self.sim.power.reaches(cell):
            self.power_changed(cell, cause, is_on=True)

    def power_changed(self, cell: Cell, cause: int, *, is_on: bool) -> None:
        self.set_properties(cell, cause, lit=flag(is_on))
