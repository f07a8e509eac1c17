"""What all block entities that hold items share."""

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar

import msgspec

from voxelsea.game.items.stacks import Slot, Stack, slots_of
from voxelsea.world.content.registry import Content
from voxelsea.world.grid.block_entities import BlockEntity


class Container(msgspec.Struct):
    """The data of a block that holds items, such as a chest. They spill when the block is lost."""

    stacks: list[Stack]

    # Minecraft's names for its other fields, which are small numbers.
    minecraft_keys: ClassVar[Mapping[str, str]] = {}

    def slots(self, content: Content) -> list[Slot]:
        return slots_of(content.items, self.stacks)


def stacks_in(entities: Iterable[BlockEntity | None]) -> Iterator[Stack]:
    """The stacks in whichever of these block entities are containers."""
    for entity in entities:
        if entity and isinstance(entity.data, Container):
            yield from filter(None, entity.data.stacks)
