"""Stacks, and the moves between slots. Each move is a transfer or a swap, so none loses an item."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

import msgspec

from voxelsea.world.content.items import Count, ItemRegistry, StackData


class Stack(msgspec.Struct, frozen=True, omit_defaults=True):
    """A number of one item, as a slot holds them. An empty stack is false."""

    item: str = ""
    count: Count = 0
    wear: Count = 0  # the uses that a tool has had
    from_palette: bool = False  # the palette may overwrite it, until it is added to or taken from
    data: StackData = ""  # what sets it apart from others of its item, such as a fish's species

    def __bool__(self) -> bool:
        return self.count > 0

    def __deepcopy__(self, _: object) -> "Stack":
        return self  # it never changes, and a large paste copies millions

    def with_count(self, count: int) -> "Stack":
        return Stack(self.item, count, self.wear, data=self.data) if count else EMPTY


EMPTY = Stack()


@dataclass(eq=False)
class Slot:
    """A place for one stack in an inventory or a container, with the rule for what may go in."""

    items: ItemRegistry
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
        """How many more of a stack's item it could take."""
        alike = not self.stack or self.stack.with_count(1) == stack.with_count(1)
        if not (stack and alike and self.accepts(stack.item)):
            return 0
        return max(self.items[stack.item].stack - self.stack.count, 0)

    def take(self, most: int | None = None) -> Stack:
        stack = self.stack
        count = stack.count if most is None else min(most, stack.count)
        self.stack = stack.with_count(stack.count - count)
        return stack.with_count(count)


def tally(stacks: Iterable[Stack]) -> Counter[str]:
    """How many there are of each item."""
    counts = Counter[str]()
    for stack in filter(None, stacks):
        counts[stack.item] += stack.count
    return counts


def tally_with_wear(stacks: Iterable[Stack]) -> Counter[Stack]:
    """Like `tally`, but it tells stacks apart by wear and data. Each key is a stack of one."""
    counts = Counter[Stack]()
    for stack in filter(None, stacks):
        counts[stack.with_count(1)] += stack.count
    return counts


def remove_items(stacks: list[Stack], wanted: Counter[Stack]) -> None:
    """Takes out what there is of some items, and lowers the counts in `wanted` by as much."""
    for index, stack in enumerate(stacks):
        if taken := min(stack.count, wanted[stack.with_count(1)]):
            wanted[stack.with_count(1)] -= taken
            stacks[index] = stack.with_count(stack.count - taken)


def slots_of(items: ItemRegistry, stacks: list[Stack]) -> list[Slot]:
    return [Slot(items, stacks, index) for index in range(len(stacks))]


def transfer(source: Slot, target: Slot, most: int | None = None) -> None:
    room = target.room_for(source.stack)
    if moved := source.take(room if most is None else min(most, room)):
        target.stack = moved.with_count(moved.count + target.stack.count)


def swap(first: Slot, second: Slot) -> None:
    """Exchanges two stacks, if each slot accepts the other's."""
    first_accepts = not second.stack or first.accepts(second.stack.item)
    second_accepts = not first.stack or second.accepts(first.stack.item)
    if first_accepts and second_accepts:
        first.stack, second.stack = second.stack, first.stack


def stow(source: Slot, targets: Sequence[Slot], most: int | None = None) -> None:
    """Moves a stack onto others of its kind, and then into empty slots."""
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
    """Shares a stack among some slots: evenly, or one to each."""
    slots = [slot for slot in slots if slot.room_for(carried.stack)]
    share = 1 if splitting else max(carried.stack.count // max(len(slots), 1), 1)
    for slot in slots:
        transfer(carried, slot, share)


def gather(carried: Slot, slots: Sequence[Slot]) -> None:
    """Takes more of what is carried, from the smallest stacks first."""
    if carried.stack:
        for slot in sorted(slots, key=lambda slot: slot.stack.count):
            transfer(slot, carried)
