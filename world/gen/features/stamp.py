"""Places a stamp: one model, at the position that the recipe gives."""

import numpy as np

from voxelsea.world.base.arrays import I64x3
from voxelsea.world.base.space import COLUMN_SHAPE
from voxelsea.world.content.block_types import AIR
from voxelsea.world.gen.features.drawings import BLANK, read_drawing
from voxelsea.world.gen.recipe import StampLayer
from voxelsea.world.gen.terrain.proto_column import KEEP_CUBES, ProtoColumn
from voxelsea.world.gen.terrain.stage import LayerContext, Stage

_KEEP = -1  # in place of a state: leave the cell as it is


def stamp_stage(layer: StampLayer, context: LayerContext) -> Stage:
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


def _parse_model(layer: StampLayer, context: LayerContext) -> I64x3:
    """Returns the model's states as [y, z, x], with _KEEP for a blank."""
    states = {BLANK: _KEEP}
    for letter, block in layer.legend.items():
        states[letter] = context.state(block, f"legend.{letter}")
    model: I64x3 = np.array(list(states.values()))[read_drawing(layer.model, list(states))]
    return model
