"""Flint and steel, buckets, treasure maps and gear, and the items that only explain themselves."""

from voxelsea.game.core.item_behaviour import ItemBehaviour, Use
from voxelsea.game.core.player import Player
from voxelsea.game.items.names import BRUSHES, BUCKETS, FLINT_AND_STEEL, REDSTONE, TREASURE_MAP
from voxelsea.game.items.stacks import Stack
from voxelsea.game.items.treasure_maps import TREASURE, map_data
from voxelsea.game.player.buckets import cell_to_pour_into, pour, scoop
from voxelsea.game.player.building import place_block, propose_breaking, propose_placing
from voxelsea.game.protocol.events import FlintStruck
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import cell_of
from voxelsea.world.content.block_types import DRY, SOURCE, WATER
from voxelsea.world.content.items import ItemType
from voxelsea.world.grid.changes import Edit
from voxelsea.world.grid.ground import Hit

_MAP_RANGE = 500  # for a blank one: short, since the search holds up the tick


class Gear(ItemBehaviour):
    """Armour or diving gear, which is put on."""

    @staticmethod
    def suits(name: str, item: ItemType) -> bool:
        return bool(item.worn)

    def used(self, player: Player, use: Use) -> None:
        if use.just_pressed:
            player.inventory.put_on()
            self.sim.play_sound("place_snow", player.eye)


class FlintAndSteel(ItemBehaviour):
    """It lights TNT, or else a fire."""

    @staticmethod
    def suits(name: str, item: ItemType) -> bool:
        return name == FLINT_AND_STEEL

    def used(self, player: Player, use: Use) -> None:
        sim = self.sim
        if not (hit := use.hit):
            return
        sim.events.broadcast(FlintStruck(hit.point))
        if self.grid.physics.explodes[self.grid.state(hit.cell)]:
            propose_breaking(sim, player, hit.cell)
            sim.explosions.ignite(hit.cell, player.name)
        else:
            place_block(sim, player, hit, self.grid.blocks.defaults["fire"])
            sim.play_sound("kindle", hit.point)
        self.wear_out(player)


class Bucket(ItemBehaviour):
    """A bucket, empty or full of a liquid."""

    @staticmethod
    def suits(name: str, item: ItemType) -> bool:
        return name in BUCKETS

    def used(self, player: Player, use: Use) -> None:
        fluid = BUCKETS.index(player.inventory.held)
        if use.hit and fluid == DRY:
            self._fill(player, use.hit)
        elif use.hit:
            self._empty(player, use.hit, fluid)

    def _fill(self, player: Player, hit: Hit) -> None:
        inventory = player.inventory
        fluid = self.grid.blocks[self.grid.state(hit.cell)].fluid
        if fluid != DRY:
            propose_breaking(self.sim, player, hit.cell)
        edit = scoop(self.grid, hit.cell, player.name)
        self._follow_up(edit, hit, fluid)
        self.use_up(player, edit.cause, leaving=BUCKETS[fluid])
        # In creative a full bucket never runs out, so with one at hand this can stay empty.
        if player.creative and BUCKETS[fluid] not in inventory.hotbar:
            displaced = inventory.replace(inventory.hand, BUCKETS[fluid])
            self.sim.drops.give(displaced, player)

    def _empty(self, player: Player, hit: Hit, fluid: int) -> None:
        liquid = int(self.grid.physics.liquids[fluid, SOURCE])
        propose_placing(self.sim, player, cell_to_pour_into(self.grid, hit, fluid), liquid)
        edit = pour(self.grid, hit, fluid, player.name)
        self._follow_up(edit, hit, fluid)
        self.use_up(player, edit.cause, leaving=BUCKETS[DRY])

    def _follow_up(self, edit: Edit, hit: Hit, fluid: int) -> None:
        self.sim.drop_loot(edit, self.sim.attached)
        self.sim.play_sound("stroke" if fluid == WATER else "gloop", hit.point)


class TreasureMap(ItemBehaviour):
    """A blank map, such as the palette's, comes to lead to the nearest treasure."""

    @staticmethod
    def suits(name: str, item: ItemType) -> bool:
        return name == TREASURE_MAP

    def used(self, player: Player, use: Use) -> None:
        hand = player.inventory.hand
        if not use.just_pressed or self.sim.is_replica or hand.stack.data:
            return
        planner = self.sim.world.generator.planners.get(TREASURE)
        treasure = planner and planner.nearest(cell_of(player.position), _MAP_RANGE)
        if not treasure:
            raise GameError("there is no buried treasure near here; try on a coast")
        hand.stack = Stack(TREASURE_MAP, 1, data=map_data(treasure))
        self.sim.play_sound("brush", player.eye)


class Brush(ItemBehaviour):
    """A sculpting brush. In creative, game/player/brushes.py takes the buttons first."""

    @staticmethod
    def suits(name: str, item: ItemType) -> bool:
        return name in BRUSHES

    def used(self, player: Player, use: Use) -> None:
        if not player.creative:
            raise GameError("a brush works only in creative")


class Redstone(ItemBehaviour):
    """Redstone dust, which a Minecraft player will try to lay."""

    @staticmethod
    def suits(name: str, item: ItemType) -> bool:
        return name == REDSTONE

    def used(self, player: Player, use: Use) -> None:
        if use.hit:
            raise GameError(
                "there are no wires; a lever, a button or a plate works what is beside it"
            )
