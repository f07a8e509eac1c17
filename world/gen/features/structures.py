"""Places structures: models that a recipe draws as rows of letters."""

import numpy as np

from voxelsea.world.base.arrays import I64x3
from voxelsea.world.base.errors import GameError, quoted
from voxelsea.world.base.space import COLUMN_SHAPE
from voxelsea.world.content.block_types import AIR
from voxelsea.world.gen.recipe import StructureLayer
from voxelsea.world.gen.terrain.proto_column import KEEP_CUBES, ProtoColumn
from voxelsea.world.gen.terrain.stage import LayerContext, Stage

MAX_SIDE = 256
_KEEP = -1  # in place of a state: leave the cell as it is


def structure_stage(layer: StructureLayer, context: LayerContext) -> Stage:
    model = _parse_model(layer, context)
    x, y, z = layer.at

    def stage(proto: ProtoColumn) -> None:
        corner = np.array((y, z - proto.north, x - proto.west))
        low = np.maximum(corner, 0)
        high = np.minimum(corner + model.shape, COLUMN_SHAPE)
        if (low < high).all():
            part = model[tuple(map(slice, low - corner, high - corner))]
            here = tuple(map(slice, low, high))
            proto.states[here] = np.where(part == _KEEP, proto.states[here], part)
            if context.smooth:
                proto.depths[here][part > AIR] = KEEP_CUBES

    return stage


def _parse_model(layer: StructureLayer, context: LayerContext) -> I64x3:
    """Returns the model's states as [y, z, x], with _KEEP for a dot or the end of a short row."""
    states = {".": _KEEP}
    for letter, block in layer.legend.items():
        states[letter] = context.state(block, f"legend.{letter}")
    levels = [level.split() for level in layer.model]
    length = max(len(rows) for rows in levels)
    width = max((len(row) for rows in levels for row in rows), default=0)
    shape = len(levels), length, width
    if max(shape) > MAX_SIDE:
        raise GameError(f"the model is more than {MAX_SIDE} blocks across")
    model = np.full(shape, _KEEP)
    for y, rows in enumerate(levels):
        for z, row in enumerate(rows):
            if unknown_letters := sorted(set(row) - states.keys()):
                raise GameError(
                    f"the model's letter {quoted(unknown_letters[0])} is not in the legend"
                )
            model[y, z, : len(row)] = [states[letter] for letter in row]
    return model
