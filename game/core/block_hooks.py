"""Calls the hooks of block behaviours, for the blocks that have them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from voxelsea.game.core.block_behaviour import BlockBatch, BlockBehaviour
from voxelsea.game.core.growth import LEVEL, RANDOM, await_random_tick
from voxelsea.game.core.player import Player
from voxelsea.world.base.arrays import Bool1, I64x1, U16x1
from voxelsea.world.base.errors import unknown
from voxelsea.world.base.space import HEIGHT, Cell, ColumnKey
from voxelsea.world.content.declarations import mistake
from voxelsea.world.editing.edit import set_block_entities
from voxelsea.world.grid.block_entities import BlockEntity
from voxelsea.world.grid.changes import Edit
from voxelsea.world.grid.entities import Entities
from voxelsea.world.grid.journal import NO_CAUSE
from voxelsea.world.grid.scheduled_ticks import PHYSICS, DueTicks
from voxelsea.world.physics.sampling import cells_touching
from voxelsea.world.ticking.block_ticks import neighbours_of, pick_random_ticks

if TYPE_CHECKING:
    from voxelsea.game.core.world_simulation import WorldSimulation

_NEIGHBOUR_CHANGED = "neighbour_changed"  # a kind of scheduled tick
_TOUCHING = 0.01

Behaviour = TypeVar("Behaviour", bound=BlockBehaviour)


class BlockHooks:
    """The block behaviours of a world. It passes edits, ticks and touches on to the right one."""

    def __init__(self, sim: "WorldSimulation", classes: Mapping[str, type[BlockBehaviour]]) -> None:
        self._sim = sim
        self._grid = sim.grid
        self._opened_at = sim.clock.tick
        blocks = sim.grid.blocks
        for name, block in blocks.declared.items():
            if block.behaviour and block.behaviour not in classes:
                raise mistake("blocks.toml", name, unknown("behaviour", block.behaviour, classes))
        self._names = ["", *classes]
        self._own = [BlockBehaviour(sim), *(own(sim) for own in classes.values())]
        numbers = {name: number for number, name in enumerate(self._names)}
        self._own_numbers = blocks.table(np.uint16, lambda state: numbers[state.behaviour])
        self._random_tick_speed = sim.rules.random_tick_speed
        self._ticking = [
            (name, behaviour)
            for name, behaviour in zip(self._names, self._own, strict=True)
            if behaviour.has_hook("tick_block_entity")
        ]
        self.set_added({})
        if not sim.is_replica:
            sim.grid.listeners.append(self._after_edit)

    def set_added(self, added: Mapping[str, BlockBehaviour]) -> None:
        """Gives behaviours to some blocks that have none, in place of the last that were added."""
        self.added = added
        self._behaviours = [*self._own, *added.values()]
        self._numbers = self._own_numbers.copy()
        for number, name in enumerate(added, len(self._own)):
            self._numbers[self._grid.blocks.matching(name)] = number
        self._has_behaviour = self._numbers > 0
        self._wants_placed = self.states_with("placed")
        self._wants_neighbours = self.states_with("neighbour_changed")
        self._wants_above = self.states_with("above_changed")
        self._wants_random_ticks = self.states_with("random_tick")
        self._wants_touches = self.states_with("touched")
        self._wants_entities = self.states_with("entered")
        self._has_parts = self.states_with("parts")
        self.wants_power = self.states_with("power_changed")

    def of(self, state: int) -> BlockBehaviour:
        """The behaviour of a block state. That of a plain block does nothing."""
        return self._behaviours[int(self._numbers[state])]

    def are_of(self, behaviour: BlockBehaviour, states: U16x1) -> Bool1:
        """Whether each of some states has a behaviour."""
        own: Bool1 = self._numbers[states] == self._behaviours.index(behaviour)
        return own

    def states_with(self, hook: str) -> Bool1 | None:
        """For each state, whether its behaviour has a hook. None if no state's has."""
        by_behaviour = np.array([behaviour.has_hook(hook) for behaviour in self._behaviours])
        states: Bool1 = by_behaviour[self._numbers]
        return states if states.any() else None

    def instance_of(self, kind: type[Behaviour]) -> Behaviour:
        return next(behaviour for behaviour in self._behaviours if type(behaviour) is kind)

    def new_block_entity(self, state: int) -> BlockEntity | None:
        """An empty one for a block, if it has any."""
        number = self._numbers[state]
        data_type = self._behaviours[number].block_entity
        return BlockEntity(self._names[number], data_type()) if data_type else None

    def block_entity(self, cell: Cell) -> Any:
        """The data of the block in a cell, for changing. It is made when it is first asked for."""
        new = self.new_block_entity(self._grid.state(cell))
        if new is None:
            return None
        entity = self._grid.block_entities.get(cell)
        if entity is None or entity.kind != new.kind:  # an addition may have changed its behaviour
            entity = new
            set_block_entities(self._grid, {cell: entity}, NO_CAUSE)
        self._grid.block_entities.mark_changed(cell)
        return entity.data

    def with_other_parts(self, addresses: I64x1) -> I64x1:
        """Some cells, and the rest of any block that has only a part among them."""
        others = self.other_parts(addresses)
        if not others:
            return addresses
        return np.union1d(addresses, self._grid.addresses_of(np.array(others)))

    def other_parts(self, addresses: I64x1) -> list[Cell]:
        """The rest of each block that has only a part among some cells."""
        if self._has_parts is None:
            return []
        parted = addresses[self._has_parts[self._grid.states_at(addresses)]]
        cells = set(BlockBatch(self._grid, parted, NO_CAUSE))
        return sorted({part for cell in cells for part in self.parts(cell)} - cells)

    def parts(self, cell: Cell) -> list[Cell]:
        """All the cells of the block that is in one."""
        return self.of(self._grid.state(cell)).parts(cell)

    def container_cells(self, cell: Cell) -> list[Cell]:
        """The cells whose slots the menu of a block shows, which for a double chest are two."""
        return self.of(self._grid.state(cell)).container_cells(cell)

    def tick_block_entities(self, simulated: Bool1) -> None:
        rows = self._grid.rows
        self._run_block_entities(lambda key: bool(simulated[rows[key]]))

    def catch_up(self, keys: Sequence[ColumnKey]) -> None:
        """Brings the block entities of some columns to the present, though no player is near."""
        if self._sim.is_replica:
            return
        wanted = set(keys)
        self._run_block_entities(lambda key: key in wanted and self._grid.surrounded(key))

    def run_scheduled(self, due: DueTicks) -> None:
        """Hands on the ticks that are for more than physics."""
        kinds = self._grid.scheduled_ticks.kinds
        named = due.kinds != kinds.index(PHYSICS)
        pairs = zip(due.causes[named].tolist(), due.kinds[named].tolist(), strict=True)
        for cause, kind in sorted(set(pairs), key=lambda pair: (pair[0], kinds[pair[1]])):
            own = (due.causes == cause) & (due.kinds == kind)
            cells = BlockBatch(self._grid, due.addresses[own], cause, due.overdue[own])
            for behaviour, batch in self._batches(cells, self._grid.states_at(cells.addresses)):
                if kinds[kind] == _NEIGHBOUR_CHANGED:
                    behaviour.neighbour_changed(batch)
                else:
                    behaviour.scheduled_tick(batch, kinds[kind])

    def restart(self, addresses: I64x1) -> None:
        """Calls `placed` for cells whose ticks an undo has cancelled, if their blocks remain."""
        addresses = np.unique(addresses)
        self._call_placed(addresses, self._grid.states_at(addresses), NO_CAUSE)

    def run_random_ticks(self, simulated: Bool1, speed: int) -> None:
        if speed > self._random_tick_speed:  # what is growing need not sit out the old wait
            await_random_tick(self._sim, self._grid.scheduled_ticks.waiting_for(RANDOM))
        self._random_tick_speed = speed
        wanted = self._wants_random_ticks
        if wanted is not None:
            seed = self._sim.seed_for("random ticks")
            picked = pick_random_ticks(self._grid, simulated, wanted, speed, seed)
            for cell in BlockBatch(self._grid, picked, NO_CAUSE):
                self.of(self._grid.state(cell)).random_tick(cell)

    def use(self, player: Player, cell: Cell, *, just_pressed: bool) -> bool:
        """Lets the block in a cell answer a player's use. False if it leaves that to the item."""
        behaviour = self.of(self._grid.state(cell))
        if self._sim.is_replica and not behaviour.is_predicted:
            return behaviour.has_hook("used")
        return behaviour.used(player, cell, just_pressed=just_pressed)

    def touch(self, player: Player) -> None:
        """Tells the blocks that a player is in, or against."""
        if self._wants_touches is not None:
            x0, y0, z0 = (low - _TOUCHING for low in player.box[:3])
            x1, y1, z1 = (high + _TOUCHING for high in player.box[3:])
            for cell in cells_touching((x0, y0, z0, x1, y1, z1)):
                behaviour = self.of(self._grid.state(cell))
                if behaviour.is_predicted or not self._sim.is_replica:
                    behaviour.touched(player, cell)

    def enter(self, entities: Entities, indices: I64x1) -> None:
        """Tells the blocks that some entities are standing in."""
        if self._wants_entities is None:
            return
        feet = entities.position[indices]
        feet[:, 1] = np.clip(feet[:, 1] - entities.height[indices] / 2 + _TOUCHING, 0, HEIGHT - 1)
        cells = np.floor(feet).astype(np.int64)
        wanted = self._wants_entities[self._grid.states_at(self._grid.addresses_of(cells))]
        if not wanted.any():
            return
        is_creature = self._sim.content.entity_kinds.tables.is_creature[entities.kind[indices]]
        found = zip(map(tuple, cells[wanted].tolist()), is_creature[wanted].tolist(), strict=True)
        for cell, by_creature in sorted(set(found)):
            self.of(self._grid.state(cell)).entered(cell, by_creature=by_creature)

    def _run_block_entities(self, is_wanted: Callable[[ColumnKey], bool]) -> None:
        """Runs those in some columns for all the ticks since each last ran."""
        block_entities = self._grid.block_entities
        now = self._sim.clock.tick
        for kind, behaviour in self._ticking:
            columns = block_entities.of_kind(kind)
            for key in sorted(filter(is_wanted, columns)):
                for cell, entity in list(columns[key].items()):
                    last = self._opened_at if entity.ticked_at is None else entity.ticked_at
                    ticks = now - last
                    entity.ticked_at = now
                    if ticks > 0 and behaviour.tick_block_entity(cell, entity.data, ticks):
                        block_entities.unsaved.add(key)

    def _after_edit(self, edit: Edit) -> None:
        self._sim.drops.spill(edit.old_block_entities, edit.cause)
        self._call_removed(edit)
        self._call_placed(edit.addresses, edit.states, edit.cause)
        self._call_above_changed(edit)
        if self._wants_neighbours is not None:
            # A tick later, so that a chain of them cannot recurse without end.
            near = neighbours_of(self._grid, edit.addresses, self._wants_neighbours)
            self._grid.schedule(near, np.ones_like(near), edit.cause, _NEIGHBOUR_CHANGED)

    def _call_placed(self, addresses: I64x1, states: U16x1, cause: int) -> None:
        if self._wants_placed is not None and (placed := self._wants_placed[states]).any():
            cells = BlockBatch(self._grid, addresses[placed], cause)
            for behaviour, batch in self._batches(cells, states[placed]):
                behaviour.placed(batch)

    def _call_above_changed(self, edit: Edit) -> None:
        under = edit.addresses[edit.addresses & 0xFF00 > 0] - LEVEL
        states = self._grid.states_at(under)
        if self._wants_above is not None and (wanted := self._wants_above[states]).any():
            cells = BlockBatch(self._grid, under[wanted], edit.cause)
            for behaviour, batch in self._batches(cells, states[wanted]):
                behaviour.above_changed(batch)

    def _call_removed(self, edit: Edit) -> None:
        changed = np.flatnonzero(self._has_behaviour[edit.old_states])
        if not len(changed):
            return
        block_of = self._grid.blocks.block_of
        removed = changed[block_of[edit.old_states[changed]] != block_of[edit.states[changed]]]
        addresses = edit.addresses[removed]
        self._grid.scheduled_ticks.cancel_behaviours(addresses)
        cells = BlockBatch(self._grid, addresses, edit.cause, old_states=edit.old_states[removed])
        for behaviour, batch in self._batches(cells, edit.old_states[removed]):
            behaviour.removed(batch)

    def _batches(
        self, cells: BlockBatch, states: U16x1
    ) -> Iterator[tuple[BlockBehaviour, BlockBatch]]:
        """Some cells, grouped by the behaviour of their states."""
        numbers = self._numbers[states]
        for number in np.flatnonzero(np.bincount(numbers)).tolist():
            batch = cells.only(numbers == number)
            yield self._behaviours[number], batch
