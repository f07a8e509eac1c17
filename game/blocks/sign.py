"""The sign."""

from collections.abc import Sequence

from voxelsea.game.core.block_behaviour import BlockBehaviour
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.sign_text import LINES, LONGEST_LINE, SIGN, SignText
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import Cell, centre_of
from voxelsea.world.editing.edit import can_edit, set_block_entities
from voxelsea.world.grid.block_entities import BlockEntity


class Sign(BlockBehaviour):
    """A block with four lines of text. Placing it or using it opens them for writing."""

    block_entity = SignText

    def __init__(self, sim: WorldSimulation) -> None:
        super().__init__(sim)
        self._last_placed: dict[str, tuple[Cell, int]] = {}  # by each player, with its cause

    def used(self, player: Player, cell: Cell, *, just_pressed: bool) -> bool:
        return player.may_build and self.open_menu(player, cell, just_pressed=just_pressed)

    def placed_by(self, player: Player, cell: Cell, cause: int, *, sneaking: bool) -> None:
        self._last_placed[player.name] = cell, cause
        self.open_menu(player, cell, just_pressed=True)

    def write_by_hand(self, player: Player, cell: Cell, lines: Sequence[str]) -> None:
        """The first text of a new sign is undone together with placing it."""
        if not player.can_reach(cell):
            raise GameError("that is out of reach")
        if not player.may_build:
            raise GameError("no sign can be changed in adventure")
        journal = self.grid.journal
        cause = journal.newest_of(player.name)
        if self._last_placed.pop(player.name, None) != (cell, cause):
            cause = journal.new_cause(player.name)
        write_sign(self.sim, cell, lines, cause)


def write_sign(sim: WorldSimulation, cell: Cell, lines: Sequence[str], cause: int) -> SignText:
    """Replaces the text of a sign, and returns it as it is kept."""
    grid = sim.grid
    if grid.blocks[grid.state(cell)].behaviour != SIGN or not can_edit(grid, cell):
        raise GameError("there is no sign at {} {} {}".format(*cell))
    if len(lines) > LINES or any(len(line) > LONGEST_LINE for line in lines):
        raise GameError(f"a sign holds {LINES} lines, of up to {LONGEST_LINE} characters")
    text = SignText.of(lines)
    old = grid.block_entities.get(cell)
    if text != (old.data if old else SignText()):
        set_block_entities(grid, {cell: BlockEntity(SIGN, text)}, cause)
        sim.play_sound("scribble", centre_of(cell))
    return text
