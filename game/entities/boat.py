"""A boat. See game/core/boats.py for its riders, and world/physics/boating.py for how it moves."""

from voxelsea.game.core.entity_behaviour import EntityBehaviour
from voxelsea.world.base.arrays import I64x1
from voxelsea.world.content.block_types import LAVA
from voxelsea.world.grid.entities import Entities
from voxelsea.world.grid.journal import NO_CAUSE
from voxelsea.world.physics.boating import EMPTY_HEIGHT, Oars, sail
from voxelsea.world.physics.immersion import immersion_of

_CHECK_TICKS = 5  # between looks at a boat that lies still


class Boat(EntityBehaviour):
    """It drifts while it is empty, and burns in lava. Its timer is the damage of recent blows."""

    def tick(self, entities: Entities, indices: I64x1) -> None:
        boats = self.sim.boats
        burnt = []
        for index in indices.tolist():
            entities.timer[index] = max(entities.timer[index] - 1, 0)
            hull = boats.hull(index)
            is_still = not (any(hull.velocity) or hull.turn)
            if is_still and self.sim.clock.tick % _CHECK_TICKS:
                continue
            if immersion_of(self.grid, hull.box()).fluid == LAVA:
                burnt.append(index)
            elif not boats.riders(index):
                boats.move(index, sail(self.grid, hull, Oars(), EMPTY_HEIGHT))
        for index in reversed(burnt):
            self.sim.play_sound("kindle", boats.hull(index).position)
            boats.destroy(index, NO_CAUSE)
