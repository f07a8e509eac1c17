"""The sweet berry bush."""

import numpy as np

from voxelsea.game.blocks.sapling import GROW, GROWING_TICKS, has_light_to_grow
from voxelsea.game.core.block_behaviour import BlockBatch, BlockBehaviour
from voxelsea.game.core.player import Player
from voxelsea.game.protocol.events import BlockPlaced
from voxelsea.world.base.space import Cell
from voxelsea.world.editing.edit import can_edit

_RIPE, _BARE = "3", "1"  # its ages


class BerryBush(BlockBehaviour):
    """A bush whose berries are picked by using it, and grow again in the light."""

    def used(self, player: Player, cell: Cell, *, just_pressed: bool) -> bool:
        ripe = self.grid.state(cell)
        if self.blocks[ripe].properties.get("age") != _RIPE or not can_edit(self.grid, cell):
            return False
        cause = self.grid.journal.new_cause(player.name)
        self.set_properties(cell, cause, age=_BARE)
        self.sim.events.broadcast(BlockPlaced(cell, ripe))
        self.sim.drops.loot(np.array([cell]), np.array([ripe], np.uint16), cause)
        return True

    def can_be_fertilised(self, cell: Cell) -> bool:
        return self.state_at(cell).properties.get("age") == _BARE

    def fertilise(self, cell: Cell, cause: int) -> None:
        self.set_properties(cell, cause, age=_RIPE)

    def placed(self, batch: BlockBatch) -> None:
        states = self.grid.states_at(batch.addresses)
        bare = [n for n in np.unique(states) if self.blocks[n].properties.get("age") == _BARE]
        self.schedule(batch.only(np.isin(states, bare)), GROW, GROWING_TICKS)

    def scheduled_tick(self, batch: BlockBatch, kind: str) -> None:
        for cell in batch:
            if has_light_to_grow(self.grid, cell):
                self.set_properties(cell, batch.cause, age=_RIPE)
            else:
                self.schedule(batch.at(cell), GROW, GROWING_TICKS)
