"""Wheat, carrots and potatoes."""

import functools

import numpy as np

from voxelsea.game.blocks.farmland import Farmland
from voxelsea.game.core.block_behaviour import BlockBatch
from voxelsea.game.core.growth import GrowingBlock, are_lit, await_random_tick, below
from voxelsea.world.base.arrays import Bool1, F64x1, I64x1, U16x1
from voxelsea.world.base.space import Cell
from voxelsea.world.editing.edit import apply_edit

_WET_CHANCE, _DRY_CHANCE = 0.4, 0.15  # that a random tick adds to its age
_BONE_MEAL_AGES = range(2, 6)


class Crop(GrowingBlock):
    """A plant on farmland, which ripens through the values of its `age` while it has light."""

    def can_grow(self, addresses: I64x1) -> Bool1:
        states = self.grid.states_at(addresses)
        unripe: Bool1 = self._older[states] != states
        return unripe

    def wake(self, batch: BlockBatch) -> None:
        # With no cause a field grows in one edit, and an undo of the planting still takes it away.
        await_random_tick(self.sim, batch.addresses[self.can_grow(batch.addresses)])

    def grow(self, batch: BlockBatch, ticks: F64x1) -> None:
        addresses = batch.addresses
        is_wet = self.sim.block_hooks.instance_of(Farmland).are_moist(below(addresses))
        chances = np.where(is_wet, _WET_CHANCE, _DRY_CHANCE) * are_lit(self.grid, addresses)
        self._age(addresses, self.successes(addresses, ticks * chances), batch.cause)

    def can_be_fertilised(self, cell: Cell) -> bool:
        return bool(self.can_grow(self.grid.address_of(cell))[0])

    def fertilise(self, cell: Cell, cause: int) -> None:
        ages = _BONE_MEAL_AGES[self.sim.seed_for("bone meal", *cell) % len(_BONE_MEAL_AGES)]
        self._age(self.grid.address_of(cell), np.array([ages]), cause)

    @functools.cached_property
    def _older(self) -> U16x1:
        """For each state of a crop, the one of the next age. A ripe one stays as it is."""
        older = np.arange(len(self.blocks.smoothed), dtype=np.uint16)
        for number in np.flatnonzero(self.sim.block_hooks.are_of(self, older)).tolist():
            state = self.blocks[number]
            if ages := state.block.all_properties.get("age"):
                rank = min(ages.index(state.properties["age"]) + 1, len(ages) - 1)
                older[number] = self.blocks.variant(number, age=ages[rank])
        return older

    def _age(self, addresses: I64x1, gains: I64x1, cause: int) -> None:
        addresses, gains = addresses[gains > 0], gains[gains > 0]
        if not len(addresses):
            return
        states = self.grid.states_at(addresses)
        while (ripening := (gains > 0) & (self._older[states] != states)).any():
            states[ripening] = self._older[states[ripening]]
            gains = gains - 1
        apply_edit(self.grid, addresses, states, cause)
