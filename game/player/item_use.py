"""What using the item in the hand does, and what that costs in survival."""

from voxelsea.game.core.player import FULL_HEALTH, Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.names import BUCKETS, FLINT_AND_STEEL
from voxelsea.game.items.stacks import Stack
from voxelsea.game.player.buckets import pour, scoop
from voxelsea.game.player.building import place_block
from voxelsea.game.protocol.events import FlintStruck
from voxelsea.world.content.block_types import AIR, DRY, WATER
from voxelsea.world.grid.changes import Edit
from voxelsea.world.grid.ground import Hit

_EATING_TICKS, _BITE_TICKS = 32, 6


class ItemUse:
    """A player's use of the held item: eating, wearing, lighting, pouring or placing it."""

    def __init__(self, sim: WorldSimulation, player: Player) -> None:
        self._sim = sim
        self._grid = sim.grid
        self._player = player
        self._inventory = player.inventory
        self.eating_ticks = 0

    def tick_eating(self, *, held_down: bool) -> None:
        player = self._player
        heals = self._inventory.held_type.heals
        if not (held_down and heals and player.health < FULL_HEALTH):
            self.eating_ticks = 0
            return
        self.eating_ticks += 1
        if self.eating_ticks % _BITE_TICKS == _BITE_TICKS - 1:
            self._sim.play_sound("bite", player.eye)
        if self.eating_ticks == _EATING_TICKS:
            self.eating_ticks = 0
            player.health = min(player.health + heals, FULL_HEALTH)
            self._use_up()

    def use(self, hit: Hit | None, *, just_pressed: bool) -> None:
        held = self._inventory.held
        item = self._inventory.held_type
        if item.worn and just_pressed:
            self._inventory.put_on()
            self._sim.play_sound("place_snow", self._player.eye)
        elif not hit or (item.heals and not just_pressed):
            return
        elif held == FLINT_AND_STEEL:
            self._strike(hit)
        elif held == BUCKETS[DRY]:
            self._fill_bucket(hit)
        elif held in BUCKETS:
            self._empty_bucket(hit, BUCKETS.index(held))
        else:
            self._place(hit, item.plants or held)

    def _strike(self, hit: Hit) -> None:
        self._sim.events.broadcast(FlintStruck(hit.point))
        edit = self._sim.explosions.ignite(hit.cell, self._player.name)
        if edit and not self._player.creative:
            self._sim.drop_loot(edit, self._sim.attached)
            self._inventory.wear_out()

    def _fill_bucket(self, hit: Hit) -> None:
        fluid = self._grid.blocks[self._grid.state(hit.cell)].fluid
        if edit := scoop(self._grid, hit.cell, self._player.name):
            self._after_bucket(edit, hit, fluid)
            self._use_up(leaving=BUCKETS[fluid])
            # In creative a full bucket never runs out, so with one at hand this can stay empty.
            if self._player.creative and BUCKETS[fluid] not in self._inventory.hotbar:
                self._inventory.hand.stack = Stack(BUCKETS[fluid], 1)

    def _empty_bucket(self, hit: Hit, fluid: int) -> None:
        edit = pour(self._grid, hit, fluid, self._player.name)
        if edit is not None:  # pouring into a source changes nothing, and yet empties it
            self._after_bucket(edit, hit, fluid)
            self._use_up(leaving=BUCKETS[DRY])

    def _after_bucket(self, edit: Edit, hit: Hit, fluid: int) -> None:
        self._sim.drop_loot(edit, self._sim.attached)
        self._sim.play_sound("stroke" if fluid == WATER else "gloop", hit.point)

    def _place(self, hit: Hit, name: str) -> None:
        block = self._grid.blocks.defaults.get(name, AIR)  # an item that is no block does nothing
        if edit := place_block(self._sim, self._player, hit, block):
            self._sim.announce_placed(edit)
            self._use_up()

    def _use_up(self, leaving: str = "") -> None:
        if self._player.creative:
            return
        hand = self._inventory.hand
        hand.take(1)
        if leaving and hand.stack:
            self._sim.drops.give(Stack(leaving, 1), self._player)
        elif leaving:
            hand.stack = Stack(leaving, 1)
