"""The furnace."""

from typing import Annotated

import msgspec
from msgspec import Meta

from voxelsea.game.core.block_behaviour import BlockBehaviour
from voxelsea.game.core.player import Player
from voxelsea.game.items.containers import Container
from voxelsea.game.items.stacks import EMPTY, Slot, Stack, slots_of, transfer
from voxelsea.world.base.space import Cell
from voxelsea.world.content.items import Count
from voxelsea.world.content.registry import Content
from voxelsea.world.grid.journal import NO_CAUSE

SMELTING_TICKS = 200


class FurnaceData(Container):
    """The contents of one furnace, its fire, and how far the next item has been smelted."""

    stacks: Annotated[list[Stack], Meta(min_length=3, max_length=3)] = msgspec.field(
        default_factory=lambda: [EMPTY] * 3
    )
    burn_ticks: Count = 0  # that are left of the fuel that burns
    fuel_ticks: Count = 0  # that it had at first
    smelt_ticks: Count = 0  # that the next item has had

    def slots(self, content: Content) -> list[Slot]:
        """What goes in, the fuel, and what comes out."""
        items = content.items
        return [
            Slot(items, self.stacks, 0, lambda item: content.recipes.smelting(item) is not None),
            Slot(items, self.stacks, 1, lambda item: items[item].burns > 0),
            Slot(items, self.stacks, 2, lambda item: False),
        ]

    def smelt(self, content: Content) -> None:
        """One tick of burning and smelting."""
        raw, fuel, done = slots_of(content.items, self.stacks)
        recipe = content.recipes.smelting(raw.stack.item)
        product = Stack(recipe.item, recipe.amount) if recipe else EMPTY
        working = done.room_for(product) >= product.count > 0
        self.burn_ticks = max(self.burn_ticks - 1, 0)
        if working and not self.burn_ticks:
            self.burn_ticks = self.fuel_ticks = content.items[fuel.take(1).item].burns
        self.smelt_ticks = self.smelt_ticks + 1 if working and self.burn_ticks else 0
        if self.smelt_ticks >= SMELTING_TICKS:
            self.smelt_ticks = 0
            raw.take(1)
            transfer(Slot(content.items, [product]), done)


class Furnace(BlockBehaviour):
    """A block that smelts items with fuel, and is `lit` while that burns."""

    block_entity = FurnaceData

    def used(self, player: Player, cell: Cell, *, just_pressed: bool) -> bool:
        return self.open_menu(player, cell, just_pressed=just_pressed)

    def tick_block_entity(self, cell: Cell, data: FurnaceData) -> bool:
        raw, fuel, _ = data.stacks
        if not (data.burn_ticks or (raw and fuel)):
            return False
        data.smelt(self.sim.content)
        lit = "true" if data.burn_ticks else "false"
        if self.state_at(cell).properties.get("lit", lit) != lit:
            self.set_properties(cell, NO_CAUSE, lit=lit)
        return True
