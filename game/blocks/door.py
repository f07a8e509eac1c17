"""Doors, trapdoors and fence gates."""

from voxelsea.game.core.player import Player
from voxelsea.game.core.tall_blocks import TallBlock
from voxelsea.game.phrases import display_name
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import EAST, NORTH, SIDE_NAMES, SOUTH, WEST, Cell, beside, facing
from voxelsea.world.content.block_types import AIR
from voxelsea.world.content.shapes import flag
from voxelsea.world.editing.edit import can_edit, set_blocks

_LEFT_OF = {"north": WEST, "west": SOUTH, "south": EAST, "east": NORTH}


class Door(TallBlock):
    """A block that opens and shuts, when it is used or when a switch works it."""

    is_predicted = True

    def used(self, player: Player, cell: Cell, *, just_pressed: bool) -> bool:
        state = self.state_at(cell)
        if not ("open" in state.properties and can_edit(self.grid, cell)):
            return False
        if state.has_tag("needs_power"):
            if self.sim.content.items.placed_as(player.inventory.held) != AIR:
                return False
            name = display_name(state.name)
            raise GameError(f"the {name} opens for a lever, a button or a pressure plate")
        changes = {"open": flag(state.properties["open"] == "false")}
        ahead = facing(player.yaw)
        if state.block.shape == "gate" and state.properties["facing"] == SIDE_NAMES[ahead ^ 1]:
            changes["facing"] = SIDE_NAMES[ahead]  # so that it swings away from the player
        self._swing(cell, self.grid.journal.new_cause(player.name), changes)
        return True

    def power_changed(self, cell: Cell, cause: int, *, is_on: bool) -> None:
        if self.state_at(cell).properties.get("open") == flag(not is_on):
            self._swing(cell, cause, {"open": flag(is_on)})

    def placement(self, cell: Cell, state: int) -> dict[Cell, int]:
        """On the right of another door, it makes a pair with that."""
        properties = self.blocks[state].properties
        if "hinge" in properties:
            on_the_left = self.state_at(beside(cell, _LEFT_OF[properties["facing"]]))
            paired = on_the_left.properties.get("hinge") == "left"
            state = self.blocks.variant(state, hinge="right" if paired else "left")
        return super().placement(cell, state)

    def _swing(self, cell: Cell, cause: int, changes: dict[str, str]) -> None:
        parts = self.parts(cell)
        states = {part: self.blocks.variant(self.grid.state(part), **changes) for part in parts}
        self.sim.announce_placed(set_blocks(self.grid, states, cause))
