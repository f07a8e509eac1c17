"""The weather."""

from typing import TYPE_CHECKING

from voxelsea.world.base.space import Cell

if TYPE_CHECKING:
    from voxelsea.game.core.world_simulation import WorldSimulation


class Weather:
    """The weather of a world, which is the same everywhere but falls differently by biome."""

    def __init__(self, sim: "WorldSimulation") -> None:
        self._sim = sim
        self.kind = "clear"

    def rains_on(self, cell: Cell) -> bool:
        """Whether rain or snow reaches a cell now."""
        return self.kind != "clear" and self._sim.grid.light(cell) >> 12 == 15
