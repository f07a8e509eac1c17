"""The base class of the behaviours in game/item_behaviours/."""

from typing import TYPE_CHECKING, NamedTuple

from voxelsea.game.core.player import Player
from voxelsea.game.items.stacks import Stack
from voxelsea.world.content.items import ItemType
from voxelsea.world.grid.ground import Hit

if TYPE_CHECKING:
    from voxelsea.game.core.world_simulation import WorldSimulation


class Use(NamedTuple):
    """One press of the use button, or one repeat while it stays down."""

    hit: Hit | None  # None in the air, and for a player who may not build
    just_pressed: bool
    sneaking: bool


class ItemBehaviour:
    """What using a kind of item does. A world has one instance of each."""

    def __init__(self, sim: "WorldSimulation") -> None:
        self.sim = sim
        self.grid = sim.grid

    @staticmethod
    def suits(name: str, item: ItemType) -> bool:
        """Whether an item has this behaviour, unless it has an earlier one."""
        return False

    def used(self, player: Player, use: Use) -> None:
        """A player has used the item in their hand. If it cannot be used so, the error says why.

        A guest runs this too, without waiting for the server.
        """

    def use_up(self, player: Player, cause: int, leaving: str = "") -> None:
        """In survival, takes one from the hand. Undoing that transaction gives it back."""
        if player.creative:
            return
        hand = player.inventory.hand
        self.grid.journal.note_used(cause, hand.take(1).item, leaving)
        if leaving and hand.stack:
            self.sim.drops.give(Stack(leaving, 1), player)
        elif leaving:
            hand.stack = Stack(leaving, 1)

    def wear_out(self, player: Player) -> None:
        if not player.creative:
            player.inventory.wear_out()
