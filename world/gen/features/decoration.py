"""Dresses every floor and ceiling: coats of moss or ice, and plants from grass to kelp."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from voxelsea.world.base.arrays import Bool1, U8x3, U16x1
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
from voxelsea.world.gen.recipe import Cover, CoverRule, at
from voxelsea.world.gen.terrain.proto_column import ProtoColumn
from voxelsea.world.gen.terrain.stage import Kit, Stage
from voxelsea.world.jit.kernels import helper, kernel

_KEEP = -1
_GROWTH = np.dtype(
    [
        *((name, np.int64) for name in ("medium", "way", "coat", "plant", "tip")),
        ("length", np.int64, 2),
    ]
)
_Growth = Annotated[np.void, _GROWTH]


class _Plan(NamedTuple):
    conditions: Conditions
    growths: Annotated[NDArray[np.void], _GROWTH, 1]
    next_rule: U8x3  # [support, face, rule]: the first from that rule on that fits them
    water: int


def cover_stage(layer: Cover, kit: Kit) -> Stage:
    count = len(layer.rules)
    growths = np.zeros(count, _GROWTH)
    next_rule = np.full((kit.blocks.declared_count, 4, count + 1), count, np.uint8)
    for number, rule in reversed(list(enumerate(layer.rules))):
        with at(f"{kit.place}.rules[{number}]"):
            growths[number] = _growth(rule, kit)
            supports = [state for text in rule.on for state in kit.blocks.matching(text)]
        next_rule[supports, _face(rule.hanging, rule.submerged), : number + 1] = number
    water = kit.blocks.defaults["water"]
    plan = _Plan(compile_conditions(layer.rules, kit), growths, next_rule, water)
    return lambda draft: _cover(draft, plan)


@helper
def _face(hanging: bool, submerged: bool) -> int:
    return 2 * hanging + submerged


def _growth(rule: CoverRule, kit: Kit) -> tuple[object, ...]:
    blocks, wet = kit.blocks, str(rule.submerged).lower()
    plant, tip = (
        blocks.variant(blocks.parse(text), waterlogged=wet) if text else _KEEP
        for text in (rule.plant, rule.tip or rule.plant)
    )
    medium = blocks.defaults["water"] if rule.submerged else AIR
    coat = blocks.parse(rule.coat) if rule.coat else _KEEP
    return medium, -1 if rule.hanging else 1, coat, plant, tip, rule.length


@helper
def _grow(draft: ProtoColumn, growth: _Growth, seed: int, x: int, y: int, z: int) -> None:
    """A stalk stops a cell short of whatever is in its way, so kelp never breaks the surface."""
    way, shortest, longest = growth["way"], growth["length"][0], growth["length"][1]
    bits = scramble(seed + 1, draft.west + x, y, draft.north + z)
    for _ in range(shortest - 1 + bits % (longest - shortest + 1)):
        if not 0 <= y + 2 * way < HEIGHT:
            break
        if not draft.states[y + way, z, x] == draft.states[y + 2 * way, z, x] == growth["medium"]:
            break
        draft.states[y, z, x] = growth["plant"]
        y += way
    draft.states[y, z, x] = growth["tip"]


@helper
def _dress(
    draft: ProtoColumn, plan: _Plan, possible: Bool1, x: int, y: int, z: int, way: int
) -> None:
    """Tries rules on an open cell. Later rules see an earlier one's coat; a plant ends it."""
    face = _face(way < 0, draft.states[y, z, x] != AIR)
    number = plan.next_rule[draft.states[y - way, z, x], face, 0]
    depth = depth_of(draft, x, y, z) if number < len(possible) else 0.0
    while number < len(possible):
        growth, rule = plan.growths[number], plan.conditions[number]
        if possible[number] and holds(rule, draft, x, y, z, depth):
            if growth["coat"] != _KEEP:
                draft.states[y - way, z, x] = growth["coat"]
            if growth["plant"] != _KEEP:
                _grow(draft, growth, rule["seed"], x, y, z)
                return
        number = plan.next_rule[draft.states[y - way, z, x], face, number + 1]


@helper
def _find_edges(below: U16x1, above: U16x1, water: int, edges: Bool1) -> bool:
    """Marks where two sheets of cells differ, with air or water on one side."""
    found = False
    for spot in range(len(edges)):
        low, high = below[spot], above[spot]
        edges[spot] = (low != high) & (
            (low == AIR) | (high == AIR) | (low == water) | (high == water)
        )
        found |= edges[spot]
    return found


@kernel
def _cover(draft: ProtoColumn, plan: _Plan) -> None:
    possible, edges = possible_rules(draft, plan.conditions), np.empty(SIDE * SIDE, np.bool_)
    sheets = draft.states.reshape(HEIGHT, SIDE * SIDE)
    for y in range(1, HEIGHT):
        for spot in range(
            len(edges) if _find_edges(sheets[y - 1], sheets[y], plan.water, edges) else 0
        ):
            if edges[spot]:
                if sheets[y, spot] in (AIR, plan.water):
                    _dress(draft, plan, possible, spot % SIDE, y, spot // SIDE, 1)
                if sheets[y - 1, spot] in (AIR, plan.water):
                    _dress(draft, plan, possible, spot % SIDE, y - 1, spot // SIDE, -1)
