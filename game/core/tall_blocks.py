"""The base class of the blocks that are two cells high."""

from voxelsea.game.core.block_behaviour import BlockBehaviour
from voxelsea.world.base.space import DOWN, UP, Cell, beside, in_world
from voxelsea.world.physics.sampling import waterlogged_in

_OTHER_HALF = {"lower": UP, "upper": DOWN}


class TallBlock(BlockBehaviour):
    """A block with a `lower` and an `upper` half. One with neither, a trapdoor say, is whole."""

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
        if not self.second_part(state):
            return {cell: state}
        above = beside(cell, UP)
        if not (in_world(above) and self.state_at(above).block.replaceable):
            return {}
        waterlogged = waterlogged_in(self.grid, above)
        return {
            cell: state,
            above: self.blocks.variant(state, half="upper", waterlogged=waterlogged),
        }
