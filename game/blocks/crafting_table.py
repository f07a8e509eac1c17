"""The crafting table."""

from voxelsea.game.core.block_behaviour import BlockBehaviour
from voxelsea.game.core.player import Player
from voxelsea.world.base.space import Cell


class CraftingTable(BlockBehaviour):
    """A block that opens the recipe book when it is used."""

    def used(self, player: Player, cell: Cell, *, just_pressed: bool) -> bool:
        return self.open_menu(player, cell, just_pressed=just_pressed)
