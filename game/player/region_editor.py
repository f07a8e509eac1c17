"""A builder's selection and clipboard, and the edits that work on whole regions."""

import copy
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from voxelsea.game.core.tasks import Task, load_around
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.containers import stacks_in
from voxelsea.game.items.stacks import tally_with_wear
from voxelsea.game.signals import postponed
from voxelsea.world.base.arrays import Bool3, U16x3
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.progress import ProgressCallback
from voxelsea.world.base.space import Cell, with_neighbours
from voxelsea.world.content.block_types import AIR
from voxelsea.world.editing.builds import Build, block_entities_in
from voxelsea.world.editing.edit import apply_edit, set_block_entities
from voxelsea.world.grid.block_entities import BlockEntity
from voxelsea.world.grid.journal import CELL_BYTES, MOST_BYTES
from voxelsea.world.grid.region import Region

_CELLS_AT_ONCE = 1 << 18


@dataclass(frozen=True)
class RegionFill:
    """New blocks for a region. Each array is [y, z, x], or broadcasts to that."""

    region: Region
    states: U16x3 | int
    where: Bool3 | bool = True
    block_entities: Mapping[Cell, BlockEntity] = field(default_factory=dict)  # from its low corner

    @classmethod
    def of(cls, build: Build, corner: Cell, *, with_air: bool = True) -> Self:
        where = with_air or build.states != AIR
        return cls(Region.at(corner, build.shape), build.states, where, build.block_entities)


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
        batches = [(fill, part) for fill in fills for part in fill.region.slices(_CELLS_AT_ONCE)]
        changed = 0
        with postponed():
            cause = grid.journal.new_cause(self._author)
            for done, (fill, part) in enumerate(batches):
                if progress:
                    progress("Building", done / len(batches))
                within = fill.region.indices_of(part)
                where = np.broadcast_to(fill.where, fill.region.shape)[within]
                states = np.broadcast_to(fill.states, fill.region.shape)[within][where]
                addresses = part.addresses(grid)[where.ravel()]
                edit = apply_edit(
                    grid, addresses, states.astype(np.uint16), cause, connecting=connecting
                )
                changed += len(edit)
            self._write_block_entities(fills, cause, moving=moving)
        return changed

    def _write_block_entities(
        self, fills: Sequence[RegionFill], cause: int, *, moving: bool
    ) -> None:
        changes: dict[Cell, BlockEntity | None] = {}
        for fill in fills:
            west, bottom, north = fill.region.low
            where = np.broadcast_to(fill.where, fill.region.shape)
            # A container that has moved on leaves nothing behind, even under another of its kind.
            for x, y, z in block_entities_in(self._grid, fill.region) if moving else ():
                if where[y - bottom, z - north, x - west]:
                    changes[x, y, z] = None
            for (x, y, z), entity in fill.block_entities.items():
                changes[west + x, bottom + y, north + z] = copy.deepcopy(entity)
        set_block_entities(self._grid, changes, cause)
        copied = tally_with_wear(stacks_in(changes.values()))
        if moving:
            self._sim.drops.take_back(copied, [cause])
        elif transaction := self._grid.journal.transactions.get(cause):
            transaction.copied_items = copied
