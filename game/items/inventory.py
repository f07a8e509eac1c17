"""The player's 36 slots, of which the first nine are the hotbar, and what is worn."""

import math
from collections import Counter
from collections.abc import Sequence

from voxelsea.game.items.stacks import EMPTY, Slot, Stack, slots_of, stow, swap, tally, transfer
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

    @property
    def armour(self) -> int:
        """The points of all that is worn."""
        return sum(self.items[stack.item].armour for stack in self.stacks[FIRST_GEAR:CARRIED])

    def add(self, stack: Stack) -> Stack:
        """Adds a stack, and returns what there was no room for."""
        rest = Slot(self.items, [stack])
        stow(rest, self.slots)
        return rest.stack

    def put_back(self, stack: Stack, index: int) -> Stack:
        """Like `add` for a stack from a grave, which returns to its slot if that is known.

        Whatever has come to be there moves aside, if it has room to. Gear is worn again.
        """
        rest = Slot(self.items, [stack])
        if 0 <= index < CARRIED:
            own = self.slot(index)
            if not own.room_for(stack):
                stow(own, [slot for slot in self.slots if slot != own])
            transfer(rest, own)
        stow(rest, self.gear + self.slots)
        return rest.stack

    def equip(self, item: str) -> bool:
        """Brings an item to the hand. False if there is none."""
        slots = [slot for slot in self.slots if slot.stack.item == item]
        if not slots:
            return False
        slot = min(slots, key=lambda own: bool(own.stack.data))  # a blank map before a drawn one
        if slot.index < HOTBAR:
            self.selected = slot.index
        else:
            if "" in self.hotbar:
                self.selected = self.hotbar.index("")
            swap(slot, self.hand)
        return True

    def pick(self, item: str) -> Stack:
        """Like `equip` for creative play, which makes the item if there is none.

        With every slot full it is like `replace` in the hand, and returns the same.
        """
        if self.equip(item):
            return EMPTY
        free = next((slot for slot in self.slots if not slot.stack), None)
        if free is None:
            return self.replace(self.hand, item)
        free.stack = palette_stack(item)
        self.equip(item)
        return EMPTY

    def replace(self, slot: Slot, item: str) -> Stack:
        """Puts an item from the palette in a slot. Only its like are ever overwritten.

        Any other stack moves to another slot. Returns what of it there was no room for.
        """
        old = Slot(self.items, [slot.stack])
        slot.stack = palette_stack(item)
        if old.stack.from_palette:
            return EMPTY
        others = [other for other in self.slots if other != slot]
        stow(old, others)
        spare = next((other for other in reversed(others) if other.stack.from_palette), None)
        if old.stack and spare:
            spare.stack = old.take()
        return old.stack

    def remove_one(self, item: str) -> bool:
        """Takes away one of an item, from the hand if it is there. False if there is none."""
        for slot in (self.hand, *self.slots, self.carried):
            if slot.stack.item == item:
                return bool(slot.take(1))
        return False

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
        return _wear(self.hand, 1)

    def wear_armour(self, uses: int) -> bool:
        """Counts some uses of each piece of armour. Returns whether that broke any."""
        pieces = [slot for slot in self.gear if self.items[slot.stack.item].armour]
        return sum(_wear(slot, uses) for slot in pieces) > 0

    def take_all(self) -> dict[int, Stack]:
        """Empties it, and returns what each slot had."""
        return {slot.index: slot.take() for slot in slots_of(self.items, self.stacks) if slot.stack}


def _wear(slot: Slot, uses: int) -> bool:
    """Returns whether the item has broken."""
    stack = slot.stack
    most = slot.items[stack.item].uses
    if not most:
        return False
    worn = Stack(stack.item, 1, stack.wear + uses, data=stack.data)
    slot.stack = worn if worn.wear < most else EMPTY
    return not slot.stack


def palette_stack(item: str) -> Stack:
    return Stack(item, 1, from_palette=True)
