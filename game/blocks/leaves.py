"""Leaves, and the search for the log that holds them up."""

import functools
from typing import NamedTuple

import numpy as np

from voxelsea.game.core.block_behaviour import BlockBatch, BlockBehaviour
from voxelsea.world.base.arrays import Bool1, Bool3, I64x1, U8x1, U8x3
from voxelsea.world.base.space import HEIGHT
from voxelsea.world.editing.edit import remove_blocks
from voxelsea.world.grid.region import Region

DECAY = "decay"  # a kind of scheduled tick
SUPPORTED_WITHIN = 6  # steps through leaves, from a log
_GROUP_BITS = 3  # cells in a cube of 2**this share a search, which keeps within the nearest columns


class Crown(NamedTuple):
    """The cells around some others, with the steps through leaves to each."""

    addresses: I64x1
    from_logs: U8x1
    from_start: U8x1


class Leaves(BlockBehaviour):
    """Leaves, which decay when the felling of a log has left them far from any other."""

    def scheduled_tick(self, batch: BlockBatch, kind: str) -> None:
        for group in nearby_groups(batch):
            crown = self.survey(group, SUPPORTED_WITHIN)
            unsupported = crown.addresses[crown.from_logs > SUPPORTED_WITHIN]
            edit = remove_blocks(self.grid, np.intersect1d(group, unsupported), batch.cause)
            self.sim.announce_removed("decayed", edit, ~self.sim.attached)
            self.sim.drop_loot(edit, self.blocks.tables.box_count > 0)

    def survey(self, start: I64x1, reach: int) -> Crown:
        places = self.grid.cells_at(start)
        x0, y0, z0 = (places.min(axis=0) - reach).tolist()
        x1, y1, z1 = (places.max(axis=0) + reach).tolist()
        region = Region((x0, max(y0, 0), z0), (x1, min(y1, HEIGHT - 1), z1))
        addresses = region.addresses(self.grid)
        states = self.grid.states_at(addresses).reshape(region.shape)
        is_log, is_leaves = self._tags
        leaves = is_leaves[states]
        from_logs = _steps(is_log[states], leaves, reach)
        from_start = _steps(np.isin(addresses, start).reshape(region.shape), leaves, reach)
        return Crown(addresses, from_logs.ravel(), from_start.ravel())

    @functools.cached_property
    def _tags(self) -> tuple[Bool1, Bool1]:
        return self.blocks.tagged("log"), self.blocks.tagged("leaves")


def nearby_groups(batch: BlockBatch) -> list[I64x1]:
    """The addresses of a batch, in groups that each lie close together."""
    cubes = batch.grid.cells_at(batch.addresses) >> _GROUP_BITS
    distinct, group = np.unique(cubes, axis=0, return_inverse=True)
    return [batch.addresses[group.ravel() == number] for number in range(len(distinct))]


def _steps(starts: Bool3, through: Bool3, most: int) -> U8x3:
    """The steps from the nearest start to each cell, or one more than the most."""
    reached = starts
    steps = (~starts).astype(np.uint8)
    for _ in range(most):
        near = np.pad(reached, 1)
        beside = near[2:, 1:-1, 1:-1] | near[:-2, 1:-1, 1:-1] | near[1:-1, 2:, 1:-1]
        beside |= near[1:-1, :-2, 1:-1] | near[1:-1, 1:-1, 2:] | near[1:-1, 1:-1, :-2]
        reached = reached | (beside & through)
        steps += ~reached
    return steps
