"""Lines the caves of each region with its own rock, on their walls as on their floors."""

from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import Bool1, I64x1, I64x2, U16x2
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
def _line_stack(proto: ProtoColumn, config: _LiningConfig, rule: int, x: int, z: int) -> None:
    """Lines the cells at one x and z that are in a lattice cube with a cave."""
    low = config.heights[rule, 0]
    high = min(config.heights[rule, 1], proto.ground[z + RIM, x + RIM] - config.roof)
    for j in range(low // STEP, high // STEP + 1):
        if proto.near_caves[j, z // STEP + MARGIN, x // STEP + MARGIN]:
            for y in range(max(j * STEP, low), min((j + 1) * STEP, high + 1)):
                if config.replaced[proto.states[y, z, x]]:
                    proto.states[y, z, x] = config.strata[rule, y]


@kernel
def _line_caves(proto: ProtoColumn, config: _LiningConfig) -> None:
    """A density between 0 and 1 lines that share of the stacks, so that a region frays out."""
    for rule in range(len(config.densities)):
        density = proto.fields[config.densities[rule]]
        if density.max() <= 0:
            continue
        for z in range(SIDE):
            for x in range(SIDE):
                share = bilinear(density, x, z)
                if share >= 1 or roll(config.seed, proto.west + x, rule, proto.north + z) < share:
                    _line_stack(proto, config, rule, x, z)
