"""Sugar cane, cactus and kelp."""

import functools
from typing import NamedTuple

import numpy as np

from voxelsea.game.core.block_behaviour import BlockBatch
from voxelsea.game.core.growth import GrowingBlock, above
from voxelsea.world.base.arrays import Bool1, F64x1, I64x1
from voxelsea.world.base.space import Cell, in_world
from voxelsea.world.content.block_types import AIR
from voxelsea.world.editing.edit import set_blocks
from voxelsea.world.physics.collision import overlap


class _Habit(NamedTuple):
    """How a kind of stalk grows."""

    tip: str
    stem: str
    medium: str  # the block that it grows into
    tallest: int
    chance: float  # that a random tick adds a block


_KELP = _Habit("kelp", "kelp_plant", "water", 24, 0.25)
_HABITS = {
    "sugar_cane": _Habit("sugar_cane", "sugar_cane", "air", 3, 0.125),
    "cactus": _Habit("cactus", "cactus", "air", 3, 0.125),
    "kelp": _KELP,
    "kelp_plant": _KELP,
}


class Stalk(GrowingBlock):
    """A plant that grows taller by whole blocks, once it has been planted or cut."""

    def can_grow(self, addresses: I64x1) -> Bool1:
        can: Bool1 = self._is_medium[self.grid.states_at(above(addresses))]
        tips = self.grid.cells_at(addresses[can]).tolist()
        can[can] = [self._room((x, y, z)) > 0 for x, y, z in tips]
        return can

    def above_changed(self, batch: BlockBatch) -> None:
        self.wake(batch)

    def grow(self, batch: BlockBatch, ticks: F64x1) -> None:
        tips: list[Cell] = [(x, y, z) for x, y, z in self.grid.cells_at(batch.addresses).tolist()]
        chances = np.array([_HABITS[self.state_at(tip).name].chance for tip in tips])
        gains = self.successes(batch.addresses, ticks * chances).tolist()
        states: dict[Cell, int] = {}
        for tip, gain in zip(tips, gains, strict=True):
            states |= self._lengthened(tip, gain)
        if states:
            set_blocks(self.grid, states, batch.cause)

    @functools.cached_property
    def _is_medium(self) -> Bool1:
        return np.isin(np.arange(len(self.blocks.smoothed)), (AIR, self.blocks.defaults["water"]))

    def _room(self, tip: Cell) -> int:
        """How many blocks a stalk can yet gain. Kelp leaves one of water above it."""
        habit = _HABITS.get(self.state_at(tip).name)
        if habit is None:
            return 0
        x, y, z = tip
        height = 1
        while self.state_at((x, y - height, z)).name in (habit.tip, habit.stem):
            height += 1
        medium = self.blocks.defaults[habit.medium]
        spare = 0 if medium == AIR else 1
        for free in range(habit.tallest - height + spare):
            cell = x, y + free + 1, z
            if not in_world(cell) or self.grid.state(cell) != medium:
                return max(free - spare, 0)
        return max(habit.tallest - height, 0)

    def _lengthened(self, tip: Cell, gain: int) -> dict[Cell, int]:
        """The blocks of a stalk from its old tip to its new one. It grows into no player."""
        gain = gain and min(gain, self._room(tip))
        x, y, z = tip
        space = x, y + 1, z, x + 1, y + 1 + gain, z + 1
        state = self.state_at(tip)
        players = self.sim.bodily_players
        if not gain or (state.collides and any(overlap(space, player.box) for player in players)):
            return {}
        habit = _HABITS[state.name]
        stem = {(x, y + up, z): self.blocks.defaults[habit.stem] for up in range(gain)}
        return stem | {(x, y + gain, z): self.blocks.defaults[habit.tip]}
