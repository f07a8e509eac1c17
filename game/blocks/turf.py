"""Grass blocks and dirt, which turn into each other."""

import functools
import itertools
import random

import numpy as np

from voxelsea.game.core.block_behaviour import BlockBatch
from voxelsea.game.core.growth import GrowingBlock, above, are_lit
from voxelsea.world.base.arrays import Bool1, F64x1, I64x1, U16x1
from voxelsea.world.base.space import Cell
from voxelsea.world.content.block_types import AIR, DRY
from voxelsea.world.editing.edit import apply_edit, can_edit, set_blocks
from voxelsea.world.ticking.surroundings import find_near, has_near, mirrored

_GRASS_REACH = (-1, -1, -1), (1, 3, 1)  # from dirt, to the grass that can spread to it
_MOST_WOKEN = 4096  # cells of one edit. What a command fills beyond that stays as it was written
_MEADOW_RADIUS, _MEADOW_SHARE = 3, 0.45  # of what bone meal sows
_MEADOW = {"short_grass": 24, "fern": 2, "poppy": 2, "dandelion": 2, "cornflower": 1, "allium": 1}


class Turf(GrowingBlock):
    """Dirt, to which grass spreads in the light, and grass, which dies under an opaque block."""

    def can_grow(self, addresses: I64x1) -> Bool1:
        is_grass = self._is_grass[self.grid.states_at(addresses)]
        roofs = self.grid.states_at(above(addresses))
        can = np.where(is_grass, self._smothers[roofs], self._is_open[roofs])
        bare = can & ~is_grass
        can[bare] = has_near(self.grid, addresses[bare], _GRASS_REACH, self._is_grass)
        return can

    def placed(self, batch: BlockBatch) -> None:
        if len(batch.addresses) > _MOST_WOKEN:
            return
        grid = self.grid
        is_grass = self._is_grass[grid.states_at(batch.addresses)]
        near = find_near(grid, batch.addresses[is_grass], mirrored(_GRASS_REACH), self._is_dirt)
        self.wake(BlockBatch(grid, np.union1d(batch.addresses, near), batch.cause))

    def above_changed(self, batch: BlockBatch) -> None:
        if len(batch.addresses) <= _MOST_WOKEN:
            self.wake(batch)

    def grow(self, batch: BlockBatch, ticks: F64x1) -> None:
        grid = self.grid
        states = grid.states_at(batch.addresses)
        turns = self._is_grass[states] | are_lit(grid, above(batch.addresses))
        if turns.any():
            apply_edit(grid, batch.addresses[turns], self._opposite[states[turns]], batch.cause)

    def can_be_fertilised(self, cell: Cell) -> bool:
        is_grass = bool(self._is_grass[self.grid.state(cell)])
        return is_grass and any(map(self._can_sprout, _around(cell)))

    def fertilise(self, cell: Cell, cause: int) -> None:
        rng = random.Random(self.sim.seed_for("bone meal", *cell))
        spots = [spot for spot in _around(cell) if self._can_sprout(spot)]
        sown = rng.sample(spots, max(round(_MEADOW_SHARE * len(spots)), 1))
        plants = rng.choices(list(_MEADOW), list(_MEADOW.values()), k=len(sown))
        states = (self.blocks.defaults[plant] for plant in plants)
        set_blocks(self.grid, dict(zip(sown, states, strict=True)), cause)

    def _can_sprout(self, cell: Cell) -> bool:
        x, y, z = cell
        grid = self.grid
        on_grass = self._is_grass[grid.state((x, y - 1, z))]
        return bool(on_grass) and grid.state(cell) == AIR and can_edit(grid, cell)

    @functools.cached_property
    def _is_grass(self) -> Bool1:
        is_grass: Bool1 = self.blocks.block_of == self.blocks.defaults["grass_block"]
        return is_grass

    @functools.cached_property
    def _is_dirt(self) -> Bool1:
        is_dirt: Bool1 = self.blocks.block_of == self.blocks.defaults["dirt"]
        return is_dirt

    @functools.cached_property
    def _is_open(self) -> Bool1:
        is_open: Bool1 = ~self.blocks.tables.opaque & (self.blocks.tables.fluid == DRY)
        return is_open

    @functools.cached_property
    def _smothers(self) -> Bool1:
        """Smooth ground does not, since a slope can show the soil of a cell that is under it."""
        return self.blocks.tables.opaque & ~self.blocks.tables.smooth

    @functools.cached_property
    def _opposite(self) -> U16x1:
        """For dirt, grass, and for grass, dirt. Smooth ground stays smooth."""
        pair = np.array([self.blocks.defaults[name] for name in ("dirt", "grass_block")])
        opposite = np.arange(len(self.blocks.smoothed), dtype=np.uint16)
        for states in (pair, self.blocks.smoothed[pair]):
            opposite[states] = states[::-1]
        return opposite


def _around(cell: Cell) -> list[Cell]:
    """The cells in a low, round patch above one."""
    x, y, z = cell
    across = range(-_MEADOW_RADIUS, _MEADOW_RADIUS + 1)
    return [
        (x + dx, y + dy, z + dz)
        for dx, dy, dz in itertools.product(across, range(3), across)
        if dx * dx + dz * dz <= _MEADOW_RADIUS**2
    ]
