"""The creatures that fish flee from."""

from voxelsea.world.base.arrays import F64x2
from voxelsea.world.world import World


class Predators:
    """Finds the creatures with the trait `scares_fish`, for a server and a guest alike."""

    def __init__(self, world: World) -> None:
        self._table = world.grid.entities
        creatures = world.content.creatures.items()
        names = (name for name, kind in creatures if "scares_fish" in kind.traits)
        self._scares = world.content.entity_kinds.mask(names)

    def places(self) -> F64x2:
        """The middle of each that is alive."""
        entities = self._table.all
        is_alive = entities.creature["dying_ticks"] == 0
        places: F64x2 = entities.position[self._scares.take(entities.kind) & is_alive]
        return places
