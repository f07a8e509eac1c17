"""The pressure plate."""

from voxelsea.game.core.block_behaviour import BlockBatch
from voxelsea.game.core.player import Player
from voxelsea.game.core.switches import Switch
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.space import Cell
from voxelsea.world.editing.edit import can_edit
from voxelsea.world.grid.journal import NO_CAUSE
from voxelsea.world.physics.collision import overlap

HELD_TICKS = 20  # after the last tick in which something was on it
_CHECKS = range(5, 6)


class PressurePlate(Switch):
    """A switch that is on while something is on it. One of stone feels only what is alive.

    Walking over it is not an edit to undo, though the TNT that it lights is.
    """

    def __init__(self, sim: WorldSimulation) -> None:
        super().__init__(sim)
        self._pressed_at: dict[Cell, int] = {}
        self._placed_by: dict[Cell, str] = {}  # since the world opened

    def touched(self, player: Player, cell: Cell) -> None:
        x, y, z = cell
        is_on_it = overlap((x + 0.06, y, z + 0.06, x + 0.94, y + 0.25, z + 0.94), player.box)
        if is_on_it and self._press(cell) and self.sim.roles[player.name] >= Role.PLAYER:
            self.light_explosives(cell, self.grid.journal.new_cause(player.name))

    def entered(self, cell: Cell, *, by_creature: bool) -> None:
        """TNT that it lights is the work of whoever placed the plate, if that is still known."""
        is_felt = by_creature or not self.state_at(cell).has_tag("stiff")
        if not is_felt or not self._press(cell):
            return
        if cell in self._placed_by:
            self.light_explosives(cell, self.grid.journal.new_cause(self._placed_by[cell]))
        elif by_creature and self.sim.rules.creatures_break_blocks:
            self.light_explosives(cell, NO_CAUSE)

    def placed_by(self, player: Player, cell: Cell, cause: int, *, sneaking: bool) -> None:
        self._placed_by[cell] = player.name

    def removed(self, batch: BlockBatch) -> None:
        super().removed(batch)
        for cell in batch if self._placed_by else ():
            self._placed_by.pop(cell, None)

    def placed(self, batch: BlockBatch) -> None:
        super().placed(batch)
        self.schedule(self.those_on(batch), "release", _CHECKS)

    def scheduled_tick(self, batch: BlockBatch, kind: str) -> None:
        since = self.sim.clock.tick - HELD_TICKS
        self._pressed_at = {cell: at for cell, at in self._pressed_at.items() if at > since}
        for cell in self.those_on(batch):
            if cell in self._pressed_at:
                self.schedule(batch.at(cell), kind, _CHECKS)
            else:
                self.switch(cell, batch.cause, on=False)

    def _press(self, cell: Cell) -> bool:
        """Returns whether it has just gone on."""
        self._pressed_at[cell] = self.sim.clock.tick
        if self.is_on(cell) or not can_edit(self.grid, cell):
            return False
        self.switch(cell, NO_CAUSE, on=True)
        return True
