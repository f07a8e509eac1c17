"""The base class of the files in game/entities/."""

from typing import TYPE_CHECKING

import numpy as np

from voxelsea.world.base.arrays import I64x1
from voxelsea.world.editing.edit import apply_edit
from voxelsea.world.grid.entities import Entities

if TYPE_CHECKING:
    from voxelsea.game.core.world_simulation import WorldSimulation


class EntityBehaviour:
    """What a kind of entity does in each tick, once moved. entities.toml names it by its file."""

    def __init__(self, sim: "WorldSimulation") -> None:
        self.sim = sim
        self.grid = sim.grid
        self.table = sim.grid.entities

    def tick(self, entities: Entities, indices: I64x1) -> None:
        """One tick of those in simulated columns.

        Both arguments are stale once any entity has been added or removed, so do that last.
        """
        raise NotImplementedError

    def still_simulated(self, indices: I64x1) -> I64x1:
        """Those that have not just left the simulated columns, and so may edit where they are."""
        return indices[self.sim.simulated[self.table.all.column_row[indices]]]

    def become_blocks(self, indices: I64x1, addresses: I64x1) -> None:
        """Turns entities into their blocks. Of those that want one cell, the oldest gets it."""
        addresses, firsts = np.unique(addresses, return_index=True)
        landed = self.table.all.only(indices[firsts])
        self.table.remove(indices[firsts])
        for cause in np.unique(landed.cause).tolist():
            own = landed.cause == cause
            apply_edit(self.grid, addresses[own], landed.state[own], cause)
