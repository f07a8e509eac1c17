"""Makes dropped items, and gives them to the players who come near."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from voxelsea.game.core.player import Player
from voxelsea.game.items.containers import stacks_in
from voxelsea.game.items.inventory import Inventory
from voxelsea.game.items.stacks import Slot, Stack, tally_with_wear
from voxelsea.world.base.arrays import Bool1, I64x1, I64x2, U16x1
from voxelsea.world.base.rng import rolls
from voxelsea.world.base.space import Cell, Point
from voxelsea.world.grid.block_entities import BlockEntity
from voxelsea.world.grid.entities import Entities
from voxelsea.world.physics.mover import entities_within

if TYPE_CHECKING:
    from voxelsea.game.core.world_simulation import WorldSimulation

DROP = "drop"  # their kind of entity
_SETTLING_TICKS, _THROWN_TICKS = 8, 40  # before one can be picked up
_HOP, _SCATTER, _THROW = 0.2, 0.07, 0.32
_BELOW_THE_EYE = 0.5
_PULL_REACH, _GRASP, _PULL = 2.0, 0.9, 0.25
_MOST_APART = 64  # of one item from one edit. More are heaped together


class Drops:
    """The ways in which items come to lie in the world, and are picked up from it.

    An item can be dropped only in a column that is loaded.
    """

    def __init__(self, sim: "WorldSimulation") -> None:
        self._sim = sim
        self._table = sim.grid.entities
        self._items = sim.content.items
        self._kind = sim.content.entity_kinds[DROP]

    def stacks(self) -> list[Stack]:
        """All that lies in the loaded columns."""
        return self.stacks_in(self._table.all)

    def stacks_in(self, entities: Entities) -> list[Stack]:
        """The items that are among some entities."""
        indices = np.flatnonzero(entities.amount).tolist()
        return [self._stack_of(entities, index) for index in indices]

    def graves_of(self, player: Player) -> list[Point]:
        """Where the items of each of a player's deaths lie, while any are left."""
        graves = self._table.graves() if player.graves else {}
        return [graves[grave] for grave in player.graves if grave in graves]

    def spawn(self, stacks: Sequence[Stack], position: ArrayLike, **fields: ArrayLike) -> None:
        self._sim.spawn(
            DROP,
            np.broadcast_to(position, (len(stacks), 3)),
            item=[self._items.number_of(stack.item) for stack in stacks],
            amount=[stack.count for stack in stacks],
            wear=[stack.wear for stack in stacks],
            data=[self._items.data.number_of(stack.data) for stack in stacks],
            **fields,
        )

    def scatter(self, stacks: Sequence[Stack], position: ArrayLike, **fields: ArrayLike) -> None:
        """Drops stacks, each with a small hop in a direction of its own."""
        if not stacks:
            return
        rng = np.random.default_rng(self._sim.seed_for("drops", self._table.next_id))
        shares = rng.uniform(-1, 1, (len(stacks), 3))
        self.spawn(
            stacks,
            position,
            velocity=shares * (_SCATTER, 0, _SCATTER) + (0, _HOP, 0),
            rotation=shares[:, 1:] * (np.pi, 0),
            timer=-_SETTLING_TICKS,
            **fields,
        )

    def spill(self, entities: Mapping[Cell, BlockEntity], cause: int) -> None:
        """Drops what some containers held. It never expires, and an undo can take it back."""
        spilled = [(stack, cell) for cell, own in entities.items() for stack in stacks_in([own])]
        if spilled:
            stacks, cells = zip(*spilled, strict=True)
            self.scatter(stacks, np.add(cells, 0.5), persistent=True, cause=cause)

    def throw(self, stack: Stack, player: Player) -> None:
        if stack:
            velocity = np.add(np.multiply(player.look, _THROW), (0, _HOP / 2, 0))
            start = np.subtract(player.eye, (0, _BELOW_THE_EYE, 0))
            self.spawn([stack], start, velocity=velocity, timer=-_THROWN_TICKS)

    def give(self, stack: Stack, player: Player) -> bool:
        """Adds a stack to an inventory. What does not fit is dropped; returns whether all did."""
        rest = player.inventory.add(stack)
        self.put_down(self.split(rest), player)
        return not rest

    def put_down(self, stacks: Sequence[Stack], player: Player, **fields: ArrayLike) -> None:
        """Drops stacks at a player's feet, where they never expire."""
        self.scatter(stacks, np.add(player.position, (0, 0.5, 0)), persistent=True, **fields)

    def make_grave(self, player: Player) -> None:
        """Drops all that a player has, where it waits for them."""
        grave = self._table.next_id
        stacks = player.inventory.take_all()
        self.put_down(list(stacks.values()), player, grave=grave, slot=np.add(list(stacks), 1))
        existing = self._table.graves()
        player.graves = [own for own in player.graves if own in existing]
        if stacks:
            player.graves.append(grave)

    def loot(self, cells: I64x2, states: U16x1, cause: int) -> None:
        """Drops what some broken blocks leave. An undo takes it back while it lies there."""
        for state in np.unique(states).tolist():
            own = cells[states == state]
            # The items share one roll, so a block whose means add up to 1 leaves exactly one.
            total = rolls(self._sim.seed_for("drops", "loot"), own, 1)[:, 0]
            for item, mean in self._sim.content.loot[state].drops.items():
                counts = (total % 1 + mean).astype(int)
                total = total + mean
                stacks = [Stack(item, count) for count in counts.tolist() if count]
                if len(stacks) > _MOST_APART:
                    stacks = self.split(Stack(item, int(counts.sum())))
                # There may be more stacks than places, where the item hardly stacks.
                places = np.resize(own[counts > 0] + 0.5, (len(stacks), 3))
                self.scatter(stacks, places, cause=cause)
                self._sim.grid.journal.note_made(cause, tally_with_wear(stacks))

    def collect(self, player: Player) -> bool:
        """Draws in those near a player that there is room for. Returns whether any was taken."""
        if not len(self._table):
            return False
        drops = self._table.all
        low, high = np.array(player.position), np.array(player.eye)
        near = entities_within(drops, low - _PULL_REACH, high + _PULL_REACH)
        if len(near):
            near = near[(drops.kind[near] == self._kind) & (drops.timer[near] >= 0)]
        if not len(near):
            return False
        near = near[self._have_room(player.inventory, near)]
        toward = np.clip(drops.position[near], low, high) - drops.position[near]
        distances = np.sqrt((toward * toward).sum(axis=1))
        pulled = (distances >= _GRASP) & (distances < _PULL_REACH)
        directions = toward[pulled] / distances[pulled, None]
        drops.velocity[near[pulled]] = directions * _PULL + (0, 0.1, 0)
        before = drops.amount[near].sum()
        for index in near[distances < _GRASP].tolist():
            stack = self._stack_of(drops, index)
            if drops.grave[index]:
                rest = player.inventory.put_back(stack, int(drops.slot[index]) - 1)
            else:
                rest = player.inventory.add(stack)
            drops.amount[index] = rest.count
        self._table.mark_changed(near)
        self._table.remove(near[drops.amount[near] == 0])
        return bool(drops.amount[near].sum() < before)

    def take_back(self, wanted: Counter[Stack], *, dropped_by: int, taken_by: int) -> Entities:
        """Removes up to some numbers of the items that one transaction dropped, for another.

        Drops that have merged bear the later of their causes, so its items may also be in those
        of later transactions. It looks in the taker's own, and in those that have been undone.
        """
        drops = self._table.all
        standing = list(self._sim.grid.journal.transactions.keys() - {taken_by})
        own = np.flatnonzero((drops.cause >= dropped_by) & ~np.isin(drops.cause, standing))
        own = own[drops.cause[own].argsort(kind="stable")]
        taken = np.zeros_like(drops.amount)
        for stack, count in wanted.items():
            item = self._items.number_of(stack.item)
            alike = own[(drops.item[own] == item) & (drops.wear[own] == stack.wear)]
            alike = alike[drops.data[alike] == self._items.data.number_of(stack.data)]
            running_total = np.minimum(drops.amount[alike].cumsum(dtype=np.int64), count)
            taken[alike] = np.diff(running_total, prepend=0)
        changed = np.flatnonzero(taken)
        removed = drops._replace(amount=taken).only(changed)
        drops.amount[changed] -= taken[changed]
        self._table.mark_changed(changed)
        self._table.remove(changed[drops.amount[changed] == 0])
        return removed

    def _have_room(self, inventory: Inventory, indices: I64x1) -> Bool1:
        """Whether there is room for each of some drops. Gear from a grave can also be worn."""
        drops = self._table.all
        samples = [self._stack_of(drops, index).with_count(1) for index in indices]
        carried = _fit(inventory.slots, samples)
        worn = _fit(inventory.gear, samples) & (drops.grave[indices] > 0)
        return carried | worn

    def _stack_of(self, drops: Entities, index: int) -> Stack:
        item = self._items.numbered[drops.item[index]]
        data = self._items.data.texts[drops.data[index]]
        return Stack(item, int(drops.amount[index]), int(drops.wear[index]), data=data)

    def split(self, stack: Stack) -> list[Stack]:
        """Into stacks that each fit a slot."""
        most = self._items[stack.item].stack
        return [stack.with_count(min(left, most)) for left in range(stack.count, 0, -most)]


def _fit(slots: Sequence[Slot], stacks: Sequence[Stack]) -> Bool1:
    """Whether any of some slots has room for each stack."""
    fitting = {stack for stack in set(stacks) if any(slot.room_for(stack) for slot in slots)}
    return np.array([stack in fitting for stack in stacks], np.bool_)
