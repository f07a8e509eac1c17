"""The flower pot."""

from voxelsea.game.core.block_behaviour import BlockBehaviour
from voxelsea.game.core.player import Player
from voxelsea.game.items.stacks import Stack, tally_with_wear
from voxelsea.world.base.space import Cell, centre_of
from voxelsea.world.editing.edit import can_edit, set_blocks

_EMPTY, _POTTED = "flower_pot", "potted_"


class FlowerPot(BlockBehaviour):
    """A pot that takes the held plant, and gives it back. With a poppy it is `potted_poppy`."""

    def used(self, player: Player, cell: Cell, *, just_pressed: bool) -> bool:
        name = self.state_at(cell).name
        held = player.inventory.held
        is_planting = name == _EMPTY and _POTTED + held in self.blocks.defaults
        if not (is_planting or name.startswith(_POTTED)) or not can_edit(self.grid, cell):
            return False
        if not just_pressed:
            return True
        new = self.blocks.defaults[_POTTED + held if is_planting else _EMPTY]
        new = self.blocks.variant(new, **self.state_at(cell).properties)
        cause = self.grid.journal.new_cause(player.name)
        self.sim.announce_placed(set_blocks(self.grid, {cell: new}, cause))
        if player.creative:
            return True
        if is_planting:
            self.grid.journal.note_used(cause, player.inventory.hand.take(1).item, "")
        else:
            plant = Stack(name.removeprefix(_POTTED), 1)
            self.sim.drops.scatter([plant], centre_of(cell), cause=cause)
            self.grid.journal.note_made(cause, tally_with_wear([plant]))
        return True
