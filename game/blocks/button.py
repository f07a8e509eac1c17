"""The button."""

from voxelsea.game.core.block_behaviour import BlockBatch
from voxelsea.game.core.player import Player
from voxelsea.game.core.switches import Switch
from voxelsea.world.base.space import Cell
from voxelsea.world.editing.edit import can_edit

PRESSED_TICKS = 30


class Button(Switch):
    """A switch that is on for a moment after it is used."""

    def used(self, player: Player, cell: Cell, *, just_pressed: bool) -> bool:
        if just_pressed and not self.is_on(cell) and can_edit(self.grid, cell):
            cause = self.grid.journal.new_cause(player.name)
            self.switch(cell, cause, on=True)
            self.light_explosives(cell, cause)
        return True

    def placed(self, batch: BlockBatch) -> None:
        super().placed(batch)
        self.schedule(self.those_on(batch), "release", range(PRESSED_TICKS, PRESSED_TICKS + 1))

    def scheduled_tick(self, batch: BlockBatch, kind: str) -> None:
        for cell in self.those_on(batch):
            self.switch(cell, batch.cause, on=False)
