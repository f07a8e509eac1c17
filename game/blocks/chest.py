"""Chests and barrels."""

from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta

from voxelsea.game.core.block_behaviour import BlockBatch, BlockBehaviour
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.containers import Container
from voxelsea.game.items.stacks import EMPTY, Stack
from voxelsea.world.base.space import EAST, NORTH, SOUTH, WEST, Cell, beside
from voxelsea.world.content.block_types import BlockState
from voxelsea.world.editing.edit import can_edit

CHEST_SLOTS = 27
_OTHER_HALF = {"left": "right", "right": "left"}
_CLOCKWISE = {"north": EAST, "east": SOUTH, "south": WEST, "west": NORTH}


class ChestData(Container):
    """The contents of one chest."""

    stacks: Annotated[list[Stack], Meta(min_length=CHEST_SLOTS, max_length=CHEST_SLOTS)] = (
        msgspec.field(default_factory=lambda: [EMPTY] * CHEST_SLOTS)
    )


class Chest(BlockBehaviour):
    """A block that stores 27 stacks, and shows them when it is used.

    Two with a `type` make a double chest. Each half keeps its own stacks, and they share a menu.
    """

    block_entity = ChestData

    def __init__(self, sim: WorldSimulation) -> None:
        super().__init__(sim)
        self._can_pair = self.blocks.table(np.bool_, _can_pair)

    def used(self, player: Player, cell: Cell, *, just_pressed: bool) -> bool:
        return self.open_menu(player, cell, just_pressed=just_pressed)

    def container_cells(self, cell: Cell) -> list[Cell]:
        """As one faces it, the half on the left comes first. Its `type` is right."""
        half = self.state_at(cell).properties.get("type", "")
        other = self._match_for(cell, half, _OTHER_HALF[half]) if half in _OTHER_HALF else None
        if not other:
            return [cell]
        return [cell, other] if half == "right" else [other, cell]

    def placed_by(self, player: Player, cell: Cell, cause: int, *, sneaking: bool) -> None:
        """It joins a single chest beside it, unless the player sneaks."""
        if sneaking or self.state_at(cell).properties.get("type") != "single":
            return
        for half, other_half in _OTHER_HALF.items():
            other = self._match_for(cell, half, "single")
            if other and can_edit(self.grid, other):
                self.set_properties(cell, cause, type=half)
                self.set_properties(other, cause, type=other_half)
                return

    def neighbour_changed(self, batch: BlockBatch) -> None:
        """A lone half becomes single, and a single chest joins a half that reaches it."""
        for cell in batch.only(self._can_pair[self.grid.states_at(batch.addresses)]):
            if len(self.container_cells(cell)) == 1:
                halves = (
                    own for own, other in _OTHER_HALF.items() if self._match_for(cell, own, other)
                )
                self.set_properties(cell, batch.cause, type=next(halves, "single"))

    def _match_for(self, cell: Cell, half: str, wanted: str) -> Cell | None:
        """The chest of a wanted type that would be this one's partner, were this one `half`."""
        state = self.state_at(cell)
        facing = state.properties.get("facing")
        if facing not in _CLOCKWISE:
            return None
        other = beside(cell, _CLOCKWISE[facing] ^ (half == "right"))
        theirs = self.state_at(other)
        is_alike = theirs.name == state.name and theirs.properties["facing"] == facing
        return other if is_alike and theirs.properties["type"] == wanted else None


def _can_pair(state: BlockState) -> bool:
    return state.behaviour == "chest" and "single" in state.block.all_properties.get("type", ())
