"""The hopper."""

from typing import Annotated

import msgspec
from msgspec import Meta

from voxelsea.game.core.block_behaviour import BlockBehaviour
from voxelsea.game.core.player import Player
from voxelsea.game.items.containers import Container
from voxelsea.game.items.stacks import EMPTY, Stack
from voxelsea.world.base.space import Cell

_SLOTS = 5


class HopperData(Container):
    """The contents of one hopper."""

    stacks: Annotated[list[Stack], Meta(min_length=_SLOTS, max_length=_SLOTS)] = msgspec.field(
        default_factory=lambda: [EMPTY] * _SLOTS
    )


class Hopper(BlockBehaviour):
    """A block that stores five stacks. It does not pass them on."""

    block_entity = HopperData

    def used(self, player: Player, cell: Cell, *, just_pressed: bool) -> bool:
        return self.open_menu(player, cell, just_pressed=just_pressed)
