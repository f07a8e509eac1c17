"""Finds the height at which a piece sits naturally: on the ground, or in the wall of a cave."""

import itertools

import numpy as np

from voxelsea.world.base.arrays import Bool1, U16x3
from voxelsea.world.base.space import HEIGHT, SIDE, Cell
from voxelsea.world.content.block_types import AIR
from voxelsea.world.gen.recipe_structures import StructureLayer
from voxelsea.world.gen.structures.choices import Choices
from voxelsea.world.gen.structures.ground import GroundMap
from voxelsea.world.gen.terrain.proto_column import ProtoColumn

_LEAST_WATER = 3  # over any part of the bed that is built on
_CAVE_ROOF = 8  # the least rock over a piece in a cave
_SOLID_SHARE = 0.85  # of the floor and of the ceiling of such a piece
_DOORWAY = (2, 12)  # the fewest and the most open cells of its wall, at the height of the feet


def ground_under(
    cells: U16x3, west: int, north: int, ground: GroundMap, layer: StructureLayer, sea_level: int
) -> int | None:
    """The usual height of the ground under a piece, or None if that ground will not do."""
    _, length, width = cells.shape
    footprint = cells.any(axis=0)
    patch = ground.patch(west, north, width, length)
    heights = np.sort(patch.heights[footprint])
    lowest, middle, highest = heights[[0, len(heights) // 2, -1]].tolist()
    if layer.on == "sea_bed":
        is_right_side = highest + _LEAST_WATER < sea_level
    else:
        is_right_side = lowest + 1 >= sea_level
    is_level = highest - lowest <= layer.uneven
    is_clear = not patch.obstacles[footprint].any()
    if is_right_side and is_level and is_clear and layer.y[0] <= middle <= layer.y[1]:
        return int(middle)
    return None


def corner_in_cave(
    cells: U16x3, proto: ProtoColumn, opaque: Bool1, layer: StructureLayer, choices: Choices
) -> Cell | None:
    """A place in a column where a piece has rock below and above it, and a cave at its wall."""
    height, length, width = cells.shape
    low = layer.y[0]
    high = min(layer.y[1], int(proto.ground.min()) - _CAVE_ROOF - height, HEIGHT - height)
    states = proto.states[low : max(high, low) + height]
    solid = opaque[states]
    is_dry = (solid | (states == AIR)).all(axis=(1, 2))
    corners = itertools.product((0, SIDE - length), (0, SIDE - width))
    for z, x in choices.shuffled(corners) if high >= low else ():
        window = solid[:, z : z + length, x : x + width]
        counts = window.sum(axis=(1, 2))
        is_rock = counts >= _SOLID_SHARE * length * width
        open_in_wall = 2 * (length + width - 2) - (counts - window[:, 1:-1, 1:-1].sum(axis=(1, 2)))
        for y in np.flatnonzero(is_rock[: high - low + 1] & is_rock[height - 1 :]).tolist():
            feet, head = open_in_wall[y + 1 : y + 3].tolist()
            if _DOORWAY[0] <= min(feet, head) <= _DOORWAY[1] and is_dry[y : y + height].all():
                return proto.west + x, low + y, proto.north + z
    return None
