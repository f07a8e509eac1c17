"""The chest."""

from typing import Annotated

import msgspec
from msgspec import Meta

from voxelsea.game.core.block_behaviour import BlockBehaviour
from voxelsea.game.core.player import Player
from voxelsea.game.items.containers import Container
from voxelsea.game.items.stacks import EMPTY, Stack
from voxelsea.world.base.space import Cell

CHEST_SLOTS = 27


class ChestData(Container):
    """The contents of one chest."""

    stacks: Annotated[list[Stack], Meta(min_length=CHEST_SLOTS, max_length=CHEST_SLOTS)] = (
        msgspec.field(default_factory=lambda: [EMPTY] * CHEST_SLOTS)
    )


class Chest(BlockBehaviour):
    """A block that stores 27 stacks, and shows them when it is used."""

    block_entity = ChestData

    def used(self, player: Player, cell: Cell, *, just_pressed: bool) -> bool:
        return self.open_menu(player, cell, just_pressed=just_pressed)
