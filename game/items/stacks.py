"""Stacks, and the moves between slots. Each move is a transfer or a swap, so none loses an item."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Annotated

import msgspec
from msgspec import Meta

from voxelsea.game.items.catalogue import about

Number = Annotated[int, Meta(ge=0, le=1 << 15)]


class Stack(msgspec.Struct, frozen=True, omit_defaults=True):
    item: str = ""
    count: Number = 0
    wear: Number = 0  # the uses that a tool has had

    def __bool__(self) -> bool:
        return self.count > 0

    def counting(self, count: int) -> "Stack":
        return Stack(self.item, count, self.wear) if count else EMPTY


EMPTY = Stack()


@dataclass(eq=False)
class Slot:
    """A place in a list of stacks."""

    stacks: list[Stack]
    index: int = 0
    accepts: Callable[[str], bool] = field(default=lambda item: True)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Slot) and other.stacks is self.stacks and other.index == self.index

    @property
    def stack(self) -> Stack:
        return self.stacks[self.index]

    @stack.setter
    def stack(self, stack: Stack) -> None:
        self.stacks[self.index] = stack

    def room_for(self, stack: Stack) -> int:
        alike = not self.stack or self.stack.counting(1) == stack.counting(1)
        fits = stack and alike and self.accepts(stack.item)
        return max(about(stack.item).stack - self.stack.count, 0) if fits else 0

    def take(self, most: int | None = None) -> Stack:
        stack = self.stack
        count = stack.count if most is None else min(most, stack.count)
        self.stack = stack.counting(stack.count - count)
        return stack.counting(count)


def tally(stacks: Iterable[Stack]) -> Counter[str]:
    counts = Counter[str]()
    for stack in filter(None, stacks):
        counts[stack.item] += stack.count
    return counts


def slots_of(stacks: list[Stack]) -> list[Slot]:
    return [Slot(stacks, index) for index in range(len(stacks))]


def transfer(source: Slot, target: Slot, most: int | None = None) -> None:
    room = target.room_for(source.stack)
    if moved := source.take(room if most is None else min(most, room)):
        target.stack = moved.counting(moved.count + target.stack.count)


def swap(first: Slot, second: Slot) -> None:
    if all(a.accepts(b.stack.item) for a, b in ((first, second), (second, first)) if b.stack):
        first.stack, second.stack = second.stack, first.stack


def stow(source: Slot, targets: Sequence[Slot], most: int | None = None) -> None:
    """Onto stacks of its kind, and then into empty slots."""
    left = 0 if most is None else max(source.stack.count - most, 0)
    for target in sorted(targets, key=lambda slot: not slot.stack):
        transfer(source, target, source.stack.count - left)


def click(carried: Slot, slot: Slot, *, splitting: bool = False) -> None:
    """Picks up or puts down. Splitting picks up half, or puts down one."""
    if not carried.stack:
        transfer(slot, carried, (slot.stack.count + 1) // 2 if splitting else None)
    elif not slot.accepts(carried.stack.item):
        transfer(slot, carried)
    elif slot.room_for(carried.stack):
        transfer(carried, slot, 1 if splitting else None)
    else:
        swap(carried, slot)


def spread(carried: Slot, slots: Sequence[Slot], *, splitting: bool = False) -> None:
    """Evenly, or one to each."""
    slots = [slot for slot in slots if slot.room_for(carried.stack)]
    share = 1 if splitting else max(carried.stack.count // max(len(slots), 1), 1)
    for slot in slots:
        transfer(carried, slot, share)


def gather(carried: Slot, slots: Sequence[Slot]) -> None:
    """More of what is carried, from the smallest stacks first."""
    for slot in sorted(slots, key=lambda slot: slot.stack.count) if carried.stack else ():
        transfer(slot, carried)
