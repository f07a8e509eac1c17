"""Breaking a block in survival, which takes time and wears the tool."""

import numpy as np

from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.catalogue import about
from voxelsea.game.items.harvest import harvest_of
from voxelsea.game.items.inventory import Inventory
from voxelsea.game.player.brushes import Sculptor
from voxelsea.game.player.building import break_block
from voxelsea.world.base.arrays import Bool1
from voxelsea.world.base.space import Cell
from voxelsea.world.content.blocks import WATER
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.raycast import Hit
from voxelsea.world.physics.sampling import liquid_at

_HAMPERED = 5  # times as long under water, and again off the ground
_REST_TICKS = _BLOW_TICKS = 5


class Miner:
    def __init__(
        self,
        grid: Grid,
        player: Player,
        inventory: Inventory,
        nature: WorldSimulation,
        sculptor: Sculptor,
    ) -> None:
        self._grid, self._player, self._inventory = grid, player, inventory
        self._nature, self._sculptor = nature, sculptor
        self.progress = 0.0  # from 0 to 1
        self._work: tuple[Cell, int, str] | None = None  # when it changes, the progress is lost
        self._resting = 0

    def progress_at(self, cell: Cell) -> float:
        return self.progress if self._work and self._work[0] == cell else 0

    def dig(self, hit: Hit | None) -> None:
        """One tick. None if nothing is being struck."""
        grid, held = self._grid, self._inventory.held
        work = (hit.cell, grid.state(hit.cell), held) if hit else None
        self._resting = max(self._resting - 1, 0)
        if work != self._work:
            self._work, self.progress = work, 0.0
        if not hit or self._resting or hit.cell[1] == 0:
            return
        ticks = harvest_of(grid.blocks, grid.state(hit.cell)).ticks_with(held) * self._hindrance()
        self.progress += 1 / max(ticks, 1)
        if self.progress > 1 - 1e-9:
            self.progress, self._resting = 0.0, (_REST_TICKS + 1) * (ticks > 1)
            self._break(hit)
        elif grid.scheduled_ticks.now % _BLOW_TICKS == 0:
            self._nature.effects.struck(hit.point, grid.state(hit.cell))

    def _hindrance(self) -> int:
        """One who wears a mask works under water as on land."""
        submerged = liquid_at(self._grid, self._player.eye) == WATER
        if submerged and self._inventory.boost("sight") > 1:
            return 1
        return int(_HAMPERED ** (submerged + (not self._player.on_ground(self._grid))))

    def _break(self, hit: Hit) -> None:
        grid, inventory, state = self._grid, self._inventory, self._grid.state(hit.cell)
        harvest, held = harvest_of(grid.blocks, state), inventory.held
        if grid.blocks[state].smooth:
            edit = self._sculptor.remove(hit, self._tougher_than(state))
        else:
            edit = break_block(grid, hit.cell)
        if edit:
            self._nature.effects.broken(edit)
            cells, states = edit.removed(grid, grid.blocks.tables.box_count > 0)
            kept = (states != state) | harvest.yields_to(held)
            self._nature.drops.loot(cells[kept], states[kept])
        if edit and harvest.hardness and about(held).tool and inventory.wear_out():
            self._nature.effects.cues.add("snap", self._player.eye)

    def _tougher_than(self, state: int) -> Bool1:
        """The smooth ground that a handful of this leaves standing."""
        blocks, held = self._grid.blocks, self._inventory.held
        ticks, tougher = harvest_of(blocks, state).ticks_with(held), blocks.tables.smooth.copy()
        for other in np.flatnonzero(tougher).tolist():
            harvest = harvest_of(blocks, other)
            tougher[other] = harvest.ticks_with(held) > ticks or not harvest.yields_to(held)
        tougher[state] = False
        return tougher
