"""An item that lies in the world."""

import numpy as np

from voxelsea.game.core.entity_behaviour import EntityBehaviour
from voxelsea.world.base.arrays import I64x1
from voxelsea.world.base.space import DAY_TICKS
from voxelsea.world.grid.entities import Entities
from voxelsea.world.jit.kernels import helper, kernel

MERGE_TICKS = 10
MERGE_REACH = 0.75  # along each axis
_OLDEST = 1 << 29


class Drop(EntityBehaviour):
    """A dropped stack, which merges with its like nearby, and most often expires after a day.

    Its timer is its age. Below 0, it cannot be picked up yet.
    """

    def tick(self, entities: Entities, indices: I64x1) -> None:
        ages = np.minimum(entities.timer[indices] + 1, _OLDEST)
        entities.timer[indices] = ages
        if self.sim.clock.tick % MERGE_TICKS == 0:
            self._merge(entities, indices[(ages >= 0) & (entities.grave[indices] == 0)])
        expired = (entities.timer[indices] > DAY_TICKS) & ~entities.persistent[indices]
        self.table.remove(indices[expired | (entities.amount[indices] == 0)])

    def _merge(self, entities: Entities, indices: I64x1) -> None:
        items = self.sim.content.items
        stack_sizes = np.array([items[name].stack for name in items.numbered], np.int64)
        merge_drops(entities, indices, stack_sizes)


def merge_drops(entities: Entities, indices: I64x1, stack_sizes: I64x1) -> None:
    """Moves items between like drops that are near each other, and leaves some with none.

    `stack_sizes` is by item.
    """
    indices = indices[entities.amount[indices] < stack_sizes[entities.item[indices]]]
    order = np.lexsort((entities.position[indices, 0], entities.item[indices]))
    _merge_sorted(entities, indices[order], stack_sizes)


@helper
def _can_merge(entities: Entities, first: int, second: int) -> bool:
    alike = entities.wear[first] == entities.wear[second]
    alike &= entities.data[first] == entities.data[second]
    alike &= entities.persistent[first] == entities.persistent[second]
    for axis in range(1, 3):
        alike &= (
            abs(entities.position[first, axis] - entities.position[second, axis]) <= MERGE_REACH
        )
    return bool(alike)


@kernel
def _merge_sorted(entities: Entities, indices: I64x1, stack_sizes: I64x1) -> None:
    """Sweeps along x, through drops that are in order of item and then of x."""
    for nth, first in enumerate(indices):
        item = entities.item[first]
        for second in indices[nth + 1 :]:
            room = stack_sizes[item] - entities.amount[first]
            too_far = entities.position[second, 0] - entities.position[first, 0] > MERGE_REACH
            if too_far or entities.item[second] != item or not (room and entities.amount[first]):
                break
            if entities.amount[second] and _can_merge(entities, first, second):
                moved = min(room, int(entities.amount[second]))
                entities.amount[first] += moved
                entities.amount[second] -= moved
                entities.timer[first] = min(entities.timer[first], entities.timer[second])
                entities.cause[first] = max(entities.cause[first], entities.cause[second])
