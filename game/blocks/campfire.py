"""The campfire."""

import numpy as np

from voxelsea.game.core.block_behaviour import BlockBatch, BlockBehaviour, set_all
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.names import BUCKETS, FLINT_AND_STEEL
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import Cell, centre_of
from voxelsea.world.content.block_types import WATER, BlockState
from voxelsea.world.content.shapes import flag
from voxelsea.world.editing.edit import can_edit
from voxelsea.world.physics.mover import entities_within

COOKING = "cooking"  # the kind of entity that lies on it
_PLACES = np.array([(x, 0.58, z) for x in (0.2, 0.8) for z in (0.2, 0.8)])  # in its cell


class Campfire(BlockBehaviour):
    """A fire that never spreads, and cooks four things at once with no fuel.

    Water or a shovel puts it out, and flint and steel lights it again.
    """

    def __init__(self, sim: WorldSimulation) -> None:
        super().__init__(sim)
        self._is_drowned = self.blocks.table(np.bool_, _is_drowned)

    def used(self, player: Player, cell: Cell, *, just_pressed: bool) -> bool:
        held = player.inventory.held
        state = self.state_at(cell)
        is_lit = state.properties.get("lit") == "true"
        recipe = self.sim.content.recipes.smelting(held)
        puts_out = held == BUCKETS[WATER] or player.inventory.held_type.tool == "shovel"
        kindles = held == FLINT_AND_STEEL and not state.fluid
        if recipe and self.sim.content.items[recipe.item].food:
            self._lay_on(player, cell)
        elif is_lit and puts_out:
            self._toggle(player, cell, lit=False)
        elif not is_lit and kindles:
            self._toggle(player, cell, lit=True)
        else:
            return False
        return True

    def placed(self, batch: BlockBatch) -> None:
        drowned = batch.only(self._is_drowned[self.grid.states_at(batch.addresses)])
        set_all(self.grid, drowned.addresses, batch.cause, lit="false")

    def _toggle(self, player: Player, cell: Cell, *, lit: bool) -> None:
        if not can_edit(self.grid, cell):
            return
        self.set_properties(cell, self.grid.journal.new_cause(player.name), lit=flag(lit))
        self.sim.play_sound("kindle" if lit else "hiss", centre_of(cell))
        if not player.creative:
            player.inventory.wear_out()

    def _lay_on(self, player: Player, cell: Cell) -> None:
        entities = self.grid.entities.all
        kind = self.sim.content.entity_kinds[COOKING]
        for place in _PLACES + cell:
            if kind not in entities.kind[entities_within(entities, place - 0.05, place + 0.05)]:
                item = self.sim.content.items.number_of(player.inventory.held)
                self.sim.spawn(COOKING, place, item=item, amount=1)
                self.sim.play_sound("sizzle", centre_of(cell))
                if not player.creative:
                    player.inventory.hand.take(1)
                return
        raise GameError(f"a campfire cooks {len(_PLACES)} things at a time")


def _is_drowned(state: BlockState) -> bool:
    return bool(state.fluid) and state.properties.get("lit") == "true"
