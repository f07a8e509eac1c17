"""A builder's selection and clipboard, and the edits that work on whole regions."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from voxelsea.game.core.player import Player
from voxelsea.game.core.tasks import Task, load_around
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.containers import stacks_in
from voxelsea.game.items.stacks import Stack, tally_with_wear
from voxelsea.game.player.whole_blocks import halves_outside, remove_lone_halves
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.progress import ProgressCallback
from voxelsea.world.base.space import (
    EAST,
    HEIGHT,
    NORTH,
    SOUTH,
    WEST,
    Cell,
    Point,
    beside,
    cell_of,
    facing,
    with_neighbours,
)
from voxelsea.world.base.vectors import plus
from voxelsea.world.editing.builds import Build
from voxelsea.world.editing.edit import set_block_entities
from voxelsea.world.editing.fills import RegionFill, write_hermite
from voxelsea.world.grid.block_entities import BlockEntity
from voxelsea.world.grid.journal import CELL_BYTES, MOST_BYTES
from voxelsea.world.grid.region import Region
from voxelsea.world.physics.raycast import cast_ray

TOOL_REACH = 48.0  # of the wand, a brush and a paste, in creative
_IN_THE_AIR = 12  # how far off a paste hangs, with nothing in sight
_CELLS_AT_ONCE = 1 << 18


class CopyOrigin(NamedTuple):
    """Where a copy was made, which WorldEdit's paste goes by."""

    feet: Cell | None  # of the builder, unless it came from a file
    offset: Cell  # from there to the copy's lowest corner. It turns with the copy


class RegionEditor:
    """One builder's selection and clipboard, and the edits of whole regions that commands make."""

    def __init__(self, sim: WorldSimulation, author: str) -> None:
        self._sim = sim
        self._grid = sim.grid
        self._author = author
        self.corners: list[Cell | None] = [None, None]
        self._clipboard: Build | None = None
        self.origin: CopyOrigin | None = None  # of the clipboard
        self._pasting = False
        self.pinned_at: Cell | None = None  # the middle of a nudged preview's floor
        self.with_air = True

    @property
    def clipboard(self) -> Build | None:
        return self._clipboard

    @clipboard.setter
    def clipboard(self, build: Build | None) -> None:
        self._clipboard = build
        self.origin = None

    @property
    def pasting(self) -> bool:
        """Whether a preview of the clipboard shows. It follows the aim until it is nudged."""
        return self._pasting

    @pasting.setter
    def pasting(self, pasting: bool) -> None:
        self._pasting = pasting
        self.pinned_at = None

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

    def mark_corner(self, index: int, cell: Cell) -> str:
        """Sets one of the selection's two corners, and returns the news for the builder."""
        self.corners[index] = cell
        text = "The {} corner is at {} {} {}".format(("first", "second")[index], *cell)
        if other := self.corners[1 - index]:
            sizes = [abs(a - b) + 1 for a, b in zip(cell, other, strict=True)]
            text += f", which makes {' x '.join(map(str, sizes))}"
        return text

    def keep_copy(self, build: Build, corner: Cell, feet: Cell) -> None:
        """Puts a build on the clipboard, with where its lowest corner and the builder were."""
        self.clipboard = build
        self.origin = CopyOrigin(
            feet, (corner[0] - feet[0], corner[1] - feet[1], corner[2] - feet[2])
        )

    def rotate_copy(self, quarters: int) -> None:
        """Turns it clockwise, and its origin about the builder."""
        for _ in range(quarters):
            if self.origin:
                x, y, z = self.origin.offset
                length = self.copied.shape[1]
                self.origin = self.origin._replace(offset=(1 - length - z, y, x))
            self._clipboard = self.copied.rotated(self._grid.blocks, 1)

    def mirror_copy(self, axis: str) -> None:
        """Mirrors it along "x", "y" or "z", and its origin about the builder."""
        height, length, width = self.copied.shape
        if self.origin:
            x, y, z = self.origin.offset
            offsets = {
                "x": (1 - width - x, y, z),
                "y": (x, 1 - height - y, z),
                "z": (x, y, 1 - length - z),
            }
            self.origin = self.origin._replace(offset=offsets[axis])
        if axis == "y":
            self._clipboard = self.copied.upside_down(self._grid.blocks)
        else:
            self._clipboard = self.copied.mirrored(self._grid.blocks, axis)

    def preview_corner(self, player: Player, eye: Point, look: Point) -> Cell:
        """Where the clipboard would go: where it is pinned, or else reaching away from the aim."""
        height, length, width = self.copied.shape
        if self.pinned_at:
            x, y, z = self.pinned_at
            x -= width // 2
            z -= length // 2
        else:
            hit = cast_ray(self._grid, eye, look, TOOL_REACH if player.creative else player.reach)
            x, y, z = beside(hit.cell, hit.side) if hit else cell_of(plus(eye, look, _IN_THE_AIR))
            side = facing(player.yaw)
            x -= {EAST: 0, WEST: width - 1}.get(side, width // 2)
            z -= {SOUTH: 0, NORTH: length - 1}.get(side, length // 2)
        return x, max(0, min(y, HEIGHT - height)), z

    def pin_preview(self, corner: Cell) -> None:
        """Holds the preview there. It is held by its middle, so that it turns on the spot."""
        _, length, width = self.copied.shape
        self.pinned_at = corner[0] + width // 2, corner[1], corner[2] + length // 2

    def prepare(self, *regions: Region, reading: Region | None = None) -> Task[None]:
        """Waits until some regions can be written and another read, unless they are too large."""
        cells = sum(math.prod(region.shape) for region in regions)
        planes = 2 if self._grid.ground.is_smooth else 1
        if cells * CELL_BYTES * planes > 0.9 * MOST_BYTES:
            raise GameError("that would be too much to undo; do it in parts")
        # The neighbours of their neighbours too, where a fence may have to connect.
        columns = {key for region in (*regions, reading) if region for key in region.columns()}
        yield from load_around(with_neighbours(columns))

    def paste(
        self,
        corner: Cell,
        progress: ProgressCallback | None,
        new_cause: Callable[[], int] | None = None,
    ) -> Task[int]:
        fill = RegionFill.of(self.copied, corner, with_air=self.with_air)
        yield from self.prepare(fill.region)
        return self.write([fill], progress, cause=new_cause() if new_cause else None)

    def write(
        self,
        fills: Sequence[RegionFill],
        progress: ProgressCallback | None,
        *,
        connecting: bool = True,
        moving: bool = False,
        cause: int | None = None,
    ) -> int:
        """Fills prepared regions as one transaction, and returns how many cells changed.

        It is a new one unless a `cause` is given.
        When `moving`, what it puts in containers comes out of those that it replaces.
        """
        grid = self._grid
        cause = cause or grid.journal.new_cause(self._author)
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
        grid = self._grid
        changes: dict[Cell, BlockEntity | None] = {}
        for fill in fills:
            for cell, entity in fill.block_entity_changes(grid).items():
                # Where fills overlap, a later one may have replaced its block.
                if entity is None or entity.kind == grid.blocks[grid.state(cell)].behaviour:
                    changes[cell] = entity
        set_block_entities(grid, changes, cause)
        return tally_with_wear(stacks_in(changes.values()))
