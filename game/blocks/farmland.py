"""Farmland."""

import functools

import numpy as np

from voxelsea.game.core.block_behaviour import BlockBatch
from voxelsea.game.core.growth import GrowingBlock, above, await_random_tick
from voxelsea.world.base.arrays import Bool1, F64x1, I64x1, U16x1
from voxelsea.world.content.block_types import WATER
from voxelsea.world.editing.edit import apply_edit
from voxelsea.world.ticking.surroundings import has_near

WETTEST = 7
_COVERED = "covered"  # a kind of scheduled tick
_WATER_REACH = (-4, 0, -4), (4, 1, 4)


class Farmland(GrowingBlock):
    """Tilled soil. Water and rain wet it; it turns back to dirt when dry and bare, or covered."""

    def can_grow(self, addresses: I64x1) -> Bool1:
        return np.ones(len(addresses), np.bool_)

    def wake(self, batch: BlockBatch) -> None:
        await_random_tick(self.sim, batch.addresses)  # with no cause, like its crop

    def above_changed(self, batch: BlockBatch) -> None:
        self.schedule(batch.only(self._are_covered(batch.addresses)), _COVERED, range(1, 2))

    def scheduled_tick(self, batch: BlockBatch, kind: str) -> None:
        if kind == _COVERED:
            self._turn_to_dirt(batch.only(self._are_covered(batch.addresses)))
        else:
            super().scheduled_tick(batch, kind)

    def grow(self, batch: BlockBatch, ticks: F64x1) -> None:
        grid = self.grid
        addresses = batch.addresses
        states = grid.states_at(addresses)
        dried = self._moisture[states] - self.successes(addresses, ticks)
        moisture = np.where(self.are_watered(addresses), WETTEST, dried)
        new_states = self.states_for(np.maximum(moisture, 0))
        if (new_states != states).any():
            apply_edit(grid, addresses, new_states, batch.cause)
        is_bare = ~self._is_crop[grid.states_at(above(addresses))]
        self._turn_to_dirt(batch.only(((moisture < 0) & is_bare) | self._are_covered(addresses)))

    def are_watered(self, addresses: I64x1) -> Bool1:
        """Whether each cell has water near it, or rain on it."""
        watered = has_near(self.grid, addresses, _WATER_REACH, self._is_water)
        weather = self.sim.weather
        if weather.kind != "clear":
            dry = self.grid.cells_at(addresses[~watered]).tolist()
            watered[~watered] = [weather.rains_on((x, y + 1, z)) for x, y, z in dry]
        return watered

    def are_moist(self, addresses: I64x1) -> Bool1:
        """Whether each cell is wet, or is about to be."""
        moist: Bool1 = self._moisture[self.grid.states_at(addresses)] > 0
        return moist | self.are_watered(addresses)

    def states_for(self, moisture: I64x1) -> U16x1:
        return self._states[moisture]

    @functools.cached_property
    def _states(self) -> U16x1:
        return np.array(self.blocks.matching("farmland"), np.uint16)

    @functools.cached_property
    def _moisture(self) -> I64x1:
        moisture = np.zeros(len(self.blocks.smoothed), np.int64)
        moisture[self._states] = range(len(self._states))
        return moisture

    @functools.cached_property
    def _is_water(self) -> Bool1:
        is_water: Bool1 = self.blocks.tables.fluid == WATER
        return is_water

    @functools.cached_property
    def _is_crop(self) -> Bool1:
        return self.blocks.table(np.bool_, lambda state: "farmland" in state.block.grows_on)

    def _are_covered(self, addresses: I64x1) -> Bool1:
        covered: Bool1 = self.blocks.tables.opaque[self.grid.states_at(above(addresses))]
        return covered

    def _turn_to_dirt(self, batch: BlockBatch) -> None:
        if len(batch.addresses):
            dirt = self.grid.ground.soil_of(self.blocks.defaults["dirt"])
            states = np.full(len(batch.addresses), dirt, np.uint16)
            apply_edit(self.grid, batch.addresses, states, batch.cause)
