"""Sets sources of water and lava into steep rock, where they have somewhere to fall."""

from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import Bool1, I64x1, U16x3
from voxelsea.world.base.rng import scramble
from voxelsea.world.base.space import HEIGHT, SIDE
from voxelsea.world.content.block_types import AIR
from voxelsea.world.gen.features.rules import (
    Conditions,
    compile_conditions,
    depth_below_surface,
    possible_rules,
    rule_holds,
)
from voxelsea.world.gen.recipe import SpringsLayer
from voxelsea.world.gen.terrain.proto_column import ProtoColumn
from voxelsea.world.gen.terrain.stage import LayerContext, Stage
from voxelsea.world.jit.kernels import helper, kernel

_TRIES = 8  # the positions tried in a column, for each rule
_RUN = 4  # a spring must make its fall within this many blocks of the rock face


class _SpringConfig(NamedTuple):
    """A springs layer, compiled for the kernel."""

    conditions: Conditions
    liquids: I64x1  # [rule]: the state of the source
    min_falls: I64x1  # [rule]
    opaque: Bool1  # [state]


def springs_stage(layer: SpringsLayer, context: LayerContext) -> Stage:
    liquids = [context.state(rule.block, f"rules[{n}]") for n, rule in enumerate(layer.rules)]
    config = _SpringConfig(
        conditions=compile_conditions(layer.rules, context),
        liquids=np.array(liquids, np.int64),
        min_falls=np.array([rule.fall for rule in layer.rules], np.int64),
        opaque=context.blocks.tables.opaque,
    )
    return lambda proto: _set_springs(proto, config)


@helper
def _fall_height(states: U16x3, opaque: Bool1, x: int, y: int, z: int) -> int:
    """How far liquid would drop from a cell, or 0 unless it is open on exactly one side."""
    walls = opaque[states[y - 1, z, x]] + opaque[states[y + 1, z, x]]
    east = south = 0  # toward the open side
    for dx, dz in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        walls += opaque[states[y, z + dz, x + dx]]
        if states[y, z + dz, x + dx] == AIR:
            east, south = dx, dz
    if walls != 5 or east == south == 0:
        return 0
    low = y
    for _ in range(_RUN):
        x, z = x + east, z + south
        if opaque[states[low, z, x]]:
            break
        while low > 0 and not opaque[states[low - 1, z, x]]:
            low -= 1
    return y - low


@helper
def _set_spring(proto: ProtoColumn, config: _SpringConfig, number: int) -> None:
    """Sets at most one spring by a rule, in the middle of the column, where its fall is known."""
    rule = config.conditions[number]
    states = proto.states
    for attempt in range(_TRIES):
        bits = scramble(rule["seed"], proto.west, attempt, proto.north)
        x = _RUN + bits % (SIDE - 2 * _RUN)
        z = _RUN + (bits >> 16) % (SIDE - 2 * _RUN)
        if proto.springs[z, x]:
            continue
        for y in range(min(rule["y"][1], HEIGHT - 2), max(rule["y"][0], 1) - 1, -1):
            if not config.opaque[states[y, z, x]]:
                continue
            if _fall_height(states, config.opaque, x, y, z) < config.min_falls[number]:
                continue
            depth = depth_below_surface(proto, x, y, z)
            if depth > 0 and rule_holds(rule, proto, x, y, z, depth):  # in the land, not in a tree
                states[y, z, x] = config.liquids[number]
                proto.springs[z, x] = y
                return


@kernel
def _set_springs(proto: ProtoColumn, config: _SpringConfig) -> None:
    for number, possible in enumerate(possible_rules(proto, config.conditions)):
        if possible:
            _set_spring(proto, config, number)
