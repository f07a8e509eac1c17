"""The pieces that a blast throws."""

import numpy as np

from voxelsea.game.core.entity_behaviour import EntityBehaviour
from voxelsea.game.core.explosions import DEBRIS_TICKS
from voxelsea.world.base.arrays import I64x1
from voxelsea.world.content.block_types import DRY, LAVA
from voxelsea.world.grid.entities import Entities
from voxelsea.world.physics.mover import NO_ROOM, landing_addresses

FADING_TICKS = 20  # the end of its time
_LYING_TICKS, _FLOATING_TICKS = 70, 200  # that it has left once it lies still, or floats


class Debris(EntityBehaviour):
    """A piece of a blasted block, which fades away soon after it has come to rest."""

    def tick(self, entities: Entities, indices: I64x1) -> None:
        fluid = entities.fluid[indices]
        resting = entities.on_ground[indices]
        resting[resting] = ~entities.velocity[indices[resting]].any(axis=1)
        floating = (fluid != DRY) & (self.grid.physics.density[entities.state[indices]] < 1)
        left = np.full(len(indices), DEBRIS_TICKS)
        left[floating] = _FLOATING_TICKS
        left[resting] = _LYING_TICKS
        left[fluid == LAVA] = FADING_TICKS
        entities.timer[indices] = np.minimum(entities.timer[indices] - 1, left)
        faded = entities.id[indices[entities.timer[indices] <= 0]]
        if self.sim.settings.debris_settles and not self.sim.is_replica:
            self._settle(entities, indices[resting])
        self.table.remove(self.table.indices_of(faded))

    def _settle(self, entities: Entities, resting: I64x1) -> None:
        # In survival, what was blasted has already left its drops.
        resting = self.still_simulated(resting[~self.sim.are_survival(entities.cause[resting])])
        addresses = landing_addresses(self.grid, resting)
        fits = addresses != NO_ROOM
        self.become_blocks(resting[fits], addresses[fits])
