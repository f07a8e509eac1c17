"""Carves flooded caves: water in the ground, between the heights that two fields give."""

import math

from voxelsea.world.base.arrays import F64x2
from voxelsea.world.content.block_types import AIR
from voxelsea.world.gen.recipe import FloodedCavesLayer
from voxelsea.world.gen.terrain.proto_column import (
    PADDED_SIDE,
    RIM,
    ProtoColumn,
    in_column,
    upsample,
)
from voxelsea.world.gen.terrain.stage import LayerContext, Stage
from voxelsea.world.jit.kernels import helper, kernel

_SMOOTHED = 3  # how far outside a cave smooth ground is told of it


def flooded_caves_stage(layer: FloodedCavesLayer, context: LayerContext) -> Stage:
    floor = context.fields.index(layer.floor)
    ceiling = context.fields.index(layer.ceiling)
    wall = context.state(layer.wall, "wall")
    water = context.blocks.defaults["water"]
    return lambda proto: _flood_caves(proto, floor, ceiling, context.sea_level, water, wall)


@helper
def _span(floors: F64x2, ceilings: F64x2, sea_level: int, x: int, z: int) -> tuple[int, int]:
    """The lowest y of the cave at an x and z, and the first above it."""
    low = max(math.ceil(floors[z + RIM, x + RIM]), 1)
    return low, min(math.ceil(ceilings[z + RIM, x + RIM]), sea_level - 1)


@helper
def _wall_off(proto: ProtoColumn, wall: int, x: int, low: int, end: int, z: int) -> None:
    if in_column(x, z):
        for y in range(low, end):
            if proto.states[y, z, x] == AIR:
                proto.states[y, z, x] = wall


@helper
def _round_off(proto: ProtoColumn, floor: float, ceiling: float, x: int, z: int) -> None:
    """Lessens the depths of smooth ground in and around a cave."""
    low = max(math.floor(floor) - _SMOOTHED, 0)
    for y in range(low, min(math.ceil(ceiling) + _SMOOTHED, len(proto.depths))):
        proto.depths[y, z, x] = min(proto.depths[y, z, x], max(floor - y, y - ceiling))


@kernel
def _flood_caves(
    proto: ProtoColumn, floor: int, ceiling: int, sea_level: int, water: int, wall: int
) -> None:
    if (proto.fields[ceiling] - proto.fields[floor]).max() <= 0:
        return
    floors = upsample(proto.fields[floor])
    ceilings = upsample(proto.fields[ceiling])
    for z in range(-RIM, PADDED_SIDE - RIM):
        for x in range(-RIM, PADDED_SIDE - RIM):
            low, end = _span(floors, ceilings, sea_level, x, z)
            if in_column(x, z):
                _round_off(proto, floors[z + RIM, x + RIM], ceilings[z + RIM, x + RIM], x, z)
            if low >= end:
                continue
            proto.ground_carved[z + RIM, x + RIM] |= low <= proto.ground[z + RIM, x + RIM] < end
            for dx, dz in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                _wall_off(proto, wall, x + dx, low, end, z + dz)
            _wall_off(proto, wall, x, low - 1, end + 1, z)
            if in_column(x, z):
                proto.states[low:end, z, x] = water
