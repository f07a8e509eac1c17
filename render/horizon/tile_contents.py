"""What a tile of the horizon shows: the generated land, with the edits laid over it."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from voxelsea.render.horizon.boxes import MOST_BOXES, NO_BOXES
from voxelsea.render.horizon.edit_summary import EditSummary, Surface
from voxelsea.world.base.arrays import Bool2, I64x2
from voxelsea.world.base.space import SIDE, ColumnKey
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.search.lod_heightmap import LodHeightmap, LodPatch

TileKey = tuple[int, int, int]  # its west and north, and the spacing of its points

CELLS = 32  # along a tile's side
_MOST_TILE_BOXES = 64 * MOST_BOXES  # all that the finest tile can have. The largest are kept


class TileContents(NamedTuple):
    """The ground, the trees and the builds of one tile."""

    patch: LodPatch
    flooded: Bool2  # [z, x]: the sea covers that point
    trees: I64x2  # see `LodHeightmap.sample`
    boxes: I64x2  # see `boxes_around`; in the world's coordinates


def tile_contents(
    heightmap: LodHeightmap, tile: TileKey, summaries: Mapping[ColumnKey, EditSummary]
) -> TileContents:
    west, north, spacing = tile
    side = CELLS * spacing
    patch, trees = heightmap.sample(*tile, CELLS + 1)
    flooded = patch.heights < heightmap.generator.sea_level
    felled = np.zeros((side + SIDE, side + SIDE) if len(trees) else (0, 0), np.bool_)
    boxes = [NO_BOXES]
    for (column_x, column_z), summary in summaries.items():
        x = column_x * SIDE - west
        z = column_z * SIDE - north
        if not (0 <= x <= side and 0 <= z <= side):  # the last points are in the next columns
            continue
        if x % spacing == 0 and z % spacing == 0:
            _reshape_ground(patch, flooded, summary.ground, x, z, heightmap.generator)
        if len(trees):
            felled[z : z + SIDE, x : x + SIDE] = summary.felled
        if x < side and z < side:
            boxes.append(_placed_boxes(summary, west + x, north + z, spacing))
    standing = trees[~felled[trees[:, 2] - north, trees[:, 0] - west]]
    return TileContents(patch, flooded, standing, _largest(np.concatenate(boxes)))


def _reshape_ground(
    patch: LodPatch, flooded: Bool2, ground: Surface, x: int, z: int, generator: Generator
) -> None:
    """Moves the points in one column, which is at x and z within the patch, to its ground."""
    spacing = patch.spacing
    for k, i in np.argwhere(ground.changed[::spacing, ::spacing]).tolist():
        stack = k * spacing, i * spacing
        point = z // spacing + k, x // spacing + i
        if max(point) > CELLS:
            continue
        height = int(ground.heights[stack]) + 1
        depth = int(ground.depths[stack])
        state = int(ground.states[stack])
        flooded[point] = depth > 0 and abs(height + depth - generator.sea_level) <= 1  # or ice
        if depth and not flooded[point]:  # a pond, at a level of its own
            height += depth
            state = generator.blocks.defaults["water"]
        patch.heights[point] = height
        patch.states[:, *point] = state


def _placed_boxes(summary: EditSummary, west: int, north: int, spacing: int) -> I64x2:
    boxes: I64x2 = summary.boxes + np.array([west, 0, north, west, 0, north, 0])
    # The tile's ground may be lower than the real one, so what stands on it gets foundations.
    ground = summary.ground.heights[summary.boxes[:, 2], summary.boxes[:, 0]]
    boxes[boxes[:, 1] - 1 <= ground, 1] -= spacing // 2
    return boxes


def _largest(boxes: I64x2) -> I64x2:
    sizes = boxes[:, 3:6] - boxes[:, :3]
    areas = (sizes * np.roll(sizes, 1, axis=1)).sum(axis=1)
    return boxes[np.argsort(-areas, kind="stable")[:_MOST_TILE_BOXES]]
