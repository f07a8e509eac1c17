"""What using the item in the hand does, and what that costs in survival."""

from voxelsea.game.core.player import FULL_HEALTH, Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.catalogue import BUCKETS, FLINT_AND_STEEL, about
from voxelsea.game.items.inventory import Inventory
from voxelsea.game.items.stacks import Stack
from voxelsea.game.player.buckets import pour, scoop
from voxelsea.game.player.building import place_block
from voxelsea.world.content.blocks import AIR, DRY
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.raycast import Hit

_EATING_TICKS, _BITE_TICKS = 32, 6


class ItemUse:
    def __init__(
        self, grid: Grid, player: Player, inventory: Inventory, nature: WorldSimulation
    ) -> None:
        self._grid, self._player, self._inventory, self._nature = grid, player, inventory, nature
        self.chewed = 0  # in ticks

    def eat(self, *, wanting: bool) -> None:
        """One tick of it."""
        player, heals = self._player, about(self._inventory.held).heals
        self.chewed = self.chewed + 1 if wanting and heals and player.health < FULL_HEALTH else 0
        if self.chewed % _BITE_TICKS == _BITE_TICKS - 1:
            self._nature.effects.cues.add("bite", player.eye)
        if self.chewed == _EATING_TICKS:
            self.chewed, player.health = 0, min(player.health + heals, FULL_HEALTH)
            self._spend()

    def use(self, hit: Hit | None, *, afresh: bool) -> None:
        """`afresh` is false while the button only stays down."""
        held, effects = self._inventory.held, self._nature.effects
        item = about(held)
        if item.worn and afresh:
            self._inventory.put_on()
            effects.cues.add("place_snow", self._player.eye)
        elif not hit or (item.heals and not afresh):
            return
        elif held == FLINT_AND_STEEL:
            effects.strike(hit.point)
            if (edit := self._nature.explosives.ignite(hit.cell)) and not self._player.creative:
                self._nature.shed(edit)
                self._inventory.wear_out()
        elif held == BUCKETS[DRY]:
            self._fill_bucket(hit)
        elif held in BUCKETS:
            if (edit := pour(self._grid, hit, fluid := BUCKETS.index(held))) is not None:
                self._nature.shed(edit)
                effects.poured(hit.point, fluid)
                self._spend(leaving=BUCKETS[DRY])
        else:
            # An item that names a block this version lacks does nothing.
            block = self._grid.blocks.defaults.get(item.plants or held, AIR)
            if edit := place_block(self._grid, self._player, hit, block):
                effects.placed(edit)
                self._spend()

    def _fill_bucket(self, hit: Hit) -> None:
        inventory, fluid = self._inventory, self._grid.blocks[self._grid.state(hit.cell)].fluid
        if not (edit := scoop(self._grid, hit.cell)):
            return
        self._nature.shed(edit)
        self._nature.effects.poured(hit.point, fluid)
        self._spend(leaving=BUCKETS[fluid])
        # In creative a full bucket never runs out, so with one at hand this can stay empty.
        if self._player.creative and BUCKETS[fluid] not in inventory.hotbar:
            inventory.hand.stack = Stack(BUCKETS[fluid], 1)

    def _spend(self, leaving: str = "") -> None:
        if self._player.creative:
            return
        hand = self._inventory.hand
        hand.take(1)
        if leaving and hand.stack:
            self._nature.drops.hand_over(Stack(leaving, 1), self._inventory, self._player)
        elif leaving:
            hand.stack = Stack(leaving, 1)
