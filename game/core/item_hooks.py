"""Finds the behaviour of each item."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from voxelsea.game.core.item_behaviour import ItemBehaviour

if TYPE_CHECKING:
    from voxelsea.game.core.world_simulation import WorldSimulation


class ItemHooks:
    """The item behaviours of a world: the game's own, and those of its mods."""

    def __init__(self, sim: "WorldSimulation", classes: Sequence[type[ItemBehaviour]]) -> None:
        self._items = sim.content.items
        self._own = [kind(sim) for kind in classes]
        self.added: Mapping[str, ItemBehaviour] = {}  # by item, in place of the game's

    def of(self, name: str) -> ItemBehaviour:
        item = self._items[name]
        return self.added.get(name) or next(own for own in self._own if own.suits(name, item))
