"""Lava, as a source of fire. Its flow is in world/physics/liquids.py."""

import functools

import numpy as np

from voxelsea.game.blocks.fire import Fire
from voxelsea.game.core.block_behaviour import BlockBatch, BlockBehaviour
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.world.base.arrays import Bool1, I64x1
from voxelsea.world.base.rng import rolls
from voxelsea.world.content.block_types import AIR, DRY, LAVA
from voxelsea.world.grid.changes import Edit
from voxelsea.world.grid.journal import NO_CAUSE, UNDO
from voxelsea.world.ticking.surroundings import find_near, has_near, mirrored

SPIT = "spit"  # a kind of scheduled tick
_SPITTING_TICKS = range(100, 400)
_CHANCE = 0.25  # that a spit lights each cell that it could
_SPARKS = (-1, 0, -1), (1, 2, 1)  # where it lights fires
_FUEL = (-2, -1, -2), (2, 3, 2)  # and so, what they can burn
_ABOVE = (0, 1, 0), (0, 1, 0)
_SIDES = [((-1, 0, 0), (1, 0, 0)), ((0, -1, 0), (0, 1, 0)), ((0, 0, -1), (0, 0, 1))]
_MOST_WATCHED = 1 << 14  # cells of one edit. A larger one is a command's, and lights nothing


class Lava(BlockBehaviour):
    """Lava, which under `fire_spreads` lights fires beside what burns.

    It starts to when a player brings the two together, so generated lava costs nothing.
    """

    def __init__(self, sim: WorldSimulation) -> None:
        super().__init__(sim)
        if not sim.is_replica:
            sim.grid.listeners.append(self._notice_fuel)

    def placed(self, batch: BlockBatch) -> None:
        if self._can_start(batch.cause, batch.addresses):
            self._keep_spitting(batch)

    def scheduled_tick(self, batch: BlockBatch, kind: str) -> None:
        if not self.sim.rules.fire_spreads:
            return
        uncovered = has_near(self.grid, batch.addresses, _ABOVE, self._is_open)
        tinder = self._tinder_near(batch.addresses[uncovered])
        is_fire = self.blocks.block_of == self.blocks.defaults["fire"]
        if len(tinder) or has_near(self.grid, batch.addresses, _SPARKS, is_fire).any():
            self._keep_spitting(batch)
        lit = rolls(self.sim.seed_for(SPIT), self.grid.cells_at(tinder), 1)[:, 0] < _CHANCE
        self._fire.light(tinder[lit], batch.cause)

    @functools.cached_property
    def _fire(self) -> Fire:
        return self.sim.block_hooks.instance_of(Fire)

    @functools.cached_property
    def _is_fuel(self) -> Bool1:
        return self._fire.tables.catches > 0

    @functools.cached_property
    def _is_open(self) -> Bool1:
        is_open: Bool1 = ~self.blocks.tables.collides & (self.blocks.tables.fluid == DRY)
        return is_open

    def _can_start(self, cause: int, addresses: I64x1) -> bool:
        if not self.sim.rules.fire_spreads or cause == NO_CAUSE or len(addresses) > _MOST_WATCHED:
            return False
        return self.grid.journal.author_of(cause) != UNDO

    def _notice_fuel(self, edit: Edit) -> None:
        if self._can_start(edit.cause, edit.addresses):
            fuel = edit.addresses[self._is_fuel[edit.states]]
            if len(fuel):
                lava = find_near(self.grid, fuel, mirrored(_FUEL), self.blocks.tables.fluid == LAVA)
                self._keep_spitting(BlockBatch(self.grid, lava, edit.cause))

    def _keep_spitting(self, batch: BlockBatch) -> None:
        """Gives a tick to the cells that are near something that burns."""
        uncovered = batch.only(has_near(self.grid, batch.addresses, _ABOVE, self._is_open))
        fed = has_near(self.grid, uncovered.addresses, _FUEL, self._is_fuel)
        self.schedule(uncovered.only(fed), SPIT, _SPITTING_TICKS)

    def _tinder_near(self, lava: I64x1) -> I64x1:
        """The plants that are within reach, and the air there that touches a block that burns."""
        grid = self.grid
        near = find_near(grid, lava, _SPARKS, self._is_open)
        states = grid.states_at(near)
        solid_fuel = self._is_fuel & ~self._is_open
        touches = np.any([has_near(grid, near, side, solid_fuel) for side in _SIDES], axis=0)
        tinder: I64x1 = near[self._is_fuel[states] | ((states == AIR) & touches)]
        return tinder
