"""What is in a chest or a furnace."""

from typing import Annotated

import msgspec
from msgspec import Meta

from voxelsea.game.items.catalogue import about
from voxelsea.game.items.recipes import smelted
from voxelsea.game.items.stacks import EMPTY, Number, Slot, Stack, slots_of, transfer
from voxelsea.world.base.space import Cell

CHEST_SLOTS = 27
SMELTING_TICKS = 200


class Chest(msgspec.Struct, tag="chest", tag_field="kind"):
    cell: Cell
    stacks: Annotated[list[Stack], Meta(min_length=CHEST_SLOTS, max_length=CHEST_SLOTS)] = (
        msgspec.field(default_factory=lambda: [EMPTY] * CHEST_SLOTS)
    )

    @property
    def slots(self) -> list[Slot]:
        return slots_of(self.stacks)


class Furnace(msgspec.Struct, tag="furnace", tag_field="kind"):
    cell: Cell
    stacks: Annotated[list[Stack], Meta(min_length=3, max_length=3)] = msgspec.field(
        default_factory=lambda: [EMPTY] * 3
    )
    fire: Number = 0  # the ticks that are left of the fuel that burns
    full_fire: Number = 0
    heated: Number = 0  # the ticks that the next item has had

    @property
    def slots(self) -> list[Slot]:
        """What goes in, the fuel, and what comes out."""
        return [
            Slot(self.stacks, 0, lambda item: bool(smelted(item))),
            Slot(self.stacks, 1, lambda item: about(item).burns > 0),
            Slot(self.stacks, 2, lambda item: False),
        ]

    def tick(self) -> None:
        raw, fuel, done = slots_of(self.stacks)
        product = smelted(raw.stack.item)
        working = done.room_for(product) >= product.count > 0
        self.fire = max(self.fire - 1, 0)
        if working and not self.fire:
            self.fire = self.full_fire = about(fuel.take(1).item).burns
        self.heated = self.heated + 1 if working and self.fire else 0
        if self.heated >= SMELTING_TICKS:
            self.heated = 0
            raw.take(1)
            transfer(Slot([product]), done)


Container = Chest | Furnace
CONTAINERS: dict[str, type[Container]] = {"chest": Chest, "furnace": Furnace}
