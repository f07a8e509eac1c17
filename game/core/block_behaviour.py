"""The base class of the files in game/blocks/."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from voxelsea.game.core.player import Player
from voxelsea.game.protocol.events import MenuOpened
from voxelsea.world.base.arrays import Bool1, I64x1, U16x1
from voxelsea.world.base.rng import rolls
from voxelsea.world.base.space import Cell
from voxelsea.world.content.block_types import BlockState
from voxelsea.world.editing.edit import apply_edit, set_blocks
from voxelsea.world.grid.grid import Grid

if TYPE_CHECKING:
    from voxelsea.game.core.world_simulation import WorldSimulation


@dataclass(frozen=True)
class BlockBatch:
    """Some cells that a hook is called for, all at once, and the transaction that they are in."""

    grid: Grid
    addresses: I64x1
    cause: int
    lateness: I64x1 | None = None  # of each cell's scheduled tick
    old_states: U16x1 | None = None  # for `removed`

    @property
    def overdue(self) -> I64x1:
        """How many ticks ago each one's scheduled tick fell due, if its column has slept."""
        return np.zeros_like(self.addresses) if self.lateness is None else self.lateness

    def __iter__(self) -> Iterator[Cell]:
        """In order of position, which does not depend on the order in which columns loaded."""
        return iter(sorted(map(tuple, self.grid.cells_at(self.addresses).tolist())))

    def only(self, which: Bool1) -> "BlockBatch":
        lateness = None if self.lateness is None else self.lateness[which]
        old_states = None if self.old_states is None else self.old_states[which]
        return BlockBatch(self.grid, self.addresses[which], self.cause, lateness, old_states)

    def at(self, cell: Cell) -> "BlockBatch":
        """A batch of one cell, in the same transaction."""
        return BlockBatch(self.grid, self.grid.address_of(cell), self.cause)


class BlockBehaviour:
    """What a kind of block does, as optional hooks. blocks.toml names it by its file.

    A world has one instance of each. A hook that a subclass leaves alone is never looked for.
    """

    # The type of its block entity's data, if it has any: a msgspec Struct with defaults.
    block_entity: ClassVar[type | None] = None
    # A guest runs `used` and `touched` too, without waiting for the server. They may then change
    # only blocks, and that player's body and inventory.
    is_predicted: ClassVar[bool] = False

    def __init__(self, sim: "WorldSimulation") -> None:
        self.sim = sim
        self.grid = sim.grid
        self.blocks = sim.grid.blocks

    def placed(self, batch: BlockBatch) -> None:
        """Cells have taken a state of this block, by any edit, even from another of its states."""

    def placed_by(self, player: Player, cell: Cell, cause: int, *, sneaking: bool) -> None:
        """A player has placed the block by hand. It follows `placed`."""

    def removed(self, batch: BlockBatch) -> None:
        """Cells that held this block now hold another."""

    def neighbour_changed(self, batch: BlockBatch) -> None:
        """A block beside each of these has changed, a tick ago."""

    def above_changed(self, batch: BlockBatch) -> None:
        """The block on top of each of these has just changed."""

    def scheduled_tick(self, batch: BlockBatch, kind: str) -> None:
        """Ticks that were asked for with `schedule` are due."""

    def random_tick(self, cell: Cell) -> None:
        """The cell was picked at random, as each one is about once a minute."""

    def used(self, player: Player, cell: Cell, *, just_pressed: bool) -> bool:
        """A player has used the block. If this returns False, the held item is used instead."""
        return False

    def touched(self, player: Player, cell: Cell) -> None:
        """A player is in the cell or against it, in this tick."""

    def entered(self, cell: Cell, *, by_creature: bool) -> None:
        """An entity's underside is in the cell, in this tick."""

    def power_changed(self, cell: Cell, cause: int, *, is_on: bool) -> None:
        """A switch that works the block has gone on or off. `is_on` is whether any is on now."""

    def can_be_fertilised(self, cell: Cell) -> bool:
        """Whether bone meal is of any use to it."""
        return False

    def fertilise(self, cell: Cell, cause: int) -> None:
        """A player has used bone meal on it."""

    def tick_block_entity(self, cell: Cell, data: Any, ticks: int) -> bool:
        """Runs a block entity for one tick, or for all that its column slept through.

        Returns whether its data changed.
        """
        return False

    def placement(self, cell: Cell, state: int) -> dict[Cell, int]:
        """The blocks that a player sets by placing this one, or none if it does not fit."""
        return {cell: state}

    def second_part(self, state: int) -> tuple[int, int] | None:
        """For the first half of a block of two cells, the side and the state of the other."""
        return None

    def parts(self, cell: Cell) -> list[Cell]:
        """The cells that make up one block, and that a player breaks together."""
        return [cell]

    def container_cells(self, cell: Cell) -> list[Cell]:
        """The cells whose slots the block's menu shows, in order."""
        return [cell]

    def has_hook(self, hook: str) -> bool:
        return getattr(type(self), hook) is not getattr(BlockBehaviour, hook)

    def schedule(self, batch: BlockBatch, kind: str, delays: range) -> None:
        """Gives each cell a scheduled tick, after a delay that is picked for it from a range."""
        if len(batch.addresses):
            cells = self.grid.cells_at(batch.addresses)
            shares = rolls(self.sim.seed_for(kind), cells, 1)[:, 0]
            picked = delays.start + delays.step * (shares * len(delays)).astype(np.int64)
            self.grid.schedule(batch.addresses, picked, batch.cause, kind)

    def state_at(self, cell: Cell) -> BlockState:
        return self.blocks[self.grid.state(cell)]

    def set_properties(self, cell: Cell, cause: int, **properties: str) -> None:
        """Changes the state of the block in a cell."""
        state = self.blocks.variant(self.grid.state(cell), **properties)
        set_blocks(self.grid, {cell: state}, cause)

    def open_menu(self, player: Player, cell: Cell, *, just_pressed: bool) -> bool:
        """A `used` hook that shows the block's menu. A button that stays down opens nothing."""
        if just_pressed:
            for part in self.container_cells(cell):
                self.sim.block_hooks.block_entity(part)  # so that the menu has something to show
            self.sim.events.send(player.name, MenuOpened(cell))
        return True


def set_all(grid: Grid, addresses: I64x1, cause: int, **properties: str) -> None:
    """Changes the states of the blocks in many cells, in one edit."""
    if len(addresses):
        states, indices = np.unique(grid.states_at(addresses), return_inverse=True)
        changed = [grid.blocks.variant(state, **properties) for state in states.tolist()]
        apply_edit(grid, addresses, np.array(changed, np.uint16)[indices], cause)
