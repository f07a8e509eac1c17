"""One creature of the entity table, for the rare work that is done on one at a time."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.world.base.space import Point, column_of
from voxelsea.world.base.vectors import point_of
from voxelsea.world.content.creatures import CreatureKind
from voxelsea.world.grid.creature_state import CreatureState
from voxelsea.world.physics.raycast import cast_ray


@dataclass(frozen=True)
class OneCreature:
    """A living creature, by its index. It is stale once any entity has been removed."""

    sim: WorldSimulation
    index: int

    @classmethod
    def with_id(cls, sim: WorldSimulation, wanted_id: int) -> Self | None:
        """None if there is no such creature, or if it is dead."""
        entities = sim.grid.entities.all
        index = int(entities.id.searchsorted(wanted_id))
        if index == entities.total or entities.id[index] != wanted_id:
            return None
        return cls(sim, index) if sim.damage.are_alive(entities, index) else None

    @property
    def id(self) -> int:
        return int(self.sim.grid.entities.all.id[self.index])

    @property
    def name(self) -> str:
        """Of its kind."""
        return self.sim.content.entity_kinds.names[int(self.sim.grid.entities.all.kind[self.index])]

    @property
    def kind(self) -> CreatureKind:
        return self.sim.content.creatures[self.name]

    @property
    def state(self) -> CreatureState:
        state: CreatureState = self.sim.grid.entities.all.creature[self.index]
        return state

    @property
    def height(self) -> float:
        return float(self.sim.grid.entities.all.height[self.index])

    @property
    def middle(self) -> Point:
        x, y, z = self.sim.grid.entities.all.position[self.index].tolist()
        return x, y, z

    @property
    def feet(self) -> Point:
        x, y, z = self.middle
        return x, y - self.height / 2, z

    def is_seen_from(self, eye: Point) -> bool:
        """Whether there is no wall before its middle, or none before its head."""
        x, y, z = self.middle
        for point in ((x, y, z), (x, y + 0.45 * self.height, z)):
            distance = math.dist(eye, point)
            way = point_of(np.subtract(point, eye) / (distance or 1))
            if not (distance and cast_ray(self.sim.grid, eye, way, distance, solids=True)):
                return True
        return False

    def swing(self) -> None:
        self.state["swings"] = (int(self.state["swings"]) + 1) % 256

    def mark_changed(self) -> None:
        self.sim.grid.entities.mark_changed(np.array([self.index]))

    def move_to(self, feet: Point) -> None:
        """Puts it in a loaded column at once."""
        entities = self.sim.grid.entities.all
        self.mark_changed()
        entities.position[self.index] = np.add(feet, (0, self.height / 2, 0))
        entities.previous_position[self.index] = entities.position[self.index]
        entities.velocity[self.index] = 0
        entities.column_row[self.index] = self.sim.grid.rows[column_of(feet)]
        self.state["fall_distance"] = 0
        self.mark_changed()
