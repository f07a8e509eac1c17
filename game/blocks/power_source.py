"""The block of redstone."""

from voxelsea.game.core.player import Player
from voxelsea.game.core.switches import Source
from voxelsea.world.base.space import Cell


class PowerSource(Source):
    """A block that always powers those beside it."""

    def placed_by(self, player: Player, cell: Cell, cause: int, *, sneaking: bool) -> None:
        self.update_around(cell, cause)
        self.light_explosives(cell, cause)
