"""The player's 36 slots, of which the first nine are the hotbar, and what is worn."""

import functools
import math
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Self

import msgspec
from msgspec import Meta

from voxelsea.game.items.catalogue import WORN, Worn, about
from voxelsea.game.items.stacks import EMPTY, Slot, Stack, slots_of, stow, swap, tally

HOTBAR, SLOTS = 9, 36
_GEAR, _CARRIED = SLOTS, SLOTS + len(WORN)
_ALL = _CARRIED + 1


class Inventory(msgspec.Struct):
    # After the 36 come those that are worn, and the one on the pointer, which is saved like any.
    stacks: Annotated[list[Stack], Meta(min_length=_ALL, max_length=_ALL)] = msgspec.field(
        default_factory=lambda: [EMPTY] * _ALL
    )
    selected: Annotated[int, Meta(ge=0, lt=HOTBAR)] = 0

    @classmethod
    def of(cls, names: Sequence[str], selected: int = 0) -> Self:
        """With one of each in the hotbar."""
        return cls([*(Stack(name, 1) for name in names), *[EMPTY] * (_ALL - len(names))], selected)

    @property
    def slots(self) -> list[Slot]:
        return slots_of(self.stacks)[:SLOTS]

    @property
    def gear(self) -> list[Slot]:
        return [
            Slot(self.stacks, index, functools.partial(_is_worn_on, place))
            for index, place in enumerate(WORN, _GEAR)
        ]

    @property
    def carried(self) -> Slot:
        return Slot(self.stacks, _CARRIED)

    @property
    def hand(self) -> Slot:
        return Slot(self.stacks, self.selected)

    @property
    def held(self) -> str:
        return self.stacks[self.selected].item

    @property
    def hotbar(self) -> list[str]:
        return [stack.item for stack in self.stacks[:HOTBAR]]

    def counts(self) -> Counter[str]:
        """Of what is in the 36 slots."""
        return tally(self.stacks[:SLOTS])

    def boost(self, power: str) -> float:
        """What the gear multiplies `breath`, `sight` or `swimming` by."""
        worn = filter(None, self.stacks[_GEAR:_CARRIED])
        return float(math.prod(getattr(about(stack.item), power) for stack in worn))

    def add(self, stack: Stack, *, dressing: bool = False) -> Stack:
        """Returns what there was no room for. When dressing, gear goes onto the body."""
        stow(rest := Slot([stack]), self.gear * dressing + self.slots)
        return rest.stack

    def equip(self, item: str) -> bool:
        """Brings an item to the hand. False if there is none."""
        slot = next((slot for slot in self.slots if slot.stack.item == item), None)
        if slot and slot.index < HOTBAR:
            self.selected = slot.index
        elif slot:
            self.selected = self.hotbar.index("") if "" in self.hotbar else self.selected
            swap(slot, self.hand)
        return slot is not None

    def conjure(self, item: str) -> None:
        """For creative play. Only with every slot full does it replace what was held."""
        if not self.equip(item):
            if self.add(Stack(item, 1)):
                self.hand.stack = Stack(item, 1)
            self.equip(item)

    def put_on(self) -> None:
        for slot in self.gear:
            if slot.accepts(self.held):
                swap(self.hand, slot)
                return

    def shift(self, slot: Slot, others: Sequence[Slot] = ()) -> None:
        """A shift-click: into or out of a container, or else between the hotbar and the rest."""
        slots, before = self.slots, slot.stack
        if slot in slots:
            stow(slot, others or self.gear)
            if slot.stack == before and not any(other.accepts(before.item) for other in others):
                stow(slot, slots[HOTBAR:] if slot.index < HOTBAR else slots[:HOTBAR])
        else:
            stow(slot, slots)

    def wear_out(self) -> bool:
        """One use of the tool in the hand. Returns whether that broke it."""
        tool, uses = self.hand.stack, about(self.held).uses
        if uses:
            self.hand.stack = Stack(tool.item, 1, tool.wear + 1) if tool.wear + 1 < uses else EMPTY
        return bool(uses) and not self.held

    def take_all(self) -> list[Stack]:
        return [slot.take() for slot in slots_of(self.stacks) if slot.stack]


def _is_worn_on(place: Worn, item: str) -> bool:
    return about(item).worn == place
