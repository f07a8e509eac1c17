"""Sets sources of water and lava into steep rock, where they have somewhere to fall."""

from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import Bool1, I64x2, U16x3
from voxelsea.world.base.rng import scramble
from voxelsea.world.base.space import HEIGHT, SIDE
from voxelsea.world.content.blocks import AIR
from voxelsea.world.gen.features.rules import (
    Conditions,
    compile_conditions,
    depth_of,
    holds,
    possible_rules,
)
from voxelsea.world.gen.recipe import Springs
from voxelsea.world.gen.terrain.proto_column import ProtoColumn
from voxelsea.world.gen.terrain.stage import Kit, Stage
from voxelsea.world.jit.kernels import helper, kernel

_TRIES = 8  # spots in a column, for each rule
_RUN = 4  # the blocks outward within which a spring must make its fall


class _Plan(NamedTuple):
    conditions: Conditions
    springs: I64x2  # [rule]: the liquid, and the least fall
    opaque: Bool1


def springs_stage(layer: Springs, kit: Kit) -> Stage:
    rows = [(kit.state(r.block, f"rules[{n}]"), r.fall) for n, r in enumerate(layer.rules)]
    springs = np.array(rows, np.int64).reshape(-1, 2)
    plan = _Plan(compile_conditions(layer.rules, kit), springs, kit.blocks.tables.opaque)
    return lambda draft: _set_springs(draft, plan)


@helper
def _fall(states: U16x3, opaque: Bool1, x: int, y: int, z: int) -> int:
    """How far liquid would drop from a cell that is walled in but for one side. Otherwise 0."""
    walls, east, south = opaque[states[y - 1, z, x]] + opaque[states[y + 1, z, x]], 0, 0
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
def _set_spring(draft: ProtoColumn, plan: _Plan, number: int) -> None:
    """At most one. It keeps to the middle of the column, where the whole of its fall is known."""
    rule, states = plan.conditions[number], draft.states
    for attempt in range(_TRIES):
        bits = scramble(rule["seed"], draft.west, attempt, draft.north)
        x, z = _RUN + bits % (SIDE - 2 * _RUN), _RUN + (bits >> 16) % (SIDE - 2 * _RUN)
        if draft.springs[z, x]:
            continue
        for y in range(min(rule["y"][1], HEIGHT - 2), max(rule["y"][0], 1) - 1, -1):
            fall = _fall(states, plan.opaque, x, y, z) if plan.opaque[states[y, z, x]] else 0
            depth = depth_of(draft, x, y, z) if fall >= plan.springs[number, 1] else 0.0
            if depth > 0 and holds(rule, draft, x, y, z, depth):  # in the land, not in a tree
                states[y, z, x], draft.springs[z, x] = plan.springs[number, 0], y
                return


@kernel
def _set_springs(draft: ProtoColumn, plan: _Plan) -> None:
    for number, possible in enumerate(possible_rules(draft, plan.conditions)):
        if possible:
            _set_spring(draft, plan, number)
