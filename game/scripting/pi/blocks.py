"""The requests that get and set blocks."""

import time
from array import array
from collections.abc import Callable

import numpy as np

from voxelsea.game.blocks.sign import write_sign
from voxelsea.game.commands.building.writing import write_fill
from voxelsea.game.commands.context import CommandContext
from voxelsea.game.core.tasks import Task
from voxelsea.game.items.sign_text import SignText
from voxelsea.game.scripting.pi.arguments import Arguments
from voxelsea.game.scripting.pi.block_ids import BlockId, exists
from voxelsea.game.scripting.pi.shared import PiState
from voxelsea.game.scripting.reading import columns_of, load_unless_there, states_among
from voxelsea.game.scripting.script import Script
from voxelsea.game.scripting.writing import load_to_edit, one_block, set_cells
from voxelsea.world.base.arrays import I64x2, U16x1
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import BORDER, HEIGHT, UP, Cell, beside, column_of, in_world
from voxelsea.world.content.block_types import AIR
from voxelsea.world.editing.edit import set_blocks
from voxelsea.world.editing.fills import RegionFill
from voxelsea.world.grid.region import Region

_ARMED_TNT = BlockId(46, 1)
_MOST_PENDING, _MOST_COLUMNS = 1024, 64  # blocks in one edit, and the columns that they are in
_PAUSE_SECONDS = 1.0  # after which its edits begin another undo
_MOST_READ = 1 << 22


