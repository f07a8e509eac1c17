"""Lines the caves of each region with its own rock, on their walls as on their floors."""

from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import Bool1, Bool2, I64x1, I64x2, U16x2
from voxelsea.world.base.rng import roll
from voxelsea.world.base.space import HEIGHT, SIDE
from voxelsea.world.gen.recipe import LiningLayer
from voxelsea.world.gen.recipe_types import at
from voxelsea.world.gen.terrain.proto_column import MARGIN, RIM, STEP, ProtoColumn, bilinear
from voxelsea.world.gen.terrain.stage import LayerContext, Stage
from voxelsea.world.jit.kernels import helper, kernel


class _LiningConfig(NamedTuple):
    """A lining layer, compiled for the kernel."""

    densities: I64x1  # [rule]: the index of a field
    heights: I64x2  # [rule]: its lowest and highest y
    strata: U16x2  # [rule, y]
    replaced: Bool1  # [state]
    roof: int
    seed: int


def lining_stage(layer: LiningLayer, context: LayerContext) -> Stage:
    strata = np.zeros((len(layer.rules), HEIGHT), np.uint16)
    densities = np.zeros(len(layer.rules), np.int64)
    for number, rule in enumerate(layer.rules):
        with at(f"{context.place}.rules[{number}]"):
            names = np.atleast_1d(rule.block).tolist()
            strata[number] = np.resize([context.blocks.parse(name) for name in names], HEIGHT)
            densities[number] = context.fields.index(rule.density)
    replaced = np.zeros(len(context.blocks.tables.opaque), np.bool_)
    replaced[[context.state(name, "within") for name in layer.within]] = True
    heights = np.array([rule.y for rule in layer.rules], np.int64).reshape(-1, 2)
    config = _LiningConfig(densities, heights, strata, replaced, layer.roof, context.layer_seed())
    return lambda proto: _line_caves(proto, config)


@helper
def _line_cube(
    proto: ProtoColumn, config: _LiningConfig, rule: int, lined: Bool2, j: int, k: int, i: int
) -> None:
    """Lines one lattice cube, whose k and i count from the column's corner."""
    low, high = config.heights[rule, 0], config.heights[rule, 1]
    for y in range(max(j * STEP, low), min((j + 1) * STEP, high + 1)):
        rock = config.strata[rule, y]
        for z in range(k * STEP, (k + 1) * STEP):
            for x in range(i * STEP, (i + 1) * STEP):
                state = proto.states[y, z, x]
                is_deep = y + config.roof <= proto.ground[z + RIM, x + RIM]
                is_lined = lined[z, x] & is_deep & config.replaced[state]
                proto.states[y, z, x] = rock if is_lined else state


@helper
def _choose_stacks(proto: ProtoColumn, config: _LiningConfig, rule: int, lined: Bool2) -> None:
    """A density between 0 and 1 lines that share of the stacks, so that a region frays out."""
    density = proto.fields[config.densities[rule]]
    for z in range(SIDE):
        for x in range(SIDE):
            chance = roll(config.seed, proto.west + x, rule, proto.north + z)
            lined[z, x] = chance < bilinear(density, x, z)


@kernel
def _line_caves(proto: ProtoColumn, config: _LiningConfig) -> None:
    lined = np.empty((SIDE, SIDE), np.bool_)
    cubes = SIDE // STEP  # along a side of the column
    for rule in range(len(config.densities)):
        own_points = proto.fields[config.densities[rule], MARGIN:-MARGIN, MARGIN:-MARGIN]
        if own_points.max() <= 0:
            continue
        _choose_stacks(proto, config, rule, lined)
        for j in range(config.heights[rule, 0] // STEP, config.heights[rule, 1] // STEP + 1):
            for k in range(cubes):
                for i in range(cubes):
                    if proto.near_caves[j, k + MARGIN, i + MARGIN]:
                        _line_cube(proto, config, rule, lined, j, k, i)
