"""The conduit, which is the prize of the ocean temple."""

import math

import msgspec

from voxelsea.game.core.block_behaviour import BlockBatch, BlockBehaviour
from voxelsea.game.core.player import Player
from voxelsea.world.base.space import Cell

RANGE = 48
_LASTING_TICKS = 200  # after one has left its range
_PULSE_TICKS = 10
_WAKE = "wake"  # a kind of scheduled tick


class ConduitData(msgspec.Struct):
    """It holds nothing. A conduit has a block entity so that it is ticked."""


class Conduit(BlockBehaviour):
    """A shell whose power lets everyone near it breathe, see and work under water."""

    block_entity = ConduitData

    def placed(self, batch: BlockBatch) -> None:
        self.schedule(batch, _WAKE, range(1, 2))

    def scheduled_tick(self, batch: BlockBatch, kind: str) -> None:
        for cell in batch:
            self.sim.block_hooks.block_entity(cell)

    def used(self, player: Player, cell: Cell, *, just_pressed: bool) -> bool:
        """One that a recipe has generated sleeps until it is used."""
        if self.grid.block_entities.get(cell):
            return False
        self.sim.block_hooks.block_entity(cell)
        return True

    def tick_block_entity(self, cell: Cell, data: ConduitData, ticks: int) -> bool:
        if self.sim.clock.tick % _PULSE_TICKS:
            return False
        for player in self.sim.players.values():
            if math.dist(player.position, cell) <= RANGE:
                if not player.conduit_ticks:
                    self.sim.play_sound("conduit", player.eye)
                player.conduit_ticks = _LASTING_TICKS
        return False
