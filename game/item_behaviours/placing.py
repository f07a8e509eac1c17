"""Items that are placed: blocks, seeds, food that can be planted, and spawn eggs."""

from voxelsea.game.core.item_behaviour import ItemBehaviour, Use
from voxelsea.game.core.player import Player
from voxelsea.game.creatures.births import summon_creature
from voxelsea.game.item_behaviours.farming import is_farmland
from voxelsea.game.player.building import place_block
from voxelsea.world.base.space import UP, beside
from voxelsea.world.content.block_types import AIR
from voxelsea.world.content.items import ItemType


class PlainItem(ItemBehaviour):
    """Any other item. If it is a block, or plants one, it is placed."""

    @staticmethod
    def suits(name: str, item: ItemType) -> bool:
        return True

    def used(self, player: Player, use: Use) -> None:
        sim = self.sim
        block = sim.content.items.placed_as(player.inventory.held)
        if not use.hit or block == AIR:
            return
        if edit := place_block(sim, player, use.hit, block):
            sim.announce_placed(edit)
            self.use_up(player, edit.cause)
            if not sim.is_replica:
                x, y, z = self.grid.cells_at(edit.addresses[:1])[0].tolist()
                behaviour = sim.block_hooks.of(int(edit.states[0]))
                behaviour.placed_by(player, (x, y, z), edit.cause, sneaking=use.sneaking)


class Food(PlainItem):
    """Food. Holding the button down eats it, so it is planted only by a click, or on farmland."""

    @staticmethod
    def suits(name: str, item: ItemType) -> bool:
        return bool(item.food or item.heals)

    def used(self, player: Player, use: Use) -> None:
        sows_a_row = player.inventory.held_type.plants and is_farmland(self.grid, use.hit)
        if use.just_pressed or sows_a_row:
            super().used(player, use)


class SpawnEgg(ItemBehaviour):
    """An item that summons a creature."""

    @staticmethod
    def suits(name: str, item: ItemType) -> bool:
        return bool(item.summons)

    def used(self, player: Player, use: Use) -> None:
        if not (hit := use.hit):
            return
        x, y, z = beside(hit.cell, hit.side)
        feet = x + 0.5, hit.point[1] if hit.side == UP else y, z + 0.5
        cause = self.grid.journal.new_cause(player.name)
        if not self.sim.is_replica:
            summon_creature(self.sim, player.inventory.held_type.summons, feet, cause)
        self.sim.play_sound("pop", feet)
        self.use_up(player, cause)
