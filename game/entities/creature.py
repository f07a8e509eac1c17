"""Every creature."""

from voxelsea.game.core.entity_behaviour import EntityBehaviour
from voxelsea.world.base.arrays import I64x1
from voxelsea.world.grid.entities import Entities


class Creature(EntityBehaviour):
    """The tick of all creatures."""

    def tick(self, entities: Entities, indices: I64x1) -> None:
        entities.on_ground[indices] = True
