"""Doors and trapdoors."""

from voxelsea.game.core.block_behaviour import BlockBehaviour
from voxelsea.game.core.player import Player
from voxelsea.world.base.space import DOWN, EAST, NORTH, SOUTH, UP, WEST, Cell, beside, in_world
from voxelsea.world.editing.edit import can_edit, set_blocks
from voxelsea.world.physics.sampling import waterlogged_in

_LEFT_OF = {"north": WEST, "west": SOUTH, "south": EAST, "east": NORTH}
_OTHER_HALF = {"lower": UP, "upper": DOWN}


class Door(BlockBehaviour):
    """A door or a trapdoor, which opens and shuts when it is used. A door has two halves."""

    is_predicted = True

    def used(self, player: Player, cell: Cell, *, just_pressed: bool) -> bool:
        is_open = self.state_at(cell).properties.get("open")
        if not (is_open and can_edit(self.grid, cell)):
            return False
        swung = "true" if is_open == "false" else "false"
        states = {
            part: self.blocks.variant(self.grid.state(part), open=swung)
            for part in self.parts(cell)
        }
        cause = self.grid.journal.new_cause(player.name)
        self.sim.announce_placed(set_blocks(self.grid, states, cause))
        return True

    def parts(self, cell: Cell) -> list[Cell]:
        state = self.state_at(cell)
        side = _OTHER_HALF.get(state.properties.get("half", ""))
        if side is None or self.state_at(beside(cell, side)).name != state.name:
            return [cell]
        return [cell, beside(cell, side)]

    def second_part(self, state: int) -> tuple[int, int] | None:
        if self.blocks[state].properties.get("half") != "lower":
            return None
        return UP, self.blocks.variant(state, half="upper")

    def placement(self, cell: Cell, state: int) -> dict[Cell, int]:
        """On the right of another door, it makes a pair with that."""
        properties = self.blocks[state].properties
        if "hinge" not in properties:
            return {cell: state}
        above = beside(cell, UP)
        if not (in_world(above) and self.state_at(above).block.replaceable):
            return {}
        on_the_left = self.state_at(beside(cell, _LEFT_OF[properties["facing"]]))
        paired = on_the_left.properties.get("hinge") == "left"
        lower = self.blocks.variant(state, hinge="right" if paired else "left")
        upper = self.blocks.variant(
            lower, half="upper", waterlogged=waterlogged_in(self.grid, above)
        )
        return {cell: lower, above: upper}
