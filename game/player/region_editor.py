"""The builder's selection and clipboard, and the edits that work on whole regions."""

import math
from dataclasses import dataclass

import numpy as np

from voxelsea.game.signals import postponed
from voxelsea.world.base.arrays import Bool3, U16x3
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import Cell, with_neighbours
from voxelsea.world.content.blocks import AIR
from voxelsea.world.editing.edit import apply_edit
from voxelsea.world.grid.journal import CELL_BYTES, MOST_BYTES
from voxelsea.world.grid.region import Region
from voxelsea.world.ticking.streaming import Progress
from voxelsea.world.world import World

_CELLS_AT_ONCE = 1 << 18


@dataclass(frozen=True)
class Piece:
    """New states for a region. Each array is [y, z, x], or broadcasts to that."""

    region: Region
    states: U16x3 | int
    where: Bool3 | bool = True


class RegionEditor:
    def __init__(self, world: World) -> None:
        self._world, self._grid = world, world.grid
        self.corners: list[Cell | None] = [None, None]
        self.clipboard: U16x3 | None = None
        self.pasting = False  # its preview follows the player's aim
        self.with_air = True
        self.progress: Progress | None = None  # is told how far a long edit has come

    @property
    def selection(self) -> Region:
        if not (marked := [corner for corner in self.corners if corner]):
            raise GameError("nothing is selected; use the wand or select, or name a box")
        return Region.between(marked[0], marked[-1])

    @property
    def copied(self) -> U16x3:
        if self.clipboard is None:
            raise GameError("nothing has been copied")
        return self.clipboard

    def read(self, region: Region) -> U16x3:
        with self._world.streamer.pinned(region.columns(), self.progress):
            return region.read(self._grid)

    def paste(self, corner: Cell) -> int:
        build = self.copied
        return self.write(
            [Piece(Region.at(corner, build.shape), build, self.with_air or build != AIR)]
        )

    def write(self, pieces: list[Piece], *, joining: bool = True) -> int:
        """As one deed, wholly or not at all. Returns how many cells changed."""
        columns = {key for piece in pieces for key in piece.region.columns()}
        batches = [
            (piece, part) for piece in pieces for part in piece.region.slices(_CELLS_AT_ONCE)
        ]
        grid, changed = self._grid, 0
        cells = sum(math.prod(piece.region.shape) for piece in pieces)
        if cells * CELL_BYTES * (1 + grid.smooth) > 0.9 * MOST_BYTES:
            raise GameError("that would be too much to undo; do it in parts")
        # The neighbours of its neighbours too, where a fence may have to join on.
        needed = sorted(with_neighbours(with_neighbours(columns) if joining else columns))
        with self._world.streamer.pinned(needed, self.progress), postponed():
            cause = grid.journal.new_cause()
            for done, (piece, part) in enumerate(batches):
                if self.progress:
                    self.progress("Building", done / len(batches))
                within, shape = piece.region.indices_of(part), piece.region.shape
                where = np.broadcast_to(piece.where, shape)[within]
                states = np.broadcast_to(piece.states, shape)[within][where].astype(np.uint16)
                addresses = part.addresses(grid)[where.ravel()]
                changed += len(apply_edit(grid, addresses, states, cause, joining=joining))
        return changed
