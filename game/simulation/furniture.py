"""The blocks that answer to use: doors, chests, furnaces, tables, beds and berry bushes."""

from collections.abc import Callable

import numpy as np

from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.recipes import TABLE
from voxelsea.game.player.building import swing
from voxelsea.game.simulation.growth import BARE_BUSH, BUSH
from voxelsea.game.simulation.progress import Progress
from voxelsea.world.base.arrays import I64x1, U16x1
from voxelsea.world.base.space import Cell
from voxelsea.world.editing.edit import can_edit, set_blocks
from voxelsea.world.grid.grid import Grid

_NIGHT = range(12_500, 23_500)
_MORNING = 0


class Furniture:
    def __init__(
        self, grid: Grid, progress: Progress, nature: WorldSimulation, tell: Callable[[str], None]
    ) -> None:
        self._grid, self._progress, self._nature, self._tell = grid, progress, nature, tell
        self.opened: Cell | None = None  # for the window, which shows its screen
        self.slept_at = -np.inf  # a tick
        grid.watchers.append(self._forget_broken_bed)

    def use(self, cell: Cell, *, afresh: bool) -> bool:
        """False if the block has no use of its own. A button that stays down opens no screen."""
        grid = self._grid
        state = grid.blocks[number := grid.state(cell)]
        if state.name == TABLE or self._nature.stores.at(cell):
            self.opened = cell if afresh else None
        elif state.block.shape == "bed":
            if afresh:
                self._sleep(cell)
        elif state.name == BUSH and can_edit(grid, cell):
            bare = {cell: grid.blocks.defaults[BARE_BUSH]}
            self._nature.effects.placed(set_blocks(grid, bare, grid.journal.new_cause()))
            self._nature.drops.loot(np.array([cell]), np.array([number], np.uint16))
        elif edit := swing(grid, cell):
            self._nature.effects.placed(edit)
        else:
            return False
        return True

    def _sleep(self, cell: Cell) -> None:
        progress, clock = self._progress, self._progress.clock
        progress.bed = cell, progress.player.position
        if clock.time in _NIGHT:
            clock.time, self.slept_at = _MORNING, clock.tick
            self._tell("Good morning. If you die, you will come back here")
        else:
            self._tell("If you die, you will come back here. At night you can sleep")

    def _forget_broken_bed(
        self, addresses: I64x1, old_states: U16x1, states: U16x1, cause: int
    ) -> None:
        grid, bed = self._grid, self._progress.bed
        if bed and can_edit(grid, bed[0]) and grid.blocks[grid.state(bed[0])].block.shape != "bed":
            self._progress.bed = None
            self._tell("Your bed is gone. If you die, you will come back at the spawn")
