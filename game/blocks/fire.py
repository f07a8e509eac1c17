"""Fire."""

import functools
import itertools

import numpy as np

from voxelsea.game.core.block_behaviour import BlockBatch, BlockBehaviour
from voxelsea.world.base.arrays import Bool1, I64x1, U16x1, U16x2
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import DOWN, SIDE_NAMES, Cell
from voxelsea.world.content.block_types import AIR, DRY
from voxelsea.world.editing.edit import apply_edit, replace_blocks
from voxelsea.world.grid.ground import EditPlan
from voxelsea.world.physics.fire import OLDEST, FireTables, build_fire_tables, holds, spread

LOOK, BURN_OUT = "look_around", "burn_out"  # kinds of scheduled tick
LOOKING_TICKS = range(30, 40)
BURNING_TICKS = range(200, 400)


class Fire(BlockBehaviour):
    """A flame, which burns out by itself. Under `fire_spreads` it first lights what is near."""

    @functools.cached_property
    def tables(self) -> FireTables:
        hooks = self.sim.block_hooks
        containers = [hooks.of(state).block_entity for state in range(len(self.blocks.smoothed))]
        return build_fire_tables(self.blocks, np.array(containers, np.bool_))

    def placed(self, batch: BlockBatch) -> None:
        self.schedule(batch, LOOK, LOOKING_TICKS)
        self.schedule(batch, BURN_OUT, BURNING_TICKS)

    def removed(self, batch: BlockBatch) -> None:
        is_wet = self.blocks.tables.fluid[self.grid.states_at(batch.addresses)] != DRY
        if is_wet.any():
            x, y, z = next(iter(batch.only(is_wet)))
            self.sim.play_sound("hiss", (x + 0.5, y + 0.5, z + 0.5))

    def placement(self, cell: Cell, state: int) -> dict[Cell, int]:
        (flame,) = self.flames_at(self.grid.address_of(cell), np.zeros(1, np.int64)).tolist()
        if flame == AIR:
            raise GameError("a fire needs a floor, or something that burns")
        return {cell: flame}

    def scheduled_tick(self, batch: BlockBatch, kind: str) -> None:
        if kind == BURN_OUT:
            air = np.full(len(batch.addresses), AIR, np.uint16)
            apply_edit(self.grid, batch.addresses, air, batch.cause)
            return
        states = self.grid.states_at(batch.addresses)
        flames = self.flames_at(batch.addresses, self.tables.age[states].astype(np.int64))
        flames[self._are_rained_on(batch.addresses)] = AIR
        if (flames != states).any():
            apply_edit(self.grid, batch.addresses, flames, batch.cause)
        alive = batch.only(flames != AIR)
        self.schedule(alive, LOOK, LOOKING_TICKS)
        if self.sim.rules.fire_spreads:
            taken, ages = spread(self.grid, self.tables, alive.addresses, self.sim.seed_for("fire"))
            self.burn(taken, ages, batch.cause)

    def flames_at(self, addresses: I64x1, ages: I64x1) -> U16x1:
        """The fire that would be in each cell, or air where nothing would hold it."""
        flames: U16x1 = self._flames[ages, holds(self.grid, self.tables, addresses)]
        return flames

    def burn(self, addresses: I64x1, ages: I64x1, cause: int) -> None:
        """Puts fire in some cells, in place of what they hold. TNT is lit."""
        sim = self.sim
        grid = self.grid
        rows = [row for row, key in grid.columns_at(addresses).items() if grid.surrounded(key)]
        editable = np.isin(addresses >> 16, rows)
        addresses, ages = addresses[editable], ages[editable]
        if not len(addresses):
            return
        states = self.flames_at(addresses, ages)
        states[grid.physics.explodes[grid.states_at(addresses)]] = AIR
        halves = np.setdiff1d(sim.block_hooks.with_other_parts(addresses), addresses)
        plan = EditPlan(np.append(addresses, halves), np.append(states, grid.emptied_at(halves)))
        edit = replace_blocks(grid, plan, cause)
        sim.explosions.light_removed(edit)
        sim.drop_loot(edit, self._fall_off)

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
