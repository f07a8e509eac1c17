"""What all block entities that hold items share."""

from collections import Counter
from collections.abc import Iterable, Iterator

import msgspec

from voxelsea.game.items.stacks import Slot, Stack, slots_of
from voxelsea.world.content.registry import Content
from voxelsea.world.grid.block_entities import BlockEntity


class Container(msgspec.Struct):
    """The data of a block that holds items, such as a chest. They spill when the block is lost."""

    stacks: list[Stack]

    def slots(self, content: Content) -> list[Slot]:
        return slots_of(content.items, self.stacks)

    def remove(self, wanted: Counter[Stack]) -> None:
        """Takes out what it has of some items, and lowers the counts in `wanted` by as much."""
        for index, stack in enumerate(self.stacks):
            taken = min(stack.count, wanted[stack.with_count(1)])
            wanted[stack.with_count(1)] -= taken
            self.stacks[index] = stack.with_count(stack.count - taken)


def stacks_in(entities: Iterable[BlockEntity | None]) -> Iterator[Stack]:
    """The stacks in whichever of these block entities are containers."""
    for entity in entities:
        if entity and isinstance(entity.data, Container):
            yield from filter(None, entity.data.stacks)
