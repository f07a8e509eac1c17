"""A builder's selection and clipboard, and the edits that work on whole regions."""

import math
from collections import Counter
from collections.abc import Sequence

from voxelsea.game.core.tasks import Task, load_around
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.containers import stacks_in
from voxelsea.game.items.stacks import Stack, tally_with_wear
from voxelsea.game.player.whole_blocks import halves_outside, remove_lone_halves
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.progress import ProgressCallback
from voxelsea.world.base.space import Cell, with_neighbours
from voxelsea.world.editing.builds import Build
from voxelsea.world.editing.edit import set_block_entities
from voxelsea.world.editing.fills import RegionFill, write_hermite
from voxelsea.world.grid.block_entities import BlockEntity
from voxelsea.world.grid.journal import CELL_BYTES, MOST_BYTES
from voxelsea.world.grid.region import Region

_CELLS_AT_ONCE = 1 << 18


class RegionEditor:
    """One builder's selection and clipboard, and the edits of whole regions that commands make."""

    def __init__(self, sim: WorldSimulation, author: str) -> None:
        self._sim = sim
        self._grid = sim.grid
        self._author = author
        self.corners: list[Cell | None] = [None, None]
        self.clipboard: Build | None = None
        self.pasting = False  # its preview follows the player's aim
        self.with_air = True

    @property
    def selection(self) -> Region:
        marked = [corner for corner in self.corners if corner]
        if not marked:
            raise GameError("nothing is selected; use the wand or select, or name a box")
        return Region.between(marked[0], marked[-1])

    @property
    def copied(self) -> Build:
        if self.clipboard is None:
            raise GameError("nothing has been copied")
        return self.clipboard

    def prepare(self, *regions: Region, reading: Region | None = None) -> Task[None]:
        """Waits until some regions can be written and another read, unless they are too large."""
        cells = sum(math.prod(region.shape) for region in regions)
        planes = 2 if self._grid.ground.is_smooth else 1
        if cells * CELL_BYTES * planes > 0.9 * MOST_BYTES:
            raise GameError("that would be too much to undo; do it in parts")
        # The neighbours of their neighbours too, where a fence may have to connect.
        columns = {key for region in (*regions, reading) if region for key in region.columns()}
        yield from load_around(with_neighbours(columns))

    def paste(self, corner: Cell, progress: ProgressCallback | None) -> Task[int]:
        fill = RegionFill.of(self.copied, corner, with_air=self.with_air)
        yield from self.prepare(fill.region)
        return self.write([fill], progress)

    def write(
        self,
        fills: Sequence[RegionFill],
        progress: ProgressCallback | None,
        *,
        connecting: bool = True,
        moving: bool = False,
    ) -> int:
        """Fills prepared regions as one transaction, and returns how many cells changed.

        When `moving`, what it puts in containers comes out of those that it replaces.
        """
        grid = self._grid
        cause = grid.journal.new_cause(self._author)
        batches = [(fill, part) for fill in fills for part in fill.region.slices(_CELLS_AT_ONCE)]
        # A move leaves the other halves, so that a build can be moved in parts.
        halves = {} if moving else halves_outside(self._sim, batches)
        changed = 0
        for done, (fill, part) in enumerate(batches):
            if progress:
                progress("Building", done / len(batches))
            changed += len(fill.write_part(grid, part, cause, connecting=connecting))
        changed += remove_lone_halves(self._sim, halves, cause)
        write_hermite(grid, fills, cause)
        contents = self._write_block_entities(fills, cause)
        if moving:
            self._sim.drops.take_back(contents, dropped_by=cause, taken_by=cause)
        else:
            grid.journal.note_made(cause, contents)
        return changed

    def _write_block_entities(self, fills: Sequence[RegionFill], cause: int) -> Counter[Stack]:
        """Returns what the new ones hold."""
        changes: dict[Cell, BlockEntity | None] = {}
        for fill in fills:
            changes |= fill.block_entity_changes(self._grid)
        set_block_entities(self._grid, changes, cause)
        return tally_with_wear(stacks_in(changes.values()))
