"""The base class of blocks that grow, and the timing of their random ticks.

Picking cells at random would cost time in every section, and would change generated terrain. So a
cell that can grow waits for a scheduled tick, as long as it would have waited to be picked. That
tick is saved with its column, and how late it comes tells how many random ticks the cell missed.
"""

import math
from typing import TYPE_CHECKING

import numpy as np

from voxelsea.game.core.block_behaviour import BlockBatch, BlockBehaviour
from voxelsea.world.base.arrays import Bool1, F64x1, I64x1
from voxelsea.world.base.rng import rolls
from voxelsea.world.base.space import SECTION_CELLS
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.journal import NO_CAUSE

if TYPE_CHECKING:
    from voxelsea.game.core.world_simulation import WorldSimulation

RANDOM = "random"  # a kind of scheduled tick
LEVEL = 256  # between the addresses of a cell and the one above it
_LEAST_LIGHT = 9
_IDLE_SPEED = 3  # at which the ticks go on coming, to no effect, while the rule is 0
_STEPS = 64  # in the mean wait. Ticks fall only on these, so that a field's come in batches
# Waits, as shares of the mean. A table, since the last digit of a logarithm differs by machine.
_WAITS = np.array([round(-math.log((rank + 0.5) / 256), 4) for rank in range(256)])


class GrowingBlock(BlockBehaviour):
    """A block that changes by random ticks, and catches up on those that it slept through."""

    def can_grow(self, addresses: I64x1) -> Bool1:
        """For each cell, whether a random tick might change it. Only those get any."""
        raise NotImplementedError

    def grow(self, batch: BlockBatch, ticks: F64x1) -> None:
        """Runs cells for so many random ticks each: 1, or more if their column has slept."""
        raise NotImplementedError

    def placed(self, batch: BlockBatch) -> None:
        self.wake(batch)

    def scheduled_tick(self, batch: BlockBatch, kind: str) -> None:
        speed = self.sim.rules.random_tick_speed
        growing = batch.only(self.can_grow(batch.addresses))
        if speed and len(growing.addresses):
            self.grow(growing, 1 + growing.overdue * (speed / SECTION_CELLS))
        states = self.grid.states_at(growing.addresses)
        self.wake(growing.only(self.sim.block_hooks.are_of(self, states)))

    def wake(self, batch: BlockBatch) -> None:
        """Gives a random tick to those of some cells that can grow, and takes the others' away."""
        can_grow = self.can_grow(batch.addresses)
        self.grid.scheduled_ticks.cancel_behaviours(batch.addresses[~can_grow])
        await_random_tick(self.sim, batch.addresses[can_grow], batch.cause)

    def successes(self, addresses: I64x1, means: F64x1) -> I64x1:
        """A whole number for each cell, rounded up or down by chance from its mean."""
        shares = rolls(self.sim.seed_for("growth"), self.grid.cells_at(addresses), 1)[:, 0]
        return (means + shares).astype(np.int64)


def await_random_tick(sim: "WorldSimulation", addresses: I64x1, cause: int = NO_CAUSE) -> None:
    """Schedules the next random tick of some cells. One that already waits keeps the earlier."""
    if not len(addresses):
        return
    mean = SECTION_CELLS // (sim.rules.random_tick_speed or _IDLE_SPEED)
    step = max(mean // _STEPS, 1)
    shares = rolls(sim.seed_for(RANDOM), sim.grid.cells_at(addresses), 1)[:, 0]
    waits = (mean * _WAITS[(shares * len(_WAITS)).astype(np.int64)]).astype(np.int64)
    now = sim.clock.tick
    dues = ((now + waits) // step + 1) * step
    sim.grid.schedule(addresses, dues - now, cause, RANDOM)


def above(addresses: I64x1) -> I64x1:
    """The cell above each. At the top of the world, that is the cell itself."""
    return np.where(~addresses & 0xFF00, addresses + LEVEL, addresses)


def below(addresses: I64x1) -> I64x1:
    """The cell below each. At the bottom of the world, that is the cell itself."""
    return np.where(addresses & 0xFF00, addresses - LEVEL, addresses)


def are_lit(grid: Grid, addresses: I64x1) -> Bool1:
    """Whether each cell has light enough for a plant, from the sky or from a lamp."""
    cells = grid.cells
    light = cells.pool[cells.light_slots[addresses >> 12], addresses & 0xFFF]
    lit: Bool1 = (light[:, None] >> np.arange(0, 16, 4) & 15).max(axis=1) >= _LEAST_LIGHT
    return lit
