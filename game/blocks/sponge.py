"""The sponge."""

import numpy as np

from voxelsea.game.core.block_behaviour import BlockBatch, BlockBehaviour
from voxelsea.world.base.arrays import Bool3
from voxelsea.world.base.masks import dilated
from voxelsea.world.base.space import HEIGHT, Cell
from voxelsea.world.content.block_types import AIR, WATER
from voxelsea.world.editing.edit import apply_edit
from voxelsea.world.grid.region import Region
from voxelsea.world.ticking.surroundings import has_near

ROOM_REACH = 15  # how far from it the walls of a room may be, for all of the room to be drained
OPEN_REACH = 4  # in steps through the water, where that is not walled in
_AROUND = (-1, -1, -1), (1, 1, 1)
_SOAK = "soak"  # a kind of scheduled tick
_LATER = range(20, 21)  # the ticks until it tries again, when the land around has not loaded
_MOST_AT_ONCE = 8  # so that a fill of sponges soaks over several ticks


class Sponge(BlockBehaviour):
    """A block that soaks up the water that it touches, and is then wet."""

    def placed(self, batch: BlockBatch) -> None:
        self.schedule(batch, _SOAK, range(1, 2))

    def neighbour_changed(self, batch: BlockBatch) -> None:
        self.scheduled_tick(batch, _SOAK)

    def scheduled_tick(self, batch: BlockBatch, kind: str) -> None:
        is_water = self.blocks.tables.fluid == WATER
        wet = batch.only(has_near(self.grid, batch.addresses, _AROUND, is_water))
        is_first = np.arange(len(wet.addresses)) < _MOST_AT_ONCE
        self.schedule(wet.only(~is_first), _SOAK, range(1, 2))
        for cell in wet.only(is_first):
            self._soak(cell, batch.cause)

    def _soak(self, cell: Cell, cause: int) -> None:
        x, y, z = cell
        low = x - ROOM_REACH - 1, max(y - ROOM_REACH - 1, 0), z - ROOM_REACH - 1
        high = x + ROOM_REACH + 1, min(y + ROOM_REACH + 1, HEIGHT - 1), z + ROOM_REACH + 1
        region = Region(low, high)
        if not all(map(self.grid.surrounded, region.columns())):
            self.schedule(BlockBatch(self.grid, self.grid.address_of(cell), cause), _SOAK, _LATER)
            return
        states = region.read(self.grid)
        tables = self.blocks.tables
        sponge = np.zeros(states.shape, np.bool_)
        sponge[y - low[1], z - low[2], x - low[0]] = True
        soaked = _soaked(sponge, tables.fluid[states] == WATER, tables.collides[states])
        if not soaked.any():
            return
        dried = states.copy()
        dried[soaked] = [self._dried(state) for state in states[soaked].tolist()]
        dried[sponge] = self.blocks.defaults["wet_sponge"]
        changed = (soaked | sponge).ravel()
        apply_edit(self.grid, region.addresses(self.grid)[changed], dried.ravel()[changed], cause)
        self.sim.play_sound("splash", (x + 0.5, y + 0.5, z + 0.5))

    def _dried(self, state: int) -> int:
        if self.blocks[state].name == "water" or self.blocks[state].has_tag("aquatic"):
            return AIR
        return self.blocks.variant(state, waterlogged="false")


def _soaked(sponge: Bool3, is_water: Bool3, is_wall: Bool3) -> Bool3:
    """All the water that a sponge is in, if that ends within the arrays, and else the nearest.

    A wet wall, such as a door or a pane, is dried, but what lies beyond it is not.
    """
    steps = [np.zeros_like(sponge)]
    while True:
        front = sponge | (steps[-1] & ~is_wall)
        soaked = (dilated(front) | steps[-1]) & is_water
        if soaked.sum() > soaked[1:-1, 1:-1, 1:-1].sum():
            return steps[min(OPEN_REACH, len(steps) - 1)]
        if np.array_equal(soaked, steps[-1]):
            return soaked
        steps.append(soaked)
