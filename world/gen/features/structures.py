"""Sets a model, drawn as rows of letters, into the land."""

import numpy as np

from voxelsea.world.base.arrays import I64x3
from voxelsea.world.base.errors import GameError, quoted
from voxelsea.world.base.space import COLUMN_SHAPE
from voxelsea.world.content.blocks import AIR
from voxelsea.world.gen.recipe import Stamp
from voxelsea.world.gen.terrain.proto_column import CUBES, ProtoColumn
from voxelsea.world.gen.terrain.stage import Kit, Stage

MOST_SIDE = 256
_KEEP = -1


def stamp_stage(layer: Stamp, kit: Kit) -> Stage:
    model, (x, y, z) = _model(layer, kit), layer.at

    def stage(draft: ProtoColumn) -> None:
        corner = np.array((y, z - draft.north, x - draft.west))
        low, high = np.maximum(corner, 0), np.minimum(corner + model.shape, COLUMN_SHAPE)
        if (low < high).all():
            part = model[tuple(map(slice, low - corner, high - corner))]
            here = tuple(map(slice, low, high))
            draft.states[here] = np.where(part == _KEEP, draft.states[here], part)
            if kit.smooth:
                draft.depths[here][part > AIR] = CUBES

    return stage


def _model(layer: Stamp, kit: Kit) -> I64x3:
    """[y, z, x]. A dot, or the end of a short row, leaves the land as it is."""
    states = {".": _KEEP} | {
        letter: kit.state(block, f"legend.{letter}") for letter, block in layer.legend.items()
    }
    levels = [level.split() for level in layer.model]
    shape = (
        len(levels),
        max(map(len, levels)),
        max(len(row) for rows in levels for row in ["", *rows]),
    )
    if max(shape) > MOST_SIDE:
        raise GameError(f"the model is more than {MOST_SIDE} blocks across")
    model = np.full(shape, _KEEP)
    for y, rows in enumerate(levels):
        for z, row in enumerate(rows):
            if strays := sorted(set(row) - states.keys()):
                raise GameError(f"the model's letter {quoted(strays[0])} is not in the legend")
            model[y, z, : len(row)] = [states[letter] for letter in row]
    return model
