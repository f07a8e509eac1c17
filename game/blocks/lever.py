"""The lever."""

from voxelsea.game.core.player import Player
from voxelsea.game.core.switches import Switch
from voxelsea.world.base.space import Cell
from voxelsea.world.editing.edit import can_edit


class Lever(Switch):
    """A switch that stays on until it is used again."""

    def used(self, player: Player, cell: Cell, *, just_pressed: bool) -> bool:
        if just_pressed and can_edit(self.grid, cell):
            cause = self.grid.journal.new_cause(player.name)
            self.switch(cell, cause, on=not self.is_on(cell))
            if self.is_on(cell):
                self.light_explosives(cell, cause)
        return True