class PiBlocks:
    """One script's blocks. Those that it sets one by one wait, to be set in one edit."""

    def __init__(self, script: Script, shared: PiState) -> None:
        self._script = script
        self._shared = shared
        self._grid = script.sim.grid
        self._pending = array("q")  # x, y, z and a state for each
        self._causes: list[int] = []
        self._edited_at = 0.0

    @property
    def is_full(self) -> bool:
        return len(self._pending) >= 4 * _MOST_PENDING

    def set_block(self, args: Arguments) -> None:
        """As in Minecraft, nothing happens outside the world."""
        cell = args.cell()
        state = self._read_state(args, lambda: Region(cell, cell))
        if in_world(cell):
            self._pending.extend((*cell, state))

    def set_plain_blocks(self, rows: I64x2, origin: Cell) -> bool:
        """Takes rows of x, y, z, an id and perhaps a data value, unless any needs more care."""
        cells = rows[:, :3] + origin
        data = rows[:, 4] if rows.shape[1] > 4 else 0
        codes, places = np.unique(rows[:, 3] << 8 | data, return_inverse=True)
        ids = [BlockId(*divmod(code, 1 << 8)) for code in codes.tolist()]
        is_inside = in_world(cells.min(axis=0).tolist()) and in_world(cells.max(axis=0).tolist())
        if not (is_inside and all(own != _ARMED_TNT and exists(own.number) for own in ids)):
            return False
        states = np.array([self._shared.ids.state_of(*own) for own in ids])[places]
        self._pending.frombytes(np.column_stack((cells, states)).tobytes())
        return True

    def flush(self) -> Task[None]:
        """Sets the blocks that are waiting."""
        if not self._pending:
            return
        rows = np.array(self._pending).reshape(-1, 4)
        del self._pending[:]
        cells, states = rows[:, :3], rows[:, 3].astype(np.uint16)
        parts = columns_of(cells)[1] // _MOST_COLUMNS
        for part in range(parts.max() + 1):
            yield from self._set_cells(cells[parts == part], states[parts == part])

    def set_blocks(self, args: Arguments) -> Task[None]:
        corners = args.cell(), args.cell()
        region = _within_the_world(*corners)
        state = self._read_state(args, lambda: Region(*_sorted(*corners)))
        if region:
            yield from self._script.sender.editor.prepare(region)
            # Its data value says which half of a door it is.
            yield from write_fill(self._context(), RegionFill(region, state), spelled=["half"])

    def set_sign(self, args: Arguments) -> Task[None]:
        cell = args.cell()
        state = self._shared.ids.state_of(args.whole(), args.whole(0))
        if self._grid.blocks[state].behaviour != "sign" or not in_world(cell):
            raise GameError("a sign has the id 63 or 68, and is inside the world")
        self._pending.extend((*cell, state))
        yield from self.flush()
        lines = SignText.of(args.rest()).lines
        write_sign(self._script.sim, cell, lines, self._context().new_cause())

    def get_block(self, args: Arguments) -> Task[str]:
        return str((yield from self._id_at(args.cell())).number)

    def get_block_with_data(self, args: Arguments) -> Task[str]:
        return "{},{}".format(*(yield from self._id_at(args.cell())))

    def get_blocks(self, args: Arguments) -> Task[str]:
        """In the order y, x, z, with z the fastest."""
        asked = Region.between(args.cell(), args.cell())
        if np.prod(asked.shape) > _MOST_READ:
            raise GameError(f"it can get at most {_MOST_READ:,} blocks at once")
        states = np.full(asked.shape, AIR, np.uint16)
        if region := _within_the_world(asked.low, asked.high):
            yield from load_unless_there(self._grid, list(region.columns()))
            states[asked.indices_of(region)] = region.read(self._grid)
        ids = np.empty(states.max() + 1, object)
        for state in states_among(states):
            ids[state] = str(self._shared.ids.id_of(state).number)
        return ",".join(ids[states.transpose(0, 2, 1).ravel()])

    def get_height(self, args: Arguments) -> Task[str]:
        """The y of the highest block that is not air."""
        origin = args.origin
        x, z = origin[0] + args.whole(), origin[2] + args.whole()
        if not in_world((x, 0, z)):
            raise GameError("that is outside the world")
        yield from load_unless_there(self._grid, [column_of((x, 0, z))])
        heights = np.flatnonzero(self._grid.stack(x, z) != AIR)
        return str(heights.max(initial=-1) - origin[1])

    def save_checkpoint(self, args: Arguments) -> None:
        self._causes = []
        self._shared.checkpoint = self._grid.journal.new_cause()

    def restore_checkpoint(self, args: Arguments) -> Task[None]:
        """It takes back what everyone has done since, as one edit that can be undone."""
        if self._shared.checkpoint is None:
            raise GameError("no checkpoint has been saved")
        sender = self._script.sender
        causes = self._grid.journal.newer_than(self._shared.checkpoint)
        yield from sender.history.take_back(causes, sender.name)
        self.save_checkpoint(args)

    def _set_cells(self, cells: I64x2, states: U16x1) -> Task[None]:
        yield from load_to_edit(self._grid, cells)
        context = self._context()
        set_cells(context, self._grid.addresses_of(cells), states)
        doors = [own for own in states_among(states) if context.blocks[own].block.shape == "door"]
        if doors:
            self._join_doors(context, cells[np.isin(states, doors)])

    def _context(self) -> CommandContext:
        """A burst of edits is one undo."""
        now = time.monotonic()
        if now - self._edited_at > _PAUSE_SECONDS:
            self._causes = []
        self._edited_at = now
        return CommandContext(self._script.sim, self._script.sender, causes=self._causes)

    def _read_state(self, args: Arguments, region: Callable[[], Region]) -> int:
        """An id and perhaps a data value, or else one of the game's names."""
        if args.has_a_name_next:
            return one_block(self._script.context(), ",".join(args.rest())).states[0]
        block = args.whole(), args.whole(0)
        if block == _ARMED_TNT:
            self._shared.armed.append(region())
        return self._shared.ids.state_of(*block)

    def _id_at(self, cell: Cell) -> Task[BlockId]:
        if not in_world(cell):
            return BlockId(0)
        yield from load_unless_there(self._grid, [column_of(cell)])
        if self._shared.is_armed(cell):
            return _ARMED_TNT
        return self._shared.ids.id_of(self._grid.state(cell))

    def _join_doors(self, context: CommandContext, cells: I64x2) -> None:
        """An id gives the lower half the facing, and the upper the hinge. Both need both."""
        grid = self._grid
        joined: dict[Cell, int] = {}
        for x, y, z in cells.tolist():
            is_upper = grid.blocks[grid.state((x, y, z))].properties.get("half") == "upper"
            bottom = x, y - is_upper, z
            top = beside(bottom, UP)
            lower, upper = grid.blocks[grid.state(bottom)], grid.blocks[grid.state(top)]
            halves = lower.properties.get("half"), upper.properties.get("half")
            if lower.name == upper.name and halves == ("lower", "upper"):
                whole = grid.blocks.variant(grid.state(bottom), hinge=upper.properties["hinge"])
                joined |= {bottom: whole, top: grid.blocks.variant(whole, half="upper")}
        if joined:
            set_blocks(grid, joined, context.new_cause())


def _sorted(a: Cell, b: Cell) -> tuple[Cell, Cell]:
    """The lowest and the highest corner of a box."""
    (x0, x1), (y0, y1), (z0, z1) = map(sorted, zip(a, b, strict=True))
    return (x0, y0, z0), (x1, y1, z1)


def _within_the_world(a: Cell, b: Cell) -> Region | None:
    """The part of a box that is inside the world, if any."""
    (x0, y0, z0), (x1, y1, z1) = _sorted(a, b)
    low = max(x0, -BORDER), max(y0, 0), max(z0, -BORDER)
    high = min(x1, BORDER), min(y1, HEIGHT - 1), min(z1, BORDER)
    return Region.between(low, high) if in_world(low) and in_world(high) else None
