"""Breaking a block in survival, which takes time and wears the tool."""

import numpy as np

from voxelsea.game.core.game_events import VetoError
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.player.brushes import BrushTool
from voxelsea.game.player.building import break_block, propose_breaking
from voxelsea.game.protocol.events import BlockStruck
from voxelsea.world.base.arrays import Bool1
from voxelsea.world.base.space import Cell
from voxelsea.world.content.block_types import WATER
from voxelsea.world.grid.ground import Hit
from voxelsea.world.physics.immersion import liquid_at

_HAMPERED = 5  # times as long under water, and again off the ground
_REST_TICKS = _BLOW_TICKS = 5


class Mining:
    """A survival player's progress in breaking a block, and the drops and wear when it breaks."""

    def __init__(self, sim: WorldSimulation, player: Player, brush: BrushTool) -> None:
        self._sim = sim
        self._grid = sim.grid
        self._player = player
        self._brush = brush
        self._progress = 0.0  # from 0 to 1
        self._target: tuple[Cell, int, str] | None = None  # when it changes, the progress is lost
        self._rest_ticks = 0
        self._ticks = 0

    def progress_at(self, cell: Cell) -> float:
        return self._progress if self._target and self._target[0] == cell else 0

    def tick(self, hit: Hit | None) -> None:
        """`hit` is None if nothing is being struck."""
        self._ticks += 1
        inventory = self._player.inventory
        target = (hit.cell, self._grid.state(hit.cell), inventory.held) if hit else None
        self._rest_ticks = max(self._rest_ticks - 1, 0)
        if target != self._target:
            self._target = target
            self._progress = 0.0
        if not hit or self._rest_ticks or hit.cell[1] == 0:
            return
        state = self._grid.state(hit.cell)
        ticks = self._sim.content.loot[state].ticks_with(inventory.held_type) * self._slowdown()
        self._progress += 1 / max(ticks, 1)
        if self._progress > 1 - 1e-9:
            self._progress = 0.0
            self._rest_ticks = _REST_TICKS + 1 if ticks > 1 else 0
            self._break(hit, state)
        elif self._ticks % _BLOW_TICKS == 0:
            self._sim.events.broadcast(BlockStruck(hit.point, state))

    def _slowdown(self) -> int:
        """One who wears a mask, or is near a conduit, works under water as on land."""
        slowdown = 1
        if liquid_at(self._grid, self._player.eye) == WATER:
            if self._player.sight > 1:
                return 1
            slowdown *= _HAMPERED
        if not self._player.on_ground(self._grid):
            slowdown *= _HAMPERED
        return slowdown

    def _break(self, hit: Hit, state: int) -> None:
        sim = self._sim
        inventory = self._player.inventory
        try:
            propose_breaking(sim, self._player, hit.cell)
        except VetoError as error:
            sim.refuse(self._player, error)
            return
        if self._grid.blocks[state].smooth:
            edit = self._brush.remove(hit, self._tougher_than(state))
        else:
            edit = break_block(sim, self._player, hit.cell)
        if not edit:
            return
        solid = self._grid.blocks.tables.box_count > 0
        sim.announce_broken(edit)
        loot = sim.content.loot[state]
        cells, states = self._grid.removed_by(edit, solid)
        dropping = (states != state) | loot.yields_to(inventory.held_type)
        sim.drops.loot(cells[dropping], states[dropping], edit.cause)
        if loot.hardness and inventory.held_type.tool and inventory.wear_out():
            sim.play_sound("snap", self._player.eye)

    def _tougher_than(self, state: int) -> Bool1:
        """The states of smooth ground that digging a handful of this one leaves standing."""
        loot = self._sim.content.loot
        held = self._player.inventory.held_type
        ticks = loot[state].ticks_with(held)
        tougher = self._grid.blocks.tables.smooth.copy()
        for other in np.flatnonzero(tougher).tolist():
            tougher[other] = loot[other].ticks_with(held) > ticks or not loot[other].yields_to(held)
        tougher[state] = False
        return tougher
