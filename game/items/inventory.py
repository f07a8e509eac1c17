"""The player's 36 slots, of which the first nine are the hotbar, and what is worn."""

import math
from collections import Counter
from collections.abc import Sequence

from voxelsea.game.items.stacks import EMPTY, Slot, Stack, slots_of, stow, swap, tally
from voxelsea.world.content.items import GEAR_SLOTS, ItemRegistry, ItemType

HOTBAR, SLOTS = 9, 36
# After the 36 come those that are worn, and the one on the pointer, which is saved like any.
FIRST_GEAR, CARRIED = SLOTS, SLOTS + len(GEAR_SLOTS)
ALL_SLOTS = CARRIED + 1


class Inventory:
    """What a player carries: the hotbar and the other slots, worn gear, and the pointer's stack."""

    def __init__(
        self, items: ItemRegistry, stacks: Sequence[Stack] = (), selected: int = 0
    ) -> None:
        self.items = items
        self.stacks = [*stacks, *[EMPTY] * (ALL_SLOTS - len(stacks))]
        self.selected = selected

    def slot(self, index: int) -> Slot:
        if FIRST_GEAR <= index < CARRIED:
            place = GEAR_SLOTS[index - FIRST_GEAR]
            return Slot(self.items, self.stacks, index, lambda item: self.items[item].worn == place)
        return Slot(self.items, self.stacks, index)

    @property
    def slots(self) -> list[Slot]:
        return [self.slot(index) for index in range(SLOTS)]

    @property
    def gear(self) -> list[Slot]:
        return [self.slot(index) for index in range(FIRST_GEAR, CARRIED)]

    @property
    def carried(self) -> Slot:
        return self.slot(CARRIED)

    @property
    def hand(self) -> Slot:
        return self.slot(self.selected)

    @property
    def held(self) -> str:
        return self.stacks[self.selected].item

    @property
    def held_type(self) -> ItemType:
        return self.items[self.held]

    @property
    def hotbar(self) -> list[str]:
        return [stack.item for stack in self.stacks[:HOTBAR]]

    def counts(self) -> Counter[str]:
        """How many of each item are in the 36 slots."""
        return tally(self.stacks[:SLOTS])

    def boost(self, power: str) -> float:
        """What the gear multiplies `breath`, `sight` or `swimming` by."""
        worn = filter(None, self.stacks[FIRST_GEAR:CARRIED])
        return float(math.prod(getattr(self.items[stack.item], power) for stack in worn))

    def add(self, stack: Stack, *, auto_equip: bool = False) -> Stack:
        """Adds a stack, and returns what there was no room for. `auto_equip` wears gear."""
        rest = Slot(self.items, [stack])
        stow(rest, self.gear + self.slots if auto_equip else self.slots)
        return rest.stack

    def equip(self, item: str) -> bool:
        """Brings an item to the hand. False if there is none."""
        slot = next((slot for slot in self.slots if slot.stack.item == item), None)
        if slot is None:
            return False
        if slot.index < HOTBAR:
            self.selected = slot.index
        else:
            if "" in self.hotbar:
                self.selected = self.hotbar.index("")
            swap(slot, self.hand)
        return True

    def pick(self, item: str) -> None:
        """Like `equip` for creative play, which makes the item if there is none.

        Only with every slot full does it replace what was held.
        """
        if not self.equip(item):
            if self.add(Stack(item, 1)):
                self.hand.stack = Stack(item, 1)
            self.equip(item)

    def put_on(self) -> None:
        """Wears what is in the hand."""
        for slot in self.gear:
            if slot.accepts(self.held):
                swap(self.hand, slot)
                return

    def shift(self, slot: Slot, others: Sequence[Slot] = ()) -> None:
        """A shift-click: into or out of a container, or else between the hotbar and the rest."""
        slots = self.slots
        if slot not in slots:
            stow(slot, slots)
            return
        before = slot.stack
        stow(slot, others or self.gear)
        if slot.stack == before and not any(other.accepts(before.item) for other in others):
            stow(slot, slots[HOTBAR:] if slot.index < HOTBAR else slots[:HOTBAR])

    def wear_out(self) -> bool:
        """Counts one use of the tool in the hand. Returns whether that broke it."""
        tool = self.hand.stack
        uses = self.held_type.uses
        if not uses:
            return False
        self.hand.stack = Stack(tool.item, 1, tool.wear + 1) if tool.wear + 1 < uses else EMPTY
        return not self.hand.stack

    def take_all(self) -> list[Stack]:
        return [slot.take() for slot in slots_of(self.items, self.stacks) if slot.stack]
