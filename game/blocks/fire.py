"""Fire."""

import functools
import itertools

import numpy as np

from voxelsea.game.core.block_behaviour import BlockBatch, BlockBehaviour
from voxelsea.world.base.arrays import Bool1, I64x1, U16x1, U16x2
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import DOWN, SIDE_NAMES, Cell, centre_of
from voxelsea.world.content.block_types import AIR, DRY
from voxelsea.world.editing.edit import can_edit, remove_blocks, replace_blocks
from voxelsea.world.grid.ground import EditPlan
from voxelsea.world.physics.fire import OLDEST, FireTables, build_fire_tables, holds, spread

LOOK, BURN_OUT = "look_around", "burn_out"  # kinds of scheduled tick
LOOKING_TICKS = range(30, 40)
BURNING_TICKS = range(200, 400)
_BEAT = 5  # ticks. The fires of one cause act together this often, so that they share an edit


class Fire(BlockBehaviour):
    """A flame, which burns out by itself. Under `fire_spreads` it first lights what is near."""

    @functools.cached_property
    def tables(self) -> FireTables:
        hooks = self.sim.block_hooks
        containers = [hooks.of(state).block_entity for state in range(len(self.blocks.smoothed))]
        return build_fire_tables(self.blocks, np.array(containers, np.bool_))

    def placed(self, batch: BlockBatch) -> None:
        self._schedule_on_beat(batch, LOOK, LOOKING_TICKS)
        self._schedule_on_beat(batch, BURN_OUT, BURNING_TICKS, offset=2)

    def removed(self, batch: BlockBatch) -> None:
        is_wet = self.blocks.tables.fluid[self.grid.states_at(batch.addresses)] != DRY
        if is_wet.any():
            cell = next(iter(batch.only(is_wet)))
            self.sim.play_sound("hiss", centre_of(cell))

    def placement(self, cell: Cell, state: int) -> dict[Cell, int]:
        (flame,) = self._flames_at(self.grid.address_of(cell), np.zeros(1, np.int64)).tolist()
        if flame == AIR:
            raise GameError("a fire needs a floor, or something that burns")
        return {cell: flame}

    def scheduled_tick(self, batch: BlockBatch, kind: str) -> None:
        if kind == BURN_OUT:
            remove_blocks(self.grid, batch.addresses, batch.cause)
        else:
            self._look_around(batch)

    def light(self, addresses: I64x1, cause: int) -> None:
        """Starts a fire in each of some cells, which hold air or a plant."""
        self._apply(self._burning(addresses, np.zeros_like(addresses)), cause)

    def _look_around(self, batch: BlockBatch) -> None:
        """Each fire goes out, or clings to what is left, and may spread."""
        states = self.grid.states_at(batch.addresses)
        flames = self._flames_at(batch.addresses, self.tables.age[states].astype(np.int64))
        flames[self._are_rained_on(batch.addresses)] = AIR
        alive = batch.only(flames != AIR)
        self._schedule_on_beat(alive, LOOK, LOOKING_TICKS)
        spreading = alive.addresses if self.sim.rules.fire_spreads else alive.addresses[:0]
        taken = self._burning(*spread(self.grid, self.tables, spreading, self.sim.seed_for("fire")))
        changed = flames != states
        addresses = np.append(batch.addresses[changed], taken.addresses)
        self._apply(EditPlan(addresses, np.append(flames[changed], taken.states)), batch.cause)

    def _flames_at(self, addresses: I64x1, ages: I64x1) -> U16x1:
        """The fire that would be in each cell, or air where nothing would hold it."""
        flames: U16x1 = self._flames[ages, holds(self.grid, self.tables, addresses)]
        return flames

    def _schedule_on_beat(
        self, batch: BlockBatch, kind: str, delays: range, offset: int = 0
    ) -> None:
        first = (batch.cause + offset - self.sim.clock.tick) % _BEAT
        self.schedule(batch, kind, delays[first::_BEAT])

    def _burning(self, addresses: I64x1, ages: I64x1) -> EditPlan:
        """What some cells become when fire takes them. TNT and the rest of a door just go."""
        grid = self.grid
        rows = [row for row, key in grid.columns_at(addresses).items() if grid.surrounded(key)]
        editable = np.isin(addresses >> 16, rows)
        addresses, ages = addresses[editable], ages[editable]
        states = self._flames_at(addresses, ages)
        states[grid.physics.explodes[grid.states_at(addresses)]] = AIR
        parts = self.sim.block_hooks.other_parts(addresses)
        halves = grid.addresses_of(np.reshape([p for p in parts if can_edit(grid, p)], (-1, 3)))
        return EditPlan(np.append(addresses, halves), np.append(states, grid.emptied_at(halves)))

    def _apply(self, plan: EditPlan, cause: int) -> None:
        if len(plan.addresses):
            edit = replace_blocks(self.grid, plan, cause)
            self.sim.explosions.light_removed(edit)
            self.sim.drop_loot(edit, self._fall_off)

    @functools.cached_property
    def _fall_off(self) -> Bool1:
        """For each state, whether it drops when its support burns, as a torch does."""
        falls_off: Bool1 = self.sim.attached & (self.tables.burns_away == 0)
        return falls_off

    @functools.cached_property
    def _flames(self) -> U16x2:
        """The state for each age, and each set of sides that hold it."""
        fire = self.blocks.defaults["fire"]
        flames = np.full((OLDEST + 2, 1 << 6), AIR, np.uint16)
        for age, sides in itertools.product(range(OLDEST + 1), range(1, 1 << 6)):
            held = [name for side, name in enumerate(SIDE_NAMES) if sides >> side & 1]
            clinging = dict.fromkeys([] if sides >> DOWN & 1 else held, "true")
            flames[age, sides] = self.blocks.variant(fire, age=str(age), **clinging)
        return flames

    def _are_rained_on(self, addresses: I64x1) -> Bool1:
        weather = self.sim.weather
        if weather.kind == "clear":
            return np.zeros(len(addresses), np.bool_)
        cells = self.grid.cells_at(addresses).tolist()
        return np.array([weather.rains_on((x, y, z)) for x, y, z in cells], np.bool_)
