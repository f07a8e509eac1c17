"""Items that lie in the world. They move as other bodies do, but no cap touches them."""

import numpy as np
from numpy.typing import ArrayLike

from voxelsea.game.core.player import Player
from voxelsea.game.items.catalogue import about
from voxelsea.game.items.harvest import harvest_of
from voxelsea.game.items.inventory import Inventory
from voxelsea.game.items.stacks import Stack
from voxelsea.game.simulation.bodies import DROP, Bodies, new_bodies
from voxelsea.game.simulation.physics import step_bodies
from voxelsea.world.base.arrays import Bool1, I64x2, U16x1
from voxelsea.world.base.rng import rolls, seed_for
from voxelsea.world.base.space import DAY_TICKS, Point
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.scheduled_ticks import Area

SIZE = 0.25
# How long one lies: a day, or for good. After these come the graves, one for each death.
LITTER, SPILLED, FIRST_GRAVE = range(3)
_SETTLING_TICKS, _THROWN_TICKS = 8, 40  # before it can be picked up
_HOP, _SCATTER, _THROW = 0.2, 0.07, 0.32
_PULL_REACH, _GRASP, _PULL = 2.0, 0.9, 0.25
_MOST_APART = 64  # of one kind from one edit. More are heaped together


class Drops(Bodies):
    def __init__(self, grid: Grid, seed: int) -> None:
        super().__init__(new_bodies(0))
        self._grid, self._seed = grid, seed
        self.items: list[str] = []  # a body's `item` is an index into this

    def stacks(self) -> list[Stack]:
        return [self._stack_of(index) for index in range(len(self.array))]

    def graves(self) -> list[Point]:
        dead = self.array[self.array["keeping"] >= FIRST_GRAVE]
        firsts = np.unique(dead["keeping"], return_index=True)[1]
        return [(x, y, z) for x, y, z in dead["position"][firsts].tolist()]

    def lay(self, stacks: list[Stack], **fields: ArrayLike) -> None:
        self.items += sorted({stack.item for stack in stacks} - set(self.items))
        self.add(
            new_bodies(
                len(stacks),
                kind=DROP,
                size=SIZE,
                item=[self.items.index(stack.item) for stack in stacks],
                count=[stack.count for stack in stacks],
                wear=[stack.wear for stack in stacks],
                **fields,
            )
        )

    def scatter(self, stacks: list[Stack], places: ArrayLike, keeping: int = LITTER) -> None:
        dice = np.random.default_rng(self._dice(len(self.array))).uniform(-1, 1, (len(stacks), 3))
        self.lay(
            stacks,
            position=places,
            velocity=dice * (_SCATTER, 0, _SCATTER) + (0, _HOP, 0),
            turn=dice[:, 1:] * (np.pi, 0),
            timer=-_SETTLING_TICKS,
            keeping=keeping,
        )

    def throw(self, stack: Stack, player: Player) -> None:
        velocity = np.add(np.multiply(player.look, _THROW), (0, _HOP / 2, 0))
        start = np.subtract(player.eye, (0, 2 * SIZE, 0))
        self.lay([stack] * bool(stack), position=start, velocity=velocity, timer=-_THROWN_TICKS)

    def hand_over(self, stack: Stack, inventory: Inventory, player: Player) -> None:
        """What there is no room for falls at the player's feet."""
        stacks = _split(inventory.add(stack))
        self.scatter(stacks, np.add(player.position, (0, 0.5, 0)), SPILLED)

    def bury(self, inventory: Inventory, player: Player) -> None:
        grave = self.array["keeping"].max(initial=SPILLED) + 1
        self.scatter(inventory.take_all(), np.add(player.position, (0, 0.5, 0)), grave)

    def loot(self, cells: I64x2, states: U16x1) -> None:
        """What some broken blocks leave."""
        for state in np.unique(states).tolist():
            own = cells[states == state]
            # The items share one die, so a block whose means add up to 1 leaves exactly one.
            total = rolls(self._dice("loot"), own, 1)[:, 0]
            for item, mean in harvest_of(self._grid.blocks, state).drops.items():
                counts, total = (total % 1 + mean).astype(int), total + mean
                places = own[counts > 0] + 0.5
                stacks = [Stack(item, n) for n in counts.tolist() if n]
                if len(stacks) > _MOST_APART:
                    stacks = _split(Stack(item, int(counts.sum())))
                self.scatter(stacks, places[: len(stacks)])

    def tick(self, area: Area) -> None:
        if len(drops := self.array):
            step_bodies(self._grid, drops, area)
            self.remove(np.flatnonzero((drops["timer"] > DAY_TICKS) & (drops["keeping"] == LITTER)))

    def collect(self, inventory: Inventory, player: Player) -> bool:
        """Draws in those near the player that there is room for. Returns whether any was taken."""
        if not len(drops := self.array):
            return False
        (x, feet, z), before = player.position, drops["count"].sum()
        toward = np.clip(drops["position"], (x, feet, z), player.eye) - drops["position"]
        distances = np.sqrt((toward * toward).sum(axis=1))
        near = (distances < _PULL_REACH) & (drops["timer"] >= 0)
        for index in np.flatnonzero(near & self._wanted(inventory, near)).tolist():
            if distances[index] < _GRASP:
                own = bool(drops["keeping"][index] >= FIRST_GRAVE)
                drops["count"][index] = inventory.add(self._stack_of(index), dressing=own).count
            else:
                drops["velocity"][index] = toward[index] / distances[index] * _PULL + (0, 0.1, 0)
        self.remove(np.flatnonzero(drops["count"] == 0))
        return bool(drops["count"].sum() < before)

    def _wanted(self, inventory: Inventory, near: Bool1) -> Bool1:
        slots = inventory.slots if near.any() else []
        kinds = np.unique(self.array["item"][near]).tolist()
        roomy = [n for n in kinds if any(s.room_for(Stack(self.items[n], 1)) for s in slots)]
        return np.isin(self.array["item"], roomy)

    def _stack_of(self, index: int) -> Stack:
        item, count, wear = self.array[["item", "count", "wear"]][index].tolist()
        return Stack(self.items[item], count, wear)

    def _dice(self, purpose: object) -> int:
        return seed_for(self._seed, self._grid.scheduled_ticks.now, "drops", purpose) >> 31


def _split(stack: Stack) -> list[Stack]:
    most = about(stack.item).stack
    return [stack.counting(min(left, most)) for left in range(stack.count, 0, -most)]
