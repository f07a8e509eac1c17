"""The furnace."""

from typing import Annotated, ClassVar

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

    minecraft_keys: ClassVar = {"BurnTime": "burn_ticks", "CookTime": "smelt_ticks"}

    def slots(self, content: Content) -> list[Slot]:
        """What goes in, the fuel, and what comes out."""
        items = content.items
        return [
            Slot(items, self.stacks, 0, lambda item: content.recipes.smelting(item) is not None),
            Slot(items, self.stacks, 1, lambda item: items[item].burns > 0),
            Slot(items, self.stacks, 2, lambda item: False),
        ]

    def run(self, content: Content, ticks: int) -> None:
        """Like `smelt` so many times, but it leaps over the ticks in which only time passes."""
        while ticks:
            self.smelt(content)
            if not self.burn_ticks:
                return  # it is out of fuel or of work, and stays so
            ticks -= 1
            if self.smelt_ticks:
                quiet = min(ticks, self.burn_ticks - 1, SMELTING_TICKS - self.smelt_ticks - 1)
                self.smelt_ticks += quiet
            else:
                quiet = 0 if self._is_working(content) else min(ticks, self.burn_ticks - 1)
            self.burn_ticks -= quiet
            ticks -= quiet

    def smelt(self, content: Content) -> None:
        """One tick of burning and smelting."""
        raw, fuel, done = slots_of(content.items, self.stacks)
        working = self._is_working(content)
        self.burn_ticks = max(self.burn_ticks - 1, 0)
        # An imported furnace may hold a fuel that the game does not know.
        if working and not self.burn_ticks and content.items[fuel.stack.item].burns:
            self.burn_ticks = self.fuel_ticks = content.items[fuel.take(1).item].burns
        self.smelt_ticks = self.smelt_ticks + 1 if working and self.burn_ticks else 0
        if self.smelt_ticks >= SMELTING_TICKS:
            self.smelt_ticks = 0
            transfer(Slot(content.items, [self._product(content)]), done)
            raw.take(1)

    def _product(self, content: Content) -> Stack:
        recipe = content.recipes.smelting(self.stacks[0].item)
        return Stack(recipe.item, recipe.amount) if recipe else EMPTY

    def _is_working(self, content: Content) -> bool:
        """Whether it has something to smelt, and room for what that makes."""
        product = self._product(content)
        return Slot(content.items, self.stacks, 2).room_for(product) >= product.count > 0


class Furnace(BlockBehaviour):
    """A block that smelts items with fuel, and is `lit` while that burns."""

    block_entity = FurnaceData

    def used(self, player: Player, cell: Cell, *, just_pressed: bool) -> bool:
        return self.open_menu(player, cell, just_pressed=just_pressed)

    def tick_block_entity(self, cell: Cell, data: FurnaceData, ticks: int) -> bool:
        raw, fuel, _ = data.stacks
        may_change = bool(data.burn_ticks or (raw and fuel))
        if may_change:
            data.run(self.sim.content, ticks)
        lit = "true" if data.burn_ticks else "false"
        if self.state_at(cell).properties.get("lit", lit) != lit:
            self.set_properties(cell, NO_CAUSE, lit=lit)
        return may_change
