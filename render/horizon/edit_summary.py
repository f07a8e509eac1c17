"""What shows from afar of the edits to a column, found by comparing it with the generated one."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from voxelsea.render.horizon.boxes import NO_BOXES, boxes_around
from voxelsea.world.base.arrays import Bool2, Bool3, I64x2, U8x2, U16x2, U16x3
from voxelsea.world.base.space import HEIGHT, SIDE
from voxelsea.world.content.block_types import AIR, LAVA, WATER
from voxelsea.world.content.blocks import BlockRegistry

_LEVELS = np.arange(HEIGHT, dtype=np.uint8)[:, None, None]
_Z, _X = np.indices((SIDE, SIDE))


class Surface(NamedTuple):
    """One block at each x and z of a column. The arrays are indexed [z, x]."""

    states: U16x2
    heights: U8x2
    depths: U8x2  # below the highest water
    changed: Bool2  # whether it is not the generated block, or not at its height


@dataclass(frozen=True, eq=False)
class EditSummary:
    """The difference between a column and the generated one, as it looks from the sky."""

    top: Surface  # for the map
    ground: Surface  # under all trees and builds
    felled: Bool2  # [z, x]: no generated tree stands here
    boxes: I64x2  # of what is built on the ground, within the column: see `boxes_around`


def look_alike(first: EditSummary | None, second: EditSummary | None) -> bool:
    """Returns whether the horizon would draw two summaries the same."""
    if first is None or second is None:
        return first is second
    return (
        np.array_equal(first.ground, second.ground)
        and np.array_equal(first.felled, second.felled)
        and np.array_equal(first.boxes, second.boxes)
    )


class EditSummariser:
    """Compares columns with the generated ones, for one world's blocks. Any thread may use it."""

    def __init__(self, blocks: BlockRegistry) -> None:
        tables = blocks.tables
        self._is_solid = tables.collides | (tables.fluid == LAVA)
        self._is_ground = tables.opaque & ~blocks.tagged("log")
        self._is_smooth = tables.smooth
        self._is_water = tables.fluid == WATER

    def summarise(self, states: U16x3, generated: U16x3) -> EditSummary | None:
        """Returns None if no change shows, as for a mine or an edit that was undone."""
        differs = states != generated
        if not differs.any():
            return None
        solid = self._is_solid.take(states)
        old_ground = _highest(self._is_ground.take(generated))
        ground = _highest(solid & (old_ground >= _LEVELS))
        ground = self._with_sculpted(states, differs, ground)
        old_top = _highest(self._is_solid.take(generated))
        built = solid & differs & (ground < _LEVELS)
        roots = np.minimum(old_ground, HEIGHT - 2) + 1, _Z, _X
        is_cut = differs[roots] & (solid[roots] | self._is_solid[generated[roots]])
        summary = EditSummary(
            top=self._surface(states, differs, _highest(solid), old_top),
            ground=self._surface(states, differs, ground, old_ground),
            felled=is_cut | (ground != old_ground),
            boxes=boxes_around(np.where(built, states, AIR)) if built.any() else NO_BOXES,
        )
        shows = summary.top.changed | summary.ground.changed | summary.felled
        return summary if shows.any() or len(summary.boxes) else None

    def _with_sculpted(self, states: U16x3, differs: Bool3, ground: U8x2) -> U8x2:
        """Raises the ground by the smooth ground on it, unless that overhangs or floats."""
        sculpted = self._is_smooth.take(states) & differs & (ground < _LEVELS)
        top = np.maximum(_highest(sculpted), ground)
        raised: U8x2 = np.where(sculpted.sum(axis=0) >= 0.8 * (top - ground), top, ground)
        return raised

    def _surface(self, states: U16x3, differs: Bool3, heights: U8x2, old_heights: U8x2) -> Surface:
        water_level = _highest(self._is_water.take(states))
        depths = np.maximum(water_level, heights) - heights
        changed = differs[heights, _Z, _X] | (heights != old_heights)
        return Surface(states[heights, _Z, _X], heights, depths, changed)


def _highest(cells: Bool3) -> U8x2:
    """Returns the y of the highest true cell at each z and x, or 0."""
    heights: U8x2 = (cells * _LEVELS).max(axis=0)
    return heights
