"""The base classes of a mod's blocks and items. The game's own have the same hooks."""

from collections.abc import Callable

from voxelsea.game.api.coordinates import as_cell
from voxelsea.game.api.entities import Player
from voxelsea.world.base.space import Cell


class BlockBehaviour:
    """What a kind of block does, as optional hooks. `Mod.block` makes one instance for the world.

    `used` and `touched` are called at once, and the rest by the end of the tick.
    """

    _schedule: Callable[[Cell, int], None]  # the game sets it

    def placed(self, cell: Cell) -> None:
        """The cell has taken a state of this block by any edit, even from another of its states."""

    def placed_by(self, player: Player, cell: Cell) -> None:
        """A player has placed the block by hand. It follows `placed`."""

    def removed(self, cell: Cell) -> None:
        """The cell held this block, and now holds another."""

    def neighbour_changed(self, cell: Cell) -> None:
        """A block beside it has changed."""

    def scheduled_tick(self, cell: Cell) -> None:
        """A tick that was asked for with `schedule` is due."""

    def random_tick(self, cell: Cell) -> None:
        """The cell was picked at random, as each one near a player is about once a minute."""

    def used(self, player: Player, cell: Cell) -> None:
        """A player has right-clicked it, without sneaking."""

    def touched(self, player: Player, cell: Cell) -> None:
        """A player is in the cell or against it, in this tick."""

    def entered(self, cell: Cell) -> None:
        """An entity's underside is in the cell, in this tick."""

    def power_changed(self, cell: Cell, is_on: bool) -> None:
        """A lever, a button or a plate that reaches it has gone on or off."""

    def schedule(self, cell: Cell, ticks: int) -> None:
        """Asks for a `scheduled_tick` of a cell. It is saved, and waits for a player to be near."""
        self._schedule(as_cell(cell), ticks)


class ItemBehaviour:
    """What using a kind of item does. `Mod.item` makes one instance for the world."""

    def used(self, player: Player, cell: Cell | None) -> None:
        """A player has right-clicked with it in their hand, at a block within reach or at none."""
