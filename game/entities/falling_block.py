"""Sand or gravel that has lost its support."""

import numpy as np

from voxelsea.game.core.entity_behaviour import EntityBehaviour
from voxelsea.game.core.explosions import DEBRIS, DEBRIS_TICKS
from voxelsea.world.base.arrays import I64x1
from voxelsea.world.grid.entities import Entities
from voxelsea.world.physics.mover import NO_ROOM, landing_addresses

_CRUMB_SIZE = 0.5


class FallingBlock(EntityBehaviour):
    """A falling block, which is a block again where it lands, or crumbles if it does not fit."""

    def tick(self, entities: Entities, indices: I64x1) -> None:
        landed = self.still_simulated(indices[entities.on_ground[indices]])
        if not len(landed):
            return
        addresses = landing_addresses(self.grid, landed)
        fits = addresses != NO_ROOM
        misfits = landed[~fits]
        crumbled = entities.only(misfits)
        entities.kind[misfits] = self.sim.content.entity_kinds[DEBRIS]
        entities.size[misfits] = entities.height[misfits] = _CRUMB_SIZE
        entities.timer[misfits] = DEBRIS_TICKS
        self.become_blocks(landed[fits], addresses[fits])
        if crumbled.total:
            self._drop_loot(crumbled)
            self.sim.explosions.cap_debris()

    def _drop_loot(self, crumbled: Entities) -> None:
        for cause in filter(self.sim.is_survival, np.unique(crumbled.cause).tolist()):
            own = crumbled.only(crumbled.cause == cause)
            self.sim.drops.loot(np.floor(own.position).astype(np.int64), own.state, cause)
