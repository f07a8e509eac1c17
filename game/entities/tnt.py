"""TNT that has been lit."""

import numpy as np

from voxelsea.game.core.entity_behaviour import EntityBehaviour
from voxelsea.world.base.arrays import I64x1
from voxelsea.world.base.space import Point
from voxelsea.world.grid.entities import Entities
from voxelsea.world.physics.explosion import columns_in_reach

MOST_BLASTS = 4  # in one tick; the rest wait
_CHARGE_HEIGHT = 1 / 16  # as a share of its own


class LitTnt(EntityBehaviour):
    """A lit block of TNT, which explodes when its timer has run out."""

    def tick(self, entities: Entities, indices: I64x1) -> None:
        entities.timer[indices] -= 1
        spent = self.still_simulated(indices[entities.timer[indices] <= 0])
        power = self.sim.settings.tnt_power
        charges = self._choose(entities, spent, power)
        causes = entities.cause[list(charges)].tolist()
        self.table.remove(np.fromiter(charges, np.int64))
        for centre, cause in zip(charges.values(), causes, strict=True):
            self.sim.explosions.explode(centre, power, cause)
        if charges:
            self.sim.explosions.cap_debris()

    def _choose(self, entities: Entities, spent: I64x1, power: float) -> dict[int, Point]:
        """Which go off now, the most overdue first, and where. Their reach must have loaded."""
        charges: dict[int, Point] = {}
        for index in spent[entities.timer[spent].argsort(kind="stable")].tolist():
            x, y, z = entities.position[index].tolist()
            centre = x, y + (_CHARGE_HEIGHT - 0.5) * float(entities.size[index]), z
            if all(map(self.grid.surrounded, columns_in_reach(centre, power))):
                charges[index] = centre
            if len(charges) == MOST_BLASTS:
                break
        return charges
