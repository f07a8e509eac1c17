"""Paints what has been built, dug and blasted on a map, whether or not its columns are loaded."""

from collections.abc import Mapping

import numpy as np

from voxelsea.game.client.maps.chart import surface_colours
from voxelsea.render.horizon.edit_summary import Surface
from voxelsea.render.horizon.edited_columns import EditedColumn
from voxelsea.render.packs.pack import ResourcePack
from voxelsea.world.base.arrays import F64x3, I64x3
from voxelsea.world.base.space import SIDE, ColumnKey
from voxelsea.world.content.block_types import AIR
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.search.survey import Survey


def paint_edits(
    colours: F64x3,
    generator: Generator,
    survey: Survey,
    edited: Mapping[ColumnKey, EditedColumn],
    pack: ResourcePack,
) -> None:
    """Recolours the points of a survey at which the top block is not the generated one.

    The survey must be of whole columns, and its spacing must divide a column's side.
    """
    spacing = survey.spacing
    per_column = SIDE // spacing
    planes = np.zeros((4, *survey.biomes.shape), np.int64)
    for (column_x, column_z), column in edited.items():
        i = (column_x * SIDE - survey.west) // spacing
        k = (column_z * SIDE - survey.north) // spacing
        if min(i, k) >= 0 and max(i, k) < len(colours) and (summary := column.summary()):
            planes[:, k : k + per_column, i : i + per_column] = _pixels(summary.top, spacing)
    states, depths, south, east = planes
    changed = states != AIR
    if changed.any():
        tints = np.moveaxis(generator.biomes.tints[survey.biomes], 2, 0)
        slopes = south / 4, east / 4
        painted = surface_colours(generator.blocks, states, tints, depths, slopes, pack)
        colours[changed] = painted[changed]


def _pixels(top: Surface, spacing: int) -> I64x3:
    """Returns the state, the water's depth and the rise over two blocks to the south and east.

    A pixel shows the highest of its changed blocks, so that a thin wall shows at every zoom.
    """
    heights = top.heights.astype(np.int64)
    states = np.where(top.changed, top.states, AIR)
    planes = np.array([states, top.depths, *np.gradient(2 * heights)], np.int64)
    count = SIDE // spacing
    stacks = np.arange(SIDE**2).reshape(count, spacing, count, spacing)
    by_pixel = stacks.swapaxes(1, 2).reshape(count, count, -1)
    highest = np.where(top.changed, heights, -1).ravel()[by_pixel].argmax(axis=2, keepdims=True)
    chosen = np.take_along_axis(by_pixel, highest, axis=2)[..., 0]
    return planes.reshape(len(planes), -1)[:, chosen]
